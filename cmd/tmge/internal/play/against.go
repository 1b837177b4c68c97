package play

import (
	"errors"
	"fmt"
	"slices"

	"tmge/repo"
)

// ErrNoChallenge is returned when a member sits down against another without an accepted challenge.
var ErrNoChallenge = errors.New("a game between two members starts with a challenge")

// DealAgreed starts the game that two members have agreed on, unless they already have one open. Each then joins it
// with [Session.Sit]. A match or a duel waits at most [MaxWait] for them.
func (h *Hall) DealAgreed(options Options) error {
	if err := options.Check(); err != nil {
		return err
	}
	defer h.seatingLocks.Lock(options.People...)()
	t, err := h.agreedTable(options.completed(), true)
	if err == nil {
		t.moving.Lock()
		defer t.moving.Unlock()
		t.releaseUnused() // a saved game needs no table until someone sits down
	}
	return err
}

// For the rest of this file, the caller holds Hall.seatingLocks for both people.

// sitAgainst seats the first person in their game against the second.
func (s *Session) sitAgainst(options Options) (*Seat, error) {
	find := s.hall.agreedTable
	if s.member != nil && options.Fixture == "" { // members need a challenge or a fixture
		find = s.hall.openTable
	}
	for {
		t, err := find(options, s.member != nil)
		if err != nil {
			return nil, err
		}
		if seat, err := t.join(s, IndexOf(t.seated(), options.People[0])+1); !errors.Is(err, errTableEnded) {
			return seat, err
		}
	}
}

// openTable returns the table of a game that two people are in the middle of, or else [ErrNoChallenge].
func (h *Hall) openTable(options Options, remote bool) (*table, error) {
	if !options.Kind.Newest().Resumable {
		if t := h.findTable(func(t *table) bool { return t.format == Live && t.matches(options) }); t != nil && remote {
			return t, nil
		}
		return nil, ErrNoChallenge
	}
	var open *game
	var seated []Person
	var failure error
	err := h.view(func(f facts) error {
		if open, failure = f.openBetween(options, repo.Record{}); open != nil {
			seated, failure = f.seated(open.record)
		}
		return nil
	})
	switch {
	case failure != nil:
		return nil, failure
	case open != nil:
		return h.tableFor(open, seated, remote, false), nil
	case err != nil: // without the ledger, only a live table can be found
		if t := h.findTable(func(t *table) bool { return t.matches(options) }); t != nil {
			return t, nil
		}
	}
	return nil, ErrNoChallenge
}

// agreedTable returns the table of two people's open game, and starts a new game if they have none.
func (h *Hall) agreedTable(options Options, remote bool) (*table, error) {
	t, err := h.openTable(options, remote)
	if errors.Is(err, ErrNoChallenge) {
		t, err = h.dealBetween(options, remote)
	}
	if errors.Is(err, errAlreadyOpen) {
		return h.openTable(options, remote)
	}
	return t, err
}

// matches reports whether the table has the unfinished game which the options ask for. The caller holds table.mu.
func (t *table) matches(options Options) bool {
	sameGame := t.kind == options.Kind && t.options.Fixture == options.Fixture
	samePeople := IndexOf(t.players, options.People[0]) >= 0 && IndexOf(t.players, options.People[1]) >= 0
	return t.options.Against && !t.over() && sameGame && samePeople
}

// dealBetween deals a new game, or the next round of an open match.
func (h *Hall) dealBetween(options Options, remote bool) (*table, error) {
	t := h.newTable(options, remote)
	var failure error
	if options.Wins > 0 {
		h.view(func(f facts) error { // without the ledger, a new match is dealt
			t, failure = h.matchTable(f, options, remote)
			return nil
		})
	}
	if failure != nil {
		return nil, fmt.Errorf("the open match cannot go on: %w", failure)
	}
	t.moving.Lock()
	defer t.moving.Unlock()
	if err := t.dealAndSave(); err != nil {
		return nil, err
	}
	h.addTable(t)
	return t, nil
}

// matchTable returns a table for two people's match, at the score and in the seats that they have.
func (h *Hall) matchTable(f facts, options Options, remote bool) (*table, error) {
	first, err := f.openMatch(options)
	if err != nil {
		return nil, err
	}
	if options.People, err = f.allCurrent(options.People); err != nil {
		return nil, err
	}
	if first.Sitting != "" {
		options.Wins, options.Seed = first.Wins, nil
		if first.SeedChosen {
			options.Seed = &first.Setup.Seed
		}
		if seatOf(first, options.People[0]) == 2 {
			slices.Reverse(options.People)
		}
	}
	t := h.newTable(options, remote)
	if first.Sitting != "" {
		t.sitting.key, t.sitting.seed = first.Sitting, &first.Setup.Seed
	}
	score, err := f.scoreOf(options.Kind.ID, t.sitting.key, options.Fixture, options.People)
	t.sitting.number, t.sitting.wins, t.sitting.latest = score.rounds, score.wins, t.zeroIfFuture(score.playedAt)
	return t, err
}
