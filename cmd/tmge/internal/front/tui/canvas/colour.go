package canvas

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

// The depths.
const (
	Mono Depth = iota
	Basic
	Full
)

// Look is what the terminal can show.
type Look struct {
	Depth Depth
	// Palette brings the shades of Full down to the nearest of 256 colours.
	Palette bool
	ASCII   bool
	// Console is the Linux console, which has few glyphs and no shifted arrows.
	Console bool
}

// Rich says that pictures can be drawn in coloured half blocks.
func (l Look) Rich() bool { return l.Depth != Mono && !l.ASCII }
