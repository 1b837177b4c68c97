package board

import (
	"slices"

	"tmge/games/match3"
)

// cascade returns the animation of one step of a cascade: tiles clear, and then the rest fall.
func cascade(before Scene, step match3.Step) Motion {
	after, b := before.withBoard(step.Board), &burst{step: step}
	for _, cell := range step.Cleared {
		b.cleared = append(b.cleared, *before.at(cell))
		if after.jellyAt(cell) < before.jellyAt(cell) {
			b.wiped = append(b.wiped, pieceOf(cell, match3.Spot{Tile: match3.Jelly}))
		}
	}
	// standing is the board while tiles clear: crates and cages are already damaged, and the tiles are still there.
	standing := before.clone()
	for i, old := range before.pieces {
		switch now := after.pieces[i]; {
		case old.caged && !now.caged:
			standing.pieces[i].caged = false
			old.tile = match3.Cage
		case old.isBlock() && old != now && now.isBlock():
			standing.pieces[i] = now
		case old.isBlock() && old != now:
			standing.pieces[i].tile = match3.Hole
		default:
			continue
		}
		b.broken = append(b.broken, old)
	}

	clearing := func(t float64) Scene {
		scene := standing.clone()
		for _, cell := range step.Cleared {
			cleared := scene.at(cell)
			cleared.gone = max(t, 0.01)
			if cleared.tile == match3.Key {
				cleared.row, cleared.gone = cleared.row+0.6*t, t*t // it drops out of the board
			}
		}
		for _, made := range step.Made {
			scene.pieces = append(scene.pieces, piece{tile: made.Tile, row: float64(made.At.Row), col: float64(made.At.Col), gone: 1 - t})
		}
		for _, broken := range b.broken {
			broken.gone = max(t, 0.01)
			scene.pieces = append(scene.pieces, broken)
		}
		scene.burst, scene.age = b, t/2
		return scene
	}
	drops, farthest := dropsOf(before, after, step)
	falling := func(t float64) Scene {
		scene := after.clone()
		for i, drop := range drops {
			scene.pieces[i].row -= max(0, float64(drop)-float64(farthest)*t*(0.3+0.7*t))
		}
		scene.burst, scene.age = b, (1+t)/2
		return scene
	}

	clearSpan := clearTime
	if len(step.Fired) > 0 || slices.ContainsFunc(b.cleared, func(p piece) bool { return p.tile == match3.Key }) {
		clearSpan = blastTime
	}
	return Motion{{clearSpan, clearing}, {fallTime, falling}}
}

// dropsOf returns how many rows each piece of the board after a step has fallen, row by row.
func dropsOf(before, after Scene, step match3.Step) (drops []int, farthest int) {
	size := step.Board.Size()
	// falls is true if a cell had a tile that is still there and free to fall. Above the board, all have.
	falls := func(cell match3.Cell) bool {
		if cell.Row < 0 || slices.ContainsFunc(step.Made, func(made match3.Made) bool { return made.At == cell }) {
			return true
		}
		return !after.at(cell).fixed() && !before.at(cell).isBlock() && !slices.Contains(step.Cleared, cell)
	}
	drops = make([]int, size*size)
	for col := range size {
		from := size - 1
		for row := size - 1; row >= 0; row-- {
			if after.at(match3.Cell{Row: row, Col: col}).fixed() {
				continue
			}
			for !falls(match3.Cell{Row: from, Col: col}) {
				from--
			}
			drops[row*size+col], farthest = row-from, max(farthest, row-from)
			from--
		}
	}
	return drops, farthest
}
