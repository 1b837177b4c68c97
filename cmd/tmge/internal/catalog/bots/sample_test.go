package bots

import (
	"strings"
	"testing"

	"tmge/games"
	"tmge/games/quest"
	"tmge/players"
)

// soloPositions returns the positions of a computer player's solo game.
func soloPositions(t testing.TB, game games.Game, setup games.Setup, bot players.Bot) []Position {
	contest, state := start(t, game, setup)
	for random := setup.Stream(1000); state.Turn() != 0; {
		if _, err := contest.Apply(Swap(bot, state.View(), &random)); err != nil {
			t.Fatal(err)
		}
	}
	positions, err := Positions(game, setup, contest.Moves())
	if err != nil {
		t.Fatal(err)
	}
	return positions
}

// samplePositions is the fixed sample on which reasons are counted: two games each of Candy Crush
// and Bejeweled by easy and by medium, and every fourth level of Quest by one or the other.
func samplePositions(t testing.TB) (positions []Position) {
	bots := []players.Bot{players.Easy, players.Medium}
	for _, game := range tileGames() {
		for i := range 4 {
			positions = append(positions, soloPositions(t, game, setupOf(int64(i+1), 1), bots[i%2])...)
		}
	}
	for i := range 15 {
		positions = append(positions, soloPositions(t, quest.Game(), games.Setup{Rules: 1, Seed: 1, Seats: 1, Level: 4*i + 2}, bots[i%2])...)
	}
	return positions
}

// BenchmarkReasons reports which share of the sample's reasons only say that the board or the odds are better.
func BenchmarkReasons(b *testing.B) {
	for b.Loop() {
		swaps, err := NewReviewer().Review(b.Context(), samplePositions(b), nil)
		if err != nil {
			b.Fatal(err)
		}
		vague, all := countVague(swaps)
		b.ReportMetric(float64(all), "reasons")
		b.ReportMetric(100*float64(vague)/float64(all), "%vague")
	}
}

func countVague(swaps []SwapReview) (vague, all int) {
	for _, swap := range swaps {
		if swap.Why != "" {
			all++
		}
		if strings.HasPrefix(swap.Why, betterBoard) || strings.HasPrefix(swap.Why, betterOdds) {
			vague++
		}
	}
	return vague, all
}
