// Package coach makes and keeps the reviews of match-3 games, trains players on what they missed, and sets them puzzles.
package coach

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"tmge/cmd/tmge/internal/catalog/bots"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games"
	"tmge/games/match3"
	"tmge/repo"
)

// maxWaiting is how many people may wait for a search at once. They share the reviewer's cores.
const maxWaiting = 16

var errBusy = fmt.Errorf("%d reviews are being made already; try again in a moment", maxWaiting)

// Coach serves everyone in one hall. It is safe for concurrent use.
type Coach struct {
	hall     *play.Hall
	reviewer *bots.Reviewer
	waiting  atomic.Int32
	background
	// unsavedPuzzles has, by person, the repo.PuzzleRecord that the ledger could not take. So puzzles go on without it.
	unsavedPuzzles sync.Map
}

// New returns the coach of a hall. Close it before the hall.
func New(hall *play.Hall) *Coach {
	c := &Coach{hall: hall, reviewer: bots.NewReviewer()}
	c.startBackground()
	return c
}

// Progress is told how much of some work is done. It may be nil.
type Progress func(done, total int)

// reserveSearch counts someone who waits for a search, until release is called.
func (c *Coach) reserveSearch() (release func(), err error) {
	release = func() { c.waiting.Add(-1) }
	if c.waiting.Add(1) > maxWaiting {
		release()
		return nil, errBusy
	}
	return release, nil
}

// review returns the review of a match-3 game, finished or not: the stored one, or else a new one. A new one is stored
// if the game is finished and the ledger can be written.
func (c *Coach) review(ctx context.Context, record repo.Record, progress Progress) (bots.Report, error) {
	positions, err := positionsOf(record)
	if err != nil {
		return bots.Report{}, err
	}
	if swaps, found := c.storedReview(ctx, record, positions); found {
		return bots.Summarize(swaps, record.Setup.Seats), nil
	}
	release, err := c.reserveSearch()
	if err != nil {
		return bots.Report{}, err
	}
	defer release()
	swaps, err := c.reviewer.Review(ctx, positions, progress)
	if err != nil {
		return bots.Report{}, err
	}
	if record.Result.Over && record.ID != 0 {
		c.store(record, swaps) // if that fails, the review is only made again next time
	}
	return bots.Summarize(swaps, record.Setup.Seats), nil
}

func positionsOf(record repo.Record) ([]bots.Position, error) {
	game, err := kinds.Find(record.Game)
	if err != nil {
		return nil, err
	}
	return bots.Positions(game.Game, record.Setup, record.Moves)
}

// swapKey identifies a swap within its game.
type swapKey struct{ seat, level, number int }

func keyOf(p bots.Position) swapKey { return swapKey{p.View.Seat, p.View.Level, p.Number} }

// storedReview joins a game's positions with its stored review. A review that cannot be read, or
// does not fit the game because either was edited, counts as none.
func (c *Coach) storedReview(ctx context.Context, record repo.Record, positions []bots.Position) ([]bots.SwapReview, bool) {
	var rows []repo.SwapReview
	var found bool
	err := c.hall.Ledger().View(ctx, func(r *repo.Reader) (err error) {
		rows, found, err = r.Review(record.ID, bots.Search)
		return err
	})
	if err != nil || !found || len(rows) != len(positions) {
		return nil, false
	}
	stored := make(map[swapKey]repo.SwapReview, len(rows))
	for _, row := range rows {
		stored[swapKey{row.Seat, row.Level, row.Number}] = row
	}
	swaps := make([]bots.SwapReview, len(positions))
	for i, position := range positions {
		row := stored[keyOf(position)]
		best, err := match3.ParseSwap(row.Best)
		if err == nil {
			_, err = position.View.Try(best, games.Setup{}.Stream(0))
		}
		if err != nil || row.Played != position.Played.String() {
			return nil, false
		}
		swaps[i] = bots.SwapReview{Position: position, Finding: bots.Finding{
			Best: best, PlayedScore: row.PlayedScore, BestScore: row.BestScore, Loss: row.Loss, Stake: row.Stake,
			Verdict: bots.Verdict(phrase.Sanitize(row.Verdict)), Miss: bots.Miss(row.Miss), Why: phrase.Sanitize(row.Why),
		}}
	}
	return swaps, true
}

func (c *Coach) store(record repo.Record, swaps []bots.SwapReview) error {
	rows := make([]repo.SwapReview, len(swaps))
	for i, s := range swaps {
		rows[i] = repo.SwapReview{
			Seat: s.View.Seat, Level: s.View.Level, Number: s.Number, Played: s.Played.String(), Best: s.Best.String(),
			PlayedScore: s.PlayedScore, BestScore: s.BestScore, Loss: s.Loss, Stake: s.Stake,
			Verdict: string(s.Verdict), Miss: string(s.Miss), Why: s.Why,
		}
	}
	return c.hall.Change(func(w *repo.Writer) error { return w.SaveReview(record, bots.Search, rows) })
}

func (c *Coach) load(ctx context.Context, id int64) (record repo.Record, err error) {
	err = c.hall.Ledger().View(ctx, func(r *repo.Reader) (err error) {
		record, err = r.Game(id)
		return err
	})
	return record, err
}
