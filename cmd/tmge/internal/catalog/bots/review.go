package bots

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"tmge/cmd/tmge/internal/catalog/luckless"
	"tmge/cmd/tmge/internal/fault"
	"tmge/games"
	"tmge/games/match3"
)

// Search names the way in which swaps are judged and explained. Whatever changes a review
// needs a new name, so that stored reviews are made again.
const Search = "halving-5000-2"

const (
	// searchPlayouts gives the review twice the search of the hard player.
	searchPlayouts = 2 * hardPlayouts
	// comparePlayouts is shared by the best, the played and the worst swap once the search has named them.
	comparePlayouts = 2400
	// tieMargin is the smallest loss that comparePlayouts can tell from noise.
	tieMargin = 0.5
	// reviewStreams numbers the review's random streams, which do not depend on the game's seed.
	reviewStreams = 1 << 31
)

// Reviewer judges swaps on half of the cores, which leaves the rest to those who are playing.
// Reviews that run at the same time share those cores, swap by swap.
type Reviewer struct {
	// cores holds a token for each swap that is being judged.
	cores chan struct{}
}

// NewReviewer returns a reviewer. A process needs only one.
func NewReviewer() *Reviewer {
	return &Reviewer{make(chan struct{}, max(runtime.GOMAXPROCS(0)/2, 1))}
}

// Cores returns how many swaps it judges at once.
func (r *Reviewer) Cores() int { return cap(r.cores) }

// Review compares the swap played in each position with the best that hard's search finds.
// The same position always gets the same review. progress, unless nil, is called after each
// swap, on the caller's goroutine. No search is still running when it returns.
func (r *Reviewer) Review(ctx context.Context, positions []Position, progress func(done, total int)) ([]SwapReview, error) {
	total := len(positions)
	swaps, finished := make([]SwapReview, total), make(chan error, total)
	var workers sync.WaitGroup
	defer workers.Wait()
	for started, done := 0, 0; done < total; {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		cores := r.cores
		if started == total {
			cores = nil // nothing is left to start
		}
		select {
		case <-ctx.Done():
		case cores <- struct{}{}:
			i := started
			started++
			workers.Go(func() {
				defer func() { <-r.cores }()
				var err error
				swaps[i], err = judgeSafely(positions[i])
				finished <- err
			})
		case err := <-finished:
			if err != nil {
				return nil, err
			}
			done++
			if progress != nil {
				progress(done, total)
			}
		}
	}
	return swaps, nil
}

// Grade judges another swap in a position, just as the review would have judged it had it
// been played. A swap that is not legal is refused with the reason.
func (r *Reviewer) Grade(ctx context.Context, position Position, swap match3.Swap) (SwapReview, error) {
	if _, err := position.Try(swap); err != nil {
		return SwapReview{}, err
	}
	position.Played, position.Hinted = swap, false
	swaps, err := r.Review(ctx, []Position{position}, nil)
	if err != nil {
		return SwapReview{}, err
	}
	return swaps[0], nil
}

// Try returns what a swap does in the position if no new tile matches, or why it is not legal.
// That is what a review's reasons tell of.
func (p Position) Try(swap match3.Swap) (match3.Event, error) {
	outcome, err := luckless.Play(p.View, swap)
	return outcome.Event, err
}

func (p Position) random() games.Stream {
	return games.Setup{}.Stream(reviewStreams + uint32(p.stream))
}

// judgeSafely keeps a fault in one search from ending a whole server, since no session's goroutine runs it.
func judgeSafely(p Position) (review SwapReview, err error) {
	if caught := fault.Catch(func() { review = judge(p) }); caught != nil {
		return review, fmt.Errorf("the search failed at move %d: %w", p.Move, caught)
	}
	return review, nil
}

func judge(p Position) SwapReview {
	view, random := p.View, p.random()
	if view.Spec.Seconds > 0 {
		// The search charges the pace for every swap, but this one's time is known.
		view.MillisLeft += p.pace - p.millis
	}
	ranked := view.Rank(&random, match3.Budget{Playouts: searchPlayouts, SwapMillis: p.pace})
	favourite := ranked[0].Swap

	// The winner of a search was partly lucky, so its score is measured afresh.
	compared := view.Rank(&random, match3.Budget{
		Playouts:   comparePlayouts,
		SwapMillis: p.pace,
		Only:       []match3.Swap{p.Played, favourite, ranked[len(ranked)-1].Swap},
	})
	best, worst := compared[0], compared[len(compared)-1]
	played := compared[slices.IndexFunc(compared, func(c match3.Choice) bool { return c.Swap == p.Played })]
	if best.Value-played.Value < tieMargin || p.FollowsTip() {
		best = played
	}

	finding := Finding{Best: best.Swap, PlayedScore: tenths(played.Value), BestScore: tenths(best.Value)}
	finding.Loss = tenths(finding.BestScore - finding.PlayedScore)
	finding.Stake = tenths(finding.BestScore - tenths(worst.Value))
	finding.Verdict = verdictOf(finding.Loss)
	if finding.Verdict != Best {
		finding.Miss, finding.Why = p.explain(played, best)
	}
	return SwapReview{p, finding}
}
