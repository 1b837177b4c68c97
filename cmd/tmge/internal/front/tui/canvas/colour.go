package canvas

// Colour is an RGB colour together with its fallback among the 16 basic colours. The fallback is chosen by hand, since the
// nearest one is often the same for two colours that must differ. The zero value is transparent.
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

// Mix blends c with another colour, by a share from 0 to 1. The result has the fallback of the nearer one.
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

const (
	Mono Depth = iota
	Basic
	Full
)

// Look is what the terminal can show.
type Look struct {
	Depth Depth
	// Palette limits a Full depth to 256 colours.
	Palette bool
	ASCII   bool
	// Console is the Linux console, which has few glyphs and no shifted arrows.
	Console bool
}

// HasPictures reports whether pictures can be drawn in coloured half blocks.
func (l Look) HasPictures() bool { return l.Depth != Mono && !l.ASCII }
