package events

import (
	"cmp"
	"slices"
	"time"
)

const (
	pointsForWin = 3
	pointsForTie = 1
)

// Standing is an entrant's line in the table. An awarded fixture counts as a win and a loss,
// and a bye as nothing.
type Standing struct {
	// Rank is shared by entrants whom nothing parts.
	Rank, Seed                         int
	Played, Wins, Ties, Losses, Points int
	// SharesPoints says that another entrant of a league has as many points. Among is then the points
	// won against all such entrants.
	SharesPoints bool
	Among        int
	// OutInRound is the round in which an entrant left a knock-out, or 0.
	OutInRound int
}

// Rank orders the entrants by the event's fixtures. A league goes by points, then by the
// points among those who are level, then by wins; a knock-out by how long each stayed in.
func (e Event) Rank(fixtures []Fixture) []Standing {
	table := make([]Standing, len(e.Entrants))
	for i := range table {
		table[i].Seed = i + 1
	}
	for _, f := range fixtures {
		for _, seed := range f.Seeds {
			if seed != 0 {
				e.add(&table[seed-1], f)
			}
		}
	}
	better := func(a, b Standing) int { return cmp.Compare(e.stayed(b), e.stayed(a)) }
	if e.Kind == League {
		breakTies(table, fixtures)
		better = func(a, b Standing) int { return cmp.Or(b.Points-a.Points, b.Among-a.Among, b.Wins-a.Wins) }
	}
	slices.SortStableFunc(table, better)
	for i := range table {
		table[i].Rank = i + 1
		if i > 0 && better(table[i-1], table[i]) == 0 {
			table[i].Rank = table[i-1].Rank
		}
	}
	return table
}

func (e Event) add(s *Standing, f Fixture) {
	waitsInVain := f.Status == Waiting && e.Withdrawn(s.Seed)
	if e.Kind == Knockout && (waitsInVain || f.Status.Decided() && f.Winner != s.Seed) {
		s.OutInRound = f.Round
	}
	if f.Status != Played && f.Status != Awarded {
		return
	}
	s.Played++
	s.Points += points(f, s.Seed)
	switch f.Winner {
	case s.Seed:
		s.Wins++
	case 0:
		s.Ties++
	default:
		s.Losses++
	}
}

func (e Event) stayed(s Standing) int { return cmp.Or(s.OutInRound, e.Rounds()+1) }

func points(f Fixture, seed int) int {
	switch {
	case f.Winner == seed:
		return pointsForWin
	case f.Winner == 0 && f.Status == Played:
		return pointsForTie
	}
	return 0
}

// breakTies sets Level and Among in a table that is in the order of the seeds.
func breakTies(table []Standing, fixtures []Fixture) {
	sharing := map[int]int{}
	for _, s := range table {
		sharing[s.Points]++
	}
	for i, s := range table {
		table[i].SharesPoints = sharing[s.Points] > 1
	}
	for _, f := range fixtures {
		if a, b := &table[f.Seeds[0]-1], &table[f.Seeds[1]-1]; a.Points == b.Points {
			a.Among += points(f, a.Seed)
			b.Among += points(f, b.Seed)
		}
	}
}

// Over says that none of an event's fixtures is left to play.
func Over(fixtures []Fixture) bool {
	return !slices.ContainsFunc(fixtures, func(f Fixture) bool { return !f.Status.Decided() })
}

// Winners returns the seeds that won an event which is over. A league's title can be shared,
// and one in which nobody took a point has none.
func (e Event) Winners(fixtures []Fixture) (seeds []int) {
	if !Over(fixtures) {
		return nil
	}
	for _, s := range e.Rank(fixtures) {
		if s.Rank == 1 && s.OutInRound == 0 && (e.Kind == Knockout || s.Points > 0) {
			seeds = append(seeds, s.Seed)
		}
	}
	return seeds
}

// EndedAt returns when an event that is over was closed, or had its last result.
func (e Event) EndedAt(fixtures []Fixture) time.Time {
	last := e.CreatedAt
	for _, f := range fixtures {
		if f.At.After(last) {
			last = f.At
		}
	}
	return cmp.Or(e.ClosedAt, last)
}
