package stage

import (
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"tmge/cmd/tmge/internal/front/tui/canvas"
)

// fieldLimit is far above any name, and keeps a stray paste small.
const fieldLimit = 600

// Field is one line of typed text.
type Field struct{ before, after string }

// Text returns what has been typed.
func (f *Field) Text() string { return f.before + f.after }

// Edit follows a key. The keys are those of shells and of the desktop.
func (f *Field) Edit(key Key) {
	last := lastCluster(f.before)
	next, _ := ansi.FirstGraphemeCluster(f.after, ansi.GraphemeWidth)
	switch key.Name {
	case "left", "ctrl+b":
		f.moveTo(len(f.before) - len(last))
	case "right", "ctrl+f":
		f.moveTo(len(f.before) + len(next))
	case "ctrl+left", "alt+left", "alt+b":
		f.moveTo(f.wordStart())
	case "ctrl+right", "alt+right", "alt+f":
		f.moveTo(len(f.before) + f.wordEnd())
	case "home", "ctrl+a":
		f.moveTo(0)
	case "end", "ctrl+e":
		f.moveTo(len(f.Text()))
	case "backspace", "shift+backspace", "ctrl+h":
		f.before = strings.TrimSuffix(f.before, last)
	case "delete", "ctrl+d":
		f.after = f.after[len(next):]
	case "ctrl+w", "ctrl+backspace", "alt+backspace", "ctrl+alt+h":
		f.before = f.before[:f.wordStart()]
	case "ctrl+delete", "alt+delete", "alt+d":
		f.after = f.after[f.wordEnd():]
	case "ctrl+u":
		f.before = ""
	case "ctrl+k":
		f.after = ""
	default:
		f.insert(key.Text)
	}
}

func (f *Field) moveTo(offset int) {
	text := f.Text()
	f.before, f.after = text[:offset], text[offset:]
}

// wordStart returns where the word before the caret begins.
func (f *Field) wordStart() int {
	return strings.LastIndex(strings.TrimRight(f.before, " "), " ") + 1
}

// wordEnd returns how far after the caret the next word ends.
func (f *Field) wordEnd() int {
	rest := strings.TrimLeft(f.after, " ")
	word, _, _ := strings.Cut(rest, " ")
	return len(f.after) - len(rest) + len(word)
}

func (f *Field) insert(text string) {
	for _, r := range text {
		if unicode.IsSpace(r) {
			r = ' '
		}
		if len(f.before)+len(f.after) < fieldLimit {
			f.before += string(r)
		}
	}
}

func lastCluster(text string) (last string) {
	for text != "" {
		last, _ = ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
		text = text[len(last):]
	}
	return last
}

// Draw shows the field in a box three rows high. An empty one shows what Enter would mean.
func (f *Field) Draw(c canvas.Canvas, t Theme, placeholder string) {
	inner := c.Sub(0, 0, c.W, 3).Box(t.Accent)
	x := inner.Text(1, 0, ansi.TruncateLeft(f.before, canvas.Width(f.before)-inner.W+4, "…"), t.Strong)
	if f.Text() == "" {
		inner.Text(x, 0, placeholder, t.Muted)
	}
	inner.Text(x, 0, f.after, t.Strong)
	inner.SetCaret(x, 0)
}
