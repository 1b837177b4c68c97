package coach

import (
	"context"
	"errors"
	"fmt"
	"math"

	"tmge/cmd/tmge/internal/catalog/bots"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/repo"
)

// Backlog is how far [Tutor.CatchUp] came.
type Backlog struct {
	// Reviewed counts the games reviewed, of Total that had no review.
	Reviewed, Total int
	// Skipped says what is wrong with each game that was passed over.
	Skipped []error
}

// CatchUp reviews every finished match-3 game that has no review by the present search, the
// latest first: a member's own, or everyone's at a keyboard. Each is stored as soon as it is
// made, so an interruption loses only the one in hand.
func (t Tutor) CatchUp(ctx context.Context, progress Progress) (Backlog, error) {
	return t.coach.catchUp(ctx, t.session.MemberID(), math.MaxInt, progress)
}

// catchUp reviews at most so many games of one player, or of everyone for the ID 0.
func (c *Coach) catchUp(ctx context.Context, player int64, most int, progress Progress) (Backlog, error) {
	ids, err := c.unreviewed(ctx, player)
	if err != nil || len(ids) == 0 {
		return Backlog{}, err
	}
	release, err := c.reserveSearch()
	if err != nil {
		return Backlog{Total: len(ids)}, err
	}
	defer release()
	backlog, err := c.reviewEach(ctx, ids[:min(len(ids), most)], progress)
	backlog.Total = len(ids)
	return backlog, err
}

func (c *Coach) unreviewed(ctx context.Context, player int64) (ids []int64, err error) {
	err = c.hall.Ledger().View(ctx, func(r *repo.Reader) (err error) {
		ids, err = r.Unreviewed(bots.Search, player)
		return err
	})
	return ids, err
}

// damagedGame is an error in one game, which does not stop the review of others.
type damagedGame struct{ error }

func (c *Coach) reviewEach(ctx context.Context, ids []int64, progress Progress) (backlog Backlog, _ error) {
	const stepsPerGame = 100
	for i, id := range ids {
		err := c.reviewStored(ctx, id, func(positions []bots.Position) ([]bots.SwapReview, error) {
			return c.reviewer.Review(ctx, positions, func(done, total int) {
				if progress != nil {
					progress(stepsPerGame*i+stepsPerGame*done/total, stepsPerGame*len(ids))
				}
			})
		})
		switch {
		case err == nil:
			backlog.Reviewed++
		case ctx.Err() != nil:
			return backlog, ctx.Err()
		case errors.As(err, new(damagedGame)), errors.Is(err, repo.ErrConflict), errors.Is(err, repo.ErrNotFound):
			backlog.Skipped = append(backlog.Skipped, err)
		default:
			return backlog, err
		}
	}
	return backlog, nil
}

// reviewStored makes sure that a finished game has its review in the ledger.
func (c *Coach) reviewStored(ctx context.Context, id int64, search func([]bots.Position) ([]bots.SwapReview, error)) error {
	record, err := c.load(ctx, id)
	if err != nil {
		return damagedGame{err}
	}
	positions, err := positionsOf(record)
	if err != nil {
		return damagedGame{phrase.Advise(fmt.Sprintf("game %d has no review (%v)", id, err), "; run %s", "db check")}
	}
	if _, found := c.storedReview(ctx, record, positions); found {
		return nil
	}
	swaps, err := search(positions)
	if err != nil {
		return err
	}
	return c.store(record, swaps)
}
