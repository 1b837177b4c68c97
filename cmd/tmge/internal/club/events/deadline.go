package events

import (
	"cmp"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/games"
	"tmge/players/events"
	"tmge/repo"
)

// effort is what one side has done about a fixture by a given time. Fields that do not apply to its game are zero.
type effort struct {
	// activeAt is its last move or wait at the table, or zero.
	activeAt           time.Time
	finished, resigned bool
	// waited says that it was at the table in the last quarter of the time.
	waited bool
	// delay is how long it took over its choices, in a game that is played by turns over days.
	delay  time.Duration
	points int
}

// deadlineAward returns how a fixture whose deadline has come is decided. If a game in play gets
// extra time, the award is dated at the end of that, and may not be due yet.
func deadlineAward(e events.Event, f events.Fixture, unfinished repo.Record) events.Award {
	at := f.DueAt
	sides := efforts(e, f, unfinished, at)
	inPlay := func(side effort) bool { return side.finished || side.activeAt.After(f.DueAt.Add(-f.ExtraTime()/2)) }
	if inPlay(sides[0]) && inPlay(sides[1]) {
		at = at.Add(f.ExtraTime())
		sides = efforts(e, f, unfinished, at)
	}
	award := events.Award{Pair: f.Pair(), SetAt: at}
	var lead int
	switch lead, award.Reason = compareEfforts(sides[0], sides[1]); {
	case lead > 0:
		award.Winner = f.Seeds[0]
	case lead < 0:
		award.Winner = f.Seeds[1]
	case award.Reason == events.ReasonTied && e.Kind == events.Knockout:
		award.Winner = award.Pair[0]
	}
	return award
}

// compareEfforts returns a number above 0 if the first has done more, and the reason that decided.
func compareEfforts(a, b effort) (lead int, reason events.Reason) {
	switch {
	case a.activeAt.IsZero() && b.activeAt.IsZero():
		return 0, events.ReasonAbsent
	case a.resigned != b.resigned:
		return leadIf(b.resigned), events.ReasonResigned
	case a.finished != b.finished:
		return leadIf(a.finished), events.ReasonFinished
	case a.waited != b.waited:
		return leadIf(a.waited), events.ReasonWaited
	case a.delay != b.delay:
		return cmp.Compare(b.delay, a.delay), events.ReasonQuicker
	case a.points != b.points:
		return a.points - b.points, events.ReasonAhead
	case a.activeAt.IsZero() != b.activeAt.IsZero():
		return leadIf(b.activeAt.IsZero()), events.ReasonAhead
	}
	return 0, events.ReasonTied
}

func leadIf(firstLeads bool) int {
	if firstLeads {
		return 1
	}
	return -1
}

// efforts returns what each side had done by a time. The fixture's unfinished game may be zero.
func efforts(e events.Event, f events.Fixture, unfinished repo.Record, by time.Time) (sides [2]effort) {
	for i, seed := range f.Seeds {
		side := &sides[i]
		switch seat := 1 + slices.Index(unfinished.Players, e.Entrant(seed).Name); {
		case seat != 0 && unfinished.Setup.Race:
			*side = runEffort(unfinished, seat, by)
		case seat != 0:
			*side = turnEffort(unfinished, seat, by)
		case needsBothPresent(e):
			side.points, side.activeAt = f.Score[i], e.WaitedUntil(f, seed)
			side.waited = !side.activeAt.IsZero() || !f.At.Before(f.LastCallAt)
		}
		if f.At.After(side.activeAt) { // both were there for a round, or a tied game
			side.activeAt = f.At
		}
	}
	return sides
}

func runEffort(race repo.Record, seat int, by time.Time) effort {
	run, last := race.Result.Seats[seat-1].Run, race.RunsPlayedAt[seat-1]
	side := effort{activeAt: last, points: pointsBy(race, seat, last, by)}
	if last.Before(by) {
		side.finished, side.resigned = run == games.RunEnded, run == games.RunResigned
	}
	return side
}

// pointsBy returns a seat's points at a time, given that of its last move. Moves have no dates, so it works backwards
// from the last one by their durations.
func pointsBy(game repo.Record, seat int, lastMove, by time.Time) (points int) {
	for i, level := range game.Result.Levels {
		if level.Seat == seat && game.LevelsEndedAt[i].Before(by) {
			points += level.Score
		}
	}
	game.Moves = slices.DeleteFunc(slices.Clone(game.Moves), func(move games.Move) bool { return move.Seat != seat })
	for last := len(game.Moves) - 1; last >= 0 && !lastMove.Before(by); last-- {
		lastMove = lastMove.Add(-time.Duration(game.Moves[last].Millis) * time.Millisecond)
		game.Moves = game.Moves[:last]
	}
	return max(points, eventview.RunOf(game, seat).Score)
}

// turnEffort returns a seat's effort in a correspondence game. Each move is timed from the start of its round, so the
// difference between the two seats' sums is how long one kept the other waiting.
func turnEffort(game repo.Record, seat int, by time.Time) (side effort) {
	if len(game.Moves) == 0 {
		return side
	}
	last := game.Moves[len(game.Moves)-1]
	roundBegan := game.PlayedAt.Add(-time.Duration(last.Millis) * time.Millisecond)
	ahead := 0
	for _, move := range game.Moves {
		if move.Seat != seat {
			ahead--
			continue
		}
		ahead++
		side.delay, side.activeAt = side.delay+time.Duration(move.Millis)*time.Millisecond, roundBegan
	}
	if last.Seat == seat {
		side.activeAt = game.PlayedAt
	}
	if ahead < 0 {
		side.delay += by.Sub(roundBegan)
	}
	return side
}
