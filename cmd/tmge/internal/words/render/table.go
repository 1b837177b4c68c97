package render

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

const (
	gutter = "  "
	// The first sampledRows rows decide a table's column widths. Later rows are written as they come.
	sampledRows = 1000
)

type column struct {
	title string
	right bool
	// narrowest is the width to which the column may be cut, if it may.
	narrowest int
	// dropOrder, if above 0, lets a narrow table leave the column out, the highest number first.
	dropOrder int
}

func textColumn(title string, narrowest int) column {
	return column{title: title, narrowest: narrowest}
}
func numberColumn(title string) column { return column{title: title, right: true} }

func (c column) droppable(order int) column {
	c.dropOrder = order
	return c
}

// table writes rows in straight columns that fit the sheet's width.
type table struct {
	*sheet
	columns []column
	sample  [][]string
	widths  []int // nil until the sample is written; 0 for a column that is empty or has no room
	rows    int
}

func (s *sheet) table(columns ...column) *table { return &table{sheet: s, columns: columns} }

func (t *table) row(row ...string) error {
	t.rows++
	if t.widths != nil {
		return t.line(t.format(row))
	}
	t.sample = append(t.sample, row)
	if len(t.sample) == sampledRows {
		t.end()
	}
	return nil
}

// end writes the rows that are still held back.
func (t *table) end() {
	if len(t.sample) == 0 {
		return
	}
	t.measure()
	titles := make([]string, len(t.columns))
	for i, column := range t.columns {
		if t.widths[i] > 0 {
			titles[i] = column.title
		}
	}
	t.line(t.paint(bold, t.format(titles)))
	for _, row := range t.sample {
		t.line(t.format(row))
	}
	t.sample = nil
}

func (t *table) measure() {
	t.widths = make([]int, len(t.columns))
	least := make([]int, len(t.columns))
	for i, column := range t.columns {
		for _, row := range t.sample {
			t.widths[i] = max(t.widths[i], displayWidth(row[i]))
		}
		if t.widths[i] > 0 {
			t.widths[i] = max(t.widths[i], displayWidth(column.title))
		}
		least[i] = t.widths[i]
		if column.narrowest > 0 {
			least[i] = min(least[i], column.narrowest)
		}
	}
	if t.Width == 0 {
		return
	}
	for totalWidth(least) > t.Width {
		i := highest(least, func(i int) int { return t.columns[i].dropOrder })
		if i < 0 {
			break
		}
		least[i], t.widths[i] = 0, 0
	}
	for totalWidth(t.widths) > t.Width {
		i := highest(t.widths, func(i int) int { return t.widths[i] - least[i] })
		if i < 0 {
			break
		}
		t.widths[i]--
	}
}

// highest returns the shown column with the highest positive value, or -1.
func highest(widths []int, value func(column int) int) int {
	found, most := -1, 0
	for i, width := range widths {
		if width > 0 && value(i) > most {
			found, most = i, value(i)
		}
	}
	return found
}

func totalWidth(widths []int) int {
	total := -len(gutter)
	for _, width := range widths {
		if width > 0 {
			total += width + len(gutter)
		}
	}
	return total
}

func (t *table) format(row []string) string {
	var line strings.Builder
	for i, cell := range row {
		width := t.widths[i]
		if width == 0 && (t.Width > 0 || cell == "") {
			continue
		}
		if t.Width > 0 && t.columns[i].narrowest > 0 {
			cell = t.cut(cell, width)
		}
		padding := strings.Repeat(" ", max(width-displayWidth(cell), 0))
		if t.columns[i].right {
			line.WriteString(padding + cell + gutter)
		} else {
			line.WriteString(cell + padding + gutter)
		}
	}
	text := strings.TrimRight(line.String(), " ")
	if t.Width > 0 {
		return t.cut(text, t.Width)
	}
	return text
}

func (s *sheet) cut(text string, width int) string {
	if displayWidth(text) <= width {
		return text
	}
	return ansi.Truncate(text, width, s.glyph("…", "~"))
}
