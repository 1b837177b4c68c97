package stage

import (
	"slices"
	"strings"

	"tmge/cmd/tmge/internal/phrase"
	"tmge/cmd/tmge/internal/tui/canvas"
	"tmge/players"
)

// Prompt is a screen that asks for a name.
type Prompt struct {
	Stage           *Stage
	Title, Question string
	// Advice stands under the field until there is a complaint.
	Advice string
	// Accept takes the answer and closes the prompt, or returns the reason to ask again.
	Accept func(answer string) error

	field     Field
	complaint string
}

// Key edits or gives the answer.
func (p *Prompt) Key(key Key) {
	p.complaint = ""
	switch {
	case key.Is("esc"):
		p.Stage.Pop()
	case key.Is("enter"):
		if err := p.Accept(p.field.Text()); err != nil {
			p.complaint = phrase.Reason(err)
		}
	default:
		p.field.Edit(key)
	}
}

// Draw shows the question and the field.
func (p *Prompt) Draw(f *Frame) {
	f.Title, f.Keys = p.Title, Hints("Enter done", "Esc back")
	c := f.Middle(52, 9)
	c.Text(1, 0, p.Question, f.Strong)
	p.field.Draw(c.Below(1), f.Theme, "")
	c = c.Sub(1, 4, c.W-2, 5)
	if p.complaint != "" {
		c.Wrap(0, p.complaint, f.Bad)
	} else {
		c.Wrap(0, p.Advice, f.Muted)
	}
}

// picker is a screen that chooses one of many labels, narrowed by typing.
type picker struct {
	stage  *Stage
	title  string
	labels []string
	picked func(i int)
	search Field
	list   List
}

// NewPicker returns a screen that closes and calls picked with the index of the label chosen.
// Its cursor starts on current, or else on the first.
func NewPicker(s *Stage, title string, labels []string, current string, picked func(i int)) Screen {
	return &picker{stage: s, title: title, labels: labels, picked: picked, list: List{At: max(slices.Index(labels, current), 0)}}
}

// long says that there are enough labels to need the search field.
func (p *picker) long() bool { return len(p.labels) > 3 }

// matching returns the labels that have the typed text, and the index of each among all.
func (p *picker) matching() (labels []string, indexes []int) {
	typed := players.Key(p.search.Text())
	for i, label := range p.labels {
		if strings.Contains(players.Key(label), typed) {
			labels, indexes = append(labels, label), append(indexes, i)
		}
	}
	return labels, indexes
}

func (p *picker) Key(key Key) {
	_, matching := p.matching()
	switch {
	case key.Is("esc"), !p.long() && key.Leaves():
		p.stage.Pop()
	case key.Is("enter") && len(matching) > 0:
		p.stage.Pop()
		p.picked(matching[p.list.At])
	case !p.long(), key.Scrolls() && key.Text == "":
		p.list.Move(key, len(matching))
	default:
		p.search.Edit(key)
		p.list.At = 0
	}
}

func (p *picker) Draw(f *Frame) {
	f.Title, f.Keys = "tmge", Hints("↑↓ move", "Enter choose", "Esc back")
	width := 44
	for _, label := range p.labels {
		width = max(width, canvas.Width(label)+5)
	}
	c := f.Middle(width, min(len(p.labels)+4, 24))
	c.Text(1, 0, p.title, f.Strong)
	if p.long() {
		p.search.Draw(c.Below(1), f.Theme, "Type to narrow the list")
		c = c.Below(2)
	}
	labels, _ := p.matching()
	p.list.Draw(c.Sub(1, 2, c.W-2, c.H-2), f.Theme, labels, true, func() { p.Key(Key{Name: "enter"}) })
}

// Toggle draws a setting with its key, from column x of a row, and returns the column after it.
func (t Theme) Toggle(row canvas.Canvas, x int, screen Screen, hint Hint) int {
	end := row.Text(row.Text(x, 0, hint.Key, t.Accent.Strong())+1, 0, hint.Does, t.Plain)
	row.Sub(x, 0, end-x, 1).OnClick(func() { screen.Key(Key{Name: hint.Key}) })
	return end
}
