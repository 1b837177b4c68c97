package tactics

import (
	"testing"
	"time"

	"tmge/cmd/tmge/internal/catalog/bots"
	"tmge/games"
	"tmge/games/candycrush"
	"tmge/games/match3"
	"tmge/games/melee"
	"tmge/players"
)

// BenchmarkSolve takes turns between solving a pairing of arms and hard's longest search, the
// first swap of Candy Crush's last level. The ratio may be at most 20.
func BenchmarkSolve(b *testing.B) {
	setup := games.Setup{Rules: 1, Seed: 1, Seats: 1}
	candy, random := candycrush.Game().New(setup).(*match3.State), setup.Stream(1000)
	for candy.View().Level < 5 {
		if _, err := candy.Apply(bots.Swap(players.Easy, candy.View(), &random)); err != nil {
			b.Fatal(err)
		}
	}
	var solving, searching time.Duration
	for all := AllArms(); b.Loop(); {
		began := time.Now()
		solve(all[random.IntN(len(all))], all[random.IntN(len(all))])
		solved := time.Now()
		bots.Swap(players.Hard, candy.View(), &random)
		solving, searching = solving+solved.Sub(began), searching+time.Since(solved)
	}
	b.ReportMetric(float64(solving.Nanoseconds())/float64(b.N), "ns/op")
	b.ReportMetric(float64(solving)/float64(searching), "searches/op")
}

// BenchmarkHardChoice is one round of the hard player's, once its pairing is solved.
func BenchmarkHardChoice(b *testing.B) {
	knights := [2]melee.Knight{AllArms()[0].Knight(), AllArms()[0].Knight()}
	round := melee.Clash(knights, [2]melee.Choice{melee.Strike, melee.Guard})
	fight, hard := melee.View{Knights: round.After, Rounds: []melee.Round{round}}, NewComputer(players.Hard)
	hard.mix(fight, 2)
	for b.Loop() {
		hard.observed = 0
		hard.mix(fight, 2)
	}
}
