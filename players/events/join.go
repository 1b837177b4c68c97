package events

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

// Join returns the event with the rulings of another copy of it. The later calendar, award or
// withdrawal wins, and the earlier closing, so the order in which copies are joined does not matter.
func (e Event) Join(other Event) (Event, error) {
	if !e.sameSetup(other) {
		return e, fmt.Errorf("it has the key of the event %s, but another setup", e.Name)
	}
	older, newer := e, other
	if e.supersedes(other) {
		older, newer = other, e
	}
	e.Calendar, e.Imported = newer.Calendar, e.Imported && other.Imported
	if older.Undrawn && !newer.Undrawn {
		e.ClosedAt = newer.ClosedAt
	} else {
		e.ClosedAt = earliestSet(e.ClosedAt, other.ClosedAt)
	}
	var err error
	switch {
	case older.Undrawn && (!newer.Undrawn || newer.RevisedAt.After(older.RevisedAt)):
		e.Entrants = slices.Clone(newer.Entrants)
	case e.Kind == Sprint && !e.Undrawn:
		e.Entrants = joinSprintEntrants(e.Entrants, other.Entrants)
	default:
		e.Entrants, err = e.joinSeeds(other.Entrants)
	}
	e.Awards = slices.Concat(e.Awards, other.Awards)
	slices.SortFunc(e.Awards, func(a, b Award) int {
		return cmp.Or(slices.Compare(a.Pair[:], b.Pair[:]), b.SetAt.Compare(a.SetAt), cmp.Compare(b.Winner, a.Winner), cmp.Compare(a.Reason, b.Reason))
	})
	e.Awards = slices.CompactFunc(e.Awards, func(a, b Award) bool { return a.Pair == b.Pair })
	e.TimeCorrections = slices.Concat(e.TimeCorrections, other.TimeCorrections)
	slices.SortFunc(e.TimeCorrections, func(a, b TimeCorrection) int { return cmp.Or(a.From.Compare(b.From), a.To.Compare(b.To)) })
	e.TimeCorrections = slices.CompactFunc(e.TimeCorrections, func(a, b TimeCorrection) bool { return a.From.Equal(b.From) })
	return e, err
}

func (e Event) sameSetup(other Event) bool {
	return e.Key == other.Key && e.GivenName == other.GivenName && e.Kind == other.Kind && e.Game == other.Game &&
		e.Wins == other.Wins && e.CreatedAt.Equal(other.CreatedAt) && e.BoardSeed == other.BoardSeed &&
		(e.Undrawn || other.Undrawn || e.Kind == Sprint || e.drawn() == other.drawn())
}

func (e Event) supersedes(other Event) bool {
	if e.Undrawn != other.Undrawn {
		return other.Undrawn
	}
	return !e.RevisedAt.Before(other.RevisedAt)
}

// joinSeeds joins two lists of entrants seed by seed. One may have latecomers that the other lacks.
func (e Event) joinSeeds(others []Entrant) ([]Entrant, error) {
	joined := slices.Clone(e.Entrants)
	for i, theirs := range others {
		if i == len(joined) {
			joined = append(joined, theirs)
		}
		ours := &joined[i]
		if ours.Player != 0 && theirs.Player != 0 && ours.Player != theirs.Player {
			return nil, fmt.Errorf("seed %d of the event %s is %s, not %s", i+1, e.Name, ours.Name, theirs.Name)
		}
		*ours = ours.join(theirs)
	}
	return joined, nil
}

func (e Entrant) join(other Entrant) Entrant {
	if e.Player == 0 && (other.Player != 0 || other.Name > e.Name) {
		e.Player, e.Name = other.Player, other.Name
	}
	switch order := other.WithdrawnSetAt.Compare(e.WithdrawnSetAt); {
	case order > 0:
		e.Withdrawn, e.Disqualified, e.WithdrawnSetAt = other.Withdrawn, other.Disqualified, other.WithdrawnSetAt
	case order == 0:
		e.Withdrawn, e.Disqualified = e.Withdrawn || other.Withdrawn, e.Disqualified || other.Disqualified
	}
	e.EnteredAt, e.PointsAtEnd = earliestSet(e.EnteredAt, other.EnteredAt), max(e.PointsAtEnd, other.PointsAtEnd)
	return e
}

func earliestSet(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
