package events

import (
	"context"
	"fmt"
	"maps"
	"time"

	"tmge/cmd/tmge/internal/club/news"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/players/events"
	"tmge/repo"
	"tmge/reports"
)

// Notifier keeps the stored news of every event equal to what is true of it.
type Notifier struct {
	hall *play.Hall
	// editions has, by key, the edition of each event whose news is up to date.
	editions map[string]int64
}

// NewNotifier returns the notifier of a server's hall.
func NewNotifier(hall *play.Hall) *Notifier { return &Notifier{hall: hall} }

// Update catches up with the events that have changed. If there were any, it wakes every screen.
func (n *Notifier) Update(ctx context.Context) error {
	var editions map[string]int64
	var updates []news.Update
	err := n.hall.Ledger().View(ctx, func(r *repo.Reader) (err error) {
		if editions, err = r.EventEditions(); err == nil && !maps.Equal(editions, n.editions) {
			updates, err = n.updates(r, editions)
		}
		return err
	})
	if err == nil && len(updates) > 0 {
		err = n.hall.Change(func(w *repo.Writer) error {
			for _, update := range updates {
				if err := update.Apply(w); err != nil {
					return err
				}
			}
			return nil
		})
	}
	if err != nil || maps.Equal(editions, n.editions) {
		return err
	}
	n.editions = editions
	for _, session := range n.hall.Sessions() {
		session.Wake()
	}
	return nil
}

func (n *Notifier) updates(r *repo.Reader, editions map[string]int64) (updates []news.Update, err error) {
	all, err := r.Events()
	for _, event := range all {
		if seen, known := n.editions[event.Key]; known && seen == editions[event.Key] {
			continue
		}
		fixtures, err := r.Fixtures(event)
		if err != nil {
			continue // it was edited by hand, and must not silence the others
		}
		state := eventState{Event: event, fixtures: fixtures}
		update, err := news.Compare(r, event.Key, newsOf(state.report(), n.hall.Clock().Now().Location()), n.hall.Clock().Now())
		if err != nil {
			return nil, err
		}
		if !update.Empty() {
			updates = append(updates, update)
		}
	}
	return updates, err
}

// newsOf returns all that is true of an event and worth telling: its opening, its awards, each entrant's
// next fixture and whoever has waited for it, and its end. Times are in the zone given.
func newsOf(e reports.Event, zone *time.Location) (items []news.Item) {
	told := map[string]bool{}
	// tell gives a seed the first happening with a key, and no other.
	tell := func(seed int, key string, at time.Time, happening news.Happening) {
		item := news.For(e.Entrant(seed).Player, at, happening)
		item.Key = fmt.Sprint(seed, " ", key)
		if removed := seed != 0 && item.Player == 0; !removed && !told[item.Key] {
			items, told[item.Key] = append(items, item), true
		}
	}
	tellEntrants := func(key string, at time.Time, happening news.Happening) {
		for seed := range e.Entrants {
			tell(seed+1, key, at, happening)
		}
	}
	opened := news.EventOpened{Event: e.Name, Kind: e.Kind, Game: e.Game, StartsAt: e.StartsAt.In(zone)}
	began := news.SprintBegan{Event: e.Name, Game: e.Game, EndsAt: e.EndsAt.In(zone)}
	switch {
	case e.CalledOff():
		tellEntrants("called off", e.ClosedAt, news.EventCalledOff{Event: e.Name})
		return items
	case e.Over:
	case e.Undrawn && e.SignUp && !e.Imported:
		tell(0, "open", e.CreatedAt, opened)
	case e.Undrawn:
	case e.Kind == events.Sprint && e.SignUp:
		tell(0, "began", time.Time{}, began)
		return items
	case e.Kind == events.Sprint:
		tellEntrants("began", time.Time{}, began)
		return items
	}
	for _, f := range e.Fixtures {
		if f.Reason.AtDeadline() && e.Kind != events.Sprint {
			passed := news.DeadlinePassed{Event: e.Name, Winner: e.Entrant(f.Winner).Name, Reason: f.Reason}
			passed.Players = [2]string{e.Entrant(f.Seeds[0]).Name, e.Entrant(f.Seeds[1]).Name}
			for _, seed := range f.Seeds {
				tell(seed, fmt.Sprint("deadline ", f.Opponent(seed)), f.At, passed)
			}
		}
		if f.Status != events.Awarded || f.At.IsZero() || f.Reason.AtDeadline() {
			continue
		}
		loser := f.Opponent(f.Winner)
		award := news.FixtureAwarded{Event: e.Name, Winner: e.Entrant(f.Winner).Name, Loser: e.Entrant(loser).Name}
		award.LoserWithdrew = f.Reason == events.Withdrew
		key := fmt.Sprint("award ", f.Winner, "-", loser)
		tell(f.Winner, key, f.At, award)
		if award.LoserWithdrew {
			key = "withdrawal" // once, however many fixtures it forfeits
		}
		tell(loser, key, f.At, award)
	}
	for _, f := range e.Fixtures {
		for _, seed := range f.Seeds {
			if !f.Status.Playable() {
				continue
			}
			ready, key := news.FixtureReady{Event: e.Name, Game: e.Game, Opponent: e.Entrant(f.Opponent(seed)).Name, DueAt: f.DueAt.In(zone)}, "ready"
			if at := e.WaitedUntil(f, f.Opponent(seed)); !at.IsZero() && e.WaitedUntil(f, seed).IsZero() {
				tell(seed, fmt.Sprint("waited ", f.Opponent(seed)), f.LastCallAt, news.RivalWaited{Event: e.Name, Rival: ready.Opponent, DueAt: ready.DueAt})
			}
			if e.Kind == events.Knockout {
				ready.Stage, ready.AfterTie = eventview.Stage(e.Event, f.Round), f.Ties > 0 && e.Wins == 0
				key = fmt.Sprint("ready ", f.Opponent(seed))
			}
			if ready.AfterTie {
				key += fmt.Sprint(" after tie ", f.Ties)
			}
			tell(seed, key, time.Time{}, ready)
		}
	}
	ended := news.EventEnded{Event: e.Name}
	for _, seed := range e.Champions {
		ended.Winners = append(ended.Winners, e.Entrant(seed).Name)
	}
	if len(e.Champions) > 0 {
		tell(0, fmt.Sprint("won ", e.Champions), e.EndedAt(e.Fixtures), ended)
	} else if e.Over {
		tellEntrants("over", e.EndedAt(e.Fixtures), ended)
	}
	return items
}

// postCalledOff tells the entrants of an event that is about to be removed, unless it is over or cannot be read.
func postCalledOff(w *repo.Writer, name string, now time.Time) error {
	s, err := read(w.Reader, name)
	if err != nil || s.report().Over {
		return nil
	}
	var items []news.Item
	for _, entrant := range s.Entrants {
		if entrant.Player != 0 {
			items = append(items, news.For(entrant.Player, now, news.EventCalledOff{Event: s.Name}))
		}
	}
	return news.Post(w, items...)
}
