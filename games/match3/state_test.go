package match3

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"tmge/games"
)

// In both tables any swap clears the first level, and nothing clears the second.
func countedRules() Rules {
	return Rules{
		Levels: []Level{
			{Size: 5, Colours: candyColours, Target: 3, Moves: 10},
			{Size: 8, Colours: candyColours, Target: 100_000, Moves: 25},
			{Size: 6, Colours: candyColours, Target: 3, Moves: 1},
		},
		Specials: true, Hints: 3, MoveBonus: 5,
	}
}

func timedRules() Rules {
	return Rules{Levels: []Level{
		{Size: 5, Colours: jewelColours, Target: 3, Seconds: 10},
		{Size: 6, Colours: jewelColours, Target: 100_000, Seconds: 30},
		{Size: 7, Colours: jewelColours, Target: 3, Seconds: 40},
		{Size: 8, Colours: jewelColours, Target: 3, Seconds: 50},
	}}
}

func setupOf(seed int64, seats int) games.Setup {
	return games.Setup{Rules: 1, Seed: seed, Seats: seats}
}

func best(state *State) string { return state.View().Rank(nil, Budget{})[0].Swap.String() }

func mustRefuse(t *testing.T, state *State, text string, millis int64, reason string) {
	t.Helper()
	before := *state
	if _, err := state.Apply(games.Move{Seat: state.Turn(), Text: text, Millis: millis}); err == nil || err.Error() != reason {
		t.Errorf("%q after %d ms gives %v, want %q", text, millis, err, reason)
	}
	if !reflect.DeepEqual(*state, before) {
		t.Errorf("the refused %q changes the state", text)
	}
}

func TestSeatsTakeEachLevelInTurn(t *testing.T) {
	state := newState(countedRules(), setupOf(1, 2))
	var want games.LevelResult
	var levels []games.LevelResult
	var order [][2]int
	totals := make([]games.SeatResult, 2)
	for state.Turn() != 0 {
		view := state.View()
		if view.Fresh {
			want = games.LevelResult{Level: view.Level, Seat: view.Seat, Target: view.Spec.Target}
			order = append(order, [2]int{view.Level, view.Seat})
		}
		event := mustApply(t, state, best(state), 100)
		want.Points += event.Points
		want.MovesUsed++
		want.MillisUsed += 100
		want.LongestCascade = max(want.LongestCascade, len(event.Steps))
		for _, step := range event.Steps {
			for _, made := range step.Made {
				*map[Tile]*int{Rocket: &want.Rockets, Bomb: &want.Bombs, Sprinkle: &want.Sprinkles}[made.Tile]++
			}
		}
		if event.Ended != nil {
			want.Cleared, want.Score = want.Level != 2, want.Points
			if want.Level == 1 {
				want.Score += 9 * 5
			}
			if event.Ended.MoveBonus != want.Score-want.Points || event.Ended.MovesLeft*5 != event.Ended.MoveBonus ||
				want.Level == 2 && (want.MovesUsed != 25 || want.Rockets == 0) {
				t.Errorf("the level ends with %+v", event.Ended)
			}
			levels = append(levels, want)
			totals[want.Seat-1].Score += want.Score
		}
		if state.Turn() == 0 {
			games.Decide(totals)
		}
		if got := state.Result(); !slices.Equal(got.Levels, levels) || !slices.Equal(got.Seats, totals) || got.Over != (len(levels) == 6) {
			t.Fatalf("the result is %+v, want %+v and %+v", got, levels, totals)
		}
	}
	if want := [][2]int{{1, 1}, {1, 2}, {2, 1}, {2, 2}, {3, 1}, {3, 2}}; !slices.Equal(order, want) {
		t.Errorf("the turns are %v", order)
	}
	if view := state.View(); view.Level != 3 || view.Seat != 2 || view.Points != want.Points || state.Legal() != nil {
		t.Errorf("after the end the view is %+v and the moves are %v", view, state.Legal())
	}
	if _, err := state.Apply(games.Move{Text: MovePause}); !errors.Is(err, games.ErrOver) {
		t.Errorf("a move after the end gives %v", err)
	}
}

func TestWholeSecondsAreCarriedAndScoredAtTheEnd(t *testing.T) {
	state := newState(timedRules(), setupOf(1, 2))
	for _, turn := range []struct {
		allowed, millis int64
		carried, scored int
	}{
		{10_000, 2_001, 7, 0}, {10_000, 9_999, 0, 0},
		{37_000, 37_000, 0, 0}, {30_000, 99_000, 0, 0},
		{40_000, 0, 40, 0}, {40_000, 30_000, 10, 0},
		{90_000, 500, 0, 89}, {60_000, 1_000, 0, 59},
	} {
		view, text := state.View(), best(state)
		if view.Level == 2 {
			text = MoveTimeout
		}
		end := mustApply(t, state, text, turn.millis).Ended
		if view.MillisAllowed != turn.allowed || view.MillisLeft != turn.allowed ||
			end.SecondsCarried != turn.carried || end.SecondsScored != turn.scored || end.Score != end.Points+turn.scored ||
			end.MillisUsed != min(turn.millis, turn.allowed) || end.Cleared != (view.Level != 2) {
			t.Errorf("level %d of seat %d has %d ms and ends with %+v, want %+v", view.Level, view.Seat, view.MillisAllowed, end, turn)
		}
	}
	if !state.Result().Over {
		t.Error("the game goes on")
	}
}

func TestTheClock(t *testing.T) {
	state := newState(timedRules(), setupOf(1, 1))
	mustApply(t, state, best(state), 9_500)
	points := mustApply(t, state, best(state), 1_000).Points
	board := state.View().Board
	if event := mustApply(t, state, MovePause, 4_000); event.Kind != KindPause || state.View().Board != board || state.View().MillisLeft != 25_000 {
		t.Errorf("a pause gives %v and leaves %+v", event, state.View())
	}
	for _, text := range []string{best(state), MovePause, MoveResign} {
		mustRefuse(t, state, text, 25_000, "the time has run out")
	}
	mustRefuse(t, state, MoveTimeout, 24_999, "there is still time left")
	mustRefuse(t, state, MoveHint, 0, "this game has no hints")
	if end := mustApply(t, state, MoveTimeout, 25_000).Ended; end.Score != points || end.MillisUsed != 30_000 || end.MovesUsed != 1 {
		t.Errorf("the level ends with %+v", end)
	}
}

func TestHintsNameTheLargestFirstStepAndCostNothing(t *testing.T) {
	for seed := range int64(50) {
		hinted, plain := newState(countedRules(), setupOf(seed, 1)), newState(countedRules(), setupOf(seed, 1))
		for turn := range 4 {
			view := hinted.View()
			hint := mustApply(t, hinted, MoveHint, 0).Swap
			if hinted.courses[0].turn.random != plain.courses[0].turn.random || hinted.View().MovesLeft != view.MovesLeft {
				t.Fatal("a hint costs a move or a draw")
			}
			most, oracle := 0, referenceOf(view.Board, true)
			for _, swap := range oracle.legal(nil) {
				for _, side := range []Swap{swap, reversed(swap)} {
					var steps []Step
					trial, random := *oracle, streamOf(0)
					trial.play(side, &random, &steps)
					most = max(most, len(steps[0].Cleared))
				}
			}
			mustApply(t, plain, hint.String(), 0)
			if got := mustApply(t, hinted, hint.String(), 0).Steps[0].Cleared; len(got) != most {
				t.Fatalf("turn %d: the hint %v on %v clears %d, not %d", turn, hint, view.Board.Rows(), len(got), most)
			}
		}
		// One hint went in level 1, and level 2 had three of its own.
		mustRefuse(t, hinted, MoveHint, 0, "no hints are left in this level")
		if end := mustApply(t, hinted, MoveResign, 0).Ended; end.HintsUsed != 3 {
			t.Fatalf("the level ends with %+v", end)
		}
	}
}

func TestResigningLosesWhateverTheScores(t *testing.T) {
	state := newState(countedRules(), setupOf(1, 2))
	for state.View().Level == 1 || state.View().Points < 100 {
		mustApply(t, state, best(state), 0)
	}
	points := state.View().Points
	end, result := mustApply(t, state, " Resign ", 0).Ended, state.Result()
	if end.Cleared || end.Score != points || !result.Over || len(result.Levels) != 3 || result.Seats[0].Score <= result.Seats[1].Score ||
		result.Seats[0].Outcome != games.Loss || result.Seats[1].Outcome != games.Win {
		t.Errorf("resigning gives %+v and %+v", end, result)
	}

	solo := newState(countedRules(), setupOf(1, 1))
	mustApply(t, solo, MoveResign, 0)
	if solo.Result().Seats[0].Outcome != games.Solo {
		t.Errorf("resigning alone gives %+v", solo.Result())
	}
}

func TestSeatsAndLevelsHaveTheirOwnStreams(t *testing.T) {
	// Seat 1 plays its nth best swap, and seat 2 always its best.
	boards := func(setup games.Setup, nth int) (seen [2][]Board) {
		for state := newState(countedRules(), setup); state.Turn() != 0; {
			view := state.View()
			seen[view.Seat-1] = append(seen[view.Seat-1], view.Board)
			ranked := view.Rank(nil, Budget{})
			mustApply(t, state, ranked[min(nth*(2-view.Seat), len(ranked)-1)].Swap.String(), 0)
		}
		return seen
	}
	a, b := boards(setupOf(3, 2), 0), boards(setupOf(3, 2), 2)
	daily := boards(games.Setup{Seed: 3, Seats: 1, Daily: true}, 0)
	switch {
	case slices.Equal(a[0], b[0]):
		t.Error("seat 1 played the same both times")
	case !slices.Equal(a[1], b[1]):
		t.Error("seat 1's moves change seat 2's boards")
	case a[0][len(a[0])-1] != b[0][len(b[0])-1]:
		t.Error("the moves of one level change the next level's board")
	case a[0][0] == a[1][0]:
		t.Error("both seats are dealt one board")
	case !slices.Equal(a[0], boards(setupOf(3, 1), 0)[0]):
		t.Error("a second seat changes the first one's boards")
	case daily[0][0] == a[0][0]:
		t.Error("a seed rehearses the daily challenge")
	}
}

func TestAViewCannotChangeTheGame(t *testing.T) {
	rules := countedRules()
	state := rules.Game().New(setupOf(1, 1)).(*State)
	rules.Levels[1].Size = 3
	state.View().Rules.Levels[1].Size = 4
	mustApply(t, state, best(state), 0)
	if state.View().Board.Size() != 8 {
		t.Errorf("level 2 has the size %d", state.View().Board.Size())
	}
}

func TestAnUnplayableTableIsNamed(t *testing.T) {
	for want, levels := range map[string][]Level{
		"no levels":        nil,
		"size from 3 to 8": {{Size: 9, Colours: "ABC", Target: 1}},
		"3 to 8 colours":   {{Size: 5, Colours: "AB", Target: 1}},
		"different":        {{Size: 5, Colours: "ABA", Target: 1}},
		"capital":          {{Size: 5, Colours: "AB#", Target: 1}},
		"target":           {{Size: 5, Colours: "ABC"}},
		"negative":         {{Size: 5, Colours: "ABC", Target: 1, Moves: -1}},
	} {
		t.Run(want, func(t *testing.T) {
			defer func() {
				if got, _ := recover().(string); !strings.Contains(got, want) {
					t.Errorf("the panic is %q", got)
				}
			}()
			Rules{ID: "test", Levels: levels}.Game()
		})
	}
}
