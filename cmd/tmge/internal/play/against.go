package play

import (
	"errors"
	"fmt"
	"slices"

	"tmge/cmd/tmge/internal/store/saving"
	"tmge/repo"
)

// ErrNoChallenge refuses a member a game against another that the two have not agreed on.
var ErrNoChallenge = errors.New("a game between two members starts with a challenge")

// Arrange deals the game that two members have agreed on, unless they have it open already. Each
// then joins it by [Session.Sit]. A match or a duel waits for them no longer than [Patience].
func (h *Hall) Arrange(options Options) error {
	if err := options.Check(); err != nil {
		return err
	}
	h.seating.Lock()
	defer h.seating.Unlock()
	_, _, err := h.findOrDeal(options.completed(), true, true)
	return err
}

// meet seats the first person in their game against the second.
func (s *Session) meet(options Options) (*Seat, error) {
	h, served := s.hall, s.member != nil
	h.seating.Lock()
	defer h.seating.Unlock()
	mayDeal := !served || options.Fixture.Key != "" // members need a challenge or a fixture
	raceID, t, err := h.findOrDeal(options, served, mayDeal)
	if err != nil {
		return nil, err
	}
	if raceID != 0 {
		_, seated, err := h.loadSeated(raceID)
		if err != nil {
			return nil, err
		}
		return s.takeUp(raceID, IndexOf(seated, options.People[0])+1, false)
	}
	number := 0
	if served || options.Race() {
		number = IndexOf(t.seated(), options.People[0]) + 1
	}
	seat, err := t.join(s, number)
	if err != nil {
		return nil, err
	}
	t.moving.Lock()
	defer t.moving.Unlock()
	return seat, t.announce(s, nil) // a race that the ledger has not taken is rescued
}

// findOrDeal returns the two people's game: the ID of a race in the ledger, or else a live table.
// It needs the seating lock.
func (h *Hall) findOrDeal(options Options, served, mayDeal bool) (raceID int64, t *table, err error) {
	var openID int64
	var wins [2]int
	h.view(func(r *repo.Reader) (err error) { // without the ledger, a new game is dealt
		openID, wins, err = openBetween(r, options)
		return err
	})
	if options.Race() && openID != 0 {
		return openID, nil, nil
	}
	if served || options.Race() { // only then do the two have a session each
		if t := h.findTable(func(t *table) bool { return t.isFor(options) }); t != nil {
			return 0, t, nil
		}
	}
	if !mayDeal {
		return 0, nil, ErrNoChallenge
	}
	if t, err = h.tableBetween(options, served, openID, wins); err != nil {
		return 0, nil, err
	}
	t.moving.Lock()
	defer t.moving.Unlock()
	if _, err := t.deal(); err != nil {
		return 0, nil, err
	}
	if options.Race() {
		raceID = h.storeRace(t)
		if raceID != 0 {
			return raceID, nil, nil
		}
	}
	h.list(t)
	return 0, t, nil
}

func openBetween(r *repo.Reader, options Options) (id int64, wins [2]int, err error) {
	ids, err := idsOf(r, options.People)
	if err != nil {
		return 0, wins, err
	}
	return r.OpenGameBetween(ids[0], ids[1], options.Kind.ID, options.Fixture.Key)
}

// isFor says that the table has the unfinished game which the options ask for. It needs mu.
func (t *table) isFor(options Options) bool {
	sameGame := t.kind == options.Kind && t.options.Fixture.Key == options.Fixture.Key
	samePeople := IndexOf(t.players, options.People[0]) >= 0 && IndexOf(t.players, options.People[1]) >= 0
	return t.options.Against && !t.over() && sameGame && samePeople
}

// tableBetween returns a table for two people. Given the last round of an open match, it goes on from there.
func (h *Hall) tableBetween(options Options, served bool, lastRound int64, wins [2]int) (*table, error) {
	if options.Fixture.Key != "" {
		wins = options.Fixture.Wins
	}
	if lastRound == 0 {
		t := h.newTable(options, served)
		t.sitting.wins = wins
		return t, nil
	}
	last, seated, err := h.loadSeated(lastRound)
	if err != nil {
		return nil, err
	}
	var first repo.Record
	err = h.view(func(r *repo.Reader) (err error) {
		first, err = r.FirstOfSitting(lastRound)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("the open match cannot go on: %w", err)
	}
	if !Same(seated[0], options.People[0]) {
		slices.Reverse(wins[:])
	}
	options.People, options.Wins, options.Seed = seated, last.Wins, nil
	if last.SeedChosen {
		options.Seed = &first.Setup.Seed
	}
	t := h.newTable(options, served)
	t.sitting = sitting{key: last.Sitting, seed: &first.Setup.Seed, number: last.Number, latest: t.unlessMisdated(last.PlayedAt), wins: wins}
	return t, nil
}

// storeRace puts a new race into the ledger, unless another process has just begun one for the
// same two. It returns the ID of whichever it is, or 0 if the ledger cannot be written.
func (h *Hall) storeRace(t *table) (id int64) {
	err := h.writer.Do(func(w *repo.Writer) (err error) {
		id, _, _ = openBetween(w.Reader, t.options) // it fails for a player whom this save will add
		if id != 0 {
			return nil
		}
		receipt, err := saving.Store(w, t.toSave())
		id = receipt.ID
		return err
	})
	if err != nil {
		return 0
	}
	return id
}
