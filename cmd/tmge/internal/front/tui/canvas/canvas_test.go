package canvas

import (
	"image"
	"testing"

	"github.com/charmbracelet/x/ansi"
)

func TestTextKeepsToItsCells(t *testing.T) {
	for _, test := range []struct {
		look       Look
		text, over string
		want       string
	}{
		{Look{}, "José", "", "José    "},
		{Look{}, "a very long name", "", "a very …"},
		{Look{}, "世蓮世蓮世", "", "世蓮世… "},
		{Look{}, "世蓮", "x", " x蓮    "},
		{Look{}, "a世蓮", "xy", "axy蓮   "},
		{Look{}, "a\x1b[2Jb\n", "", "a?[2Jb? "},
		{Look{ASCII: true}, "Jose\u0301 世→", "", "Jose ??>"},
		{Look{Console: true}, "╭▸✓✗世→", "", "┌►√x??→ "},
		{Look{Console: true}, "Jose\u0301 šЯ", "", "José sЯ "},
	} {
		c := New(test.look, 8, 1)
		c.Text(0, 0, test.text, Style{})
		c.Text(1, 0, test.over, Style{})
		if got := ansi.Strip(c.String()); got != test.want {
			t.Errorf("%q under %q gives %q, want %q", test.text, test.over, got, test.want)
		}
	}
}

func TestColoursFollowTheDepth(t *testing.T) {
	for depth, want := range map[Depth]string{
		Full:  "\x1b[0;1;38;2;255;71;87mx\x1b[m",
		Basic: "\x1b[0;1;91mx\x1b[m",
		Mono:  "\x1b[0;1mx\x1b[m",
	} {
		c := New(Look{Depth: depth}, 1, 1)
		c.Text(0, 0, "x", Style{FG: BrightRed | 0xff4757, Bold: true})
		if c.String() != want {
			t.Errorf("depth %d gives %q, want %q", depth, c.String(), want)
		}
	}
}

func TestTheTopmostButtonIsPressed(t *testing.T) {
	c, pressed := New(Look{}, 10, 4), ""
	c.Row(1).OnClick(func() { pressed += "row " })
	c.Sub(2, 1, 5, 2).Sub(1, 0, 20, 1).OnClick(func() { pressed += "part " })
	for _, at := range []image.Point{{2, 1}, {3, 1}, {7, 1}, {3, 2}} {
		c.Click(at)
	}
	if pressed != "row part row " {
		t.Errorf("pressed %q", pressed)
	}
}
