package repo

import (
	"cmp"
	"slices"
	"time"

	"tmge/games"
)

// run is all that one seat has done in a race.
type run struct {
	progress
	result games.SeatResult
	levels []endedLevel
}

type endedLevel struct {
	games.LevelResult
	at time.Time
}

func runOf(record Record, seat int) run {
	r := run{result: record.Result.Seats[seat-1]}
	r.over, r.playedAt = r.result.Run != games.RunOpen, record.RunsPlayedAt[seat-1]
	for _, move := range record.Moves {
		if move.Seat == seat {
			r.moves = append(r.moves, move)
		}
	}
	if len(r.moves) > 0 && r.playedAt.IsZero() {
		r.playedAt = record.PlayedAt
	}
	for i, level := range record.Result.Levels {
		if level.Seat == seat {
			r.levels = append(r.levels, endedLevel{level, record.LevelsEndedAt[i]})
		}
	}
	return r
}

// joinRuns makes one race of two copies. Each run is the stored one, unless the other's is better.
// No replay is needed, since neither run has any effect on the other.
func joinRuns(stored, other Record, better func(stored, other run) bool) Record {
	if len(stored.Result.Seats) != 2 || len(other.Result.Seats) != 2 {
		return other // not a valid race; a later check refuses it
	}
	joined := stored
	joined.Moves, joined.LevelsEndedAt, joined.PlayedAt = nil, nil, stored.StartedAt
	joined.Result = games.Result{Over: true}
	var levels []endedLevel
	for seat := 1; seat <= 2; seat++ {
		chosen := runOf(stored, seat)
		if offered := runOf(other, seat); better(chosen, offered) {
			chosen = offered
		}
		chosen.result.Outcome = ""
		joined.Moves, levels = append(joined.Moves, chosen.moves...), append(levels, chosen.levels...)
		joined.Result.Seats = append(joined.Result.Seats, chosen.result)
		joined.Result.Over = joined.Result.Over && chosen.over
		joined.RunsPlayedAt[seat-1] = chosen.playedAt
		if chosen.playedAt.After(joined.PlayedAt) {
			joined.PlayedAt = chosen.playedAt
		}
	}
	slices.SortFunc(levels, func(a, b endedLevel) int { return cmp.Or(a.Level-b.Level, a.Seat-b.Seat) })
	for _, level := range levels {
		joined.Result.Levels, joined.LevelsEndedAt = append(joined.Result.Levels, level.LevelResult), append(joined.LevelsEndedAt, level.at)
	}
	if joined.Result.Over {
		games.Decide(joined.Result.Seats)
	}
	return joined
}
