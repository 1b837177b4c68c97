package stage

import (
	"fmt"
	"slices"
	"strings"

	"tmge/cmd/tmge/internal/front/tui/canvas"
)

// The smallest window in which every screen fits. It leaves room for a status line at 80x24.
const (
	MinWidth  = 80
	MinHeight = 23
)

// Frame is the part of the window that a screen draws in, and what it asks to have around it.
type Frame struct {
	canvas.Canvas
	Theme
	// Title and Aside are the left and right ends of the top row.
	Title, Subtitle string
	// Keys make the bottom row.
	Keys []Hint
	// Notes is the area that notes may cover. They are drawn at its bottom.
	Notes canvas.Canvas
}

// Hint shows a key and what it does. A click on it presses that key.
type Hint struct{ Key, Label string }

// Hints makes hints of texts such as "Enter start", whose first word is the key.
func Hints(texts ...string) []Hint {
	hints := make([]Hint, len(texts))
	for i, text := range texts {
		hints[i].Key, hints[i].Label, _ = strings.Cut(text, " ")
	}
	return hints
}

// Fits reports whether a window is large enough.
func Fits(window canvas.Canvas) bool { return window.W >= MinWidth && window.H >= MinHeight }

// Draw draws the present screen and its frame.
func (s *Stage) Draw(window canvas.Canvas, theme Theme) {
	if !Fits(window) {
		drawTooSmall(window, theme)
		return
	}
	body := window.Sub(0, 1, window.W, window.H-2)
	f := Frame{Canvas: body, Theme: theme, Notes: body.Sub(1, 0, body.W-2, body.H)}
	s.Top().Draw(&f)
	s.drawTitle(window.Row(0), &f)
	s.drawCelebrations(&f)
	s.drawNotes(&f)
	s.drawKeys(window.Row(window.H-1), &f)
}

func drawTooSmall(window canvas.Canvas, theme Theme) {
	c := window.Below(max(0, window.H/2-3))
	y := c.CentreWrap(0, "The window is too small.", theme.Strong)
	y = c.CentreWrap(y, fmt.Sprintf("It needs %dx%d and has %dx%d.", MinWidth, MinHeight, window.W, window.H), theme.Plain)
	c.CentreWrap(y+1, "Any clock that can pause is stopped. Enlarge it, or press Ctrl-C and use tmge --plain.", theme.Muted)
}

// DrawPaused hides the board while the player is away, so that they cannot study it with the clock stopped.
func DrawPaused(window canvas.Canvas, theme Theme) {
	window.Centre(window.H/2-1, "Paused", theme.Strong)
	window.Centre(window.H/2+1, "The clock is stopped. Press any key to go on.", theme.Muted)
}

func (s *Stage) drawTitle(row canvas.Canvas, f *Frame) {
	row.Fill(f.Theme.Bar)
	aside, style := f.Subtitle, f.Theme.Bar
	style.Bold = false
	title := f.Title
	if trouble := s.Client.SaveWarning(); trouble != "" {
		aside, style = "! "+trouble, f.Alarm
		title = canvas.Fit(title, row.W-canvas.Width(aside)-4)
	} else if s.news != "" {
		aside, style = s.news, f.Chosen
		title = canvas.Fit(title, row.W-canvas.Width(aside)-4)
	}
	end := row.Text(1, 0, title, f.Theme.Bar)
	row.Sub(end+1, 0, row.W-end-1, 1).Right(0, " "+aside+" ", style)
}

func (s *Stage) drawNotes(f *Frame) {
	var lines []string
	for _, note := range s.notes {
		lines = append(lines, canvas.Lines(note, f.Notes.W-2)...)
	}
	lines = lines[:min(len(lines), f.Notes.H)]
	area := f.Notes.Below(f.Notes.H - len(lines))
	area.Fill(f.Plain)
	for y, line := range lines {
		area.Text(0, y, "┃ "+line, f.Gold)
	}
}

func (s *Stage) drawKeys(row canvas.Canvas, f *Frame) {
	hints, width := slices.Clone(f.Keys), 0
	for i, hint := range hints {
		hints[i].Key = keyLabel(hint.Key, row.Look)
		width += canvas.Width(hints[i].Key) + 1 + canvas.Width(hint.Label)
	}
	gap := min(max((row.W-1-width)/max(len(hints)-1, 1), 1), 3)
	x := 1
	for _, hint := range hints {
		end := row.Text(row.Text(x, 0, hint.Key, f.Accent.Strong())+1, 0, hint.Label, f.Muted)
		row.Sub(x, 0, end-x, 1).OnClick(func() { s.Top().Key(Key{Name: strings.ToLower(hint.Key)}) })
		x = end + gap
	}
}

// keyLabel returns a key's name for this terminal, such as "Arrows" where there are no arrow glyphs.
func keyLabel(key string, look canvas.Look) string {
	switch {
	case look.Console && key == "Shift+→":
		return "WASD"
	case look.ASCII:
		for _, words := range [...][2]string{{"←↑↓→", "Arrows"}, {"↑↓", "Up/Down"}, {"←→", "Left/Right"}} {
			key = strings.ReplaceAll(key, words[0], words[1])
		}
	}
	return key
}

// Heading writes a title with a line after it.
func (t Theme) Heading(c canvas.Canvas, y int, title string) {
	c.Rule(c.Text(0, y, title, t.Strong)+1, y, t.Line)
}

// Buttons draws hints as a centred row of buttons, the first as the usual choice.
func (t Theme) Buttons(row canvas.Canvas, screen Screen, hints ...Hint) {
	width := -2
	for _, hint := range hints {
		width += canvas.Width(hint.Key+hint.Label) + 6
	}
	x, style := (row.W-width)/2, t.Chosen
	for _, hint := range hints {
		end := row.Text(x, 0, " "+hint.Key+"  "+hint.Label+" ", style)
		row.Sub(x, 0, end-x, 1).OnClick(func() { screen.Key(Key{Name: strings.ToLower(hint.Key)}) })
		x, style = end+2, t.Bar
	}
}

// Toggle draws a setting with its key, from column x of a row, and returns the column after it.
func (t Theme) Toggle(row canvas.Canvas, x int, screen Screen, hint Hint) int {
	end := row.Text(row.Text(x, 0, hint.Key, t.Accent.Strong())+1, 0, hint.Label, t.Plain)
	row.Sub(x, 0, end-x, 1).OnClick(func() { screen.Key(Key{Name: hint.Key}) })
	return end
}
