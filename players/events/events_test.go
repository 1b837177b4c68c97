package events

import (
	"fmt"
	"slices"
	"testing"
	"time"
)

func minute(n int) time.Time { return time.Date(2026, 3, 1, 12, n, 0, 0, time.UTC) }

func eventOf(kind Kind, entrants int) Event {
	e := Event{Key: "k", GivenName: "Cup", Name: "Cup", Kind: kind, Game: "knightfight", CreatedAt: minute(0)}
	for i := range entrants {
		e.Entrants = append(e.Entrants, Entrant{Player: int64(i + 1), Name: fmt.Sprint("P", i+1)})
	}
	return e
}

func won(winner, loser, at int) Game {
	return Game{Pair: PairOf(winner, loser), Winner: winner, FinishedAt: minute(at)}
}

func tied(a, b, at int) Game { return Game{Pair: PairOf(a, b), FinishedAt: minute(at)} }

func ExampleEvent_FixturesFrom() {
	cup := Event{Kind: Knockout, Entrants: []Entrant{{Player: 7, Name: "Ann"}, {Player: 8, Name: "Bob"}, {Player: 9, Name: "Cy"}}}
	played := []Game{{Pair: Pair{2, 3}, Winner: 3, FinishedAt: time.Unix(1, 0)}}
	for _, f := range cup.FixturesFrom(played) {
		fmt.Println(f.Round, f.Seeds, f.Status, f.Winner)
	}
	// Output:
	// 1 [1 0] bye 1
	// 1 [2 3] played 3
	// 2 [1 3] ready 0
}

func TestInALeagueOfAnySizeEveryoneMeetsEveryoneOnce(t *testing.T) {
	for size := 2; size <= maxEntrants; size++ {
		e := eventOf(League, size)
		met, busy := map[Pair]bool{}, map[[2]int]bool{}
		for _, f := range e.FixturesFrom(nil) {
			first, second := [2]int{f.Round, f.Seeds[0]}, [2]int{f.Round, f.Seeds[1]}
			if met[f.Pair()] || busy[first] || busy[second] || f.Status != Ready || !e.has(f.Pair()) || f.Round > e.Rounds() {
				t.Fatalf("in a league of %d, %+v is out of place", size, f)
			}
			met[f.Pair()], busy[first], busy[second] = true, true, true
		}
		if len(met) != size*(size-1)/2 {
			t.Fatalf("a league of %d has %d fixtures", size, len(met))
		}
	}
}

func TestEveryByeAdvancesATopSeedOnceAndTheBestTwoMeetInTheFinal(t *testing.T) {
	for size := 2; size <= maxEntrants; size++ {
		e := eventOf(Knockout, size)
		var played []Game
		for round := range e.Rounds() {
			for _, f := range e.FixturesFrom(played) {
				if f.Status == Ready {
					played = append(played, won(f.Pair()[0], f.Pair()[1], round))
				}
			}
		}
		fixtures := e.FixturesFrom(played)
		var byes []int
		for _, f := range fixtures {
			if f.Status == Bye {
				byes = append(byes, f.Winner)
			}
		}
		slices.Sort(byes)
		for i, seed := range byes {
			if seed != i+1 {
				t.Fatalf("of %d, the byes went to %v", size, byes)
			}
		}
		final := fixtures[len(fixtures)-1]
		if len(played) != size-1 || len(byes) != 1<<e.Rounds()-size || final.Pair() != (Pair{1, 2}) || !slices.Equal(e.Winners(fixtures), []int{1}) {
			t.Fatalf("of %d, %d games and %d byes led to %+v", size, len(played), len(byes), final)
		}
	}
}

func TestLevelPlayersArePartedAmongThemselvesThenByWinsOrShareARank(t *testing.T) {
	for name, test := range map[string]struct {
		size  int
		games []Game
		want  string
	}{
		"their meeting": {4, []Game{won(2, 1, 1), won(1, 3, 2)}, "1:2 2:1 3:3 3:4"},
		"a circle":      {3, []Game{won(1, 2, 1), won(2, 3, 2), won(3, 1, 3)}, "1:1 1:2 1:3"},
		"wins":          {5, []Game{tied(1, 3, 1), tied(1, 4, 2), tied(1, 5, 3), won(2, 3, 4)}, "1:2 2:1 3:3 3:4 3:5"},
	} {
		e, got := eventOf(League, test.size), ""
		for _, s := range e.Rank(e.FixturesFrom(test.games)) {
			got += fmt.Sprintf(" %d:%d", s.Rank, s.Seed)
		}
		if got[1:] != test.want {
			t.Errorf("%s: ranks and seeds are%s, want %s", name, got, test.want)
		}
	}
}

func TestWhatCameFirstDecidesAFixture(t *testing.T) {
	void := won(1, 2, 1)
	void.Void = true
	for name, test := range map[string]struct {
		kind   Kind
		change func(*Event)
		games  []Game
		want   string
	}{
		"the first of two games":    {League, nil, []Game{won(2, 1, 1), won(1, 2, 2)}, "played 2"},
		"the second, after a void":  {League, nil, []Game{void, won(2, 1, 2)}, "played 2"},
		"a league's tie":            {League, nil, []Game{tied(1, 2, 1), won(1, 2, 2)}, "played 0"},
		"a knock-out's tie":         {Knockout, nil, []Game{tied(1, 2, 1)}, "ready 0"},
		"a replayed tie":            {Knockout, nil, []Game{tied(1, 2, 1), won(2, 1, 2)}, "played 2"},
		"an unfinished game":        {Knockout, nil, []Game{{Pair: Pair{1, 2}}}, "playing 0"},
		"a match left at its score": {League, func(e *Event) { e.Wins = 2 }, []Game{won(1, 2, 1), tied(1, 2, 2), won(2, 1, 3)}, "playing 0"},
		"a match with a void round": {League, func(e *Event) { e.Wins = 2 }, []Game{void, won(1, 2, 2)}, "playing 0"},
		"a game before an award":    {League, func(e *Event) { e.Awards = []Award{{Pair: Pair{1, 2}, Winner: 1, SetAt: minute(5)}} }, []Game{won(2, 1, 4)}, "played 2"},
		"a game after an award":     {League, func(e *Event) { e.Awards = []Award{{Pair: Pair{1, 2}, Winner: 1, SetAt: minute(5)}} }, []Game{won(2, 1, 6)}, "awarded 1"},
		"a game after a withdrawal": {League, func(e *Event) { e.Entrants[1].Withdrawn, e.Entrants[1].WithdrawnSetAt = true, minute(5) },
			[]Game{won(2, 1, 6)}, "awarded 1"},
		"two merged entrants": {Knockout, func(e *Event) { e.Entrants[1].Player = 1 }, nil, "awarded 1"},
		"two removed players": {Knockout, func(e *Event) { e.Entrants = []Entrant{{}, {}} }, nil, "bye 0"},
	} {
		e := eventOf(test.kind, 2)
		if test.change != nil {
			test.change(&e)
		}
		if f := e.FixturesFrom(test.games)[0]; fmt.Sprint(f.Status, " ", f.Winner) != test.want {
			t.Errorf("%s: got %+v, want %s", name, f, test.want)
		}
	}
}

func TestOnlyItsOwnSpellingOfAFixtureKeyCounts(t *testing.T) {
	e := eventOf(League, 12)
	for key, want := range map[string]bool{"k/1-12": true, "k/12-1": false, "k/1-13": false, "k/01-2": false, "k/1-2x": false, "j/1-2": false, "/1-2": false} {
		if _, got := e.PairIn(key); got != want {
			t.Errorf("%s is taken: %v", key, got)
		}
	}
}
