package notify

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"tmge/cmd/tmge/internal/club/inbox"
	"tmge/cmd/tmge/internal/club/news"
	"tmge/cmd/tmge/internal/fault"
	"tmge/cmd/tmge/internal/words/dates"
	"tmge/repo"
)

const (
	// digestHour is when the channel gets the digest on a Monday.
	digestHour = 9 * time.Hour
	// pauseAfterFault is the delay after a delivery could not be recorded. Without it, the same message would be sent
	// again and again.
	pauseAfterFault = time.Minute
)

// Config is what a server's outbox works with.
type Config struct {
	Destinations
	Inbox *inbox.Inbox
	Log   *slog.Logger
	// Debounce is how long, in real time, news must have stopped coming before it is sent.
	Debounce time.Duration
	// RequestUpdate asks for [Outbox.Update] to be called at the next poll.
	RequestUpdate func()
}

// Outbox sends each destination its news. Each has a goroutine while there is something to send, so that none waits for another.
type Outbox struct {
	Config
	ctx     context.Context
	stop    context.CancelFunc
	sending sync.WaitGroup

	// Only Update uses these. seen is the ID of the last item that it has read, and week the Monday of the digest in
	// the inbox.
	seen int64
	week time.Time

	// mu guards senders, which has one for each destination by its ID.
	mu      sync.Mutex
	senders map[int64]*sender
}

type sender struct {
	// idle says that nothing was left to send, and that no news for it has come since.
	idle, busy bool
	notBefore  time.Time
}

// NewOutbox returns an outbox that must be closed.
func NewOutbox(config Config) *Outbox {
	o := &Outbox{Config: config, senders: map[int64]*sender{}}
	o.ctx, o.stop = context.WithCancel(context.Background())
	return o
}

// Wait returns once nothing is being sent.
func (o *Outbox) Wait() { o.sending.Wait() }

// Close cuts short what is being sent. The next server sends it again.
func (o *Outbox) Close() {
	o.stop()
	o.Wait()
}

// Update starts sending to the destinations that have news and are not pausing. It waits for none of
// them, and returns when it is next needed. It is for the one watcher of the ledger.
func (o *Outbox) Update(ctx context.Context) (next time.Time, err error) {
	now := o.Now()
	destinations, err := o.List(ctx)
	if err != nil || len(destinations) == 0 {
		return next, err
	}
	if slices.ContainsFunc(destinations, func(d repo.Destination) bool { return d.Player.ID == 0 }) {
		if next, err = o.postDigest(ctx, now); err != nil {
			return next, err
		}
	}
	hasNews := map[int64]bool{}
	err = o.Ledger.View(ctx, func(r *repo.Reader) error {
		rows, err := r.News(repo.NewsQuery{After: o.seen})
		for _, row := range rows {
			o.seen, hasNews[row.Player] = row.ID, true
		}
		return err
	})

	o.mu.Lock()
	defer o.mu.Unlock()
	for _, d := range destinations {
		if o.senders[d.ID] == nil {
			o.senders[d.ID] = &sender{}
		}
		s := o.senders[d.ID]
		if s.idle = s.idle && !hasNews[d.Player.ID]; s.idle || s.busy {
			continue
		}
		until := o.pausedUntil(d, now)
		if s.notBefore.After(until) {
			until = s.notBefore
		}
		if until.After(now) {
			next = dates.Earliest(next, until)
			continue
		}
		s.idle, s.busy = true, true
		o.sending.Go(func() { o.run(d.ID, s) })
	}
	return next, err
}

// run sends a destination all that it can take now.
func (o *Outbox) run(id int64, s *sender) {
	var done bool
	var err error
	if caught := fault.Catch(func() { done, err = o.drain(o.ctx, id) }); caught != nil {
		err = caught
	}
	o.mu.Lock()
	s.busy, s.idle = false, s.idle && done && err == nil
	if err != nil && o.ctx.Err() == nil {
		s.notBefore = o.Now().Add(pauseAfterFault)
		o.Log.Warn("notifications", "destination", id, "reason", err)
	}
	again := !s.idle
	o.mu.Unlock()
	if again {
		o.RequestUpdate()
	}
}

// postDigest keeps the last full week in the inbox, and returns when the next will be.
func (o *Outbox) postDigest(ctx context.Context, now time.Time) (next time.Time, err error) {
	monday := dates.Start(now, -(int(now.Weekday())+6)%7)
	if now.Before(dates.At(monday, digestHour)) {
		monday = dates.Start(monday, -7)
	}
	if !monday.Equal(o.week) {
		item := news.For(0, dates.At(monday, digestHour), news.WeekEnded{Since: dates.Start(monday, -7), Until: monday})
		item.Channel, item.Key = true, monday.Format(time.DateOnly)
		var update news.Update
		err = o.Ledger.View(ctx, func(r *repo.Reader) (err error) {
			update, err = news.Compare(r, news.OfTypes(news.WeekEnded{}), []news.Item{item}, now)
			return err
		})
		if err == nil && !update.Empty() {
			err = o.Ledger.Update(ctx, update.Apply)
		}
	}
	if err == nil {
		o.week = monday
	}
	return dates.At(dates.Start(monday, 7), digestHour), err
}
