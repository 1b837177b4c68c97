package play

import (
	"errors"

	"tmge/repo"
)

// A player who sees their odds in a duel and declines to fight gets the same odds next time, so that declining gains
// nothing. The game's kind defines the odds, and this file stores them. Callers hold table.moving.

// errPlayersChanged means that a player was merged or removed, which deleted their declined odds.
var errPlayersChanged = errors.New("the players have changed")

var errOtherOdds = errors.New("this duel stops here, because its hitpoints were drawn or fought on another screen meanwhile")

// oddsKey names the odds that a player has against an opponent.
type oddsKey struct{ game, player, opponent string }

// mayDecline reports whether the players are asked whether to take their odds, in a game that is rated.
func (t *table) mayDecline() bool {
	return t.kind.Odds != nil && !t.options.Against && t.game.record.Rated()
}

func (t *table) oddsShown(seat int) string {
	if t.kind.Odds == nil {
		return ""
	}
	return t.kind.Odds.Shown(t.game.record.Setup, t.game.contest.State(), seat)
}

func (t *table) oddsKeys() [2]oddsKey {
	names := t.game.record.Players
	return [2]oddsKey{{t.kind.ID, names[0], names[1]}, {t.kind.ID, names[1], names[0]}}
}

// declinedOdds returns what seat 1 was shown and has not played out. The reader is nil if the ledger cannot be read.
func (t *table) declinedOdds(r *repo.Reader) (string, error) {
	if odds, unsaved := t.hall.unsavedOdds.Load(t.oddsKeys()[0]); unsaved {
		return odds.(string), nil
	} else if r == nil {
		return "", nil
	}
	ids, err := t.playerIDs(r)
	if err != nil {
		return "", err
	}
	return r.DeclinedOdds(t.kind.ID, ids[0], ids[1])
}

func (t *table) playerIDs(r *repo.Reader) (ids [2]int64, err error) {
	var f facts
	f.Reader = r
	for i, person := range t.seated() {
		now, err := f.current(person)
		if errors.Is(err, repo.ErrNotFound) || err == nil && person.ID != 0 && now.ID != person.ID {
			return ids, errPlayersChanged
		} else if err != nil {
			return ids, err
		}
		ids[i] = now.ID
	}
	return ids, nil
}

// readDeclinedOdds is declinedOdds outside a transaction.
func (t *table) readDeclinedOdds() string {
	odds, _ := t.declinedOdds(nil)
	t.hall.view(func(f facts) (err error) { // if the ledger cannot be read, no odds count as declined
		odds, err = t.declinedOdds(f.Reader)
		return err
	})
	return odds
}

// restoreDeclinedOdds changes the seed, before anything random is shown, to one with the declined odds.
func (t *table) restoreDeclinedOdds(next string) {
	if !t.mayDecline() {
		return
	}
	declined := t.readDeclinedOdds()
	g, setup := t.game, t.game.record.Setup
	seed, lastChance := t.kind.Odds.SeedFor(declined, setup, g.contest.State(), next)
	if !lastChance {
		return
	}
	setup.Seed = seed
	if contest, err := t.kind.Replay(setup, g.record.Moves); err == nil {
		g.contest, g.record.Setup, g.declinedOdds = contest, setup, declined
	}
}

// settleOdds stores the odds as declined before they are shown, so that no way of leaving escapes them, and clears them
// before the fight is shown. It fails if another screen has drawn or fought other odds meanwhile. Before is the odds
// that seat 1 saw until this move.
func (t *table) settleOdds(before string) error {
	after := [2]string{t.oddsShown(1), t.oddsShown(2)}
	if !t.mayDecline() || before == after[0] {
		return nil
	}
	fits := func(stored string) bool {
		if before != "" {
			return stored == before
		}
		return stored == t.game.declinedOdds || stored == after[0]
	}
	seated, keys := t.seated(), t.oddsKeys()
	defer t.hall.oddsLocks.Lock(seated...)()
	err := t.hall.writer.Do(func(w *repo.Writer) error {
		stored, err := t.declinedOdds(w.Reader)
		if err == nil && !fits(stored) {
			return errOtherOdds
		}
		ids, err := t.playerIDs(w.Reader)
		for i, player := range seated {
			if err == nil && !player.IsBot {
				err = w.SetDeclinedOdds(t.kind.ID, ids[i], ids[1-i], after[i])
			}
		}
		return err
	})
	switch {
	case errors.Is(err, errPlayersChanged):
		return nil
	case errors.Is(err, errOtherOdds), err != nil && !fits(t.readDeclinedOdds()):
		return errOtherOdds
	}
	for i, key := range keys {
		t.hall.unsavedOdds.Delete(key)
		if err != nil {
			t.hall.unsavedOdds.Store(key, after[i])
		}
	}
	return nil
}
