package events

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/club/news"
	"tmge/cmd/tmge/internal/play"
	"tmge/players/events"
	"tmge/repo"
	"tmge/reports"
)

// Notifier keeps each event's news in the inbox up to date: it adds what has become true, and removes what no longer
// is.
type Notifier struct {
	hall *play.Hall
	// editions has, by key, the edition of each event whose news is up to date, and lastCalls the time of its next
	// deadline warning.
	editions  map[string]int64
	lastCalls map[string]time.Time
}

// NewNotifier returns the notifier of a server's hall.
func NewNotifier(hall *play.Hall) *Notifier { return &Notifier{hall: hall} }

// Update catches up with the events that have changed, and then wakes every screen. It returns the time of the next
// deadline warning.
func (n *Notifier) Update(ctx context.Context) (next time.Time, err error) {
	now := n.hall.Clock().Now()
	current, lastCalls := maps.Clone(n.editions), map[string]time.Time{}
	for key, at := range n.lastCalls {
		if at.After(now) {
			lastCalls[key] = at
		} else {
			delete(current, key)
		}
	}
	var editions map[string]int64
	var updates []news.Update
	err = n.hall.Ledger().View(ctx, func(r *repo.Reader) (err error) {
		if editions, err = r.EventEditions(); err != nil || maps.Equal(editions, current) {
			return err
		}
		members, err := memberIDs(r)
		if err != nil {
			return err
		}
		all, err := r.Events()
		for _, event := range slices.Backward(all) {
			if seen, known := current[event.Key]; known && seen == editions[event.Key] {
				continue
			}
			fixtures, err := r.Fixtures(event)
			if err != nil {
				continue // it was edited by hand, and must not silence the others
			}
			state := eventState{Event: event, fixtures: fixtures}
			truth, lastCall := newsOf(state.report(), members, now)
			if delete(lastCalls, event.Key); !lastCall.IsZero() {
				lastCalls[event.Key] = lastCall
			}
			update, err := news.Compare(r, repo.NewsQuery{Event: event.Key}, truth, now)
			if err != nil {
				return err
			} else if !update.Empty() {
				updates = append(updates, update)
			}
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
	if err != nil {
		return next, err
	}
	if !maps.Equal(editions, current) {
		for _, session := range n.hall.Sessions() {
			session.Wake()
		}
	}
	n.editions, n.lastCalls = editions, lastCalls
	_, next = earliest(lastCalls)
	return next, nil
}

// News is for an entrant's seed, which is 1 or more, or for one of these recipients.
const everyone, channel = 0, -1

// eventNews gathers the news of one event.
type eventNews struct {
	reports.Event
	members map[int64]bool
	now     time.Time
	items   []news.Item
	// next is the time of the first deadline warning that is still to come.
	next time.Time
	// told has the items' keys, and toldReady the seeds that have been told of their next fixture.
	told      map[string]bool
	toldReady map[int]bool
}

// newsOf returns all that is true of an event and worth telling: its opening and start, its awards, each entrant's next
// fixture, the last calls, and its end. Times are in now's zone. Next is when the clock alone will add to it, or zero.
func newsOf(e reports.Event, members map[int64]bool, now time.Time) (items []news.Item, next time.Time) {
	n := &eventNews{Event: e, members: members, now: now, told: map[string]bool{}, toldReady: map[int]bool{}}
	switch {
	case e.CalledOff():
		n.tellEntrantsAndChannel("called off", e.ClosedAt, news.EventCalledOff{Event: e.Name})
	case e.Over:
		n.addAwards()
		n.addEnd()
	case e.Undrawn && e.SignUp && !e.Imported:
		n.tell(everyone, "open", e.CreatedAt, news.EventOpened{Event: e.Name, Kind: e.Kind, Game: e.Game, StartsAt: n.local(e.StartsAt)})
	case e.Undrawn:
	case e.Kind == events.Sprint:
		n.addSprint()
	default:
		n.addStart()
		n.addAwards()
		n.addFixtures()
	}
	return n.items, n.next
}

// tell adds news for a seed, unless it already has an item with this key.
func (n *eventNews) tell(seed int, key string, at time.Time, happening news.Happening) {
	item := news.For(n.Entrant(max(seed, everyone)).Player, at, happening)
	item.Key, item.Channel = fmt.Sprint(seed, " ", key), seed == channel
	if removed := seed > 0 && item.Player == 0; !removed && !n.told[item.Key] {
		n.items, n.told[item.Key] = append(n.items, item), true
	}
}

func (n *eventNews) tellEntrantsAndChannel(key string, at time.Time, happening news.Happening) {
	for seed := range n.Entrants {
		n.tell(seed+1, key, at, happening)
	}
	n.tell(channel, key, at, happening)
}

func (n *eventNews) local(t time.Time) time.Time { return t.In(n.now.Location()) }

func (n *eventNews) sides(f events.Fixture) [2]string {
	return [2]string{n.Entrant(f.Seeds[0]).Name, n.Entrant(f.Seeds[1]).Name}
}

// addAwards tells of the fixtures that something other than a game has decided.
func (n *eventNews) addAwards() {
	for _, f := range n.Fixtures {
		switch {
		case n.Kind == events.Sprint:
		case f.Reason.AtDeadline():
			passed := news.DeadlinePassed{Event: n.Name, Winner: n.Entrant(f.Winner).Name, Players: n.sides(f), Reason: f.Reason}
			for _, seed := range f.Seeds {
				n.tell(seed, fmt.Sprint("deadline ", f.Opponent(seed)), f.At, passed)
			}
		case f.Status == events.Awarded && !f.At.IsZero():
			loser := f.Opponent(f.Winner)
			award := news.FixtureAwarded{Event: n.Name, Winner: n.Entrant(f.Winner).Name, Loser: n.Entrant(loser).Name, LoserWithdrew: f.Reason == events.ReasonWithdrew}
			key := fmt.Sprint("award ", f.Winner, "-", loser)
			n.tell(f.Winner, key, f.At, award)
			if award.LoserWithdrew {
				key = "withdrawal" // once, however many fixtures it forfeits
			}
			n.tell(loser, key, f.At, award)
		}
	}
}

func (n *eventNews) addEnd() {
	ended, at := news.EventEnded{Event: n.Name}, n.EndedAt(n.Fixtures)
	for _, seed := range n.Champions {
		ended.Winners = append(ended.Winners, n.Entrant(seed).Name)
	}
	if len(n.Champions) > 0 {
		n.tell(everyone, fmt.Sprint("won ", n.Champions), at, ended)
	} else {
		n.tellEntrantsAndChannel("over", at, ended)
	}
}

// postCalledOff tells the entrants and the channel of an event that is about to be removed, unless it is over or cannot be read.
func postCalledOff(w *repo.Writer, name string, now time.Time) error {
	s, err := readState(w.Reader, name)
	if err != nil || s.report().Over {
		return nil
	}
	items := []news.Item{news.For(0, now, news.EventCalledOff{Event: s.Name})}
	items[0].Channel = true
	for _, entrant := range s.Entrants {
		if entrant.Player != 0 {
			items = append(items, news.For(entrant.Player, now, news.EventCalledOff{Event: s.Name}))
		}
	}
	return news.Post(w, items...)
}
