package plain

import (
	"strconv"

	"tmge/cmd/tmge/internal/front/dialog"
	"tmge/cmd/tmge/internal/words/render"
)

// clubMenu shows a member's menu of the club until they go back.
func (s *Screens) clubMenu() error {
	d := dialog.Dialogs{Context: s.ctx, Client: s.Client, Reports: s.Printer.Source, Commands: s.Printer.Commands}
	for {
		menu := d.Club(dialog.Choice{Label: "Start an event", Open: d.NewEvent}, dialog.Choice{Label: "Manage an event", Open: d.ManageAny})
		open, err := s.askChoice(menu)
		if err != nil || open == nil {
			return err
		}
		if err := s.runEntry(func() error { return s.runDialog(open()) }); err != nil {
			return err
		}
	}
}

// askChoice returns what opens the choice, or nil for going back.
func (s *Screens) askChoice(menu dialog.Menu) (func() (dialog.Step, error), error) {
	entries := entriesOf(menu.Labels())
	s.showMenu(menu.Title, entries)
	return askFor(s, "Your choice (Enter to go back):", func(answer string) (func() (dialog.Step, error), error) {
		if answer == "" || answer == "back" {
			return nil, nil
		}
		i, err := pickListed(answer, entries)
		return menu.Choices[i].Open, err
	})
}

// pickListed is [pickEntry] for labels that may have numbers in them too.
func pickListed(answer string, entries []entry) (int, error) {
	if number, err := strconv.Atoi(answer); err == nil && number >= 1 && number <= len(entries) {
		return number - 1, nil
	}
	return pickEntry(answer, entries)
}

// runDialog shows a dialog's step and all that follow it.
func (s *Screens) runDialog(step dialog.Step, err error) error {
	if err != nil {
		return err
	}
	switch step := step.(type) {
	case dialog.Menu:
		open, err := s.askChoice(step)
		if err != nil || open == nil {
			return err
		}
		return s.runDialog(open())
	case dialog.Question:
		if step.Advice != "" {
			s.println(step.Text, step.Advice)
		} else {
			s.println(step.Text)
		}
		return s.runDialog(askFor(s, "Your answer (quit to go back):", step.Answer))
	case dialog.Confirmation:
		s.println(step.Text)
		if sure, err := s.confirm("Go ahead (Y or N)?"); !sure {
			return err
		}
		return s.printResult(step.Yes())
	case dialog.Change:
		return s.printResult(step())
	case dialog.Done:
		s.println(string(step))
	case dialog.Page:
		return s.showPage(step)
	}
	return nil
}

func (s *Screens) showPage(page dialog.Page) error {
	s.println(page.Title)
	s.println(page.Lines...)
	if page.Link == "" || !s.Terminal || s.Printer.ASCII {
		return nil
	}
	// It is asked for, since a screen reader would spell it out, and the menu would scroll it away.
	if wanted, err := s.confirm("Show the link as a QR code (Y or N)?"); !wanted {
		return err
	}
	code, err := render.QRCode(page.Link, s.Printer.Colour)
	if err == nil {
		s.write(code)
		_, err = s.askLine("Press Enter to go on.")
	}
	return err
}

func entriesOf(labels []string) []entry {
	entries := make([]entry, len(labels))
	for i, label := range labels {
		entries[i].label = label
	}
	return entries
}
