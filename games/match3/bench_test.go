package match3

import (
	"slices"
	"testing"
	"time"

	"tmge/games"
)

// A walk lists the legal swaps of an 8x8 Candy Crush board, plays one at random through
// its whole cascade, and goes on from the result. Both engines take the very same walk.
type walk struct {
	engine engine
	tiles  tiles
	random games.Stream
}

func newWalk() *walk { return walkOn(candyColours, true) }

func walkOn(colours string, specials bool) *walk {
	w := &walk{engine: newEngine(Board{size: 8, colours: colours}, specials), random: streamOf(1)}
	w.tiles, _ = w.engine.redeal(w.tiles, &w.random)
	return w
}

// blitzWalk scores as Blitz does.
func blitzWalk() *walk {
	view := View{Rules: Rules{Specials: true, Blitz: true}, Board: Board{size: 8, colours: "RGBYPO"}}
	w := walkOn(view.Board.colours, true)
	w.engine = view.engine()
	return w
}

func (w *walk) move() (points int) {
	legal := w.engine.legal(w.tiles)
	for legal.empty() {
		w.tiles, _ = w.engine.redeal(w.tiles, &w.random)
		legal = w.engine.legal(w.tiles)
	}
	w.tiles, points = w.engine.play(w.tiles, legal.nth(w.random.IntN(legal.count())), &w.random, nil)
	return points
}

type referenceWalk struct {
	reference
	swaps  []Swap
	random games.Stream
}

func newReferenceWalk() *referenceWalk {
	w := &referenceWalk{reference: reference{size: 8, colours: candyColours, specials: true}, random: streamOf(1)}
	w.deal(&w.random)
	return w
}

func (w *referenceWalk) move() int {
	for w.swaps = w.legal(w.swaps[:0]); len(w.swaps) == 0; w.swaps = w.legal(w.swaps) {
		w.deal(&w.random)
	}
	return w.play(w.swaps[w.random.IntN(len(w.swaps))], &w.random, nil)
}

func TestBenchmarksTakeTheSameWalk(t *testing.T) {
	fast, slow := newWalk(), newReferenceWalk()
	for i := range 20_000 {
		if got, want := fast.move(), slow.move(); got != want {
			t.Fatalf("move %d makes %d points, and %d in the reference", i, got, want)
		}
	}
}

func TestMovesDoNotAllocate(t *testing.T) {
	fast, slow, blitz := newWalk(), newReferenceWalk(), blitzWalk()
	allocations := testing.AllocsPerRun(1, func() {
		for range 5000 {
			fast.move()
			slow.move()
			blitz.move()
		}
	})
	if allocations != 0 {
		t.Errorf("5000 moves of both engines and of Blitz allocate %v times", allocations)
	}
}

func BenchmarkMove(b *testing.B) {
	w := newWalk()
	b.ReportAllocs()
	for b.Loop() {
		w.move()
	}
}

func BenchmarkBejeweledMove(b *testing.B) {
	w := walkOn("RGBYPO", false)
	b.ReportAllocs()
	for b.Loop() {
		w.move()
	}
}

func BenchmarkBlitzMove(b *testing.B) {
	w := blitzWalk()
	b.ReportAllocs()
	for b.Loop() {
		w.move()
	}
}

func BenchmarkMoveReference(b *testing.B) {
	w := newReferenceWalk()
	b.ReportAllocs()
	for b.Loop() {
		w.move()
	}
}

// BenchmarkEngineRatio lets the engines take turns at the same 1,000 moves and reports the
// median ratio of their times, which a busy machine disturbs less than two separate runs.
func BenchmarkEngineRatio(b *testing.B) { reportRatio(b, newWalk().move, newReferenceWalk().move) }

func reportRatio(b *testing.B, fast, slow func() int) {
	var ratios []float64
	for b.Loop() {
		start := time.Now()
		for range 1000 {
			fast()
		}
		half := time.Now()
		for range 1000 {
			slow()
		}
		ratios = append(ratios, float64(time.Since(half))/float64(half.Sub(start)))
	}
	slices.Sort(ratios)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ratios[len(ratios)/2], "times-faster")
}
