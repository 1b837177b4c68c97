package board

import (
	"math"
	"slices"
	"time"

	"tmge/games/match3"
)

// A cascade step is a clear and a fall: a quarter of a second.
const (
	swapTime   = 110 * time.Millisecond
	clearTime  = 100 * time.Millisecond
	fallTime   = 150 * time.Millisecond
	blastTime  = 220 * time.Millisecond // a clear in which special tiles go off
	bounceTime = 260 * time.Millisecond
	dealTime   = 320 * time.Millisecond
)

// Motion is a scene for each moment of an animation. The zero value is over at once.
type Motion []phase

type phase struct {
	span time.Duration
	// scene takes the share of the span that has passed.
	scene func(t float64) Scene
}

// At returns the scene some time after the start, and false once the motion is over.
func (m Motion) At(elapsed time.Duration) (Scene, bool) {
	for _, p := range m {
		if elapsed < p.span {
			return p.scene(float64(elapsed) / float64(p.span)), true
		}
		elapsed -= p.span
	}
	return Scene{}, false
}

// Span returns how long the motion lasts.
func (m Motion) Span() (span time.Duration) {
	for _, p := range m {
		span += p.span
	}
	return span
}

// Hold shows a board at rest for a while, with the points of the move that led to it.
func Hold(b match3.Board, points int, span time.Duration, marks ...Mark) Motion {
	scene := Still(b)
	scene.Points, scene.Marks = points, marks
	return Motion{{span, func(float64) Scene { return scene }}}
}

// Deal pours a new board in from above.
func Deal(b match3.Board) Motion { return Motion{deal(b, 0)} }

func deal(b match3.Board, points int) phase {
	size := float64(b.Size())
	return phase{dealTime, func(t float64) Scene {
		scene := Still(b)
		for i, p := range scene.pieces {
			late := 0.4 * (p.col + size - 1 - p.row) / (2 * size)
			fallen := min(max((t-late)/0.6, 0), 1)
			scene.pieces[i].row -= size * (1 - fallen*fallen)
		}
		scene.Points = points
		return scene
	}}
}

// Bounce shows a refused swap: the tiles set out, and spring back.
func Bounce(b match3.Board, swap match3.Swap) Motion {
	reach := 0.7
	if b.At(swap.To()) == 0 {
		reach = 0.3
	}
	return Motion{{bounceTime, func(t float64) Scene {
		scene := exchanging(b, swap, reach*math.Sin(t*math.Pi))
		scene.Marks = []Mark{{Kind: Faulted, At: swap.From}, {Kind: Faulted, At: Clamp(swap.To(), b.Size())}}
		return scene
	}}}
}

// exchanging returns the board with a swap's tiles a share of the way to each other's place.
func exchanging(b match3.Board, swap match3.Swap, share float64) Scene {
	g, to := gridOf(b), swap.To()
	pieces := g.pieces()
	down, across := share*float64(to.Row-swap.From.Row), share*float64(to.Col-swap.From.Col)
	if b.At(to) != 0 {
		pieces[g.index(to)].row -= down
		pieces[g.index(to)].col -= across
	}
	i := g.index(swap.From)
	chosen := pieces[i]
	chosen.row, chosen.col = chosen.row+down, chosen.col+across
	return Scene{pieces: append(slices.Delete(pieces, i, i+1), chosen)} // the chosen tile passes in front
}

// Follow shows a swap with its whole cascade. Other moves have no motion.
func Follow(event match3.Event) Motion {
	if event.Kind != match3.KindSwap {
		return nil
	}
	motion := Motion{{swapTime, func(t float64) Scene { return exchanging(event.Before, event.Swap, t*t*(3-2*t)) }}}
	before, points := gridOf(event.Before), 0
	from, to := before.at(event.Swap.From), before.at(event.Swap.To())
	*from, *to = *to, *from
	for i, step := range event.Steps {
		points += len(step.Cleared)
		motion = append(motion, cascade(before, &burst{step: step, number: i + 1}, points)...)
		before = gridOf(step.Board)
	}
	if event.Redealt != nil {
		motion = append(motion, deal(*event.Redealt, points))
	}
	return motion
}

// cascade returns the clear and the fall of one step.
func cascade(before grid, b *burst, points int) Motion {
	standing := before.pieces()
	for _, cell := range b.step.Cleared {
		b.cleared = append(b.cleared, standing[before.index(cell)])
	}
	drops, farthest := dropsOf(b.step)
	clearSpan := clearTime
	if len(b.step.Fired) > 0 {
		clearSpan = blastTime
	}
	clearing := func(t float64) Scene {
		pieces := slices.Clone(standing)
		for _, cell := range b.step.Cleared {
			pieces[before.index(cell)].gone = max(t, 0.01)
		}
		for _, made := range b.step.Made {
			pieces = append(pieces, piece{made.Tile, float64(made.At.Row), float64(made.At.Col), 1 - t})
		}
		return Scene{pieces: pieces, Points: points, Step: b.number, burst: b, age: t / 2}
	}
	falling := func(t float64) Scene {
		pieces := gridOf(b.step.Board).pieces()
		for i, drop := range drops {
			pieces[i].row -= max(0, float64(drop)-float64(farthest)*t*(0.3+0.7*t))
		}
		return Scene{pieces: pieces, Points: points, Step: b.number, burst: b, age: (1 + t) / 2}
	}
	return Motion{{clearSpan, clearing}, {fallTime, falling}}
}

// dropsOf returns how many rows each tile of the board after a step has fallen, row by row.
func dropsOf(step match3.Step) (drops []int, farthest int) {
	size := step.Board.Size()
	emptied := func(cell match3.Cell) bool {
		return slices.Contains(step.Cleared, cell) &&
			!slices.ContainsFunc(step.Made, func(made match3.Made) bool { return made.At == cell })
	}
	drops = make([]int, size*size)
	for col := range size {
		drop := 0
		for row := size - 1; row >= 0; row-- {
			for emptied(match3.Cell{Row: row - drop, Col: col}) {
				drop++
			}
			drops[row*size+col], farthest = drop, max(farthest, drop)
		}
	}
	return drops, farthest
}
