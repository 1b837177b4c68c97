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

// Standing is an entrant's line in the table. An awarded fixture counts as a win and a loss, or
// as a tie. One that lapsed counts as nothing, as does a bye.
type Standing struct {
	// Rank is shared by entrants who are equal on every criterion.
	Rank, Seed                         int
	Played, Wins, Ties, Losses, Points int
	// SharesPoints says that another entrant of a league has as many points. Among is then the points
	// won against all such entrants.
	SharesPoints bool
	Among        int
	// OutInRound is the round in which an entrant left a knock-out, or 0.
	OutInRound int
	// Score is that of a sprint's attempt so far, which counts as played once it has begun.
	Score int
}

// Rank orders the entrants by the event's fixtures. A league goes by points, then by the
// points among those who are level, then by wins; a knock-out by how long each stayed in; a sprint by
// score. The disqualified come last.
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
	if e.Kind == League {
		breakTies(table, fixtures)
	}
	better := func(a, b Standing) int { return slices.Compare(e.sortKey(b), e.sortKey(a)) }
	slices.SortStableFunc(table, better)
	for i := range table {
		table[i].Rank = i + 1
		if i > 0 && better(table[i-1], table[i]) == 0 {
			table[i].Rank = table[i-1].Rank
		}
	}
	return table
}

// sortKey returns the figures by which an entrant is ranked, the most significant first.
func (e Event) sortKey(s Standing) []int {
	switch {
	case e.Entrant(s.Seed).Disqualified:
		return nil
	case e.Kind == Knockout:
		return []int{cmp.Or(s.OutInRound, e.Rounds()+1)}
	case e.Kind == Sprint:
		return []int{s.Played, s.Score}
	}
	return []int{s.Points, s.Among, s.Wins}
}

func (e Event) add(s *Standing, f Fixture) {
	if e.Kind == Sprint {
		if f.Status == Playing || f.Status == Played {
			s.Played, s.Score = 1, f.Score[0]
		}
		return
	}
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

func points(f Fixture, seed int) int {
	switch {
	case f.Winner == seed:
		return pointsForWin
	case f.Winner == 0 && (f.Status == Played || f.Status == Awarded):
		return pointsForTie
	}
	return 0
}

// breakTies sets SharesPoints and Among in a table that is in the order of the seeds.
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

// Over reports whether none of an event's fixtures is left to play. See also [Event.Over].
func Over(fixtures []Fixture) bool {
	return !slices.ContainsFunc(fixtures, func(f Fixture) bool { return !f.Status.Decided() })
}

// Over reports whether the event has ended. Unlike the function [Over], it knows that an open event, and a sprint which anyone
// may enter, have fixtures still to come.
func (e Event) Over(fixtures []Fixture) bool {
	if e.ClosedAt.IsZero() && (e.Undrawn || e.Kind == Sprint && e.SignUp) {
		return false
	}
	return Over(fixtures)
}

// Winners returns the seeds that won an event which is over. The title goes to the best of those
// who had not withdrawn by the end and are not disqualified. It takes a point in a league or a
// sprint, where it can be shared, and a place in the final of a knock-out.
func (e Event) Winners(fixtures []Fixture) (seeds []int) {
	if !e.Over(fixtures) || e.CalledOff() || len(fixtures) == 0 {
		return nil
	}
	ended, final, best := e.EndedAt(fixtures), fixtures[len(fixtures)-1], 0
	for _, s := range e.Rank(fixtures) {
		entrant := e.Entrant(s.Seed)
		barred := entrant.Disqualified || entrant.Withdrawn && !e.correctedTime(entrant.WithdrawnSetAt).After(ended)
		earned := s.Points+s.Score > 0
		if e.Kind == Knockout {
			earned = final.Has(s.Seed) && final.Winner != 0
		}
		if earned && !barred && (best == 0 || s.Rank == best) {
			seeds, best = append(seeds, s.Seed), s.Rank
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
	return cmp.Or(e.correctedTime(e.ClosedAt), last)
}
