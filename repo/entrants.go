package repo

import (
	"time"

	"tmge/players/events"
)

func (r *Reader) eventsOf(player int64) ([]events.Event, error) {
	return r.undamagedEvents(`WHERE key IN (SELECT event FROM event_entrants WHERE player_id = ?)`, player)
}

// mergeEntrants gives one player's places in events to another.
func (w *Writer) mergeEntrants(from, into int64) error {
	keys, err := list[string](w.Reader, `UPDATE event_entrants SET player_id = ? WHERE player_id = ? RETURNING event`, into, from)
	for _, key := range keys {
		w.stale.markEvent(key)
	}
	return err
}

// withdrawDuplicateSeeds dates the withdrawal of the lower seeds that a merge has left a player with,
// so that a game of theirs which is still running cannot undo a forfeit.
func (w *Writer) withdrawDuplicateSeeds(player int64, now time.Time) error {
	entered, err := w.eventsOf(player)
	for _, event := range entered {
		if event.Kind == events.Sprint && !event.Undrawn {
			continue // their two entries become one, whose first attempt counts
		}
		if err := w.withdrawSeeds(event, player, event.SeedOf(player)+1, now); err != nil {
			return err
		}
	}
	return err
}

// removeEntrant withdraws a player who is about to be removed with their games. A knock-out
// keeps their results as awards, since the rest of its bracket is built on them.
func (w *Writer) removeEntrant(player int64) error {
	entered, err := w.eventsOf(player)
	if err != nil {
		return err
	}
	for _, event := range entered {
		theirs := func(f events.Fixture) bool {
			return event.Entrant(f.Seeds[0]).Player == player || event.Entrant(f.Seeds[1]).Player == player
		}
		if event.Kind == events.Knockout {
			if event, err = w.awardCurrentWinners(event, w.now, theirs); err != nil {
				return err
			}
		}
		if err := w.withdrawSeeds(event, player, 1, w.now); err != nil {
			return err
		}
		w.stale.markEvent(event.Key)
	}
	return w.exec(`UPDATE event_entrants SET last_name = (SELECT name FROM players WHERE id = ?1), player_id = NULL WHERE player_id = ?1`, player)
}

// withdrawSeeds withdraws a player's places in an event from a seed on.
func (w *Writer) withdrawSeeds(event events.Event, player int64, fromSeed int, now time.Time) error {
	at, err := w.RulingTime(event, now)
	if err != nil {
		return err
	}
	return w.exec(`UPDATE event_entrants SET withdrawn = 1, withdrawn_set_at = ?
		WHERE event = ? AND player_id = ? AND seed >= ? AND NOT withdrawn`, millis(at), event.Key, player, fromSeed)
}
