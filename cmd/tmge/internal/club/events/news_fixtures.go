package events

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/club/news"
	"tmge/cmd/tmge/internal/words/dates"
	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/players/events"
)

// addFixtures tells of the fixtures that can be played now.
func (n *eventNews) addFixtures() {
	playable := slices.DeleteFunc(slices.Clone(n.Fixtures), func(f events.Fixture) bool { return !f.Status.Playable() })
	slices.SortStableFunc(playable, compareDeadlines)
	for _, outside := range []bool{false, true} { // fixtures against someone who cannot connect are announced last
		for _, f := range playable {
			for side, seed := range f.Seeds {
				if opponentOutside(n.Event.Event, f, seed, n.members) == outside {
					n.addReady(f, side)
				}
			}
		}
	}
	for _, f := range playable {
		// All of a league's fixtures can be played from the start, so the channel gets one round at a time.
		if first := playable[0]; n.Kind == events.Knockout || f.Round == first.Round && f.DueAt.Equal(first.DueAt) {
			n.tell(channel, fmt.Sprint("ready ", f.Pair()), time.Time{}, news.FixtureListed{
				Event: n.Name, Round: eventview.Round(n.Event.Event, f.Round), Players: n.sides(f), DueAt: n.local(f.DueAt),
			})
		}
	}
	for _, f := range playable {
		if n.lastCallHasCome(f.LastCallAt) {
			n.addLastCall(f)
		}
	}
}

// lastCallHasCome reports whether a deadline warning is due. If it is still to come, it notes the time, so that the news is
// updated then.
func (n *eventNews) lastCallHasCome(at time.Time) bool {
	if at.After(n.now) {
		n.next = dates.Earliest(n.next, at)
	}
	return !at.IsZero() && !at.After(n.now)
}

// addReady tells one side that a fixture is ready, unless they have an earlier one or have done their part.
func (n *eventNews) addReady(f events.Fixture, side int) {
	seed, rival := f.Seeds[side], f.Seeds[1-side]
	ready, key := news.FixtureReady{Event: n.Name, Opponent: n.Entrant(rival).Name, DueAt: n.local(f.DueAt)}, "ready"
	if at := n.WaitedUntil(f, rival); !at.IsZero() && n.WaitedUntil(f, seed).IsZero() {
		n.tell(seed, fmt.Sprint("waited ", rival), f.LastCallAt, news.RivalWaited{Event: n.Name, Rival: ready.Opponent, DueAt: ready.DueAt})
	}
	if n.Kind == events.Knockout {
		ready.Stage, ready.AfterTie = eventview.Stage(n.Event.Event, f.Round), f.Ties > 0 && n.Wins == 0
	}
	if n.Kind == events.Knockout || !f.DueAt.IsZero() {
		key = fmt.Sprint("ready ", rival)
	}
	if ready.AfterTie {
		key += fmt.Sprint(" after tie ", f.Ties)
	}
	// Once a game of turns has begun, it is the lobby that tells whose turn it is.
	kind, err := kinds.Find(n.Game)
	inTurns := err == nil && f.Status == events.Playing && kind.Newest().Correspondence()
	if !n.toldReady[seed] && !inTurns && !n.hasRun(f, side) {
		n.tell(seed, key, time.Time{}, ready)
	}
	n.toldReady[seed] = n.toldReady[seed] || !n.hasRun(f, side)
}

// hasRun reports whether a side has ended its run of a race.
func (n *eventNews) hasRun(f events.Fixture, side int) bool {
	return isRace(n.Event.Event) && !f.Awaits[side]
}

// addLastCall warns of a fixture's deadline. The keys have the deadline, so that a later one is warned of again.
func (n *eventNews) addLastCall(f events.Fixture) {
	key := fmt.Sprint("due ", f.Pair(), " ", f.DueAt.UnixMilli())
	call := news.LastCall{Event: n.Name, DueAt: n.local(f.DueAt)}
	for side, name := range n.sides(f) {
		if f.Awaits[side] {
			call.Awaited = append(call.Awaited, name)
		} else {
			call.Waiting = name
		}
		if !n.hasRun(f, side) {
			n.tell(f.Seeds[side], key, time.Time{}, news.DeadlineNear{Event: n.Name, Opponent: n.sides(f)[1-side], DueAt: call.DueAt})
		}
	}
	n.tell(channel, key, time.Time{}, call)
}

// addSprint tells of a sprint that is under way.
func (n *eventNews) addSprint() {
	began := news.SprintBegan{Event: n.Name, Game: n.Game, EndsAt: n.local(n.EndsAt)}
	if n.SignUp {
		n.tell(everyone, "began", time.Time{}, began)
	} else {
		n.addStart()
	}
	lastCall := news.LastCall{Event: n.Name, DueAt: began.EndsAt, Sprint: true}
	nearEnd, key := n.lastCallHasCome(n.LastCallAt()), fmt.Sprint("due ", n.EndsAt.UnixMilli())
	for _, f := range n.Fixtures {
		if !n.SignUp && f.Status == events.Ready {
			n.tell(f.Seeds[0], "began", time.Time{}, began)
		}
		if nearEnd && f.Status.Playable() {
			n.tell(f.Seeds[0], key, time.Time{}, news.DeadlineNear{Event: n.Name, DueAt: began.EndsAt})
			lastCall.Awaited = append(lastCall.Awaited, n.Entrant(f.Seeds[0]).Name)
		}
	}
	if nearEnd {
		n.tell(channel, key, time.Time{}, lastCall)
	}
}

func (n *eventNews) addStart() {
	started := news.EventStarted{Event: n.Name, Game: n.Game, Kind: n.Kind, Players: len(n.Entrants)}
	n.tell(channel, "started", cmp.Or(n.StartsAt, n.CreatedAt), started)
}
