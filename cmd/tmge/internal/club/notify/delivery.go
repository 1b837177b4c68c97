package notify

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/club/inbox"
	"tmge/cmd/tmge/internal/club/news"
	"tmge/repo"
)

const (
	// maxDebounces is how many times a message is delayed because more news keeps arriving.
	maxDebounces = 10
	// maxItems is how many news items are read at a time, which is more than fit into a message.
	maxItems = 300
)

// pausedUntil returns the time before which a destination gets nothing: after a failure, or while its member is at a screen.
func (o *Outbox) pausedUntil(d repo.Destination, now time.Time) (until time.Time) {
	if d.RetryAt.Sub(now) <= retryPeriod { // a later one was set by a clock that ran ahead
		until = d.RetryAt
	}
	if pressed := o.Inbox.LastKeyPress(d.Player.ID); !pressed.IsZero() && pressed.Add(inbox.ActiveFor).After(until) {
		until = pressed.Add(inbox.ActiveFor)
	}
	return until
}

// drain sends a destination one message after another. Done is false if it had to pause with something left.
func (o *Outbox) drain(ctx context.Context, id int64) (done bool, err error) {
	for {
		d, items, err := o.awaitBurst(ctx, id)
		if errors.Is(err, repo.ErrNotFound) || err == nil && len(items) == 0 && d.MessageID == "" {
			return true, nil
		} else if now := o.Now(); err != nil || o.pausedUntil(d, now).After(now) {
			return false, err
		}
		if dealtWith, err := o.sendNext(ctx, d, items); !dealtWith || err != nil {
			return false, err
		}
	}
}

// awaitBurst returns a destination with what it has yet to get, once a burst of that is over.
func (o *Outbox) awaitBurst(ctx context.Context, id int64) (d repo.Destination, items []news.Item, err error) {
	var newest int64
	for lulls := 0; ; lulls++ {
		d, items, err = o.pending(ctx, id)
		if err != nil || len(items) == 0 || d.MessageID != "" || items[len(items)-1].ID == newest || lulls == maxDebounces {
			return d, items, err
		}
		newest = items[len(items)-1].ID
		select {
		case <-time.After(o.Debounce):
		case <-ctx.Done():
		}
	}
}

// pending returns a destination with the items that it has yet to get. If there are none, it moves on past
// those that are left out, so that a later server, which does not know what the member has seen, does not send them.
func (o *Outbox) pending(ctx context.Context, id int64) (d repo.Destination, items []news.Item, err error) {
	var stored []news.Item
	err = o.Ledger.View(ctx, func(r *repo.Reader) error {
		if d, err = readDestination(r, id); err == nil {
			stored, err = news.Read(r, repo.NewsQuery{After: d.SentUpTo, Player: d.Player.ID})
		}
		return err
	})
	isNew, pressed, before := d.MessageID == "", o.Inbox.LastKeyPress(d.Player.ID), d.SentUpTo
	for _, item := range stored {
		kind, actionable := classify(item)
		if kind == "" || item.Player != d.Player.ID || !actionable && item.At.Before(d.AddedAt) {
			continue
		}
		// News of a past happening is skipped if the member has been at a screen since, or after a day of failed posts.
		stale := !actionable && (item.At.Before(pressed) || isNew && d.Failures > 0 && o.Now().Sub(item.At) > retryPeriod)
		if len(items) == maxItems || stale && isNew && len(items) > 0 {
			break // a message is stored as a range of items, which must hold none that is left out
		} else if !stale {
			items = append(items, item)
		} else if isNew {
			d.SentUpTo = item.ID
		}
	}
	if len(items) == 0 && d.SentUpTo > before {
		err = o.save(ctx, id, d.Delivery)
	}
	return d, items, err
}

// sendNext sends the destination's pending message, without the items that are no longer true. If none is pending, it
// first stores one made of the first items.
func (o *Outbox) sendNext(ctx context.Context, d repo.Destination, items []news.Item) (dealtWith bool, err error) {
	isNew, now := d.MessageID == "", o.Now()
	if !isNew {
		items = slices.DeleteFunc(items, func(item news.Item) bool { return item.ID > d.MessageUpTo })
	}
	lines, err := o.toLines(ctx, items)
	if isNew && err == nil {
		d.MessageID, d.MessageAt, d.MessageUpTo = rand.Text(), now, items[len(items)-1].ID
		if lines = Format(d.Format).take(lines); len(lines) > 0 {
			d.MessageUpTo = lines[len(lines)-1].item
		}
		err = o.save(ctx, d.ID, d.Delivery)
	}
	switch {
	case err != nil:
		return false, err
	case len(lines) == 0:
	case now.Sub(d.MessageAt) > retryPeriod && d.Failures > 0:
		o.Log.Warn("a notification is given up after a day", "destination", d.ID)
	default:
		m := message{id: d.MessageID, at: d.MessageAt, lines: lines}
		if err := o.nameEvent(ctx, m); err != nil {
			return false, err
		}
		refused, err := o.send(ctx, d, m)
		if err == nil && refused != nil && refused.reason != d.Error {
			o.Log.Warn("a notification failed, and will be tried again", "destination", d.ID, "reason", refused.reason)
		}
		if err != nil || refused != nil {
			return false, err
		}
	}
	return true, o.save(ctx, d.ID, repo.Delivery{SentUpTo: d.MessageUpTo})
}

func (o *Outbox) save(ctx context.Context, id int64, delivery repo.Delivery) error {
	return o.Ledger.Update(ctx, func(w *repo.Writer) error { return w.SaveDelivery(id, delivery) })
}
