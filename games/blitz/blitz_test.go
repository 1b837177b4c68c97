package blitz

import (
	"testing"

	"tmge/games"
	"tmge/games/match3"
)

func start(seed int64) *match3.State {
	return Game().New(games.Setup{Rules: 1, Seed: seed, Seats: 1}).(*match3.State)
}

// play makes a move. Without a text, it is the swap whose first step clears most and moves no special tile, if there is one.
func play(t *testing.T, state *match3.State, text string, millis int64) match3.Event {
	t.Helper()
	if view := state.View(); text == "" {
		choices := view.Rank(nil, match3.Budget{})
		text = choices[0].Swap.String()
		for _, choice := range choices {
			if view.Board.At(choice.Swap.From) >= 'A' && view.Board.At(choice.Swap.To()) >= 'A' {
				text = choice.Swap.String()
				break
			}
		}
	}
	event, err := state.Apply(games.Move{Seat: 1, Text: text, Millis: millis})
	if err != nil {
		t.Fatalf("%q after %d ms: %v", text, millis, err)
	}
	return event.(match3.Event)
}

func TestTheMultiplierClimbsWithQuickSwapsAndHalvesWithEachStall(t *testing.T) {
	state := start(1)
	for i, swap := range []struct {
		millis int64
		want   int
	}{
		{500, 1}, {3000, 2}, {3001, 1}, {500, 2}, {500, 3}, {500, 4}, {500, 5}, {500, 6}, {500, 7}, {500, 8}, {500, 8},
		{6000, 4}, {500, 5}, {6001, 1},
	} {
		if got := play(t, state, "", swap.millis).Multiplier; got != swap.want {
			t.Fatalf("swap %d, after %d ms, scores at x%d, want x%d", i+1, swap.millis, got, swap.want)
		}
	}
}

func TestTheViewTellsTheTimeLeftToKeepTheMultiplier(t *testing.T) {
	state := start(1)
	if multiplier, left := state.View().Multiplier(100); multiplier != 1 || left != 0 {
		t.Errorf("before the first swap it is x%d for %d ms", multiplier, left)
	}
	for range 5 {
		play(t, state, "", 500)
	}
	play(t, state, match3.MovePause, 1000) // leaving the game buys no time
	for _, want := range [][3]int64{{0, 5, 2000}, {2000, 5, 0}, {2001, 2, 2999}, {5001, 1, 0}} {
		if multiplier, left := state.View().Multiplier(want[0]); int64(multiplier) != want[1] || left != want[2] {
			t.Errorf("%d ms after the pause it is x%d for %d ms, want x%d for %d", want[0], multiplier, left, want[1], want[2])
		}
	}
	if got := play(t, state, "", 2001).Multiplier; got != 2 {
		t.Errorf("the late swap scores at x%d, want x2", got)
	}
}

func TestTheScoreIsEveryCellTimesItsStepAndTheMultiplier(t *testing.T) {
	finales := 0
	for seed := range int64(30) {
		state, score, cells := start(seed), 0, 0
		count := func(steps []match3.Step, multiplier int) (points int) {
			worth := 0
			for _, step := range steps {
				if worth++; len(step.Fired) > 0 {
					worth = 1 // each blast of the finale starts a cascade
				}
				if want := len(step.Cleared) * worth * multiplier; step.Points != want {
					t.Fatalf("seed %d: a step scores %d, want %d", seed, step.Points, want)
				}
				points, cells = points+step.Points, cells+len(step.Cleared)
			}
			score += points
			return points
		}
		for range 27 {
			if event := play(t, state, "", 2000); event.Points != count(event.Steps, event.Multiplier) || event.Ended != nil {
				t.Fatalf("seed %d: %v", seed, event)
			}
		}
		last := play(t, state, match3.MoveTimeout, 6000)
		finale, end := count(last.Finale, 8), last.Ended
		if end.FinalePoints != finale || end.Score != score || end.Points != cells || end.TopMultiplier != 8 || !end.Cleared {
			t.Fatalf("seed %d ends with %+v, want %d from %d cells, %d of it in the finale", seed, end, score, cells, finale)
		}
		for i := range 64 {
			if tile := last.After.At(match3.Cell{Row: i / 8, Col: i % 8}); tile < 'A' {
				t.Fatalf("seed %d: the finale leaves a %v", seed, tile)
			}
		}
		if result := state.Result(); !result.Over || result.Seats[0].Score != score || state.View().Points != score {
			t.Fatalf("seed %d: %+v, want a score of %d", seed, result, score)
		}
		finales += min(finale, 1)
	}
	if finales < 20 {
		t.Errorf("only %d of 30 games have a finale", finales)
	}
}

func TestSwapsThatTakeNoTimeStillUseUpTheMinute(t *testing.T) {
	state, swaps := start(1), 0
	for ; state.Turn() != 0 && swaps < 1000; swaps++ {
		play(t, state, "", 0)
	}
	if level := state.Result().Levels[0]; swaps != 150 || level.MillisUsed != 60_000 || !level.Cleared {
		t.Errorf("%d swaps end with %+v", swaps, level)
	}
}

func TestResigningHasNoFinale(t *testing.T) {
	state := start(1)
	for range 20 {
		play(t, state, "", 1000)
	}
	points := state.View().Points
	if event := play(t, state, match3.MoveResign, 10); event.Finale != nil || event.Ended.Cleared || event.Ended.Score != points {
		t.Errorf("resigning at %d points gives %+v", points, event.Ended)
	}
}
