package canvas

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
)

// appearance describes what can be seen of an emulator's cell.
func appearance(c *uv.Cell) string {
	if c.Content == " " && c.Style.Attrs&uv.AttrReverse == 0 {
		return fmt.Sprint(c.Style.Bg)
	}
	return fmt.Sprint(c.Content, c.Style.Fg, c.Style.Bg, c.Style.Attrs)
}

func TestUpdatesLeaveTheTerminalShowingTheCanvas(t *testing.T) {
	const w, h = 12, 4
	texts := []string{"a", "word", "   ", "世蓮", "▄▀", "→ é"}
	colours := []Colour{0, 0, White, BrightRed | 0xff4757, Blue | 0x5417a6}
	for seed, look := range []Look{{Depth: Full}, {Depth: Full, Palette: true}, {Depth: Basic}, {Depth: Mono}} {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		c, display, terminal := New(look, w, h), Display{}, vt.NewEmulator(w, h)
		terminal.WriteString("left by the shell" + ansi.ResetModeAutoWrap)
		for frame := range 300 {
			if random.IntN(8) == 0 {
				c.Reset()
			}
			for range 3 {
				c.Text(random.IntN(w+1)-1, random.IntN(h), texts[random.IntN(len(texts))], Style{
					FG: colours[random.IntN(len(colours))], BG: colours[random.IntN(len(colours))],
					Bold: random.IntN(3) == 0, Faint: random.IntN(5) == 0, Reverse: random.IntN(5) == 0,
				})
			}
			terminal.Write(display.Update(nil, c))
			whole := uv.NewScreenBuffer(w, h)
			uv.NewStyledString(c.String()).Draw(whole, whole.Bounds())
			for i := range w * h {
				if got, want := appearance(terminal.CellAt(i%w, i/w)), appearance(whole.CellAt(i%w, i/w)); got != want {
					t.Fatalf("%+v, frame %d, cell %d: %q, want %q in\n%s", look, frame, i, got, want, c)
				}
			}
			if again := display.Update(nil, c); len(again) > 0 {
				t.Fatalf("%q is sent for no change", again)
			}
		}
	}
}

func TestOnlyWhatChangedIsSent(t *testing.T) {
	c, display := New(Look{}, 20, 3), Display{}
	for _, step := range []struct {
		text  string
		caret bool
		want  string
	}{
		{"Score 19", false, "\x1b[m\x1b[?25l\x1b[H\x1b[2J\x1b[2;1HScore\x1b[1C19"},
		{"Score 10", false, "\x1b[2;8H0"},
		{"Score 10", true, "\x1b[2;4H\x1b[?25h"},
		// After a cluster the terminal's cursor could be anywhere, and so could the cluster's end.
		{"Score\u0301 10", false, "\x1b[1Ce\u0301\x1b[2;6H 10" + strings.Repeat(" ", 12) + "\x1b[?25l"},
	} {
		c.Reset()
		c.Text(0, 1, step.text, Style{})
		if step.caret {
			c.Row(1).SetCaret(3, 0)
		}
		if got := string(display.Update(nil, c)); got != step.want {
			t.Errorf("%q is sent as %q, want %q", step.text, got, step.want)
		}
	}
}

func TestSimpleTextIsAsWideAsItsLength(t *testing.T) {
	for r := range rune(0x3000) {
		text := "a" + string(r) + "b"
		if width, simple := simpleWidth(text); simple && width != ansi.StringWidth(text) {
			t.Errorf("%q is not simple", r)
		}
	}
}

func TestDrawingAndUpdatingAllocateNothing(t *testing.T) {
	c, display, sprite := New(Look{Depth: Full, Palette: true}, 80, 24), Display{}, Number(42, White)
	var out []byte
	x := 0
	if allocations := testing.AllocsPerRun(20, func() {
		c.Reset()
		picture := c.Scratch()
		picture.Rect(0, 0, 80, 48, Blue|0x5417a6)
		x++
		picture.Paste(x, 3, sprite)
		c.Picture(0, 0, picture)
		c.Centre(9, "Moves left: 10 ●", Style{Bold: true})
		out = display.Update(out[:0], c)
	}); allocations > 0 {
		t.Errorf("%v allocations a frame", allocations)
	}
}
