package match3

import (
	"testing"
)

// A puzzle walk plays random swaps on a board with every element, with the cascade and the
// moss, and starts the board again every 20 moves. Both engines take the very same walk.
const puzzleWalkMoves = 20

func puzzleWalkBoard(t testing.TB) Board {
	random := streamOf(1)
	return mustParse(t, "jelly, keys, moss",
		"- . . k k . . -",
		". . . . . . . .",
		". [] . ~ ~ . [] .",
		". . ~ = = ~ . .",
		". . ~ - - ~ . .",
		". x . xx xx . x .",
		". . . [] [] . . .",
		"m m ~ ~ ~ ~ xxx m",
	).layout.deal(&random)
}

func newPuzzleWalk(t testing.TB) func() int {
	board, random, moves := puzzleWalkBoard(t), streamOf(2), 0
	start := newEngine(board, true)
	var e engine
	var on tiles
	return func() (points int) {
		if moves%puzzleWalkMoves == 0 {
			e, on = start, board.tiles
		}
		moves++
		legal := e.legal(on)
		if legal.empty() {
			on, _ = e.redeal(on, &random)
			legal = e.legal(on)
		}
		on, points = e.play(on, legal.nth(random.IntN(legal.count())), &random, nil)
		if !e.terrain.met(on) {
			on = e.spread(on, &random)
		}
		return points
	}
}

func newReferencePuzzleWalk(t testing.TB) func() int {
	start, moves := referenceOf(puzzleWalkBoard(t), true), 0
	random := streamOf(2)
	r, swaps := referenceOf(puzzleWalkBoard(t), true), make([]Swap, 0, 2*maxSize*maxSize)
	return func() int {
		if moves%puzzleWalkMoves == 0 {
			r.grid, *r.terrain = start.grid, *start.terrain
		}
		moves++
		swaps = r.legal(swaps[:0])
		if len(swaps) == 0 {
			r.redeal(&random)
			swaps = r.legal(swaps)
		}
		points := r.play(swaps[random.IntN(len(swaps))], &random, nil)
		if !r.met() {
			r.spread(&random)
		}
		return points
	}
}

func TestPuzzleWalksAgreeAndDoNotAllocate(t *testing.T) {
	fast, slow := newPuzzleWalk(t), newReferencePuzzleWalk(t)
	allocations := testing.AllocsPerRun(1, func() {
		for range 5000 {
			if got, want := fast(), slow(); got != want {
				t.Fatalf("a move makes %d points, and %d in the reference", got, want)
			}
		}
	})
	if allocations != 0 {
		t.Errorf("5000 moves of both engines allocate %v times", allocations)
	}
}

func BenchmarkQuestMove(b *testing.B) {
	move := newPuzzleWalk(b)
	b.ReportAllocs()
	for b.Loop() {
		move()
	}
}

func BenchmarkQuestRatio(b *testing.B) { reportRatio(b, newPuzzleWalk(b), newReferencePuzzleWalk(b)) }
