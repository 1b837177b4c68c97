package match3

import (
	"reflect"
	"slices"
	"testing"
)

func TestRankListsEveryLegalSwapOnce(t *testing.T) {
	state, random := newState(countedRules(), setupOf(1, 1)), streamOf(1)
	for state.Turn() != 0 {
		want := slices.DeleteFunc(state.Legal(), func(text string) bool { return text == MoveHint })
		slices.Sort(want)
		for _, playouts := range []int{0, 1, 100} {
			var got []string
			for _, choice := range state.View().Rank(&random, Budget{Playouts: playouts}) {
				got = append(got, choice.Swap.String())
			}
			slices.Sort(got)
			if !slices.Equal(got, want) {
				t.Fatalf("%d playouts rank %v, want %v", playouts, got, want)
			}
		}
		mustApply(t, state, best(state), 0)
	}
}

func TestTheViewHoldsNothingOfTheComingTiles(t *testing.T) {
	board := boardOf(candyColours, "YYAAO", "OYPYP", "APAPD", "DOYOO", "POOYD")
	a, b := stateOn(board, 1), stateOn(board, 2)
	if !reflect.DeepEqual(a.View(), b.View()) {
		t.Errorf("one board with two streams looks like %+v and %+v", a.View(), b.View())
	}
	if reflect.DeepEqual(mustApply(t, a, "1 2 down", 0), mustApply(t, b, "1 2 down", 0)) {
		t.Error("the two streams bring the same tiles")
	}
}

// A swap that ends the level is worth what the rules really pay for it, on average.
func TestValueIsTheExpectedLevelScore(t *testing.T) {
	const samples = 3000
	for _, rules := range []Rules{countedRules(), timedRules()} {
		first := newState(rules, setupOf(1, 1))
		swap, total := first.View().Rank(nil, Budget{})[0].Swap, 0
		for seed := range int64(samples) {
			state := newState(rules, setupOf(seed, 1))
			state.courses[0].turn.Board = first.View().Board
			end := mustApply(t, state, swap.String(), 2500).Ended
			total += end.Score + end.SecondsCarried
		}
		random, illegal := streamOf(1), Swap{Cell{9, 9}, Up}
		got := first.View().Rank(&random, Budget{Playouts: samples, SwapMillis: 2500, Only: []Swap{illegal, swap}})
		if want := float64(total) / samples; len(got) != 1 || got[0].Value < want-0.5 || got[0].Value > want+0.5 {
			t.Errorf("the ranking is %v, want one swap worth %.1f", got, want)
		}
	}
}

func TestTheSearchStopsWithTheClock(t *testing.T) {
	state := newState(timedRules(), setupOf(1, 1))
	mustApply(t, state, best(state), 0)
	value := func(millisLeft int64) float64 {
		view, random := state.View(), streamOf(1)
		view.MillisLeft = millisLeft
		return view.Rank(&random, Budget{Playouts: 200, SwapMillis: 1000})[0].Value
	}
	if one, still, two := value(1001), value(2000), value(2001); one != still || two < one+2 {
		t.Errorf("with time for one swap the value is %v and %v, and for two %v", one, still, two)
	}
}
