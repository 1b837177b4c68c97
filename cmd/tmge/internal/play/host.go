package play

import (
	"context"
	"errors"
	"slices"

	"tmge/cmd/tmge/internal/phrase"
	"tmge/players"
	"tmge/repo"
)

// Host runs the games of one front end on one ledger. What the ledger cannot take is kept
// by its [Keeper], so that play never depends on the ledger being writable.
//
// A Host, its sittings and its matches belong to one goroutine.
type Host struct {
	*Keeper
	last    Lineup
	current *Match
}

// NewHost returns a host that saves through keeper.
func NewHost(keeper *Keeper) *Host { return &Host{Keeper: keeper} }

// Leave leaves the game in progress, if any. See [Match.Leave].
func (h *Host) Leave() {
	if h.current != nil {
		h.current.Leave()
	}
}

// Current returns the match that was started or resumed last, or nil.
func (h *Host) Current() *Match { return h.current }

// read runs a view whose failure play can do without.
func (h *Host) read(view func(*repo.Reader) error) {
	if err := h.ledger.View(context.Background(), view); err != nil && !errors.Is(err, repo.ErrNotFound) {
		h.noteOnce(phrase.Reason(err))
	}
}

// People returns the names of the saved people, in the order in which they were added.
func (h *Host) People() (names []string) {
	h.read(func(r *repo.Reader) error {
		everyone, err := r.Players()
		for _, player := range everyone {
			if !player.IsBot {
				names = append(names, player.Name)
			}
		}
		return err
	})
	for _, name := range h.waitingPeople() {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Lookup returns the current name of the person that a typed name means, and whether that
// person is saved. For an unsaved one it returns the name as it would be kept. It fails
// only for a name that is not allowed.
func (h *Host) Lookup(typed string) (name string, saved bool, err error) {
	if name, err = players.CleanName(typed); err != nil {
		return "", false, err
	}
	for _, waiting := range h.waitingPeople() {
		if players.Key(waiting) == players.Key(name) {
			return waiting, true, nil
		}
	}
	h.read(func(r *repo.Reader) error {
		player, err := r.Player(name)
		if saved = err == nil; saved {
			name = player.Name
		}
		return err
	})
	return name, saved, nil
}

// Admit is [Host.Lookup] that creates a missing profile. It leaves a note when it does,
// and when the typed name is a former one.
func (h *Host) Admit(typed string) (string, error) {
	name, saved, err := h.Lookup(typed)
	switch {
	case err != nil:
	case !saved:
		h.addPerson(name)
	case players.Key(name) != players.Key(typed):
		former, _ := players.CleanName(typed)
		h.note(former + " is now called " + name + ".")
	}
	return name, err
}

// StillSaved returns what some people are called after any renames, merges and removals.
func (h *Host) StillSaved(people []string) (names []string) {
	for _, name := range people {
		if name, saved, _ := h.Lookup(name); saved && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// LastLineup returns who played last, in this run or else in the ledger, under their
// current names. It has no People if nobody has.
func (h *Host) LastLineup() Lineup {
	last := Lineup{People: h.StillSaved(h.last.People), Bot: h.last.Bot}
	if len(last.People) > 0 {
		return last
	}
	var seats []string
	h.read(func(r *repo.Reader) error {
		seated, err := r.LastSeated()
		for _, player := range seated {
			seats = append(seats, player.Name)
		}
		return err
	})
	last = lineupOf(slices.Compact(seats))
	if last.Bot == players.Easy {
		last.Bot = "" // most often it was not asked for, and only filled the seat
	}
	h.last = last
	return last
}

// WithPeople returns the games in which all these people sit.
func WithPeople(records []repo.Record, people ...string) []repo.Record {
	return slices.DeleteFunc(slices.Clone(records), func(record repo.Record) bool {
		return slices.ContainsFunc(people, func(name string) bool { return !slices.Contains(record.Players, name) })
	})
}

// Unfinished returns the games that can be resumed, the last played first.
func (h *Host) Unfinished() (records []repo.Record) {
	h.read(func(r *repo.Reader) (err error) {
		records, err = r.Unfinished()
		return err
	})
	return records
}
