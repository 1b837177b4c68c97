package bots

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"tmge/games"
	"tmge/games/bejeweled"
	"tmge/games/blitz"
	"tmge/games/candycrush"
	"tmge/games/match3"
	"tmge/players"
)

func tileGames() []games.Game { return []games.Game{candycrush.Game(), bejeweled.Game()} }

func setupOf(seed int64, seats int) games.Setup {
	return games.Setup{Rules: 1, Seed: seed, Seats: seats}
}

func start(t testing.TB, game games.Game, setup games.Setup) (*games.Contest, *match3.State) {
	t.Helper()
	contest, err := game.Start(setup)
	if err != nil {
		t.Fatal(err)
	}
	return contest, contest.State().(*match3.State)
}

// match plays a whole game between computer players, and returns it with the longest thought.
func match(t testing.TB, game games.Game, seed int64, seats ...players.Bot) (*games.Contest, time.Duration) {
	t.Helper()
	setup := setupOf(seed, len(seats))
	contest, state := start(t, game, setup)
	random, longest := setup.Stream(1000), time.Duration(0)
	for state.Turn() != 0 {
		began := time.Now()
		move := Swap(seats[state.Turn()-1], state.View(), &random)
		longest = max(longest, time.Since(began))
		if _, err := contest.Apply(move); err != nil {
			t.Fatalf("seed %d: %+v is refused: %v", seed, move, err)
		}
	}
	return contest, longest
}

type record struct {
	wins           int
	strong, weak   int
	longestThought time.Duration
}

// series plays seeds 1 to n, with the seats changing each game.
func series(t testing.TB, game games.Game, n int, strong, weak players.Bot) (r record) {
	for seed := 1; seed <= n; seed++ {
		seats, side := []players.Bot{weak, weak}, seed%2
		seats[side] = strong
		contest, thought := match(t, game, int64(seed), seats...)
		result := contest.State().Result().Seats
		if result[side].Outcome == games.Win {
			r.wins++
		}
		r.strong += result[side].Score
		r.weak += result[1-side].Score
		r.longestThought = max(r.longestThought, thought)
	}
	return r
}

func TestMediumBeatsEasy(t *testing.T) {
	if r := series(t, candycrush.Game(), 200, players.Medium, players.Easy); r.wins < 180 {
		t.Errorf("medium wins %d of 200 games, want at least 180", r.wins)
	}
}

// The benchmark plays the full 200 games.
func TestHardBeatsMedium(t *testing.T) {
	t.Parallel()
	for _, game := range tileGames() {
		if r := series(t, game, 8, players.Hard, players.Medium); r.wins < 8 {
			t.Errorf("%s: hard wins %d of 8 games", game.ID, r.wins)
		}
	}
}

func TestSameSeedGivesSameGame(t *testing.T) {
	first, _ := match(t, candycrush.Game(), 5, players.Hard, players.Easy)
	second, _ := match(t, candycrush.Game(), 5, players.Hard, players.Easy)
	if !slices.Equal(first.Moves(), second.Moves()) {
		t.Error("two games with one seed differ")
	}
}

func TestEasyTakesAnySwapAndMediumAnyOfTheBest(t *testing.T) {
	var view match3.View
	var ranked []match3.Choice
	// Find a board with exactly two best swaps among more.
	for seed := int64(0); len(ranked) < 4 || ranked[0].Value != ranked[1].Value || ranked[1].Value == ranked[2].Value; seed++ {
		_, state := start(t, candycrush.Game(), setupOf(seed, 1))
		view = state.View()
		ranked = view.Rank(nil, match3.Budget{})
	}
	for bot, among := range map[players.Bot][]match3.Choice{players.Easy: ranked, players.Medium: ranked[:2]} {
		want, got, random := map[string]bool{}, map[string]bool{}, setupOf(1, 1).Stream(1000)
		for _, choice := range among {
			want[choice.Swap.String()] = true
		}
		for range 300 {
			got[Swap(bot, view, &random).Text] = true
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s plays %v, want %v", bot, got, want)
		}
	}
}

func TestChargeAndTimeOut(t *testing.T) {
	_, state := start(t, bejeweled.Game(), setupOf(1, 1))
	for bot, charge := range map[players.Bot]int64{players.Easy: 4000, players.Medium: 3000, players.Hard: 2500} {
		view, random := state.View(), setupOf(1, 1).Stream(1000)
		view.MillisLeft = charge + 1
		if move := Swap(bot, view, &random); move.Text == match3.MoveTimeout || move.Millis != charge {
			t.Errorf("%s with time for one swap plays %+v", bot, move)
		}
		view.MillisLeft = charge
		if move := Swap(bot, view, &random); move.Text != match3.MoveTimeout || move.Millis != charge {
			t.Errorf("%s without time for a swap plays %+v", bot, move)
		}
	}
}

// twins returns a tiny game and two seeds that deal it the same board but different tiles to come.
func twins(t *testing.T) (game games.Game, seeds [2]int64) {
	game = match3.Rules{
		Levels:    []match3.Level{{Size: 3, Colours: "ABC", Target: 30, Moves: 10}},
		Specials:  true,
		MoveBonus: 5,
	}.Game()
	seen := map[match3.Board]int64{}
	for seed := int64(1); ; seed++ {
		_, state := start(t, game, setupOf(seed, 1))
		other, ok := seen[state.View().Board]
		seen[state.View().Board] = seed
		if !ok || len(state.Legal()) < 4 {
			continue
		}
		_, twin := start(t, game, setupOf(other, 1))
		move := games.Move{Seat: 1, Text: state.Legal()[0]}
		mine, _ := state.Apply(move)
		theirs, _ := twin.Apply(move)
		if mine.(match3.Event).Points != theirs.(match3.Event).Points {
			return game, [2]int64{other, seed}
		}
	}
}

func TestNoBotSeesTheComingTiles(t *testing.T) {
	game, seeds := twins(t)
	for _, bot := range players.Bots() {
		for luck := range int64(10) {
			var moves [2]games.Move
			for i, seed := range seeds {
				_, state := start(t, game, setupOf(seed, 1))
				random := setupOf(luck, 1).Stream(1000)
				moves[i] = Swap(bot, state.View(), &random)
			}
			if moves[0] != moves[1] {
				t.Errorf("%s plays %v on one board, by the tiles to come", bot, moves)
			}
		}
	}
}

// BenchmarkOpponents plays 200 games a pairing, and 50 of Bejeweled with hard.
func BenchmarkOpponents(b *testing.B) {
	for _, pairing := range []struct {
		game         games.Game
		strong, weak players.Bot
		games        int
	}{
		{candycrush.Game(), players.Medium, players.Easy, 200},
		{candycrush.Game(), players.Hard, players.Medium, 200},
		{bejeweled.Game(), players.Medium, players.Easy, 200},
		{bejeweled.Game(), players.Hard, players.Medium, 50},
		{blitz.Game(), players.Medium, players.Easy, 200},
		{blitz.Game(), players.Hard, players.Medium, 50},
	} {
		b.Run(pairing.game.ID+"/"+string(pairing.strong)+"-v-"+string(pairing.weak), func(b *testing.B) {
			var r record
			for b.Loop() {
				r = series(b, pairing.game, pairing.games, pairing.strong, pairing.weak)
			}
			n := float64(pairing.games)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(n, "games")
			b.ReportMetric(100*float64(r.wins)/n, "%won")
			b.ReportMetric(float64(r.strong)/n, "score")
			b.ReportMetric(float64(r.weak)/n, "rival-score")
			b.ReportMetric(r.longestThought.Seconds()*1000, "longest-move-ms")
		})
	}
}

// BenchmarkHardSwap times hard's longest search: the first swap of Candy Crush's last level.
func BenchmarkHardSwap(b *testing.B) {
	contest, state := start(b, candycrush.Game(), setupOf(1, 1))
	random := setupOf(1, 1).Stream(1000)
	for state.View().Level < 5 {
		if _, err := contest.Apply(Swap(players.Easy, state.View(), &random)); err != nil {
			b.Fatal(err)
		}
	}
	for b.Loop() {
		Swap(players.Hard, state.View(), &random)
	}
}
