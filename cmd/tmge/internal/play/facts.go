package play

import (
	"errors"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/store/saving"
	"tmge/games"
	"tmge/repo"
)

// facts answers what a table needs to know. It reads the ledger in one transaction, and counts the
// saves that are waiting for it as made.
type facts struct{ saving.Facts }

func (h *Hall) view(read func(facts) error) error {
	return h.writer.View(func(f saving.Facts) error { return read(facts{f}) })
}

func sameGame(a, b repo.Record) bool { return a.Sitting == b.Sitting && a.Number == b.Number }

// seatOf returns a person's seat in a game, or 0.
func seatOf(record repo.Record, person Person) int {
	return slices.IndexFunc(record.Players, func(name string) bool { return Same(Person{Name: name}, person) }) + 1
}

// waitingFor returns the waiting saves of one kind of game in which all these people sit.
func (f facts) waitingFor(game string, people ...Person) []repo.Record {
	return slices.DeleteFunc(f.Waiting(game), func(record repo.Record) bool {
		return slices.ContainsFunc(people, func(person Person) bool { return seatOf(record, person) == 0 })
	})
}

// current returns a person as the ledger has them now. One who is not stored yet is returned unchanged.
func (f facts) current(person Person) (Person, error) {
	if person.ID != 0 {
		return f.PlayerByID(person.ID)
	}
	saved, err := f.Player(person.Name)
	if errors.Is(err, repo.ErrNotFound) {
		return person, nil
	}
	return saved, err
}

func (f facts) allCurrent(people []Person) (now []Person, err error) {
	now = make([]Person, len(people))
	for i := 0; i < len(people) && err == nil; i++ {
		now[i], err = f.current(people[i])
	}
	return now, err
}

// seated returns the players of a game.
func (f facts) seated(record repo.Record) ([]Person, error) {
	people := make([]Person, len(record.Players))
	for i, name := range record.Players {
		people[i].Name = name
	}
	return f.allCurrent(people)
}

// latest returns a stored game with any further moves that are not saved yet.
func (f facts) latest(record repo.Record) (g *game, err error) {
	if g, err = restore(record); err != nil {
		return nil, err
	}
	for _, copied := range f.Waiting(record.Game) {
		if sameGame(copied, record) && g.catchUp(copied) {
			g.saved.inLedger = false
		}
	}
	return g, nil
}

// firstAttempt returns a person's ranked game in a daily challenge, or the zero record.
func (f facts) firstAttempt(person Person, game string, day int64) (first repo.Record, err error) {
	id, err := f.FirstAttempt(person.Name, game, day)
	if id != 0 {
		first, err = f.Game(id)
	}
	for _, waiting := range f.waitingFor(game, person) {
		earlier := first.Sitting == "" || first.ID == 0 && waiting.StartedAt.Before(first.StartedAt)
		if waiting.Setup.Daily && waiting.Setup.Seed == day && (earlier || sameGame(waiting, first)) {
			waiting.ID = first.ID
			first = waiting
		}
	}
	return first, err
}

// owedGame returns a rated game against the computer that a person has left unfinished, other than besides. Without
// one, it returns the zero record.
func (f facts) owedGame(person Person, besides repo.Record) (owed repo.Record, err error) {
	ids, err := f.OwedGames(person.ID)
	var candidates []repo.Record
	for _, id := range ids {
		record, err := f.Game(id)
		if err != nil {
			return owed, err
		}
		candidates = append(candidates, record)
	}
	var waiting []repo.Record
	for _, kind := range resumableKinds() {
		waiting = append(waiting, f.waitingFor(kind, person)...)
	}
	for _, record := range slices.Concat(candidates, waiting) {
		finished := func(copied repo.Record) bool { return sameGame(copied, record) && copied.Result.Over }
		if record.Setup.Computer && record.Rated() && !sameGame(record, besides) && !slices.ContainsFunc(waiting, finished) {
			return record, err
		}
	}
	return owed, err
}

// countsFor reports whether a game counts for a fixture or, with "", for none. A game becomes an ordinary one when its fixture
// is closed.
func (f facts) countsFor(record repo.Record, fixture string) bool {
	if fixture != "" || record.Fixture == "" {
		return record.Fixture == fixture
	}
	status, _, _ := f.fixtureStatus(record) // the save finds out if it cannot be read
	return !status.Playable()
}

// openBetween returns the oldest unfinished race or correspondence game that the options ask for, or nil.
func (f facts) openBetween(options Options, besides repo.Record) (*game, error) {
	people, err := f.allCurrent(options.People)
	if err != nil {
		return nil, err
	}
	var open []repo.Record
	if people[0].ID != 0 {
		if open, err = f.OpenGames(people[0].ID); err != nil {
			return nil, err
		}
	}
	open = append(open, slices.DeleteFunc(f.waitingFor(options.Kind.ID, people...), func(r repo.Record) bool { return r.ID != 0 })...)
	slices.SortStableFunc(open, func(a, b repo.Record) int { return a.StartedAt.Compare(b.StartedAt) })
	for i, record := range open {
		sameTerms := record.Game == options.Kind.ID && record.Setup.Race == options.Race() && f.countsFor(record, options.Fixture)
		seen := sameGame(record, besides) || slices.ContainsFunc(open[:i], func(other repo.Record) bool { return sameGame(other, record) })
		if !sameTerms || seatOf(record, people[1]) == 0 || seen {
			continue
		}
		if record.ID != 0 {
			if record, err = f.Game(record.ID); err != nil {
				return nil, err
			}
		}
		if g, err := f.latest(record); err != nil || !g.record.Result.Over {
			return g, err
		}
	}
	return nil, nil
}

// matchScore is how a match stands.
type matchScore struct {
	wins [2]int
	// rounds is the number of the sitting's last round, which was played at playedAt.
	rounds   int
	playedAt time.Time
}

// scoreOf counts the rounds of a sitting and of its fixture, if it has one, for two people in the order of their seats.
func (f facts) scoreOf(game, sitting, fixture string, seated []Person) (score matchScore, err error) {
	rounds, err := f.MatchRounds(sitting, fixture)
	count := func(round repo.MatchRound, winner int) {
		if winner >= 0 {
			score.wins[winner]++
		}
		if round.Sitting == sitting && round.Number > score.rounds {
			score.rounds, score.playedAt = round.Number, round.PlayedAt
		}
	}
	for _, round := range rounds {
		count(round, slices.IndexFunc(seated, func(person Person) bool { return round.Winner != 0 && person.ID == round.Winner }))
	}
	for _, record := range f.waitingFor(game, seated...) {
		round := repo.MatchRound{Sitting: record.Sitting, Number: record.Number, PlayedAt: record.PlayedAt}
		counted := func(other repo.MatchRound) bool {
			return other.Sitting == round.Sitting && other.Number == round.Number
		}
		if record.Sitting != sitting && (fixture == "" || record.Fixture != fixture) || slices.ContainsFunc(rounds, counted) {
			continue
		}
		rounds = append(rounds, round)
		count(round, slices.IndexFunc(seated, func(person Person) bool {
			return record.Result.Seats[seatOf(record, person)-1].Outcome == games.Win
		}))
	}
	return score, err
}

// openMatch returns the first round of the oldest undecided match that the options ask for, or the zero record.
func (f facts) openMatch(options Options) (first repo.Record, err error) {
	people, err := f.allCurrent(options.People)
	if err != nil {
		return first, err
	}
	openers := slices.DeleteFunc(f.waitingFor(options.Kind.ID, people...), func(round repo.Record) bool {
		return round.Wins == 0 || round.Number != 1 || !f.countsFor(round, options.Fixture)
	})
	last, _, err := f.OpenGameBetween(people[0].ID, people[1].ID, options.Kind.ID, options.Fixture)
	if last != 0 {
		first, err = f.FirstOfSitting(last)
		openers = slices.Insert(openers, 0, first)
	}
	for i := 0; i < len(openers) && err == nil; i++ {
		var score matchScore
		score, err = f.scoreOf(options.Kind.ID, openers[i].Sitting, options.Fixture, people)
		if slices.Max(score.wins[:]) < openers[i].Wins {
			return openers[i], err
		}
	}
	return repo.Record{}, err
}
