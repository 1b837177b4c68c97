package stage

// Question is a screen that asks for a yes or a no. It closes before it gives the answer, and Esc gives none.
type Question struct {
	Stage       *Stage
	Title, Text string
	// Yes and No say what each answer does.
	Yes, No  string
	Answered func(yes bool)
}

// Key answers.
func (q *Question) Key(key Key) {
	switch {
	case key.Leaves():
		q.Stage.Pop()
	case key.Is("y", "n", "enter"):
		q.Stage.Pop()
		q.Answered(!key.Is("n"))
	}
}

// Draw shows the question with its two buttons.
func (q *Question) Draw(f *Frame) {
	answers := []Hint{{"y", q.Yes}, {"n", q.No}}
	f.Title, f.Keys = q.Title, append(answers, Hint{"Esc", "back"})
	c := f.Middle(56, 8)
	f.Buttons(c.Row(c.CentreWrap(0, q.Text, f.Strong)+1), q, answers...)
}
