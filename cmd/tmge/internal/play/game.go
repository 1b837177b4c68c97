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
	// record's slices are replaced and never modified, so a copy of it stays valid.
	record repo.Record
	saved  *saveStatus
	// events has what each seat's latest move did.
	events [2]games.Event
	// moves counts each seat's, without pauses.
	moves [2]int
	// lastSeen has each seat's view from before the moves that others may not see yet.
	lastSeen [2]kinds.View
	// elapsed adds up the moves' times, and turnStartedAt is the value that it had when each seat could first have made its
	// next.
	elapsed       time.Duration
	turnStartedAt [2]time.Duration
	// persisted says that the ledger or a rescue file has the game.
	persisted bool
	practice  *Practice
	// declinedOdds are the odds, declined earlier, that this game was reseeded to offer again.
	declinedOdds string
}

// saveStatus is the outcome of a game's latest save. Its table's mu guards it.
type saveStatus struct {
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
	g := &game{kind: kind, contest: contest, record: record, saved: &saveStatus{id: record.ID, inLedger: record.ID != 0}}
	g.record.RunsPlayedAt = [2]time.Time{}
	g.record.ID, g.record.Moves, g.record.LevelsEndedAt, g.record.Result = 0, nil, nil, contest.State().Result()
	return g, nil
}

func (g *game) traits() kinds.Traits { return g.kind.Can(g.record.Setup.Rules) }

func (g *game) view(seat int) kinds.View {
	return g.kind.View(g.contest.State(), seat, g.events[seat-1])
}

// unseen reports whether a seat's latest move is hidden from everyone else.
func (g *game) unseen(seat int) bool { return g.kind.UnseenMoves(g.contest.State(), seat) > 0 }

// owedSince returns when a seat could first have made its next move.
func (g *game) owedSince(seat int) time.Time {
	if g.record.Setup.Race {
		return cmp.Or(g.record.RunsPlayedAt[seat-1], g.record.StartedAt)
	}
	return g.record.PlayedAt.Add(g.turnStartedAt[seat-1] - g.elapsed)
}

// apply makes a move, dated at, and updates the record.
func (g *game) apply(move games.Move, at time.Time) (games.Event, error) {
	own, other := move.Seat-1, 2-move.Seat
	if g.kind.Unseen != nil && g.contest.MayMove(move.Seat) && !g.unseen(move.Seat) {
		g.lastSeen[own] = g.view(move.Seat)
	}
	otherOwed := g.contest.MayMove(other + 1)
	event, err := g.contest.Apply(move)
	if err != nil {
		return nil, err
	}
	if move.Text != kinds.Pause {
		g.events[own] = event
		g.moves[own]++
	}
	g.turnStartedAt[own] += time.Duration(move.Millis) * time.Millisecond
	g.elapsed = max(g.elapsed, g.turnStartedAt[own])
	if !otherOwed {
		g.turnStartedAt[other] = g.elapsed
	}
	before, r := g.record, &g.record
	r.Moves, r.Result = g.contest.Moves(), g.contest.State().Result()
	if at.After(r.PlayedAt) {
		r.PlayedAt = at
	}
	if r.Setup.Race || g.kind.Unscored { // runs, and a round's two throws, are stored by seat
		slices.SortStableFunc(r.Moves, func(a, b games.Move) int { return cmp.Compare(a.Seat, b.Seat) })
	}
	if r.Setup.Race {
		r.RunsPlayedAt[move.Seat-1] = at
	}
	g.setLevelTimes(before, at)
	return event, nil
}

// setLevelTimes sets when each level ended: as in known if that has the level, and else at otherwise. Levels are matched
// by seat and number, since those of a race end in any order.
func (g *game) setLevelTimes(known repo.Record, otherwise time.Time) {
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
		g.setLevelTimes(other, other.PlayedAt)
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

// hasPoints reports whether the game has been played, and not just looked at.
func (g *game) hasPoints() bool {
	for i, seat := range g.record.Result.Seats {
		if seat.Score+g.view(i+1).Progress().Points > 0 {
			return true
		}
	}
	return false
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
