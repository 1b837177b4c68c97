package play

import (
	"errors"
	"fmt"
	"slices"

	"tmge/cmd/tmge/internal/store/roster"
	"tmge/cmd/tmge/internal/store/saving"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players"
	"tmge/repo"
)

// Person is a player, held by ID. The ID is 0 until the ledger has the profile.
type Person = players.Player

// Same reports whether two people are one.
func Same(a, b Person) bool {
	if a.ID != 0 && b.ID != 0 {
		return a.ID == b.ID
	}
	return players.Key(a.Name) == players.Key(b.Name)
}

// IndexOf returns a person's place among people, or -1.
func IndexOf(people []Person, person Person) int {
	return slices.IndexFunc(people, func(other Person) bool { return Same(other, person) })
}

// Names returns the people's names.
func Names(people []Person) (names []string) {
	for _, person := range people {
		names = append(names, person.Name)
	}
	return names
}

// People returns the saved people, in the order in which they were added.
func (s *Session) People() (people []Person) {
	s.read(func(r facts) error {
		everyone, err := r.Players()
		people = slices.DeleteFunc(everyone, func(player Person) bool { return player.IsBot })
		return err
	})
	for _, name := range s.hall.writer.WaitingPeople() {
		if person := (Person{Name: name}); IndexOf(people, person) < 0 {
			people = append(people, person)
		}
	}
	return people
}

// Lookup returns the person that a typed name means, and whether that person is saved. An
// unsaved one has the name as it would be kept. It fails only for a name that is not allowed.
func (s *Session) Lookup(typed string) (person Person, saved bool, err error) {
	if person.Name, err = players.CleanName(typed); err != nil {
		return Person{}, false, err
	}
	for _, waiting := range s.hall.writer.WaitingPeople() {
		if players.Key(waiting) == players.Key(person.Name) {
			return Person{Name: waiting}, true, nil
		}
	}
	s.read(func(r facts) error {
		found, err := r.Player(person.Name)
		if err == nil {
			person, saved = found, true
		}
		return err
	})
	return person, saved, nil
}

// LookupOrAdd is [Session.Lookup] that creates a missing profile. It leaves a note when it does,
// and when the typed name is a former one.
func (s *Session) LookupOrAdd(typed string) (Person, error) {
	person, saved, err := s.Lookup(typed)
	switch {
	case err != nil:
		return Person{}, err
	case !saved && s.member != nil:
		return Person{}, phrase.Advise(fmt.Sprintf("there is no member %q", person.Name), "; %s shows who is in the club", "club list")
	case !saved:
		return s.addPerson(person.Name), nil
	}
	if former, _ := players.CleanName(typed); players.Key(former) != players.Key(person.Name) {
		s.Tell(Note{Text: former + " is now called " + person.Name + "."})
	}
	return person, nil
}

func (s *Session) addPerson(name string) Person {
	s.hall.writer.AddPerson(name, func(receipt saving.Receipt) { s.onReceipt(saveKey{name: name}, receipt) })
	if warning := roster.LookAlikeNote(s.ctx, s.hall.Ledger(), name); warning != "" {
		s.Tell(Note{Text: warning, Lasting: true})
	}
	person, _, _ := s.Lookup(name)
	return person
}

// RefreshPeople returns some people as they are after any renames, merges and removals.
func (s *Session) RefreshPeople(people []Person) (remaining []Person) {
	for _, person := range people {
		saved := true
		if person.ID == 0 {
			person, saved, _ = s.Lookup(person.Name)
		} else {
			s.read(func(r facts) error {
				now, err := r.PlayerByID(person.ID)
				if err == nil {
					person = now
				}
				saved = !errors.Is(err, repo.ErrNotFound)
				return err
			})
		}
		if saved && IndexOf(remaining, person) < 0 {
			remaining = append(remaining, person)
		}
	}
	return remaining
}

// LastLineup returns who played last in this session, or else in the ledger's latest game without a member. It has no
// People if nobody has played. For a member, it always has just that member.
func (s *Session) LastLineup() Lineup {
	if member, isMember := s.Member(); isMember {
		return Lineup{People: []Person{member}, Bot: s.last.Bot}
	}
	last := Lineup{People: s.RefreshPeople(s.last.People), Bot: s.last.Bot}
	if len(last.People) > 0 {
		return last
	}
	s.read(func(r facts) error {
		seated, err := r.LastSeatedOutsideClub()
		last = lineupOf(slices.Compact(seated))
		return err
	})
	if last.Bot == players.Easy {
		last.Bot = "" // easy is the default opponent, so it was probably not chosen
	}
	s.last = last
	return last
}
