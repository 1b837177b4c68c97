package stage

// Prompt is a screen that asks for a line of text.
type Prompt struct {
	Stage           *Stage
	Title, Question string
	// Advice is shown under the field, unless there is an error to show.
	Advice string
	// Accept takes the answer and closes the prompt, or returns the reason to ask again.
	Accept func(answer string) error

	field     Field
	errorText string
}

// Key edits or gives the answer.
func (p *Prompt) Key(key Key) {
	p.errorText = ""
	switch {
	case key.Is("esc"):
		p.Stage.Pop()
	case key.Is("enter"):
		if err := p.Accept(p.field.Text()); err != nil {
			p.errorText = p.Stage.Reason(err)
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
	if p.errorText != "" {
		c.Wrap(0, p.errorText, f.Bad)
	} else {
		c.Wrap(0, p.Advice, f.Muted)
	}
}
