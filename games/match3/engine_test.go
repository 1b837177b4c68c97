package match3

import (
	"slices"
	"testing"

	"tmge/games"
)

func streamOf(seed int64) games.Stream { return games.Setup{Seed: seed}.Stream(0) }

// sprinkled replaces some tiles by special ones, which cannot make a run.
func sprinkled(r *reference, count int, random *games.Stream) {
	for range count {
		r.grid[random.IntN(r.size)][random.IntN(r.size)] = Tile("##!!*"[random.IntN(5)])
	}
}

func reversed(swap Swap) Swap { return Swap{swap.To(), swap.Direction ^ 1} }

func sameStep(a, b Step) bool {
	return a.Board == b.Board && slices.Equal(a.Cleared, b.Cleared) && slices.Equal(a.Made, b.Made)
}

func TestEngineAgreesWithReference(t *testing.T) {
	made, fired, redeals := map[Tile]int{}, map[Shape]int{}, 0
	for seed := range int64(4000) {
		dice := streamOf(-seed - 1)
		level := Level{Size: minSize + dice.IntN(6), Colours: "ABCDEFGH"[:minColours+dice.IntN(6)]}
		engine := newEngine(Board{size: level.Size, colours: level.Colours}, seed%4 != 0)
		oracle := &reference{size: level.Size, colours: level.Colours, specials: engine.specials}
		random, oracleRandom := streamOf(seed), streamOf(seed)
		var board Board
		for range 15 {
			if len(oracle.legal(nil)) == 0 || board.size == 0 {
				oracle.deal(&oracleRandom)
				if dealt := plainLayout(level).deal(&random); dealt != oracle.board() {
					t.Fatalf("seed %d: dealt %v, want %v", seed, dealt.Rows(), oracle.board().Rows())
				}
				redeals += min(board.size, 1)
			}
			if engine.specials && seed%2 == 0 {
				sprinkled(oracle, dice.IntN(6), &dice)
			}
			board = oracle.board()

			swap := checkLegal(t, &engine, oracle, &dice)
			var want []Step
			wantPoints := oracle.play(swap, &oracleRandom, &want)
			log, unlogged := stepLog{frame: board}, random
			after, points := engine.play(board.tiles, moveOf(swap), &random, &log)
			if points != wantPoints || !slices.EqualFunc(log.steps, want, sameStep) || random != oracleRandom {
				t.Fatalf("seed %d: %v on %v gives\n%v, want\n%v", seed, swap, board.Rows(), log.steps, want)
			}
			if quiet, n := engine.play(board.tiles, moveOf(swap), &unlogged, nil); quiet != after || n != points {
				t.Fatalf("seed %d: %v on %v goes differently without a log", seed, swap, board.Rows())
			}
			if first := engine.firstStep(board.tiles, moveOf(swap)); !slices.Equal(first.cells(), want[0].Cleared) {
				t.Fatalf("seed %d: %v on %v has the first step %v", seed, swap, board.Rows(), first.cells())
			}
			for _, step := range log.steps {
				for _, m := range step.Made {
					made[m.Tile]++
				}
				for _, blast := range step.Fired {
					fired[blast.Shape]++
				}
			}
		}
	}
	if len(made) != 3 || len(fired) != 6 || redeals == 0 {
		t.Errorf("the boards missed a rule: made %v, fired %v, %d dead boards", made, fired, redeals)
	}
}

// checkLegal compares the two engines' legal swaps, and returns one at random, from either side.
func checkLegal(t *testing.T, engine *engine, oracle *reference, dice *games.Stream) Swap {
	t.Helper()
	want, legal := oracle.legal(nil), engine.legal(oracle.board().tiles)
	got := make([]Swap, legal.count())
	for i := range got {
		got[i] = legal.nth(i).swap()
	}
	if !slices.Equal(got, want) {
		t.Fatalf("legal swaps of %v are %v, want %v", oracle.board().Rows(), got, want)
	}
	swap := want[dice.IntN(len(want))]
	if dice.IntN(2) == 0 {
		return reversed(swap)
	}
	return swap
}

func TestRefillIsUniform(t *testing.T) {
	const boards, colours = 20_000, 6
	engine, random := newEngine(Board{size: 8, colours: jewelColours}, false), streamOf(1)
	var counts [64][colours]int
	for range boards {
		fresh := engine.refill(engine.area, &random)
		for i := range counts {
			counts[i][fresh.colourAt(1<<i)]++
		}
	}
	// Five standard deviations are 264.
	for i, cell := range counts {
		if slices.Min(cell[:]) < boards/colours-264 || slices.Max(cell[:]) > boards/colours+264 {
			t.Errorf("gap %d got its colours %v times", i, cell)
		}
	}
}

// nth returns one swap, counting from 0 through those to the right and then those downward.
func (s swaps) nth(n int) move {
	cells, offset := s.right, 1
	if rights := s.right.count(); n >= rights {
		cells, offset, n = s.down, 8, n-rights
	}
	from := cells.nth(n)
	return move{from, from << (offset & 63)}
}
