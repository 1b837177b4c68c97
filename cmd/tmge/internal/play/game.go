package play

import (
	"cmp"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/games"
	"tmge/repo"
)

// game is one contest with the record that is kept of it. Its table's moving lock guards it.
type game struct {
	kind    *kinds.Kind
	contest *games.Contest
	// record is replaced field by field and never changed in place, so copies of it stay true.
	record repo.Record
	saved  *saved
	// events has what each seat's latest move did.
	events [2]games.Event
	// early is a sealed move that seat 2 made before seat 1.
	early    string
	practice *Practice
}

// saved is what the writer has said of a game. Its table's mu guards it.
type saved struct {
	id       int64
	inLedger bool
	// refusal says why the ledger will never take it.
	refusal error
}

func newGame(kind *kinds.Kind, record repo.Record) (*game, error) {
	contest, err := kind.Start(record.Setup)
	if err != nil {
		return nil, err
	}
	g := &game{kind: kind, contest: contest, record: record, saved: &saved{id: record.ID, inLedger: record.ID != 0}}
	g.record.ID, g.record.Moves, g.record.LevelsEndedAt, g.record.Result = 0, nil, nil, contest.State().Result()
	return g, nil
}

func (g *game) can() kinds.Traits { return g.kind.Can(g.record.Setup.Rules) }

func (g *game) view(seat int) kinds.View {
	return g.kind.View(g.contest.State(), seat, g.events[seat-1])
}

// apply makes a move at a time, and brings the record up to it.
func (g *game) apply(move games.Move, at time.Time) (games.Event, error) {
	event, err := g.contest.Apply(move)
	if err != nil {
		return nil, err
	}
	if move.Text != kinds.Pause {
		g.events[move.Seat-1] = event
	}
	before, r := g.record, &g.record
	r.Moves, r.Result = g.contest.Moves(), g.contest.State().Result()
	if at.After(r.PlayedAt) {
		r.PlayedAt = at
	}
	if r.Setup.Race {
		slices.SortStableFunc(r.Moves, func(a, b games.Move) int { return cmp.Compare(a.Seat, b.Seat) })
		r.RunsPlayedAt[move.Seat-1] = at
	}
	g.dateLevels(before, at)
	return event, nil
}

// dateLevels gives each ended level the time that it has in another copy, or else this one.
// Levels are matched by seat and number, since a race's do not end in turn.
func (g *game) dateLevels(known repo.Record, otherwise time.Time) {
	times := make([]time.Time, len(g.record.Result.Levels))
	for i, level := range g.record.Result.Levels {
		same := func(other games.LevelResult) bool { return other.Seat == level.Seat && other.Level == level.Level }
		times[i] = otherwise
		if j := slices.IndexFunc(known.Result.Levels, same); j >= 0 && j < len(known.LevelsEndedAt) {
			times[i] = known.LevelsEndedAt[j]
		} else if len(g.record.LevelsEndedAt) == len(times) {
			times[i] = g.record.LevelsEndedAt[i]
		}
	}
	if len(times) > 0 {
		g.record.LevelsEndedAt = times
	}
}

// catchUp makes the moves that another copy of the game has beyond this one's, run by run in a
// race. It says whether there were any.
func (g *game) catchUp(other repo.Record) (moved bool) {
	for _, move := range g.movesBeyond(other) {
		at := other.PlayedAt
		if other.Setup.Race {
			at = other.RunsPlayedAt[move.Seat-1]
		}
		if _, err := g.apply(move, at); err != nil {
			break
		}
		moved = true
	}
	if moved {
		g.dateLevels(other, other.PlayedAt)
	}
	return moved
}

func (g *game) movesBeyond(other repo.Record) []games.Move {
	beyond := func(known, more []games.Move) []games.Move {
		if len(more) <= len(known) || !slices.Equal(known, more[:len(known)]) {
			return nil
		}
		return more[len(known):]
	}
	if !g.record.Setup.Race {
		return beyond(g.record.Moves, other.Moves)
	}
	return slices.Concat(beyond(runOf(g.record, 1), runOf(other, 1)), beyond(runOf(g.record, 2), runOf(other, 2)))
}

func runOf(record repo.Record, seat int) []games.Move {
	return slices.DeleteFunc(slices.Clone(record.Moves), func(move games.Move) bool { return move.Seat != seat })
}

// levelsEnded counts the levels that a seat has ended.
func levelsEnded(result games.Result, seat int) (count int) {
	for _, level := range result.Levels {
		if level.Seat == seat {
			count++
		}
	}
	return count
}
