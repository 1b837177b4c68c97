package lobby

import (
	"cmp"
	"context"
	"slices"

	"tmge/cmd/tmge/internal/club/members"
	"tmge/cmd/tmge/internal/play"
	"tmge/players"
	"tmge/repo"
)

// storedState is the members, their challenges and the club's notice, from one read of the ledger. It is not modified
// once it is shared.
type storedState struct {
	// sequence orders the lobby's reads, and edition is the ledger's edition when this one began.
	sequence int
	edition  int64
	// members are in the order of their names.
	members    []play.Person
	challenges []Challenge
	info       members.ClubInfo
}

// Refresh reloads the members and the pending challenges, if the ledger has changed.
func (l *Lobby) Refresh(context.Context) error {
	_, err := l.refresh()
	return err
}

func (l *Lobby) refresh() (storedState, error) {
	edition, err := l.hall.Ledger().Edition(context.Background())
	l.mu.Lock()
	l.lastSequence++
	read, known := storedState{sequence: l.lastSequence, edition: edition}, l.latest
	l.mu.Unlock()
	expired := func(c Challenge) bool { return !l.now().Before(c.ExpiresAt) }
	if err != nil || known.sequence > 0 && known.edition == edition && !slices.ContainsFunc(known.challenges, expired) {
		return known, err
	}
	err = l.view(func(r *repo.Reader) error {
		keys, err := r.ClubKeys()
		if err != nil {
			return err
		}
		read.members = ownersOf(keys)
		if read.info, err = members.ReadClubInfo(r); err != nil {
			return err
		}
		read.challenges, err = Unexpired(r, l.now())
		return err
	})
	l.mu.Lock()
	defer l.mu.Unlock()
	if err == nil && read.sequence > l.latest.sequence {
		l.latest = read
	}
	return read, err
}

func (l *Lobby) stored() storedState {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.latest
}

// ownersOf returns the owners of keys in the order of their names.
func ownersOf(keys []repo.ClubKey) (owners []play.Person) {
	sortKeys := map[int64]string{}
	for _, key := range keys {
		if _, listed := sortKeys[key.Player.ID]; !listed {
			sortKeys[key.Player.ID] = players.Key(key.Player.Name)
			owners = append(owners, key.Player)
		}
	}
	slices.SortFunc(owners, func(a, b play.Person) int { return cmp.Compare(sortKeys[a.ID], sortKeys[b.ID]) })
	return owners
}

func findFirst[Element any](all []Element, fits func(Element) bool) (element Element, found bool) {
	if i := slices.IndexFunc(all, fits); i >= 0 {
		return all[i], true
	}
	return element, false
}

// member returns a member under their present name.
func (r storedState) member(id int64) (play.Person, bool) {
	return findFirst(r.members, func(member play.Person) bool { return member.ID == id })
}

func (r storedState) named(name string) (play.Person, bool) {
	return findFirst(r.members, func(member play.Person) bool { return member.Name == name })
}

func (r storedState) find(fits func(Challenge) bool) (Challenge, bool) {
	return findFirst(r.challenges, fits)
}

// filter returns the challenges that fit, in a new slice.
func filter(challenges []Challenge, fits func(Challenge) bool) []Challenge {
	return slices.DeleteFunc(slices.Clone(challenges), func(c Challenge) bool { return !fits(c) })
}
