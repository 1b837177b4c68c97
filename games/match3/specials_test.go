package match3

import (
	"slices"
	"testing"
)

func TestBlastsAreToldInOrder(t *testing.T) {
	for _, c := range []struct {
		name, move string
		rows       []string
		cells      int
		want       []Blast
	}{
		{"a rocket sets off a rocket across, and that a bomb", "1 1 left",
			[]string{"DPPYDO", "P#OA#D", "DOOPAA", "AODODD", "OAYDAO", "AYYA!D"}, 15,
			[]Blast{{Cell{1, 0}, Rocket, Row, 0}, {Cell{1, 4}, Rocket, Column, 0}, {Cell{5, 4}, Bomb, Square, 0}}},
		{"after a downward swap the second rocket takes its row", "0 0 down",
			[]string{"#OYAD", "YADPO", "DPOYA", "#YADP", "ADPOY"}, 9,
			[]Blast{{Cell{1, 0}, Rocket, Column, 0}, {Cell{3, 0}, Rocket, Row, 0}}},
		{"two rockets cross at the target", "2 2 left",
			[]string{"POYAD", "YADPO", "D##YA", "OYADP", "ADPOY"}, 9,
			[]Blast{{Cell{2, 1}, Rocket, Row, 0}, {Cell{2, 1}, Rocket, Column, 0}}},
		{"a sprinkle takes its partner's colour", "0 0 right",
			[]string{"*OYAD", "YADPO", "DPOYA", "OYADP", "ADPOY"}, 6,
			[]Blast{{Cell{0, 1}, Sprinkle, OneColour, 'O'}}},
		{"a sprinkle that is hit takes the first of the commonest colours", "0 0 right",
			[]string{"#*YAD", "YADPO", "DPOYA", "OYADP", "ADPO*"}, 10,
			[]Blast{{Cell{0, 0}, Sprinkle, AllSpecials, 0}, {Cell{0, 1}, Rocket, Row, 0}, {Cell{4, 4}, Sprinkle, OneColour, 'A'}}},
		{"two sprinkles", "0 0 right",
			[]string{"**YAD", "YADPO", "DPOYA", "OYADP", "ADPO!"}, 25,
			[]Blast{{Cell{0, 1}, Sprinkle, WholeBoard, 0}}},
	} {
		step := mustApply(t, stateOn(boardOf(candyColours, c.rows...), 1), c.move, 0).Steps[0]
		if !slices.Equal(step.Fired, c.want) || len(step.Cleared) != c.cells || len(step.Made) != 0 {
			t.Errorf("%s: fired %v on %d cells, want %v on %d", c.name, step.Fired, len(step.Cleared), c.want, c.cells)
		}
	}
}

func TestCommonestColourBreaksTiesInTableOrder(t *testing.T) {
	engine := newEngine(Board{size: 5, colours: candyColours}, true)
	for top, want := range map[string]byte{"POYAD": 'P', "#OYAD": 'O', "##YAD": 'Y', "####D": 'D'} {
		board := boardOf(candyColours, append([]string{top}, deadRows()[1:]...)...)
		if got := candyColours[engine.commonest(board.tiles)]; got != want {
			t.Errorf("below %s the colour is %c, want %c", top, got, want)
		}
	}
}

func TestGroupsInALaterStep(t *testing.T) {
	for name, c := range map[string]struct {
		rows []string
		want []Made
	}{
		"runs that only touch":  {[]string{"OOOAD", "OOOPY", "DPAYA", "PYADP", "ADPOY"}, nil},
		"specials form no run":  {[]string{"####D", "YADPO", "DPOYA", "OYADP", "ADPOY"}, nil},
		"a row, at its left":    {[]string{"POOOO", "YADPY", "DPOYA", "OYADP", "ADPOY"}, []Made{{Cell{0, 1}, Rocket}}},
		"a cross, at its foot":  {[]string{"POYAD", "OOOPY", "DOPYA", "PYADP", "ADPOY"}, []Made{{Cell{2, 1}, Bomb}}},
		"an arch, lowest, left": {[]string{"POOOD", "YODOY", "DOPOA", "PYADP", "ADPOY"}, []Made{{Cell{2, 1}, Sprinkle}}},
	} {
		board := boardOf(candyColours, c.rows...)
		log := stepLog{frame: board}
		log.step(0, board.tiles.runs(squareOf(5)).specials(0, 0), board.tiles, &board.terrain, 1)
		if got := log.steps[0].Made; !slices.Equal(got, c.want) {
			t.Errorf("%s: made %v, want %v", name, got, c.want)
		}
	}
}

func TestTwoRocketsAreListedFromBothSides(t *testing.T) {
	legal := stateOn(boardOf(candyColours, "POYAD", "YADPO", "D##YA", "OYADP", "ADPOY"), 1).Legal()
	if !slices.Contains(legal, "2 1 right") || !slices.Contains(legal, "2 2 left") || slices.Contains(legal, "2 1 left") {
		t.Errorf("the moves are %v", legal)
	}
}

// A screen animates a step from the board before, Cleared and Made, as Step's comment says.
func TestStepsExplainEveryFall(t *testing.T) {
	for seed := range int64(20) {
		state := stateOn(newTurn(countedRules(), setupOf(seed, 1), 2, 1, 0).Board, seed)
		for range 30 {
			event := mustApply(t, state, best(state), 0)
			screen := referenceOf(event.Before, true)
			screen.exchange(event.Swap.From, event.Swap.To())
			for _, step := range event.Steps {
				for _, cell := range step.Cleared {
					screen.grid[cell.Row][cell.Col] = 0
				}
				for _, made := range step.Made {
					screen.grid[made.At.Row][made.At.Col] = made.Tile
				}
				screen.fall()
				for _, cell := range squareOf(screen.size).cells() {
					if fell, got := screen.at(cell), step.Board.At(cell); fell != got && (fell != 0 || isSpecial(got)) {
						t.Fatalf("%v on %v: %v holds %v, want %q", event.Swap, event.Before.Rows(), cell, got, fell)
					}
				}
				screen = referenceOf(step.Board, true)
			}
		}
	}
}
