package canvas

import "strconv"

// Colour is a shade with its stand-in among the 16 basic colours. The nearest basic colour
// is often one that a neighbour has too, so the stand-in is chosen, not computed.
// The zero value is no colour: the terminal's own, or whatever lies beneath.
type Colour uint32

// The basic colours. A shade is one of these joined with its RGB value, as in Red|0xe5484d.
const (
	Black Colour = 1<<28 | iota<<24
	Red
	Green
	Yellow
	Blue
	Magenta
	Cyan
	Silver
	Grey
	BrightRed
	BrightGreen
	BrightYellow
	BrightBlue
	BrightMagenta
	BrightCyan
	BrightWhite
)

// White is pure white.
const White = BrightWhite | 0xffffff

const rgbMask = 0xffffff

// Mix returns the colour a share of the way to another, with the stand-in of the nearer.
func (c Colour) Mix(other Colour, share float64) Colour {
	mixed := c.basic()
	if share > 0.5 {
		mixed = other.basic()
	}
	for shift := 0; shift < 24; shift += 8 {
		from, to := float64(c>>shift&0xff), float64(other>>shift&0xff)
		mixed |= Colour(from+(to-from)*min(max(share, 0), 1)) << shift
	}
	return mixed
}

func (c Colour) basic() Colour { return c &^ rgbMask }

// Style is how a cell is printed.
type Style struct {
	FG, BG  Colour
	Bold    bool
	Faint   bool
	Reverse bool
}

// Strong returns the style in bold.
func (s Style) Strong() Style {
	s.Bold, s.Faint = true, false
	return s
}

// Depth is how many colours a terminal shows.
type Depth int

// The depths. Bubble Tea brings Full down to 256 colours where it has to.
const (
	Mono Depth = iota
	Basic
	Full
)

// Look is what the terminal can show.
type Look struct {
	Depth Depth
	ASCII bool
	// Console is the Linux console, which has few glyphs and no shifted arrows.
	Console bool
}

// Rich says that pictures can be drawn in coloured half blocks.
func (l Look) Rich() bool { return l.Depth != Mono && !l.ASCII }

func (l Look) appendStyle(out []byte, s Style) []byte {
	out = append(out, "\x1b[0"...)
	if s.Bold {
		out = append(out, ";1"...)
	}
	if s.Faint {
		out = append(out, ";2"...)
	}
	if s.Reverse {
		out = append(out, ";7"...)
	}
	return append(l.appendColour(l.appendColour(out, s.FG, 30), s.BG, 40), 'm')
}

func (l Look) appendColour(out []byte, c Colour, base int) []byte {
	number := func(n int) { out = strconv.AppendInt(append(out, ';'), int64(n), 10) }
	switch index := int(c >> 24 & 15); {
	case c == 0 || l.Depth == Mono:
	case l.Depth == Basic:
		number(base + index%8 + index/8*60)
	default:
		for _, n := range [...]int{base + 8, 2, int(c >> 16 & 0xff), int(c >> 8 & 0xff), int(c & 0xff)} {
			number(n)
		}
	}
	return out
}
