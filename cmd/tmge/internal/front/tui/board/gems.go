// Package board draws a match-3 board at any size, and animates what the engine says happened on it.
package board

import (
	"slices"
	"strings"

	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/games/match3"
)

// gem is how a kind of tile looks: by colour, and by a letter and a shape that need none.
type gem struct {
	letter match3.Tile
	face   canvas.Colour
	// brackets stand around its letter where there are no pictures.
	brackets string
}

// colourGems is how many of [gems] are colours: as many as a level can have.
const colourGems = 8

func gems() [colourGems + 4]gem {
	return [...]gem{
		{'G', canvas.BrightGreen | 0x4cd964, "[]"},
		{'R', canvas.BrightRed | 0xff4757, `\/`},
		{'B', canvas.BrightBlue | 0x4a8cff, `/\`},
		{'Y', canvas.BrightYellow | 0xffe04a, "''"},
		{'P', canvas.BrightMagenta | 0xd873ff, "{}"},
		{'O', canvas.Yellow | 0xff8c2e, "()"},
		{'A', canvas.BrightCyan | 0x3ccff5, "<>"},
		{'W', canvas.Silver | 0xd5d9e6, "::"},
		{match3.Rocket, artColour('h'), "=="},
		{match3.Bomb, artColour('g'), "!!"},
		{match3.Sprinkle, artColour('c'), "**"},
		{match3.Key, artColour('i'), "--"},
	}
}

// gemIndex returns a tile's place in [gems]. A letter that names a colour gets that colour,
// and the level's other letters get those left over.
func gemIndex(tile match3.Tile, colours string) int {
	all := gems()
	named := func(letter match3.Tile) int {
		return slices.IndexFunc(all[:], func(g gem) bool { return g.letter == letter })
	}
	if index := named(tile); index >= 0 {
		return index
	}
	spare := -1
	for _, letter := range []match3.Tile(colours) {
		if named(letter) >= 0 {
			continue
		}
		for spare++; strings.Contains(colours, all[spare].letter.String()); {
			spare++
		}
		if letter == tile {
			break
		}
	}
	return max(spare, 0)
}

// artColour returns the colour that a letter stands for in the art of special tiles.
func artColour(letter byte) canvas.Colour {
	switch letter {
	case 'w':
		return canvas.BrightWhite | 0xf6f6fb
	case 'h': // a rocket's hull, which must not be the cursor's white
		return canvas.Silver | 0x9fb4d0
	case 's':
		return canvas.Silver | 0xb4b8c8
	case 'g':
		return canvas.Grey | 0x6b7290
	case 'd':
		return canvas.Grey | 0x474c66
	case 'c':
		return canvas.Red | 0x8f5630
	case 'k':
		return canvas.Red | 0x633a20
	case 'r':
		return canvas.BrightRed | 0xff4757
	case 'o':
		return canvas.Yellow | 0xff8c2e
	case 'y':
		return canvas.BrightYellow | 0xffe04a
	case 'i':
		return canvas.BrightYellow | 0xf7cf6e
	case 'e':
		return canvas.Yellow | 0xc2953a
	case 'b':
		return canvas.BrightCyan | 0x3ccff5
	case 'p':
		return canvas.BrightMagenta | 0xff7ac6
	}
	return 0
}

const shadow = canvas.Black | 0x120a24

// sprite cuts a gem's picture from a sheet.
func sprite(sheet string, index int) canvas.Picture {
	all := gems()
	var rows []string
	for i, row := range strings.Fields(sheet) {
		if i%len(all) == index {
			rows = append(rows, row)
		}
	}
	face := all[index].face
	return canvas.Sprite(strings.Join(rows, " "), func(letter byte) canvas.Colour {
		switch {
		case letter == '#':
			return face
		case letter == '+':
			return face.Mix(canvas.White, 0.3)
		case letter == '-':
			return face.Mix(shadow, 0.3)
		case letter == 'w' && index < colourGems:
			return face.Mix(canvas.White, 0.5)
		}
		return artColour(letter)
	})
}

// letterStyle returns the style of the character on a gem.
func (g gem) letterStyle(depth canvas.Depth) canvas.Style {
	// Among 16 colours, bold black often turns grey.
	style := canvas.Style{FG: g.face.Mix(shadow, 0.72), BG: g.face, Bold: depth != canvas.Basic}
	if g.letter == match3.Bomb || g.letter == match3.Sprinkle {
		style.FG = canvas.White
	}
	return style
}
