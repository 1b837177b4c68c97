package events

import (
	"cmp"
	"slices"
	"time"
)

// Status is how far a fixture has come.
type Status string

const (
	Waiting Status = "waiting" // for an earlier round
	Ready   Status = "ready"
	Playing Status = "playing"
	Played  Status = "played"
	Awarded Status = "awarded" // by the organiser, a forfeit or a deadline
	Lapsed  Status = "lapsed"  // nobody played it in time
	Bye     Status = "bye"
)

// Playable reports whether a game begun now would count.
func (s Status) Playable() bool { return s == Ready || s == Playing }

// Decided reports whether nothing is left to play.
func (s Status) Decided() bool { return s == Played || s == Awarded || s == Lapsed || s == Bye }

// Reason says why a fixture was decided by something other than its game. It is empty for the organiser's award.
type Reason string

const (
	ReasonWithdrew Reason = "withdrew"

	// At a deadline, the winner...
	ReasonFinished Reason = "finished" // had finished their run
	ReasonResigned Reason = "resigned" // had a rival who resigned their run
	ReasonAhead    Reason = "ahead"    // had more points or rounds
	ReasonWaited   Reason = "waited"   // had waited at the table
	ReasonQuicker  Reason = "quicker"  // had kept the other waiting for less time
	// ...or the two were equal, or neither had come.
	ReasonTied   Reason = "level"
	ReasonAbsent Reason = "absent"

	// An attempt in a sprint was void, or unfinished at the end.
	ReasonVoided   Reason = "voided"
	ReasonCutShort Reason = "cut short"
)

// AtDeadline reports whether the reason is one by which a deadline decides a fixture.
func (r Reason) AtDeadline() bool {
	return slices.Contains([]Reason{ReasonFinished, ReasonResigned, ReasonAhead, ReasonWaited, ReasonQuicker, ReasonTied, ReasonAbsent}, r)
}

// Fixture is one race, duel or match between two entrants, or one entrant's attempt in a sprint.
type Fixture struct {
	// Round and Number, its place in the round, count from 1.
	Round, Number int
	// Seeds are its two sides, in a knock-out the upper one first. A side that is empty or not
	// known yet is 0.
	Seeds  [2]int
	Status Status
	// Winner is a seed. It is 0 after a tie, and when nobody was left to take a bye.
	Winner int
	// Score has each side's rounds won in a match, and otherwise its score in the deciding game.
	Score [2]int
	// Ties counts the tied games that were played again.
	Ties int
	// Game is the ID of its unfinished game, or else of the last one that counted, or 0.
	Game int64
	// At is the time of its last result or ruling.
	At     time.Time
	Reason Reason
	// DueAt is its deadline, if it has one. From LastCallAt on, a quarter of its time is left.
	DueAt, LastCallAt time.Time
	// Awaits says of each side that it has something to do now.
	Awaits [2]bool
}

// Pair returns the fixture's two seeds as a pair.
func (f Fixture) Pair() Pair { return PairOf(f.Seeds[0], f.Seeds[1]) }

// Has reports whether a seed is one of the sides.
func (f Fixture) Has(seed int) bool { return seed != 0 && slices.Contains(f.Seeds[:], seed) }

// Opponent returns the side that is not this seed.
func (f Fixture) Opponent(seed int) int { return f.Seeds[0] + f.Seeds[1] - seed }

// Game is what an event needs to know of a game that was begun for one of its fixtures.
type Game struct {
	ID   int64
	Pair Pair
	// Scores are in the order of the pair.
	Scores [2]int
	// Winner is a seed, or 0 for a tie or an unfinished game.
	Winner int
	// FinishedAt is zero for an unfinished game.
	FinishedAt time.Time
	Void       bool
	// VoidedAt is set if it is void.
	StartedAt, VoidedAt time.Time
	// Done says, in the order of the pair, who has nothing to do in an unfinished game.
	Done [2]bool
	// An attempt in a sprint has the pair of 0 and its player's seed, and its score first. Banked
	// is the score of the levels that it ended in time.
	ScoreInTime int
}

// FixturesFrom returns the event's fixtures by round, given its games in the order in which they
// finished, the unfinished ones last. A closed league has only those decided by then.
func (e Event) FixturesFrom(games []Game) []Fixture {
	switch r := newResolver(e, games); {
	case e.Undrawn:
		return nil
	case e.Kind == Knockout:
		return r.knockout()
	case e.Kind == Sprint:
		return r.sprint()
	default:
		return r.league()
	}
}

// farFuture is later than anything that happens.
func farFuture() time.Time { return time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC) }

// resolver decides fixtures from an event's games and rulings.
type resolver struct {
	Event
	games  map[Pair][]Game
	awards map[Pair]Award
	// leftAt has the time from which each withdrawn seed forfeits.
	leftAt map[int]time.Time
	// undoneAt has the time at which each award was taken back.
	undoneAt map[Pair]time.Time
}

func newResolver(e Event, games []Game) *resolver {
	r := &resolver{e, map[Pair][]Game{}, map[Pair]Award{}, map[int]time.Time{}, map[Pair]time.Time{}}
	r.ClosedAt = e.correctedTime(e.ClosedAt)
	for _, game := range games {
		game.FinishedAt = e.correctedTime(game.FinishedAt)
		r.games[game.Pair] = append(r.games[game.Pair], game)
	}
	for _, played := range r.games { // redating may have changed their order
		slices.SortStableFunc(played, func(a, b Game) int {
			return cmp.Or(a.FinishedAt, farFuture()).Compare(cmp.Or(b.FinishedAt, farFuture()))
		})
	}
	for _, award := range e.Awards {
		award.SetAt = e.correctedTime(award.SetAt)
		if award.Winner == 0 && award.Reason == "" {
			r.undoneAt[award.Pair] = award.SetAt
		} else if r.openAt(award.SetAt) {
			r.awards[award.Pair] = award
		}
	}
	for i, entrant := range e.Entrants {
		left := farFuture() // a merge that comes by an import has no time, so all their games count
		if entrant.Withdrawn {
			left = e.correctedTime(entrant.WithdrawnSetAt)
		}
		if e.Withdrawn(i+1) && r.openAt(left) {
			r.leftAt[i+1] = left
		}
	}
	return r
}

func (r *resolver) openAt(at time.Time) bool { return r.ClosedAt.IsZero() || at.Before(r.ClosedAt) }

// decide settles a fixture between two known sides. Whatever came first counts: the deciding
// game, or a ruling. Going by the times, a result that reaches the ledger late is not lost.
func (r *resolver) decide(f Fixture) Fixture {
	ruled := r.ruling(f)
	f.Status = Ready
	for _, game := range r.games[f.Pair()] {
		switch {
		case game.Void:
		case game.FinishedAt.IsZero() && !ruled.Status.Decided():
			f.Status, f.Game, f.Awaits = Playing, game.ID, [2]bool{!game.Done[0], !game.Done[1]}
			if f.Seeds != game.Pair {
				slices.Reverse(f.Awaits[:])
			}
			return f
		case game.FinishedAt.IsZero() || !r.openAt(game.FinishedAt):
		case ruled.Status.Decided() && !game.FinishedAt.Before(ruled.At):
		default:
			f = r.count(f, game)
			if f.Status == Played {
				return f
			}
		}
	}
	if !ruled.Status.Decided() {
		// If just one has waited at the table, it is the other's turn to come.
		first, second := !r.WaitedUntil(f, f.Seeds[0]).IsZero(), !r.WaitedUntil(f, f.Seeds[1]).IsZero()
		f.Awaits = [2]bool{!first || second, !second || first}
		return f
	}
	if ruled.At.Equal(farFuture()) {
		ruled.At = time.Time{}
	}
	return ruled
}

// count adds a finished game to a fixture that is not decided yet.
func (r *resolver) count(f Fixture, game Game) Fixture {
	f.Game, f.At = game.ID, game.FinishedAt
	switch {
	case r.Wins > 0 && game.Winner == 0:
		f.Status = Playing
		f.Ties++
	case r.Wins > 0:
		side := slices.Index(f.Seeds[:], game.Winner)
		f.Status = Playing
		f.Score[side]++
		if f.Score[side] == r.Wins {
			f.Status, f.Winner = Played, game.Winner
		}
	case game.Winner == 0 && r.Kind == Knockout:
		f.Ties++
	default:
		f.Status, f.Winner, f.Score = Played, game.Winner, game.Scores
		if f.Seeds != game.Pair {
			slices.Reverse(f.Score[:])
		}
	}
	return f
}

// ruling returns the fixture as an award or a withdrawal decides it, or else unchanged.
func (r *resolver) ruling(f Fixture) Fixture {
	award, awarded := r.awards[f.Pair()]
	// A withdrawal from another ledger may have come before a deadline.
	if forfeit := r.forfeit(f); !awarded || award.Reason != "" && forfeit.Status.Decided() && forfeit.At.Before(award.SetAt) {
		return forfeit
	}
	f.Status, f.Winner, f.At, f.Reason = Awarded, award.Winner, award.SetAt, award.Reason
	if award.Reason == ReasonAbsent {
		f.Status = Lapsed
	}
	return f
}

func (r *resolver) forfeit(f Fixture) Fixture {
	for _, seed := range f.Seeds {
		left, withdrawn := r.leftAt[seed]
		switch {
		case withdrawn && f.Status == Awarded:
			f.Status, f.Winner, f.At = Bye, 0, earliestSet(f.At, left)
		case withdrawn:
			f.Status, f.Winner, f.At, f.Reason = Awarded, f.Opponent(seed), left, ReasonWithdrew
		}
	}
	return f
}
