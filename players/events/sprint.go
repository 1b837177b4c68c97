package events

import (
	"cmp"
	"slices"
	"time"
)

// LastCallAt returns when a quarter of the time from the start to the end is left, or zero if there is no end.
func (c Calendar) LastCallAt() time.Time {
	if c.EndsAt.IsZero() {
		return time.Time{}
	}
	return c.EndsAt.Add(-c.EndsAt.Sub(c.StartsAt) / 4).Truncate(time.Millisecond)
}

// sprint returns a fixture for each entrant's attempt, which has no opponent.
func (r *resolver) sprint() (fixtures []Fixture) {
	for seed := 1; seed <= len(r.Entrants); seed++ {
		f := Fixture{Round: 1, Number: seed, Seeds: [2]int{seed, 0}, DueAt: r.EndsAt, LastCallAt: r.LastCallAt()}
		fixtures = append(fixtures, r.attempt(f))
	}
	return fixtures
}

// attempt settles an entrant's fixture by the game that they began first.
func (r *resolver) attempt(f Fixture) Fixture {
	var game Game
	seed, begun := f.Seeds[0], r.games[f.Pair()]
	if len(begun) > 0 {
		game = slices.MinFunc(begun, func(a, b Game) int { return a.StartedAt.Compare(b.StartedAt) })
	}
	inTime := !game.FinishedAt.IsZero() && r.openAt(game.FinishedAt) && (r.EndsAt.IsZero() || game.FinishedAt.Before(r.EndsAt))
	left, withdrawn := r.leftAt[seed]
	switch f.Game = game.ID; {
	case game.Void:
		f.Status, f.Reason = Lapsed, ReasonVoided
	case inTime:
		f.Status, f.Score[0], f.At = Played, game.Scores[0], game.FinishedAt
	case withdrawn:
		f.Status, f.Reason = Lapsed, ReasonWithdrew
		if !left.Equal(farFuture()) {
			f.At = left
		}
	case !r.ClosedAt.IsZero() && len(begun) == 0:
		f.Status, f.Reason, f.At = Lapsed, ReasonAbsent, r.ClosedAt
	case !r.ClosedAt.IsZero():
		f.Status, f.Reason, f.Score[0], f.At = Played, ReasonCutShort, max(game.ScoreInTime, r.Entrant(seed).PointsAtEnd), r.ClosedAt
	case len(begun) == 0:
		f.Status, f.Awaits[0] = Ready, true
	default:
		f.Status, f.Score[0], f.Awaits[0] = Playing, game.ScoreInTime, true
	}
	return f
}

// joinSprintEntrants returns everyone who is in either list, once. No game names a sprint's seeds, so they may change.
func joinSprintEntrants(ours, theirs []Entrant) (joined []Entrant) {
	for _, entrant := range slices.Concat(ours, theirs) {
		i := slices.IndexFunc(joined, func(known Entrant) bool {
			return known.Name == entrant.Name || known.Player != 0 && known.Player == entrant.Player
		})
		if i < 0 {
			joined = append(joined, entrant)
		} else {
			joined[i] = joined[i].join(entrant)
		}
	}
	slices.SortFunc(joined, func(a, b Entrant) int { return cmp.Or(a.EnteredAt.Compare(b.EnteredAt), cmp.Compare(a.Name, b.Name)) })
	return joined
}
