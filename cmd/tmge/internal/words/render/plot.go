package render

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/guptarohit/asciigraph"
)

// point is a figure at a time.
type point struct {
	at    time.Time
	value float64
}

// plot draws figures evenly spaced, under a title if there is one.
func (s *sheet) plot(title string, curve []point) {
	const axis, height, narrowest = 8, 5, 24
	width := min(max(2*len(curve), narrowest), 64)
	if s.Width > 0 {
		width = min(width, s.Width-axis-1)
	}
	if width < narrowest {
		return
	}
	values := make([]float64, len(curve))
	for i, point := range curve {
		values[i] = point.value
	}
	plot := asciigraph.Plot(values, asciigraph.Height(height), asciigraph.Width(width), asciigraph.Precision(0),
		asciigraph.LowerBound(slices.Min(values)), asciigraph.UpperBound(slices.Max(values)))
	if s.ASCII {
		plot = strings.NewReplacer("┤", "|", "┼", "+", "│", "|", "─", "-", "╭", ".", "╮", ".", "╰", "'", "╯", "'", "╴", "-", "╶", "-").Replace(plot)
	}
	s.line("")
	if title != "" {
		s.paragraph(bold, title)
	}
	for line := range strings.Lines(plot) {
		s.line(strings.TrimRight(line, " \n"))
	}
	first, last := s.day(curve[0].at), s.day(curve[len(curve)-1].at)
	s.line(s.paint(faint, fmt.Sprintf("%*s%s%*s", axis-1, "", first, width-len(first)-1, last)))
}
