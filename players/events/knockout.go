package events

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"
	"time"
)

// Rounds returns the number of rounds that the event has.
func (e Event) Rounds() int {
	switch count := e.drawn(); {
	case e.Undrawn:
		return 0
	case e.Kind == Sprint:
		return 1
	case e.Kind == Knockout:
		return bits.Len(uint(count - 1))
	default:
		return count - 1 + count%2
	}
}

// draw lists the seeds from the top of the bracket down. Each doubling gives every seed the
// weakest opponent left, so the best two are in different halves and the best have the byes.
func (e Event) draw() []int {
	seeds, drawn := []int{1}, e.drawn()
	for range e.Rounds() {
		var doubled []int
		for _, seed := range seeds {
			opponent := 2*len(seeds) + 1 - seed
			if seed == 0 || opponent > drawn {
				opponent = 0
			}
			doubled = append(doubled, seed, opponent)
		}
		seeds = doubled
	}
	for late := drawn + 1; late <= len(e.Entrants); late++ {
		if place := slices.Index(seeds, e.Entrant(late).TakesByeOf); place >= 0 && seeds[place^1] == 0 {
			seeds[place^1] = late
		}
	}
	return seeds
}

func (e Event) latecomersFit() bool {
	placed := slices.DeleteFunc(e.draw(), func(seed int) bool { return seed == 0 })
	return len(placed) == len(e.Entrants)
}

func (r *resolver) knockout() (fixtures []Fixture) {
	// Each round pairs the winners of the round before, its feeders. So that the first needs no special case,
	// each place in the draw gets a made-up fixture, won by a bye.
	var feeders []Fixture
	for _, seed := range r.draw() {
		feeders = append(feeders, Fixture{Status: Bye, Winner: seed})
	}
	reached := r.roundsReached()
	settledAt := make([]time.Time, len(feeders)) // by a feeder's place in its round
	for round := 1; len(feeders) > 1; round++ {
		start := len(fixtures)
		for two := range slices.Chunk(feeders, 2) {
			upper, lower := two[0], two[1]
			f := Fixture{Round: round, Number: len(fixtures) - start + 1, Seeds: [2]int{upper.Winner, lower.Winner}}
			ready := latest(settledAt[2*f.Number-2], settledAt[2*f.Number-1])
			switch {
			case !upper.Status.Decided() || !lower.Status.Decided():
				f.Status = Waiting
			case upper.Winner == 0 || lower.Winner == 0:
				f.Status, f.Winner = Bye, max(upper.Winner, lower.Winner)
			default:
				f = r.keepIfBuiltOn(r.decide(r.schedule(f, ready, time.Time{})), reached)
			}
			settledAt[f.Number-1] = latest(ready, r.settledAt(f))
			fixtures = append(fixtures, f)
		}
		feeders = fixtures[start:]
	}
	return fixtures
}

// settledAt returns when it became known who goes on from a fixture. That nobody does takes both withdrawals.
func (r *resolver) settledAt(f Fixture) time.Time {
	if f.Status == Bye && f.Reason == ReasonWithdrew {
		return latest(r.correctedTime(r.Entrant(f.Seeds[0]).WithdrawnSetAt), r.correctedTime(r.Entrant(f.Seeds[1]).WithdrawnSetAt))
	}
	return f.At
}

// keepIfBuiltOn awards a fixture to a side that has begun a later round, whatever has become of
// the game that sent it there. Otherwise one void would throw away the results built on it.
// An award stands all the same, as does a game that beat a deadline's award by finishing in time.
func (r *resolver) keepIfBuiltOn(f Fixture, reached map[int]int) Fixture {
	award, awarded := r.awards[f.Pair()]
	if reached[f.Winner] > f.Round || awarded && (f.Status != Played || award.Reason != "") {
		return f
	}
	for _, seed := range f.Pair() {
		if reached[seed] > f.Round {
			return Fixture{Round: f.Round, Number: f.Number, Seeds: f.Seeds, Status: Awarded, Winner: seed}
		}
	}
	return f
}

// roundsReached returns for each seed the last round in which it has a game or an award.
func (r *resolver) roundsReached() map[int]int {
	place := map[int]int{}
	for i, seed := range r.draw() {
		place[seed] = i
	}
	roundOf := func(pair Pair) int { return bits.Len(uint(place[pair[0]] ^ place[pair[1]])) }
	pairs := slices.AppendSeq(slices.Collect(maps.Keys(r.games)), maps.Keys(r.awards))
	slices.SortFunc(pairs, func(a, b Pair) int { return cmp.Compare(roundOf(b), roundOf(a)) })

	reached := map[int]int{}
	for _, pair := range pairs {
		round := roundOf(pair)
		_, awarded := r.awards[pair]
		begun := slices.ContainsFunc(r.games[pair], func(game Game) bool { return !game.Void })
		// A fixture that has only void games still took place if a side went on from it.
		if awarded || begun || max(reached[pair[0]], reached[pair[1]]) > round {
			reached[pair[0]], reached[pair[1]] = max(reached[pair[0]], round), max(reached[pair[1]], round)
		}
	}
	return reached
}
