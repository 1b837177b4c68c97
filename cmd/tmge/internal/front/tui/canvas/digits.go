package canvas

import (
	"strconv"
	"strings"
)

const digitSheet = `
### .#. ### ### #.# ### ### ### ### ###
#.# ##. ..# ..# #.# #.. #.. ..# #.# #.#
#.# .#. ### ### ### ### ### ..# ### ###
#.# .#. #.. ..# ..# ..# #.# ..# #.# ..#
### ### ### ### ..# ### ### ..# ### ###
`

// Number returns a count in figures three rows high.
func Number(count int, colour Colour) Picture {
	figures, strokes := strconv.Itoa(max(count, 0)), strings.Fields(digitSheet)
	p := NewPicture(4*len(figures)-1, 5)
	for x := range p.W {
		for y := range p.H {
			if x%4 < 3 && strokes[10*y+int(figures[x/4]-'0')][x%4] == '#' {
				p.Set(x, y, colour)
			}
		}
	}
	return p
}
