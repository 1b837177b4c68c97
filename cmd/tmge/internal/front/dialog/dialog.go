// Package dialog has the menus and questions with which a club and its events are run, as steps that
// the plain and the full screens each show in their own way. It only offers: the client decides what is allowed.
package dialog

import (
	"context"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/cmd/tmge/internal/words/render"
)

// Step is a [Menu], [Question], [Confirmation], [Page], [Change] or [Done]. After a nil step nothing more is shown.
type Step interface{ isStep() }

// Menu asks for one of its choices.
type Menu struct {
	Title   string
	Choices []Choice
}

// Choice is a line of a menu.
type Choice struct {
	Label string
	Open  func() (Step, error)
}

// Question asks for a line of text, again and again while Answer returns an error.
type Question struct {
	Text, Advice string
	Answer       func(typed string) (Step, error)
}

// Confirmation asks before a change that is hard to take back.
type Confirmation struct {
	Text string
	Yes  Change
}

// Page is something to read. Link, if set, is also offered as a QR code.
type Page struct {
	Title string
	Lines []string
	Link  string
}

// Change writes to the ledger, which may take a while, and returns a confirmation.
type Change func() (done string, err error)

// Done is a message that ends the dialog.
type Done string

func (Menu) isStep()         {}
func (Question) isStep()     {}
func (Confirmation) isStep() {}
func (Page) isStep()         {}
func (Change) isStep()       {}
func (Done) isStep()         {}

// Labels returns the labels of the choices.
func (m Menu) Labels() (labels []string) {
	for _, choice := range m.Choices {
		labels = append(labels, choice.Label)
	}
	return labels
}

func (m *Menu) add(label string, next Step) {
	m.addOpener(label, func() (Step, error) { return next, nil })
}

func (m *Menu) addOpener(label string, open func() (Step, error)) {
	m.Choices = append(m.Choices, Choice{phrase.Sanitize(label), open})
}

// orElse returns the menu, or a sentence if it has no choices.
func (m Menu) orElse(empty Done) Step {
	if len(m.Choices) == 0 {
		return empty
	}
	return m
}

// Dialogs makes the steps for one client.
type Dialogs struct {
	Context  context.Context
	Client   *app.Client
	Reports  render.Source
	Commands phrase.Commands
}
