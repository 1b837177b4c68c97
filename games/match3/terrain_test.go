package match3

import (
	"slices"
	"strings"
	"testing"

	"tmge/games"
)

func mustParse(t testing.TB, goals string, rows ...string) Puzzle {
	t.Helper()
	level, err := ParsePuzzle("test", "name Test\nidea None.\ncolours POYAD\nmoves 20\nstars 3 6\ngoals "+goals+"\n"+strings.Join(rows, "\n"))
	if err != nil {
		t.Fatal(err)
	}
	return level
}

func attempt(level Puzzle, seed int64) *State {
	rules := Rules{Levels: []Level{level.level()}, Campaign: []Puzzle{level}, Specials: true, Hints: 3, MoveBonus: 10}
	return newState(rules, games.Setup{Rules: 1, Seed: seed, Seats: 1, Level: 1})
}

// randomPuzzle scatters every element, more or less thickly. It may be one that cannot be dealt.
func randomPuzzle(dice *games.Stream) Puzzle {
	level := Level{Size: 3 + dice.IntN(6), Colours: jewelColours[:4+dice.IntN(3)]}
	plan := &layout{drawn: Board{size: level.Size, colours: level.Colours}}
	elements := []Spot{
		{Tile: Hole}, {Tile: Hole}, {Tile: Crate, Layers: 1}, {Tile: Crate, Layers: 2}, {Tile: Crate, Layers: 3}, {Tile: Moss},
		{Tile: Key}, {Tile: Rocket}, {Tile: Bomb}, {Tile: Sprinkle}, {Tile: anyTile, Caged: true}, {Tile: anyTile, Caged: true},
	}
	thickness, cages := 5+dice.IntN(65), dice.IntN(5) == 0
	for _, cell := range squareOf(level.Size).cells() {
		spot := Spot{Tile: anyTile, Caged: cages && dice.IntN(2) == 0}
		if dice.IntN(100) < thickness {
			spot = elements[dice.IntN(len(elements))]
		}
		if spot.Tile != Hole {
			spot.Jelly = max(dice.IntN(8)-5, 0)
		}
		if spot.Tile == anyTile {
			plan.undealt |= setOf(cell)
		}
		plan.drawn.put(cell, spot)
	}
	// A key may not start where it is collected.
	home := plan.drawn.tiles.keys() & newEngine(plan.drawn, true).exits
	plan.drawn.tiles, plan.undealt = plan.drawn.tiles.without(home), plan.undealt|home

	choices := []goal{{of: Jelly}, {of: Key}, {of: Crate}, {of: Cage}, {of: Moss}, {of: 'G', colour: 1, ordered: 20},
		{of: AnySpecial, ordered: 4}, {of: Rocket, ordered: 2}, {of: Bomb, ordered: 1}, {of: Sprinkle, ordered: 1}}
	for i := range 1 + dice.IntN(maxGoals) {
		pick := dice.IntN(len(choices))
		g := choices[pick]
		g.total = int16(plan.drawn.terrain.left(g, plan.drawn.tiles))
		plan.drawn.terrain.goals[i], choices = g, slices.Delete(choices, pick, pick+1)
	}
	return Puzzle{Moves: 25, Stars: [2]int{3, 6}, layout: plan}
}

func TestElementsAgreeWithReference(t *testing.T) {
	seen := map[string]int{}
	for seed := range int64(4000) {
		dice := streamOf(-seed - 1)
		state := attempt(randomPuzzle(&dice), seed)
		turn := &state.courses[0].turn
		if turn.Board.size == 0 {
			continue
		}
		oracle, random := referenceOf(turn.Board, true), turn.random
		if len(oracle.findLines(nil)) > 0 {
			t.Fatalf("seed %d: the deal %v has a run", seed, turn.Board.Rows())
		}
		for state.Turn() != 0 {
			engine, before := turn.engine(), turn.Board
			swap := checkLegal(t, &engine, oracle, &dice)
			if other := (Swap{Cell{dice.IntN(before.size - 1), dice.IntN(before.size)}, Down}); (turn.checkSwap(other) == nil) != oracle.isLegal(other.From, other.To()) {
				t.Fatalf("seed %d: %v on %v is judged %v", seed, other, before.Rows(), turn.checkSwap(other))
			}
			var want []Step
			points := oracle.play(swap, &random, &want)
			event := mustApply(t, state, swap.String(), 0)
			if event.Points != points || !slices.EqualFunc(event.Steps, want, sameStep) {
				t.Fatalf("seed %d: %v on %v gives\n%v, want\n%v", seed, swap, before.Rows(), event.Steps, want)
			}
			if oracle.met() {
				if event.Ended == nil || !event.Ended.Cleared {
					t.Fatalf("seed %d: the goals are met, but %v", seed, event)
				}
				seen["cleared"]++
				break
			}
			stuck, dead := false, false
			if turn.MovesLeft > 0 {
				oracle.spread(&random)
				dead = len(oracle.legal(nil)) == 0
				stuck = dead && !oracle.redeal(&random)
			}
			goals := event.After.Goals()
			if event.After != oracle.board() || !slices.Equal(goals, oracle.terrain.goals[:len(goals)]) || turn.random != random {
				t.Fatalf("seed %d: %v on %v leaves\n%v, want\n%v", seed, swap, before.Rows(), event.After, oracle.board())
			}
			if over := stuck || turn.MovesLeft == 0; (event.Ended != nil) != over || over && event.Ended.Cleared || (event.Redealt != nil) != (dead && !stuck) {
				t.Fatalf("seed %d: %v, with %d moves left", seed, event, turn.MovesLeft)
			}
			for what, happened := range map[string]bool{
				"stuck": stuck, "redealt": dead && !stuck, "key": event.After.tiles.keys().count() < before.tiles.keys().count(),
				"spread": event.After.terrain.moss&^before.terrain.moss != 0, "opened": event.After.terrain.cages != before.terrain.cages,
			} {
				if happened {
					seen[what]++
				}
			}
		}
	}
	if len(seen) != 6 {
		t.Errorf("the boards missed a rule: %v", seen)
	}
}

// spotsOf writes a board as a level's file would, with a dot for every colour outside a cage.
func spotsOf(b Board) (rows []string) {
	for row := range b.size {
		var cells []string
		for col := range b.size {
			spot := b.Spot(Cell{row, col})
			if isColour(spot.Tile) {
				spot.Tile = anyTile
			}
			cells = append(cells, spot.String())
		}
		rows = append(rows, strings.Join(cells, " "))
	}
	return rows
}

func TestWorkedElements(t *testing.T) {
	for _, c := range []struct {
		name, goals, move string
		before, after     []string
		left              []int
	}{
		{"jelly loses one layer", "jelly", "0 3 left",
			[]string{"P~ P= O P~", ". . . .", ". . . .", ". . . ."},
			[]string{". .~ . .~", ". . . .", ". . . .", ". . . ."}, []int{2}},
		{"a crate beside two cells of a group loses one layer", "crates", "0 3 left",
			[]string{"P P O P", "Y xxx P x", ". . P .", ". . . ."},
			[]string{". . . .", ". xx . .", ". . ! .", ". . . ."}, []int{2}},
		{"a blast crosses holes, and wears only what it is on", "crates, moss", "0 0 right",
			[]string{"# P - xx", "x . . m", ". . . .", ". . . ."},
			[]string{". . - x", "x . . m", ". . . .", ". . . ."}, []int{2, 1}},
		{"an opened cage counts for no order or jelly", "5 P, jelly", "0 3 left",
			[]string{"[P]~ P O P", ". . . .", ". . . .", ". . . ."},
			[]string{".~ . . .", ". . . .", ". . . .", ". . . ."}, []int{3, 1}},
		{"a key falls past a hole and a crate, but stops on the tile of an opened cage", "keys", "4 1 left",
			[]string{"k . . . .", "- . . . .", "xx . . . .", "[O] . . . .", "Y ! . . ."},
			[]string{". . . . .", "- . . . .", "xx . . . .", "k . . . .", ". . . . ."}, []int{1}},
	} {
		board := mustApply(t, attempt(mustParse(t, c.goals, c.before...), 1), c.move, 0).Steps[0].Board
		var left []int
		for _, g := range board.Goals() {
			left = append(left, g.Left)
		}
		if !slices.Equal(spotsOf(board), c.after) || !slices.Equal(left, c.left) {
			t.Errorf("%s: got %q with %v left", c.name, spotsOf(board), left)
		}
	}
}

func TestRefusalsNameTheElement(t *testing.T) {
	state := attempt(mustParse(t, "moss, keys", ". - . k k", ". x . . .", ". m . . .", ". [] . . .", ". . . . ."), 1)
	for move, want := range map[string]string{"0 0 right": "hole", "1 0 right": "crate", "2 2 left": "moss", "3 1 down": "caged", "0 3 right": "no run"} {
		if _, err := state.Apply(games.Move{Seat: 1, Text: move}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want a word of %s", move, err, want)
		}
	}
}

func TestTheFinaleSpendsEverySpareMove(t *testing.T) {
	// Nineteen rockets do not fit on this board at once.
	level := mustParse(t, "3 P", "P P O P", ". . . .", ". . . .", ". . . .")
	for seed := range int64(50) {
		state := attempt(level, seed)
		event := mustApply(t, state, "0 3 left", 0)
		rockets, cells := 0, 0
		for _, step := range event.Finale {
			rockets, cells = rockets+len(step.Made), cells+len(step.Cleared)
		}
		end := event.Ended
		if rockets != 19 || event.After.tiles.special != 0 || end.MoveBonus != 190+cells || end.Score != event.Points+end.MoveBonus || end.Stars != 3 {
			t.Fatalf("seed %d: %d rockets clear %d cells, leave %v and end with %+v", seed, rockets, cells, event.After.Rows(), end)
		}
		if result := state.Result(); !result.Over || result.Seats[0].Score != end.Score {
			t.Fatalf("seed %d: the result is %+v", seed, result)
		}
	}
	for spare, want := range map[int]int{0: 1, 2: 1, 3: 2, 5: 2, 6: 3} {
		if got := level.stars(spare); got != want {
			t.Errorf("%d spare moves earn %d stars, want %d", spare, got, want)
		}
	}
}

func TestAHintLooksAtTheGoals(t *testing.T) {
	rows := []string{"P P O P Y", "Y A P D O", "O D Y A D", "A Y D O Y", "D~ D~ A~ O P"}
	if hint := mustApply(t, attempt(mustParse(t, "jelly", rows...), 1), MoveHint, 0).Swap; hint.String() != "3 2 down" {
		t.Errorf("the hint is %v, which clears no jelly", hint)
	}
}
