package bots

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"tmge/games"
	"tmge/games/bejeweled"
	"tmge/games/candycrush"
	"tmge/games/match3"
	"tmge/games/prs"
	"tmge/games/quest"
	"tmge/players"
)

func reviewGame(ctx context.Context, game games.Game, setup games.Setup, moves []games.Move, progress func(done, total int)) (Report, error) {
	positions, err := Positions(game, setup, moves)
	if err != nil {
		return Report{}, err
	}
	swaps, err := NewReviewer().Review(ctx, positions, progress)
	return Summarize(swaps, setup.Seats), err
}

func review(t testing.TB, game games.Game, setup games.Setup, moves []games.Move) Report {
	t.Helper()
	report, err := reviewGame(t.Context(), game, setup, moves, nil)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// attemptReview reviews a computer player's attempt at a level of Quest.
func attemptReview(t testing.TB, level int, bot players.Bot) Report {
	swaps, err := NewReviewer().Review(t.Context(), soloPositions(t, quest.Game(), games.Setup{Rules: 1, Seed: 1, Seats: 1, Level: level}, bot), nil)
	if err != nil {
		t.Fatal(err)
	}
	return Summarize(swaps, 1)
}

func accuracy(t testing.TB, game games.Game, seed int64, bot players.Bot) float64 {
	contest, _ := match(t, game, seed, bot)
	return review(t, game, setupOf(seed, 1), contest.Moves()).Seats[0].Accuracy
}

func TestAccuracyFollowsStrength(t *testing.T) {
	t.Parallel()
	for _, game := range tileGames() {
		easy, medium, hard := accuracy(t, game, 1, players.Easy), accuracy(t, game, 1, players.Medium), accuracy(t, game, 1, players.Hard)
		if easy >= medium || medium >= hard || hard < 95 {
			t.Errorf("%s: accuracy is %v for easy, %v for medium and %v for hard", game.ID, easy, medium, hard)
		}
	}
}

func TestReportAddsUp(t *testing.T) {
	game, setup := candycrush.Game(), setupOf(3, 2)
	contest, _ := match(t, game, setup.Seed, players.Easy, players.Medium)
	swaps := contest.Moves()[:24]
	moves := append([]games.Move{{Seat: 1, Text: match3.MoveHint}}, swaps...)

	calls := 0
	report, err := reviewGame(t.Context(), game, setup, moves, func(done, total int) {
		calls++
		if done != calls || total != len(swaps) {
			t.Errorf("call %d of progress says %d of %d", calls, done, total)
		}
	})
	if err != nil || calls != len(swaps) || len(report.Swaps) != len(swaps) {
		t.Fatalf("%d swaps give %d reviews and %d calls: %v", len(swaps), len(report.Swaps), calls, err)
	}
	if again := review(t, game, setup, moves); !reflect.DeepEqual(again, report) {
		t.Error("a second review differs")
	}

	var losses []float64
	numbers, bySeat := map[[2]int]int{}, map[int]float64{}
	for _, swap := range report.Swaps {
		before, _ := game.Replay(setup, moves[:swap.Move-1])
		view := before.State().(*match3.State).View()
		turn := [2]int{view.Level, view.Seat}
		numbers[turn]++
		if !reflect.DeepEqual(swap.View, view) ||
			swap.Number != numbers[turn] || swap.Played.String() != moves[swap.Move-1].Text {
			t.Errorf("%+v is not the position before move %d", swap, swap.Move)
		}
		if _, err := before.Apply(games.Move{Seat: view.Seat, Text: swap.Best.String()}); err != nil {
			t.Errorf("the best swap at move %d is refused: %v", swap.Move, err)
		}
		if swap.Loss < 0 || math.Abs(swap.BestScore-swap.PlayedScore-swap.Loss) > 1e-9 || (swap.Verdict == Best) != (swap.Best == swap.Played) {
			t.Errorf("%+v contradicts itself", swap)
		}
		losses = append(losses, swap.Loss)
		bySeat[view.Seat] += swap.Loss
	}
	for _, seat := range report.Seats {
		if math.Abs(seat.Loss-bySeat[seat.Seat]) > 1e-9 {
			t.Errorf("seat %d lost %v, want %v", seat.Seat, seat.Loss, bySeat[seat.Seat])
		}
	}
	slices.Sort(losses)
	slices.Reverse(losses)
	if got := []float64{report.Misses[0].Loss, report.Misses[1].Loss, report.Misses[2].Loss}; len(report.Misses) != 3 || !slices.Equal(got, losses[:3]) {
		t.Errorf("the misses lose %v, want %v", got, losses[:3])
	}
}

func TestReviewJudgesTheChoiceAndNotTheLuck(t *testing.T) {
	game, seeds := twins(t)
	var reviews [2]Finding
	for i, seed := range seeds {
		_, state := start(t, game, setupOf(seed, 1))
		reviews[i] = review(t, game, setupOf(seed, 1), []games.Move{{Seat: 1, Text: state.Legal()[0]}}).Swaps[0].Finding
	}
	if reviews[0] != reviews[1] {
		t.Errorf("one swap with different refills is judged\n%+v and\n%+v", reviews[0], reviews[1])
	}
}

func TestReviewTakesASwapFromEitherSide(t *testing.T) {
	game, setup := bejeweled.Game(), setupOf(2, 1)
	_, state := start(t, game, setup)
	random := setup.Stream(1000)
	swap, _ := match3.ParseSwap(Swap(players.Hard, state.View(), &random).Text)
	other := match3.Swap{From: swap.To(), Direction: match3.Left}
	if swap.Direction == match3.Down {
		other.Direction = match3.Up
	}
	got := review(t, game, setup, []games.Move{{Seat: 1, Text: other.String(), Millis: 2500}}).Swaps[0]
	if got.Verdict != Best || got.Best != other {
		t.Errorf("hard's swap from its other side is judged %+v", got)
	}
}

func TestARaceIsReviewedRunByRun(t *testing.T) {
	game, solo := candycrush.Game(), setupOf(4, 1)
	contest, _ := match(t, game, solo.Seed, players.Easy)
	run := contest.Moves()[:4]
	var interleaved []games.Move
	for _, move := range run {
		interleaved = append(interleaved, games.Move{Seat: 2, Text: move.Text}, move)
	}
	alone := review(t, game, solo, run).Swaps
	for i, swap := range review(t, game, games.Setup{Rules: 1, Seed: solo.Seed, Seats: 2, Race: true}, interleaved).Swaps {
		if want := alone[i/2]; swap.Finding != want.Finding || swap.Number != want.Number || swap.View.Seat != 2-i%2 {
			t.Errorf("move %d of the race is %+v, and alone %+v", i+1, swap, want)
		}
	}
}

func TestReviewOfAGameWithoutSwaps(t *testing.T) {
	report := review(t, bejeweled.Game(), setupOf(1, 2), []games.Move{{Seat: 1, Text: match3.MoveResign}})
	if len(report.Swaps) != 0 || len(report.Misses) != 0 || len(report.Seats) != 2 || report.Seats[1].Seat != 2 {
		t.Errorf("got %+v", report)
	}
}

func TestReviewRefusals(t *testing.T) {
	if _, err := reviewGame(t.Context(), prs.Game(), setupOf(1, 2), nil, nil); err == nil || !strings.Contains(err.Error(), "only match-3") {
		t.Errorf("a round of prs gives %v", err)
	}
	bad := []games.Move{{Seat: 1, Text: "9 9 left"}}
	if _, err := reviewGame(t.Context(), candycrush.Game(), setupOf(1, 1), bad, nil); err == nil || !strings.Contains(err.Error(), "move 1") {
		t.Errorf("an illegal move gives %v", err)
	}
}

func TestReviewStopsWhenCancelled(t *testing.T) {
	contest, _ := match(t, candycrush.Game(), 1, players.Easy)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	calls := 0
	_, err := reviewGame(ctx, candycrush.Game(), setupOf(1, 1), contest.Moves(), func(int, int) {
		calls++
		cancel()
	})
	if !errors.Is(err, context.Canceled) || calls != 1 {
		t.Errorf("got %v after %d swaps", err, calls)
	}
}

// BenchmarkReview times the review of a whole game between two players.
func BenchmarkReview(b *testing.B) {
	for _, game := range tileGames() {
		b.Run(game.ID, func(b *testing.B) {
			contest, _ := match(b, game, 1, players.Easy, players.Medium)
			for b.Loop() {
				review(b, game, setupOf(1, 2), contest.Moves())
			}
			b.ReportMetric(float64(len(contest.Moves())), "moves")
		})
	}
}

// BenchmarkAttemptReview times the review of random swaps in a late level of Quest, where playouts are longest.
func BenchmarkAttemptReview(b *testing.B) {
	for b.Loop() {
		b.ReportMetric(float64(len(attemptReview(b, 38, players.Easy).Swaps)), "moves")
	}
}

// BenchmarkAccuracy reports each computer player's mean accuracy over five solo games.
func BenchmarkAccuracy(b *testing.B) {
	for _, game := range tileGames() {
		b.Run(game.ID, func(b *testing.B) {
			for b.Loop() {
				for _, bot := range players.Bots() {
					sum := 0.0
					for seed := range int64(5) {
						sum += accuracy(b, game, seed+1, bot)
					}
					b.ReportMetric(sum/5, string(bot))
				}
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}
