package stage

import (
	"slices"
	"strings"

	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/players"
)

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

// long reports whether there are enough labels to need the search field.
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
	width := max(44, canvas.Width(p.title)+2)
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
