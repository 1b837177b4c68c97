package repo

import (
	"slices"
	"time"

	"tmge/players/events"
)

// A fixture is decided by its game or by a ruling, whichever came first. A game dated by a clock that ran ahead would
// wrongly come after later rulings. So rulings ignore such dates, and the event stores a correction that moves each of
// them into the past.

// eventClockSlack is how far ahead a time in an event may be and still be believed.
const eventClockSlack = time.Minute

// RulingTime returns the time to give a ruling that is made now. It comes after all that the
// event holds, even if another machine's clock ran ahead.
func (r *Reader) RulingTime(event events.Event, now time.Time) (time.Time, error) {
	played, err := r.allGamesFor(event)
	return rulingTime(event, played, now), err
}

func rulingTime(event events.Event, played []events.Game, now time.Time) time.Time {
	var latest int64
	for _, at := range append(gameTimes(played), event.CreatedAt) {
		if now.IsZero() || at.Before(now.Add(eventClockSlack)) {
			latest = max(latest, millis(at))
		}
	}
	for _, at := range rulingTimes(event) { // however late they are: of two rulings, the later counts
		latest = max(latest, millis(at))
	}
	return fromMillis(max(millis(now), latest+1))
}

func gameTimes(played []events.Game) (times []time.Time) {
	for _, game := range played {
		times = append(times, game.FinishedAt, game.VoidedAt)
	}
	return times
}

func rulingTimes(event events.Event) []time.Time {
	times := []time.Time{event.ClosedAt}
	for _, award := range event.Awards {
		times = append(times, award.SetAt)
	}
	for _, entrant := range event.Entrants {
		times = append(times, entrant.WithdrawnSetAt)
	}
	return times
}

// correctFutureTimes moves an event's future times into the past, in their order, and reports whether it found any. Given a
// fixture's key, it looks at that one's games only.
func (w *Writer) correctFutureTimes(event *events.Event, fixture string) (found bool, err error) {
	var played []events.Game
	switch {
	case w.now.IsZero():
		return false, nil
	case event.Kind == events.League && fixture != "":
		played, err = w.gamesFor(*event, fixture, fixture)
	default:
		played, err = w.allGamesFor(*event)
	}
	future := slices.DeleteFunc(append(gameTimes(played), rulingTimes(*event)...), func(at time.Time) bool {
		return at.Before(w.now.Add(eventClockSlack)) || slices.ContainsFunc(event.TimeCorrections, func(r events.TimeCorrection) bool { return r.From.Equal(at) })
	})
	if err != nil || len(future) == 0 {
		return false, err
	}
	slices.SortFunc(future, time.Time.Compare)
	future = slices.CompactFunc(future, time.Time.Equal)
	// Going back a second puts them before the move that this transaction may be saving.
	first := millis(w.now.Add(-time.Second)) - int64(len(future))
	for i, at := range future {
		event.TimeCorrections = append(event.TimeCorrections, events.TimeCorrection{From: at, To: fromMillis(first + int64(i))})
	}
	return w.SaveEvent(*event)
}
