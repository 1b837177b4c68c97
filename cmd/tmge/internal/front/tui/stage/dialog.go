package stage

import (
	"strings"

	"tmge/cmd/tmge/internal/front/dialog"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/words/render"
)

// Dialogs returns the maker of steps for this stage's client.
func (s *Stage) Dialogs() dialog.Dialogs {
	return dialog.Dialogs{Context: s.Context, Client: s.Client, Reports: s.Reports, Commands: s.Commands}
}

// RunDialog shows a dialog's step and all that follow it, each replacing the last, and calls report with the outcome.
func (s *Stage) RunDialog(title string, step dialog.Step, report func(done string, err error)) {
	next := func(step dialog.Step) { s.RunDialog(title, step, report) }
	switch step := step.(type) {
	case dialog.Menu:
		s.Push(NewPicker(s, step.Title, step.Labels(), "", func(i int) {
			if opened, err := step.Choices[i].Open(); err != nil {
				report("", err)
			} else {
				next(opened)
			}
		}))
	case dialog.Question:
		s.Push(&Prompt{Stage: s, Title: title, Question: step.Text, Advice: step.Advice, Accept: func(typed string) error {
			answered, err := step.Answer(strings.TrimSpace(typed))
			if err == nil {
				s.Pop()
				next(answered)
			}
			return err
		}})
	case dialog.Confirmation:
		s.Push(&Question{Stage: s, Title: title, Text: step.Text, Yes: "yes", No: "no", Answered: func(yes bool) {
			if yes {
				next(step.Yes)
			}
		}})
	case dialog.Change:
		s.Go(func() func() {
			done, err := step()
			return func() { report(done, err) }
		})
	case dialog.Done:
		report(string(step), nil)
	case dialog.Page:
		s.Push(&pageScreen{stage: s, page: step})
	}
}

// pageScreen shows a dialog's page. It stays until it is left, since an invitation cannot be shown again.
type pageScreen struct {
	stage *Stage
	page  dialog.Page
	// scroll.At is the first line shown, and last is its maximum.
	scroll List
	last   int
}

func (r *pageScreen) hasQRCode() bool { return r.page.Link != "" && !r.stage.ASCII }

func (r *pageScreen) Key(key Key) {
	switch s := r.stage; {
	case key.Leaves():
		s.Pop()
	case key.Is("c"):
		s.Copy(r.page.Title + "\n" + strings.Join(r.page.Lines, "\n") + "\n")
		s.Note("Sent to the clipboard, if this terminal allows that.")
	case key.Is("r") && r.hasQRCode():
		code, err := render.QRCode(r.page.Link, false)
		s.PushOrShowError(NewPage(s, r.page.Title, func(f *Frame) { drawQRCode(f.Canvas, code) }), err)
	default:
		r.scroll.Move(key, r.last+1)
	}
}

func (r *pageScreen) Draw(f *Frame) {
	var lines []string
	width := min(f.W, 110)
	for _, line := range r.page.Lines {
		lines = append(lines, canvas.Lines(line, width-2)...)
	}
	c := f.Middle(width, min(len(lines), f.H))
	r.scroll.Page, r.last = c.H, len(lines)-c.H
	r.scroll.At = min(r.scroll.At, r.last)
	for y := range c.H {
		c.Text(1, y, lines[r.scroll.At+y], f.Plain)
	}
	f.ScrollMarks(c, r.scroll.At > 0, r.scroll.At < r.last)
	f.Title, f.Keys = r.page.Title, Hints("c copy", "q back")
	if r.hasQRCode() {
		f.Keys = append(Hints("r QR code"), f.Keys...)
	}
	if r.last > 0 {
		f.Keys = append(Hints("↑↓ scroll"), f.Keys...)
	}
}

func drawQRCode(c canvas.Canvas, code string) {
	rows := strings.Split(strings.TrimSuffix(code, "\n"), "\n")
	c = c.Middle(c.W, len(rows))
	for y, row := range rows {
		c.Centre(y, row, canvas.Style{FG: canvas.White, BG: canvas.Black})
	}
}
