package repo

import (
	"cmp"
	"slices"

	"tmge/games"
	"tmge/players/events"
)

func (r *Reader) allGamesFor(event events.Event) ([]events.Game, error) {
	if event.Kind == events.Sprint {
		return r.attemptsIn(event)
	}
	return r.gamesFor(event, event.Key+"/", event.Key+"/~")
}

// gamesFor returns the games whose fixture keys lie in a range, in the order that
// [events.Event.FixturesFrom] needs. It leaves out any that is not a fair game of the event's kind
// between the fixture's two players, which only an edited file could bring.
func (r *Reader) gamesFor(event events.Event, firstKey, lastKey string) (played []events.Game, err error) {
	var game events.Game
	var key string
	var finishedAt, voidedAt int64
	var seated [2]int64
	var outcome games.Outcome
	into := []any{&game.ID, &key, &finishedAt, &game.Void, &seated[0], &seated[1], &game.Scores[0], &game.Scores[1], &outcome,
		&voidedAt, &game.Done[0], &game.Done[1]}
	err = r.scan(into, func() error {
		pair, valid := event.PairIn(key)
		if !valid {
			return nil
		}
		bySeat := pair
		if seated[0] != event.Entrant(pair[0]).Player {
			slices.Reverse(bySeat[:])
			slices.Reverse(game.Scores[:])
			slices.Reverse(game.Done[:])
		}
		game.Pair, game.FinishedAt, game.VoidedAt, game.Winner = pair, fromMillis(finishedAt), fromMillis(voidedAt), 0
		switch outcome {
		case games.Win:
			game.Winner = bySeat[0]
		case games.Loss:
			game.Winner = bySeat[1]
		}
		if seated == [2]int64{event.Entrant(bySeat[0]).Player, event.Entrant(bySeat[1]).Player} {
			played = append(played, game)
		}
		return nil
	}, `SELECT g.id, g.fixture, coalesce(g.finished_at, 0), g.void, a.player_id, b.player_id, a.score, b.score, coalesce(a.outcome, ''),
			g.void * g.void_set_at, `+doneInGame("a")+`, `+doneInGame("b")+`
		FROM games g
			CROSS JOIN seats a ON a.game_id = g.id AND a.seat = 1 CROSS JOIN seats b ON b.game_id = g.id AND b.seat = 2
		WHERE g.fixture BETWEEN ? AND ? AND g.game = ? AND g.rated
		ORDER BY g.finished_at NULLS LAST, g.started_at, g.sitting_key, g.number`, firstKey, lastKey, event.Game)
	return played, err
}

// doneInGame holds for a seat that has nothing to do in the unfinished game g: its run is over or,
// where both choose at once, it has made more moves than the other.
func doneInGame(seat string) string {
	return `iif(g.finished_at IS NOT NULL, 0, iif(g.race, ` + seat + `.run IS NOT 'open', (SELECT total(iif(m.value ->> 0 = ` + seat + `.seat, 1, -1)) > 0
		FROM game_moves, json_each(iif(json_valid(moves), moves, '[]')) m WHERE game_id = g.id)))`
}

// attemptsIn returns the games that a sprint's entrants began on its boards before its end.
func (r *Reader) attemptsIn(sprint events.Event) (attempts []events.Game, err error) {
	var game events.Game
	var player, startedAt, finishedAt int64
	end := min(cmp.Or(millis(sprint.ClosedAt), endOfTime), cmp.Or(millis(sprint.EndsAt), endOfTime))
	err = r.scan([]any{&game.ID, &player, &startedAt, &finishedAt, &game.Void, &game.Scores[0], &game.ScoreInTime}, func() error {
		game.Pair, game.StartedAt, game.FinishedAt = events.Pair{0, sprint.SeedOf(player)}, fromMillis(startedAt), fromMillis(finishedAt)
		attempts = append(attempts, game)
		return nil
	}, `SELECT g.id, s.player_id, g.started_at, coalesce(g.finished_at, 0), g.void, s.score,
			(SELECT coalesce(sum(score), 0) FROM levels WHERE game_id = g.id AND finished_at < ?4)
		FROM games g CROSS JOIN seats s ON s.game_id = g.id
		WHERE g.fixture = ?1 AND g.game = ?2 AND +g.seed = ?3 AND NOT g.relaxed AND g.started_at < ?4
			AND NOT EXISTS (SELECT 1 FROM seats WHERE game_id = g.id AND seat = 2)
		ORDER BY g.started_at, g.sitting_key, g.number`, sprint.FixtureKey(events.Pair{}), sprint.Game, sprint.BoardSeed, end)
	return attempts, err
}

// changesFixture reports whether a game has come far enough since it was stored to change what its fixture shows. Within a
// level, only the moves of two players who wait for each other do.
func changesFixture(stored, record Record) bool {
	inTurn := record.Setup.Seats == 2 && !record.Setup.Race
	return inTurn || record.Result.Over || len(record.Result.Levels) != len(stored.Result.Levels)
}
