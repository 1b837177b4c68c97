package play

import (
	"fmt"

	"tmge/repo"
)

// Walking away must not pay. These rules see to it, and need the table's moving lock.

// unrateIfOwing keeps a game against the computer out of the ratings while its player has left another unfinished.
func (t *table) unrateIfOwing(record *repo.Record, person Person) []Note {
	if !record.Setup.Computer || !record.Rated() || !t.kind.Newest().Resumable {
		return nil
	}
	var owed []int64
	t.hall.view(func(r *repo.Reader) (err error) { // without the ledger, the player gets the benefit of the doubt
		owed, err = r.OwedGames(person.ID)
		return err
	})
	if len(owed) == 0 {
		return nil
	}
	record.Unrated = true
	return []Note{{Text: fmt.Sprintf("This game is unrated, because %s has left game %d against the computer unfinished. "+
		"Resume and finish that one, or resign it, to play rated games again.", person.Name, owed[0])}}
}

// mayDecline says that the players are asked whether to take their odds, in a game that is rated.
func (t *table) mayDecline() bool {
	return t.kind.Odds != nil && !t.options.Against && t.game.record.Rated()
}

func (t *table) oddsShown(seat int) string {
	if t.kind.Odds == nil {
		return ""
	}
	return t.kind.Odds.Shown(t.game.record.Setup, t.game.contest.State(), seat)
}

// recallOdds reads what the two have declined, unless the sitting itself still knows. It is asked
// at each move, since they may have declined in another terminal after this game was dealt.
func (t *table) recallOdds() {
	if !t.mayDecline() || t.sitting.declined != "" {
		return
	}
	seated := t.seated()
	t.hall.view(func(r *repo.Reader) error {
		ids, err := idsOf(r, seated)
		if err == nil {
			t.sitting.declined, err = r.DeclinedOdds(t.kind.ID, ids[0], ids[1])
		}
		return err
	})
}

// bringBackOdds changes the seed, before anything random is shown, to one with the declined odds.
func (t *table) bringBackOdds(next string) {
	t.recallOdds()
	if t.sitting.declined == "" || !t.mayDecline() {
		return
	}
	g, setup := t.game, t.game.record.Setup
	seed, found := t.kind.Odds.SeedFor(t.sitting.declined, setup, g.contest.State(), next)
	if !found {
		return
	}
	setup.Seed = seed
	if contest, err := t.kind.Replay(setup, g.record.Moves); err == nil {
		g.contest, g.record.Setup = contest, setup
	}
}

// keepOdds stores odds before they are shown, so that no way of leaving escapes them, and forgets them once played out.
func (t *table) keepOdds() {
	if !t.mayDecline() {
		return
	}
	odds := [2]string{t.oddsShown(1), t.oddsShown(2)}
	if odds[0] == "" && !t.game.record.Result.Over {
		return
	}
	t.sitting.declined = odds[0]
	seated := t.seated()
	// If the ledger cannot be written, the odds last as long as the sitting.
	t.hall.writer.Do(func(w *repo.Writer) error {
		ids, err := idsOf(w.Reader, seated)
		for i, player := range seated {
			if err == nil && !player.IsBot {
				err = w.SetDeclinedOdds(t.kind.ID, ids[i], ids[1-i], odds[i])
			}
		}
		return err
	})
}

// idsOf returns the IDs that two players have now.
func idsOf(r *repo.Reader, seated []Person) (ids [2]int64, err error) {
	for i, player := range seated {
		if player.ID == 0 {
			player, err = r.Player(player.Name)
		} else {
			player, err = r.PlayerByID(player.ID)
		}
		if err != nil {
			return ids, err
		}
		ids[i] = player.ID
	}
	return ids, nil
}
