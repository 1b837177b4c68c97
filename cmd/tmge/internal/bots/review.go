package bots

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"

	"tmge/games"
	"tmge/games/match3"
)

const (
	// searchPlayouts lets the review think longer than the player whose search it borrows.
	searchPlayouts = 2 * hardPlayouts
	// comparePlayouts is shared by the best, the played and the worst swap once the search has named them.
	comparePlayouts = 2400
	// tieMargin is the loss that so many playouts cannot tell from none.
	tieMargin = 0.5
	// fastestPace keeps time worth something in a game whose swaps were piped in.
	fastestPace = 1000
	// reviewStreams numbers the review's random streams, which owe nothing to the game's seed.
	reviewStreams = 1 << 31
	missesShown   = 3
)

// position is a swap and all that its player knew. The luck that followed is not in it.
type position struct {
	view   match3.View
	played match3.Swap
	millis int64
	// move and number are those of [SwapReview].
	move, number int
}

// judgement is a swap's review, and the score between the best and the worst swap on its board.
type judgement struct {
	SwapReview
	stake float64
}

// Review compares each swap of a match-3 game, finished or not, with the best that hard's
// search finds. The same game always gets the same report. progress, unless nil, is called
// after each swap, on the caller's goroutine.
func Review(ctx context.Context, game games.Game, setup games.Setup, moves []games.Move, progress func(done, total int)) (Report, error) {
	positions, err := positionsOf(game, setup, moves)
	if err != nil {
		return Report{}, err
	}
	pace := paces(positions)
	judgements := make([]judgement, len(positions))
	err = inParallel(ctx, len(positions), progress, func(i int) {
		p := positions[i]
		random := games.Setup{}.Stream(reviewStreams + uint32(p.move))
		judgements[i] = judge(p, pace[p.view.Seat-1], &random)
	})
	if err != nil {
		return Report{}, err
	}
	return summarize(judgements, setup.Seats), nil
}

func positionsOf(game games.Game, setup games.Setup, moves []games.Move) ([]position, error) {
	contest, err := game.Start(setup)
	if err != nil {
		return nil, err
	}
	state, ok := contest.State().(*match3.State)
	if !ok {
		return nil, fmt.Errorf("only match-3 games have a review, and this is %s", game.Title)
	}
	var positions []position
	number := 0
	for i, move := range moves {
		view := state.View()
		applied, err := contest.Apply(move)
		if err != nil {
			return nil, fmt.Errorf("the game does not replay at move %d: %w", i+1, err)
		}
		if view.Fresh {
			number = 0
		}
		if event := applied.(match3.Event); event.Kind == match3.KindSwap {
			number++
			positions = append(positions, position{view, event.Swap, move.Millis, i + 1, number})
		}
	}
	return positions, nil
}

// paces returns each seat's mean time for a swap. A slow player has fewer swaps to plan with.
func paces(positions []position) (pace [2]int64) {
	var swaps [2]int64
	for _, p := range positions {
		pace[p.view.Seat-1] += p.millis
		swaps[p.view.Seat-1]++
	}
	for seat := range pace {
		pace[seat] = max(pace[seat]/max(swaps[seat], 1), fastestPace)
	}
	return pace
}

// inParallel does jobs 0 to total-1 on every core, and returns when none is still running.
func inParallel(ctx context.Context, total int, progress func(done, total int), job func(int)) error {
	todo, finished := make(chan int, total), make(chan struct{}, total)
	for i := range total {
		todo <- i
	}
	close(todo)

	var workers sync.WaitGroup
	defer workers.Wait()
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := range todo {
				if ctx.Err() != nil {
					return
				}
				job(i)
				finished <- struct{}{}
			}
		})
	}
	for done := 1; done <= total && ctx.Err() == nil; done++ {
		select {
		case <-ctx.Done():
		case <-finished:
			if progress != nil {
				progress(done, total)
			}
		}
	}
	return ctx.Err()
}

func judge(p position, pace int64, random *games.Stream) judgement {
	view := p.view
	if view.Spec.Seconds > 0 {
		// The search charges the pace for every swap, but this one's time is known.
		view.MillisLeft += pace - p.millis
	}
	ranked := view.Rank(random, match3.Budget{Playouts: searchPlayouts, SwapMillis: pace})
	favourite := ranked[0].Swap

	// The winner of a search was partly lucky, so its score is measured afresh.
	compared := view.Rank(random, match3.Budget{
		Playouts:   comparePlayouts,
		SwapMillis: pace,
		Only:       []match3.Swap{p.played, favourite, ranked[len(ranked)-1].Swap},
	})
	best, worst := compared[0], compared[len(compared)-1]
	played := compared[slices.IndexFunc(compared, func(c match3.Choice) bool { return c.Swap == p.played })]
	if best.Value-played.Value < tieMargin {
		best = played
	}

	review := SwapReview{
		Move: p.move, Number: p.number, Seat: view.Seat, Level: view.Level, Board: view.Board,
		Played: p.played, PlayedScore: tenths(played.Value),
		Best: best.Swap, BestScore: tenths(best.Value),
	}
	review.Loss = tenths(review.BestScore - review.PlayedScore)
	review.Verdict = verdictOf(review.Loss)
	return judgement{review, review.BestScore - tenths(worst.Value)}
}

func summarize(judgements []judgement, seats int) Report {
	report := Report{Swaps: make([]SwapReview, len(judgements)), Seats: make([]SeatReview, seats)}
	stakes := make([]float64, seats)
	for i, j := range judgements {
		report.Swaps[i] = j.SwapReview
		seat := &report.Seats[j.Seat-1]
		seat.Swaps++
		seat.Loss = tenths(seat.Loss + j.Loss)
		stakes[j.Seat-1] += j.stake
		if j.Verdict == Best {
			seat.BestSwaps++
		} else {
			report.Misses = append(report.Misses, j.SwapReview)
		}
	}
	for i := range report.Seats {
		seat := &report.Seats[i]
		seat.Seat, seat.Accuracy = i+1, 100
		if seat.Loss > 0 {
			seat.Accuracy = tenths(100 * max(1-seat.Loss/stakes[i], 0))
		}
	}
	slices.SortStableFunc(report.Misses, func(a, b SwapReview) int { return cmp.Compare(b.Loss, a.Loss) })
	report.Misses = report.Misses[:min(len(report.Misses), missesShown)]
	return report
}

func tenths(x float64) float64 { return math.Round(x*10) / 10 }
