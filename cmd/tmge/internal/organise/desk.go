// Package organise runs leagues and knock-outs for the commands and the menus: it makes them,
// takes the organiser's rulings, finds each player's fixture, and words what it did.
package organise

import (
	"context"
	"time"

	"tmge/repo"
)

// Desk is where events are run from.
type Desk struct {
	ledger *repo.Ledger
	clock  func() time.Time
}

// NewDesk returns the desk of a ledger.
func NewDesk(ledger *repo.Ledger, clock func() time.Time) Desk { return Desk{ledger, clock} }

// now is as exact as the ledger keeps times.
func (d Desk) now() time.Time { return d.clock().Truncate(time.Millisecond) }

// change checks a request and then writes it. It checks once before the transaction too, so
// that a bad request creates no ledger.
func (d Desk) change(ctx context.Context, check func(*repo.Reader) error, write func(*repo.Writer) error) error {
	if err := d.ledger.View(ctx, check); err != nil {
		return err
	}
	return d.ledger.Update(ctx, func(w *repo.Writer) error {
		if err := check(w.Reader); err != nil {
			return err
		}
		return write(w)
	})
}
