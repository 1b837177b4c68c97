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
// fixture's key, it first looks at that one's games only, which is quicker.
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
	// What was corrected before lies in the future again if the clock has been set back since.
	var future []events.TimeCorrection
	for _, at := range append(gameTimes(played), rulingTimes(*event)...) {
		correction := events.TimeCorrection{From: at, To: at}
		if i := slices.IndexFunc(event.TimeCorrections, func(known events.TimeCorrection) bool { return known.From.Equal(at) }); i >= 0 {
			correction = event.TimeCorrections[i]
		}
		if !correction.To.Before(w.now.Add(eventClockSlack)) {
			future = append(future, correction)
		}
	}
	if err != nil || len(future) == 0 {
		return false, err
	} else if event.Kind == events.League && fixture != "" {
		return w.correctFutureTimes(event, "") // or the rulings would move to before the other fixtures' games
	}
	slices.SortFunc(future, func(a, b events.TimeCorrection) int { return a.To.Compare(b.To) })
	// Going back a second puts them before the move that this transaction may be saving.
	next := millis(w.now.Add(-time.Second)) - int64(len(future))
	for i, correction := range future {
		if i > 0 && correction.To.After(future[i-1].To) {
			next++
		}
		event.TimeCorrections = append(event.TimeCorrections, events.TimeCorrection{From: correction.From, To: fromMillis(next)})
	}
	if _, err := w.SaveEvent(*event); err != nil {
		return false, err
	}
	*event, found, err = w.EventByKey(event.Key) // saving joins it with the stored copy, which may give a sprint other seeds
	return found, err
}
