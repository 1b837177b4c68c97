package match3_test

import (
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"tmge/games"
	"tmge/games/candycrush"
	"tmge/games/match3"
)

func startRace(seed int64) *games.Contest {
	contest, _ := candycrush.Game().Start(games.Setup{Rules: 1, Seed: seed, Seats: 2, Race: true})
	return contest
}

func TestARaceIsTwoSoloGamesInAnyInterleaving(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Int64().Draw(t, "seed")
		var runs [2][]games.Move
		var scores [2]int
		for i := range runs {
			solo, _ := candycrush.Game().Start(games.Setup{Rules: 1, Seed: seed, Seats: 1})
			for solo.State().Turn() != 0 {
				text := rapid.SampledFrom(solo.State().Legal()).Draw(t, "move")
				solo.Apply(games.Move{Seat: 1, Text: text})
				runs[i] = append(runs[i], games.Move{Seat: i + 1, Text: text})
			}
			scores[i] = solo.State().Result().Seats[0].Score
		}
		inOrder, err := candycrush.Game().Replay(games.Setup{Rules: 1, Seed: seed, Seats: 2, Race: true}, append(runs[0][:len(runs[0]):len(runs[0])], runs[1]...))
		if err != nil {
			t.Fatal(err)
		}
		mixed := startRace(seed)
		for len(runs[0])+len(runs[1]) > 0 {
			if i := rapid.IntRange(0, 1).Draw(t, "run"); len(runs[i]) > 0 {
				if _, err := mixed.Apply(runs[i][0]); err != nil {
					t.Fatal(err)
				}
				runs[i] = runs[i][1:]
			}
		}
		result := mixed.State().Result()
		if !result.Over || !reflect.DeepEqual(result, inOrder.State().Result()) || result.Seats[0].Score != scores[0] || result.Seats[1].Score != scores[1] {
			t.Fatalf("%+v, want the solo scores %v", result, scores)
		}
	})
}

func TestWhoWinsARace(t *testing.T) {
	for _, test := range []struct {
		leader, other string
		want          games.Outcome
	}{
		{match3.MoveStop, match3.MoveStop, games.Win},
		{match3.MoveResign, match3.MoveStop, games.Loss},
		{match3.MoveStop, match3.MoveResign, games.Win},
		{match3.MoveResign, match3.MoveResign, games.Win},
	} {
		race := startRace(1)
		for _, move := range []games.Move{{Seat: 1, Text: "0 1 right"}, {Seat: 1, Text: test.leader}, {Seat: 2, Text: test.other}} {
			if race.State().Turn() == 0 {
				t.Fatalf("%+v: over before both runs are", test)
			}
			if _, err := race.Apply(move); err != nil {
				t.Fatal(err)
			}
		}
		if got := race.State().Result().Seats[0].Outcome; got != test.want {
			t.Errorf("%+v: the leader gets %q", test, got)
		}
	}
}

func TestOnlyTwoPeopleRaceAndOnlyARunStops(t *testing.T) {
	for _, setup := range []games.Setup{{Seats: 1, Race: true}, {Seats: 2, Daily: true, Race: true}, {Seats: 1, Level: 1}} {
		setup.Rules = 1
		if _, err := candycrush.Game().Start(setup); err == nil {
			t.Errorf("%+v is accepted", setup)
		}
	}
	if _, err := candycrush.Game().Replay(games.Setup{Rules: 1, Seats: 2}, []games.Move{{Seat: 1, Text: match3.MoveStop}}); err == nil {
		t.Error("a game of turns can be stopped")
	}
}
