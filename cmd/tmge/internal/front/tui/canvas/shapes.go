package canvas

import (
	"math"
	"strings"
)

// Box draws a rounded border just inside c, and returns the window within it.
func (c Canvas) Box(style Style) Canvas {
	return c.border(style, "╭", "╮", "╰", "╯", "─", "│")
}

// HeavyBox is a [Canvas.Box] that stands out without colour.
func (c Canvas) HeavyBox(style Style) Canvas {
	return c.border(style, "┏", "┓", "┗", "┛", "━", "┃")
}

func (c Canvas) border(style Style, topLeft, topRight, bottomLeft, bottomRight, across, down string) Canvas {
	line := strings.Repeat(across, max(0, c.W-2))
	c.Text(0, 0, topLeft+line+topRight, style)
	c.Text(0, c.H-1, bottomLeft+line+bottomRight, style)
	for y := 1; y < c.H-1; y++ {
		c.Text(0, y, down, style)
		c.Text(c.W-1, y, down, style)
	}
	return c.Sub(1, 1, c.W-2, c.H-2)
}

// Rule draws a line from column x to the right edge.
func (c Canvas) Rule(x, y int, style Style) {
	c.Text(x, y, strings.Repeat("─", max(0, c.W-x)), style)
}

// Bar fills a share of row y, and draws the rest as a track. Any share above 0 shows.
func (c Canvas) Bar(y int, share float64, filled, track Style) {
	cells := int(math.Ceil(min(max(share, 0), 1) * float64(c.W)))
	if share < 1 {
		cells = min(cells, c.W-1)
	}
	full, empty := "▀", "▔"
	if c.Depth != Full || c.ASCII || c.Console {
		full, empty = "█", "░" // which even a console font has
	}
	c.Text(0, y, strings.Repeat(empty, c.W), track)
	c.Text(0, y, strings.Repeat(full, max(cells, 0)), filled)
}

// Column fills a share of c from its foot. Any share above 0 shows.
func (c Canvas) Column(share float64, style Style) {
	steps := []rune("▁▂▃▄▅▆▇█")
	if c.ASCII {
		steps = []rune(".:#")
	} else if c.Console {
		steps = []rune("▄█")
	}
	left := int(math.Ceil(min(share, 1) * float64(c.H*len(steps))))
	for y := c.H - 1; left > 0; y, left = y-1, left-len(steps) {
		c.Text(0, y, strings.Repeat(string(steps[min(left, len(steps))-1]), c.W), style)
	}
}
