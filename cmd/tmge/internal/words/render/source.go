package render

import (
	"context"

	"tmge/games"
	"tmge/repo"
	"tmge/reports"
)

// Source is the read-only access to the ledger that screens are given: it only yields reports.
type Source struct {
	ledger *repo.Ledger
	titles titles
}

// NewSource returns the reports of a ledger. The games give their titles, and their order.
func NewSource(ledger *repo.Ledger, listed []games.Game) Source { return Source{ledger, listed} }

// Games returns the games that a report can be limited to.
func (src Source) Games() []games.Game { return src.titles }

// Title returns the title of the game with this ID.
func (src Source) Title(game string) string { return src.titles.of(game) }

// Latest returns the newest entries of the history, and whether there are more.
func (src Source) Latest(ctx context.Context, filter reports.Filter, limit int) (entries []reports.Entry, more bool, err error) {
	more, err = reports.History(ctx, src.ledger, filter, reports.Listing{Fold: true, Limit: limit}, func(entry reports.Entry) error {
		entries = append(entries, entry)
		return nil
	})
	return entries, more, err
}
