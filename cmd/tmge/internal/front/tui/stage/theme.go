package stage

import "tmge/cmd/tmge/internal/front/tui/canvas"

// Background is what is known of the terminal's own background.
type Background int

// The backgrounds. Until a terminal reports its own, Unknown selects colours that suit both.
const (
	Unknown Background = iota
	Dark
	Light
)

// BoardBackground is the dark background of boards and pictures, which looks the same in any terminal theme.
const BoardBackground = canvas.Black | 0x1b1a26

// Theme has a style for each role that text can play.
type Theme struct {
	Plain, Strong, Muted, Line    canvas.Style
	Accent, Good, Bad, Gold, Cool canvas.Style
	Bar, Chosen, Alarm            canvas.Style
}

// NewTheme returns the styles for a terminal.
func NewTheme(look canvas.Look, background Background) Theme {
	ink := func(basic canvas.Colour, shades ...canvas.Colour) canvas.Style {
		if background == Dark && basic < canvas.Grey {
			basic += canvas.Grey - canvas.Black // its bright twin
		}
		return canvas.Style{FG: basic | shades[background]}
	}
	block := func(ground canvas.Colour) canvas.Style {
		return canvas.Style{FG: canvas.White, BG: ground, Bold: true, Reverse: look.Depth == canvas.Mono}
	}
	t := Theme{
		Strong: canvas.Style{Bold: true},
		Muted:  ink(canvas.Grey, 0x858594, 0x9d9cb2, 0x62626e),
		Line:   ink(canvas.Grey, 0x6c6c7c, 0x4e4d63, 0xb4b4c2),
		Accent: ink(canvas.Magenta, 0xdb4aa6, 0xff7ac6, 0xb0186f),
		Good:   ink(canvas.Green, 0x2f9e44, 0x6ee7a0, 0x137333),
		Bad:    ink(canvas.Red, 0xe5484d, 0xff7b72, 0xc5221f),
		Gold:   ink(canvas.Yellow, 0xbd7f12, 0xffd166, 0x8a5a00),
		Cool:   ink(canvas.Cyan, 0x3b82f6, 0x7cc4ff, 0x0b57d0),
		Bar:    block(canvas.Blue | 0x5417a6),
		Chosen: block(canvas.Magenta | 0xc2298a),
		Alarm:  block(canvas.Red | 0xc5221f),
	}
	if look.Depth != canvas.Full {
		// Some palettes make their grey the background.
		t.Muted, t.Line = canvas.Style{}, canvas.Style{Faint: true}
	}
	return t
}

// Seat returns the style of a seat's name.
func (t Theme) Seat(seat int) canvas.Style {
	if seat == 1 {
		return t.Cool
	}
	return t.Gold
}

// Backdrop returns a picture of [BoardBackground] with rounded corners, the size of c, for the frame being drawn.
func Backdrop(c canvas.Canvas) canvas.Picture {
	picture := c.Scratch()
	picture.Rect(1, 0, picture.W-2, picture.H, BoardBackground)
	picture.Rect(0, 1, picture.W, picture.H-2, BoardBackground)
	return picture
}
