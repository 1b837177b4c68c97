package stage

import (
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"tmge/cmd/tmge/internal/tui/canvas"
)

// fieldLimit is far above any name, and keeps a stray paste small.
const fieldLimit = 600

// Field is one line of typed text. Bubbles has one too, but its clipboard package searches
// the PATH whenever the program starts.
type Field struct{ before, after string }

// Text returns what has been typed.
func (f *Field) Text() string { return f.before + f.after }

// Edit follows a key.
func (f *Field) Edit(key Key) {
	last := lastCluster(f.before)
	next, _ := ansi.FirstGraphemeCluster(f.after, ansi.GraphemeWidth)
	switch key.Name {
	case "backspace", "ctrl+h":
		f.before = strings.TrimSuffix(f.before, last)
	case "delete":
		f.after = f.after[len(next):]
	case "left":
		f.before, f.after = strings.TrimSuffix(f.before, last), last+f.after
	case "right":
		f.before, f.after = f.before+next, f.after[len(next):]
	case "home", "ctrl+a":
		f.before, f.after = "", f.Text()
	case "end", "ctrl+e":
		f.before, f.after = f.Text(), ""
	case "ctrl+u":
		f.before = ""
	case "ctrl+w":
		f.before = f.before[:strings.LastIndex(strings.TrimRight(f.before, " "), " ")+1]
	default:
		for _, r := range key.Text {
			if unicode.IsSpace(r) {
				r = ' '
			}
			if len(f.before)+len(f.after) < fieldLimit {
				f.before += string(r)
			}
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
	rest, style := f.after+" ", t.Strong
	if f.Text() == "" {
		rest, style = placeholder+" ", t.Muted
	}
	inner.Text(x, 0, rest, style)
	cursor, _ := ansi.FirstGraphemeCluster(rest, ansi.GraphemeWidth)
	inner.Text(x, 0, cursor, canvas.Style{Reverse: true})
}
