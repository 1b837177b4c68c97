package play

import (
	"errors"
	"io"

	"tmge/cmd/tmge/internal/store/roster"
)

var errMembersChangeNoPlayers = errors.New("only the club's organiser can add or change players")

// Roster changes the saved players for a screen. Each method returns a sentence on what it did.
type Roster struct{ session *Session }

// Roster is refused to a member.
func (s *Session) Roster() (Roster, error) {
	if s.member != nil {
		return Roster{}, errMembersChangeNoPlayers
	}
	return Roster{s}, nil
}

// List writes one line a person.
func (r Roster) List(out io.Writer) error {
	return roster.List(r.session.ctx, r.session.hall.Ledger(), out)
}

// Add creates a profile.
func (r Roster) Add(name string) (string, error) {
	return roster.Add(r.session.ctx, r.session.hall.Ledger(), name)
}

// Rename gives a player a new name.
func (r Roster) Rename(old, name string) (string, error) {
	return roster.Rename(r.session.ctx, r.session.hall.Ledger(), old, name, r.session.Now())
}

// Merge makes two profiles one.
func (r Roster) Merge(from, into string) (string, error) {
	return roster.Merge(r.session.ctx, r.session.hall.Ledger(), from, into, r.session.Now())
}

// Remove deletes a profile that has no games.
func (r Roster) Remove(name string) (string, error) {
	return roster.Remove(r.session.ctx, r.session.hall.Ledger(), name, false)
}
