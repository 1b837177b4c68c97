package eventview

import (
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"tmge/reports"
)

// Part is a subtree of a bracket: all the fixtures that lead up to one fixture.
type Part struct {
	// FirstRound is its leftmost round. Round and Number are those of the fixture.
	FirstRound, Round, Number int
}

// Whole returns the part that is all of a knock-out.
func Whole(e reports.Event) Part { return Part{1, e.Rounds(), 1} }

// Span is a piece of text in a [Bracket].
type Span struct {
	X, Y int
	Text string
	Role Role
	// Fixture is the index of the fixture whose side it shows, or -1.
	Fixture int
}

// Bracket is a part laid out in cells, with one row for each side of its first round.
type Bracket struct {
	Width, Height int
	// Titles head the columns. Spans come column by column, and from left to right in a row.
	Titles, Spans []Span
}

const shortestName = 8

// column holds the players of one round, and their widths.
type column struct {
	title                            string
	sides                            []Side
	firstFixture                     int
	seedWidth, nameWidth, scoreWidth int
}

// width counts the line after a name, the corner and the space after it.
func (c column) width() int { return c.seedWidth + c.nameWidth + c.scoreWidth + 4 }

func columnsOf(e reports.Event, part Part) (columns []column) {
	for round := part.FirstRound; round <= part.Round; round++ {
		count := 1 << (part.Round - round)
		c := column{title: Round(e.Event, round), firstFixture: Index(e, round, (part.Number-1)*count+1)}
		for _, f := range e.Fixtures[c.firstFixture:][:count] {
			c.sides = append(c.sides, SideOf(e, f, 0), SideOf(e, f, 1))
		}
		columns = append(columns, c)
	}
	last := column{title: "Winner", firstFixture: -1, sides: []Side{advancingSide(e, e.Fixtures[Index(e, part.Round, part.Number)])}}
	if part.Round < e.Rounds() {
		last.title = "Through"
	}
	columns = append(columns, last)
	if part.FirstRound == 1 {
		columns[0].seedWidth = len(strconv.Itoa(len(e.Entrants))) + 1
	}
	for i := range columns {
		c := &columns[i]
		c.nameWidth = len("(playing)")
		for _, side := range c.sides {
			c.nameWidth = max(c.nameWidth, ansi.StringWidth(side.Name))
			if side.Score != "" {
				c.scoreWidth = max(c.scoreWidth, len(side.Score)+1)
			}
		}
	}
	return columns
}

func widthOf(columns []column) int {
	width := -4 // the last column has no line after it
	for _, c := range columns {
		width += c.width()
	}
	return width
}

// shortenToFit shortens the longest names until the columns fit a width, and reports whether they do.
func shortenToFit(columns []column, width int) bool {
	for widthOf(columns) > width {
		widest := &columns[0]
		for i := range columns {
			if columns[i].nameWidth >= widest.nameWidth {
				widest = &columns[i]
			}
		}
		if widest.nameWidth <= shortestName {
			return false
		}
		widest.nameWidth--
	}
	return true
}

// Parts cuts a bracket into pieces that each fit a width, the earlier rounds first.
func Parts(e reports.Event, width int) []Part {
	depth := e.Rounds()
	for {
		stages := (e.Rounds() + depth - 1) / depth
		even := (e.Rounds() + stages - 1) / stages
		var parts []Part
		fit := true
		for first := 1; first <= e.Rounds(); first += even {
			last := min(first+even-1, e.Rounds())
			for number := range 1 << (e.Rounds() - last) {
				parts = append(parts, Part{first, last, number + 1})
				fit = fit && shortenToFit(columnsOf(e, parts[len(parts)-1]), width)
			}
		}
		if fit || depth == 1 {
			return parts
		}
		depth--
	}
}

// Layout lays a part out in a width, as far as names can be shortened.
func Layout(e reports.Event, part Part, width int, ascii bool) Bracket {
	columns := columnsOf(e, part)
	shortenToFit(columns, width)
	p := pen{Bracket{Width: widthOf(columns), Height: len(columns[0].sides)}, ascii}
	rows := make([]int, p.Height)
	for i := range rows {
		rows[i] = i
	}
	x := 0
	for _, c := range columns {
		title := c.title
		if len(title)+1 >= c.width() {
			title = strings.Replace(title, "-finals", "s", 1)
		}
		p.Titles = append(p.Titles, Span{X: x + c.seedWidth, Text: title, Fixture: -1})
		for i, side := range c.sides {
			p.side(x, rows[i], c, i, side)
		}
		x += c.width()
		rows = p.join(x-2, rows)
	}
	return p.Bracket
}

type pen struct {
	Bracket
	ascii bool
}

func (p *pen) line(x, y int, text string) {
	if p.ascii {
		text = strings.NewReplacer("─", "-", "│", "|", "┐", "+", "┘", "+", "┬", "+", "┴", "+", "├", "+").Replace(text)
	}
	p.Spans = append(p.Spans, Span{x, y, text, Line, -1})
}

func (p *pen) side(x, y int, c column, i int, side Side) {
	if c.seedWidth > 0 && side.Seed != 0 {
		seed := strconv.Itoa(side.Seed)
		p.line(x+c.seedWidth-1-len(seed), y, seed)
	}
	x += c.seedWidth
	name, fixture := Shorten(side.Name, c.nameWidth, p.ascii), c.firstFixture+i/2
	p.Spans = append(p.Spans, Span{x, y, name, side.Role, fixture})
	if c.firstFixture < 0 {
		return
	}
	end, corner := x+ansi.StringWidth(name), x+c.nameWidth+c.scoreWidth+2
	if name != "" {
		end++
	}
	if side.Score != "" {
		at := corner - 2 - len(side.Score)
		p.line(end, y, strings.Repeat("─", max(at-1-end, 0)))
		p.Spans = append(p.Spans, Span{at, y, side.Score, side.Role, fixture})
		end = corner - 1
	}
	p.line(end, y, strings.Repeat("─", corner-end))
}

// join draws the lines that connect each pair of rows, and returns the rows of the next round. Those are rounded towards their
// next opponent, which keeps a bracket of 16 within 16 rows.
func (p *pen) join(x int, rows []int) (next []int) {
	for i := 0; i+1 < len(rows); i += 2 {
		top, bottom := rows[i], rows[i+1]
		out := (top + bottom + 1 - len(next)%2) / 2
		for y := top; y <= bottom; y++ {
			p.line(x, y, joint(y, top, bottom, out))
		}
		next = append(next, out)
	}
	return next
}

func joint(y, top, bottom, out int) string {
	switch {
	case y == top && y == out:
		return "┬"
	case y == bottom && y == out:
		return "┴"
	case y == top:
		return "┐"
	case y == bottom:
		return "┘"
	case y == out:
		return "├"
	}
	return "│"
}

// Shorten cuts a name in the middle, since long names often differ only at the end.
func Shorten(name string, width int, ascii bool) string {
	whole, mark := ansi.StringWidth(name), "…"
	if whole <= width {
		return name
	}
	if ascii {
		mark = "~"
	}
	tail := ansi.TruncateLeft(name, whole-(width-1)/2, "")
	return ansi.Truncate(name, width-1-ansi.StringWidth(tail), "") + mark + tail
}
