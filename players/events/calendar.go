package events

import (
	"errors"
	"slices"
	"time"
)

const (
	// maxExtraTime is the most that a game in play gets after its deadline.
	maxExtraTime = 10 * time.Minute
	maxSpan      = 366 * 24 * time.Hour
)

// Calendar is an event's dates, and the other settings that only the ledger that made it may change. It is zero for an
// event without dates.
type Calendar struct {
	// StartsAt is when play begins. EndsAt, if set, is the latest deadline, with all extensions.
	StartsAt time.Time `json:"starts_at,omitzero"`
	EndsAt   time.Time `json:"ends_at,omitzero"`
	// RoundLength is the time that a round may take, or 0.
	RoundLength time.Duration `json:"span_ns,omitzero"`
	// SignUp says that players join and leave by themselves.
	SignUp bool `json:"sign_up,omitzero"`
	// Undrawn says that the entrants are a sign-up list, which has no seeds or fixtures yet.
	Undrawn bool `json:"undrawn,omitzero"`
	// BoardSeed is the seed of all attempts in a sprint.
	BoardSeed   int64        `json:"boards,omitzero"`
	Extensions  []Extension  `json:"extensions,omitempty"`
	Attendances []Attendance `json:"waits,omitempty"`
	Series      Series       `json:"series,omitzero"`
	// RevisedAt is the time of the last change. Of two copies of a calendar, the later one wins.
	RevisedAt time.Time `json:"revised_at,omitzero"`
}

// Extension moves the deadlines that were still to come when it was made.
type Extension struct {
	At time.Time     `json:"at"`
	By time.Duration `json:"by_ns"`
}

// Attendance records until when an entrant last waited at a fixture's table, which can win it at the deadline.
// Seed and Opponent are the two entrants' seeds.
type Attendance struct {
	Seed     int       `json:"seed"`
	Opponent int       `json:"opponent"`
	Until    time.Time `json:"until"`
}

// Series is what the occurrences of a repeating event share. The first one's dates give the local times of all, so that
// a short month or a change of the clocks shifts no later one.
type Series struct {
	Name string `json:"name"`
	// Every is "day", "week" or "month". It is empty in the last of a series.
	Every      string    `json:"every,omitzero"`
	FirstStart time.Time `json:"first_start"`
	FirstEnd   time.Time `json:"first_end,omitzero"`
}

// MarkRevised advances RevisedAt to now, or by a millisecond if the clock is behind it.
func (c *Calendar) MarkRevised(now time.Time) {
	c.RevisedAt = latest(now, c.RevisedAt.Add(time.Millisecond)).UTC()
}

// Open reports whether the event has yet to start.
func (e Event) Open() bool { return e.Undrawn && e.ClosedAt.IsZero() }

// CalledOff reports whether the event was ended before it began, or for lack of players.
func (e Event) CalledOff() bool { return !e.ClosedAt.IsZero() && (e.Undrawn || len(e.Entrants) < 2) }

// WaitedUntil returns until when a side of a fixture waited at its table, or zero if it has not
// since the fixture's last call.
func (e Event) WaitedUntil(f Fixture, seed int) time.Time {
	i := slices.IndexFunc(e.Attendances, func(w Attendance) bool { return w.Seed == seed && w.Opponent == f.Opponent(seed) })
	if i < 0 || f.DueAt.IsZero() || e.Attendances[i].Until.Before(f.LastCallAt) {
		return time.Time{}
	}
	return e.Attendances[i].Until
}

// ExtraTime returns how much longer a game gets that is in play at the fixture's deadline: ten
// minutes, or half of the fixture's time if that is less.
func (f Fixture) ExtraTime() time.Duration { return min(maxExtraTime, 2*f.DueAt.Sub(f.LastCallAt)) }

func (c Calendar) check(kind Kind) error {
	oddSpan := func(span time.Duration) bool { return span < 0 || span > maxSpan }
	switch {
	case c.StartsAt.IsZero() && (kind == Sprint || c.Undrawn || c.SignUp || c.RoundLength != 0 || !c.EndsAt.IsZero()):
		return errors.New("an event with a calendar needs a start")
	case !c.EndsAt.IsZero() && !c.EndsAt.After(c.StartsAt):
		return errors.New("an event must end after it starts")
	case kind == Sprint && c.RoundLength != 0:
		return errors.New("a sprint has no rounds, only a start and an end")
	case oddSpan(c.RoundLength) || slices.ContainsFunc(c.Extensions, func(x Extension) bool { return oddSpan(x.By) }):
		return errors.New("a round or an extension lasts at most 366 days")
	case !slices.Contains([]string{"", "day", "week", "month"}, c.Series.Every):
		return errors.New("an event repeats every day, week or month")
	}
	return nil
}

// extended returns a deadline that was set at a time, with the extensions made since.
func (c Calendar) extended(due, setAt time.Time) time.Time {
	for _, extension := range c.Extensions {
		if !extension.At.Before(setAt) && extension.At.Before(due) {
			due = due.Add(extension.By)
		}
	}
	return due
}

// schedule gives a fixture its deadline. Ready is when both sides were known, and planned is a league's date for it.
// One that is reopened after that date gets a full round from then.
func (r *resolver) schedule(f Fixture, ready, planned time.Time) Fixture {
	if r.StartsAt.IsZero() {
		return f
	}
	reopened := r.reopenedAt(f.Pair())
	from := latest(r.StartsAt, ready, reopened, r.Entrant(f.Seeds[0]).EnteredAt, r.Entrant(f.Seeds[1]).EnteredAt)
	switch {
	case planned.After(from):
		f.DueAt = planned
	case r.RoundLength > 0:
		f.DueAt = r.extended(from.Add(r.RoundLength), from)
	}
	// Only the organiser's correction makes a fixture ready after the end and its extra time.
	beforeEnd := reopened.Before(r.EndsAt) && !from.After(r.EndsAt.Add(maxExtraTime))
	if !r.EndsAt.IsZero() && beforeEnd && (f.DueAt.IsZero() || f.DueAt.After(r.EndsAt)) {
		f.DueAt = latest(r.EndsAt, from)
	}
	if f.DueAt.IsZero() {
		return f
	}
	allowed := f.DueAt.Sub(from)
	if r.RoundLength > 0 {
		allowed = min(allowed, r.RoundLength)
	}
	f.LastCallAt = f.DueAt.Add(-allowed / 4).Truncate(time.Millisecond)
	return f
}

// reopenedAt returns when a pair's fixture was last given back to it, by a void or an undo.
func (r *resolver) reopenedAt(pair Pair) time.Time {
	at := r.undoneAt[pair]
	for _, seed := range pair {
		if entrant := r.Entrant(seed); !entrant.Withdrawn {
			at = latest(at, r.correctedTime(entrant.WithdrawnSetAt))
		}
	}
	for _, game := range r.games[pair] {
		at = latest(at, r.correctedTime(game.VoidedAt))
	}
	return at
}

func latest(times ...time.Time) time.Time { return slices.MaxFunc(times, time.Time.Compare) }

// TimeCorrection corrects a time that a wrong clock gave to one of an event's games or rulings: what is
// dated From had happened by To.
type TimeCorrection struct {
	From time.Time `json:"from"`
	To   time.Time `json:"to"`
}

// correctedTime returns a stored time with any [TimeCorrection] applied.
func (e Event) correctedTime(dated time.Time) time.Time {
	if i := slices.IndexFunc(e.TimeCorrections, func(r TimeCorrection) bool { return r.From.Equal(dated) }); i >= 0 {
		return e.TimeCorrections[i].To
	}
	return dated
}
