package match3

import (
	"reflect"
	"slices"
	"testing"

	"tmge/games"
)

// The faults that other match-3 games are known to have.

// deadRows is a board on which no swap makes a run.
func deadRows() []string { return []string{"POYAD", "YADPO", "DPOYA", "OYADP", "ADPOY"} }

func TestADeadBoardIsNoticedAndDealtAgain(t *testing.T) {
	rules := Rules{Levels: []Level{{Size: 4, Colours: jewelColours, Target: 1000, Moves: 50}}}
	redeals := 0
	for seed := range int64(40) {
		state := newState(rules, setupOf(seed, 1))
		for state.Turn() != 0 {
			before := state.View()
			event := mustApply(t, state, state.Legal()[0], 0)
			rest, after := event.Steps[len(event.Steps)-1].Board, state.View()
			dead := len(referenceOf(rest, false).legal(nil)) == 0
			if (event.Redealt != nil) != (dead && event.Ended == nil) {
				t.Fatalf("%v is dead: %v, but the event is %v", rest.Rows(), dead, event)
			}
			if event.Redealt != nil {
				redeals++
				rest = *event.Redealt
			}
			if after.Board != rest || after.MovesLeft != before.MovesLeft-1 || after.Points != before.Points+event.Points {
				t.Fatalf("after %v, %+v became %+v", event, before, after)
			}
		}
	}
	if redeals == 0 {
		t.Error("no board died")
	}
}

func TestASpecialTileKeepsADeadBoardAlive(t *testing.T) {
	if legal := stateOn(boardOf(candyColours, deadRows()...), 1).Legal(); !slices.Equal(legal, []string{MoveHint}) {
		t.Fatalf("the dead board has the moves %v", legal)
	}
	for _, special := range []Tile{Rocket, Bomb, Sprinkle} {
		rows := deadRows()
		rows[4] = rows[4][:4] + special.String()
		state := stateOn(boardOf(candyColours, rows...), 1)
		if want := []string{"3 4 down", "4 3 right", MoveHint}; !slices.Equal(state.Legal(), want) {
			t.Errorf("with %v the moves are %v, want %v", special, state.Legal(), want)
		}
		mustApply(t, state, mustApply(t, state, MoveHint, 0).Swap.String(), 0)
	}
}

func TestARefusedSwapChangesNothing(t *testing.T) {
	state := stateOn(boardOf(candyColours, "YYAAO", "OYPYP", "APAPD", "DOYOO", "POOYD"), 1)
	before := *state
	for text, reason := range map[string]string{
		"0 0 down":  "that swap makes no run of three",
		"0 0 right": "those two tiles are the same colour",
		"0 0 left":  "that swap goes off the edge of the board",
		"4 4 right": "that swap goes off the edge of the board",
		"4 4 down":  "that swap goes off the edge of the board",
		"5 0 up":    "rows and columns go from 0 to 4",
		"0 64 left": "rows and columns go from 0 to 4",
		"timeout":   "this level has no clock",
	} {
		if _, err := state.Apply(games.Move{Seat: 1, Text: text, Millis: 500}); err == nil || err.Error() != reason {
			t.Errorf("%q gives %v, want %q", text, err, reason)
		}
		if !reflect.DeepEqual(*state, before) {
			t.Fatalf("%q changes the state", text)
		}
	}
}

func TestCrossingRunsScoreEachCellOnce(t *testing.T) {
	for name, c := range map[string]struct {
		rows  []string
		move  string
		cells int
	}{
		"L":      {[]string{"OPYAD", "OADPY", "DOOYA", "OYADP", "ADPOY"}, "3 0 up", 5},
		"T":      {[]string{"PYOAD", "YAOPO", "DOYOA", "AYODP", "ADPOY"}, "3 2 up", 5},
		"long T": {[]string{"PYOAD", "YAOPY", "OOYOO", "AYODP", "ADPYY"}, "3 2 up", 7},
	} {
		event := mustApply(t, stateOn(boardOf(candyColours, c.rows...), 1), c.move, 0)
		total := 0
		for _, step := range event.Steps {
			total += len(step.Cleared)
		}
		if first := event.Steps[0]; len(first.Cleared) != c.cells || len(first.Made) != 1 || event.Points != total {
			t.Errorf("%s clears %v, makes %v and scores %d of %d", name, first.Cleared, first.Made, event.Points, total)
		}
	}
}

func TestOneSeedAlwaysGivesOneGame(t *testing.T) {
	play := func() (events []Event) {
		state := newState(countedRules(), setupOf(7, 2))
		for state.Turn() != 0 {
			events = append(events, mustApply(t, state, best(state), 0))
		}
		return events
	}
	first := play()
	for range 20 {
		if !reflect.DeepEqual(play(), first) {
			t.Fatal("the same seed and moves gave another game")
		}
	}
}
