package repo

import "encoding/json"

// OpenGames returns the games that can be resumed, the last played first, without their moves.
// Those dated in the future come last. With a player's ID other than 0, it returns only that player's.
func (r *Reader) OpenGames(player int64) ([]Record, error) {
	rows, err := list[gameRow](r, `SELECT `+gameColumns+`, '[]' AS moves FROM games g WHERE g.finished_at IS NULL AND NOT g.void
		AND (?1 = 0 OR EXISTS (SELECT 1 FROM seats WHERE game_id = g.id AND +player_id = ?1))
		ORDER BY g.played_at >= ?2, g.played_at DESC, g.id DESC`, player, r.futureMillis())
	if err != nil {
		return nil, err
	}
	return r.undamagedRecords(rows)
}

// OpenGamesOfTwo is [Reader.OpenGames] for the games between two people, of whom one has one of these names.
func (r *Reader) OpenGamesOfTwo(names []string) ([]Record, error) {
	listed, _ := json.Marshal(names) // texts always encode
	rows, err := list[gameRow](r, `SELECT `+gameColumns+`, '[]' AS moves FROM games g WHERE g.finished_at IS NULL AND NOT g.void
		AND (SELECT count(*) = 2 AND max(p.name IN (SELECT value FROM json_each(?1)))
			FROM seats s JOIN players p ON p.id = s.player_id WHERE s.game_id = g.id AND NOT p.is_bot)
		ORDER BY g.played_at >= ?2, g.played_at DESC, g.id DESC`, string(listed), r.futureMillis())
	if err != nil {
		return nil, err
	}
	return r.undamagedRecords(rows)
}

// OwedGames returns the IDs of the rated games against the computer that a player began on this ledger and has not
// finished. While there is one, their new games against it are unrated. Games of the first release, and imported ones,
// do not count.
func (r *Reader) OwedGames(player int64) ([]int64, error) {
	return list[int64](r, `SELECT g.id FROM games g CROSS JOIN seats s ON s.game_id = g.id AND s.seat = 1
		WHERE g.finished_at IS NULL AND g.owed AND NOT g.void AND +s.player_id = ? ORDER BY g.id`, player)
}

// betweenTwo holds for a game g whose seats have the players ?1 and ?2, in either order.
const betweenTwo = `(SELECT count(DISTINCT player_id) FROM seats WHERE game_id = g.id AND +player_id IN (?1, ?2)) = 2`

// forFixture holds for a game g of the fixture ?4 or, if that is empty, for one outside any event.
// A game becomes an ordinary one when its fixture is awarded, or its event is closed or removed.
const forFixture = `iif(?4 = '', NOT EXISTS (SELECT 1 FROM derived_fixtures
	WHERE key = g.fixture AND status IN ('ready', 'playing', 'played')), g.fixture = ?4)`

// OpenGameBetween returns the oldest race or match of a game that two players have not finished,
// for a fixture or, with "", outside any event. It returns the race's ID or that of the match's
// last round, or 0, and the rounds that each of the two has won.
func (r *Reader) OpenGameBetween(first, second int64, game, fixture string) (id int64, wins [2]int, err error) {
	var open struct {
		ID            int64
		First, Second int
	}
	_, err = r.find(&open, `SELECT id, first, second FROM (
			SELECT g.id, g.started_at, 0 AS first, 0 AS second FROM games g
			WHERE g.finished_at IS NULL AND g.race AND NOT g.void AND +g.game = ?3 AND `+forFixture+` AND `+betweenTwo+`
		UNION ALL
			SELECT (SELECT id FROM games WHERE sitting_key = g.sitting_key ORDER BY number DESC LIMIT 1), g.started_at,
				count(*) FILTER (WHERE s.player_id = ?1 AND s.outcome = 'win') AS first,
				count(*) FILTER (WHERE s.player_id = ?2 AND s.outcome = 'win') AS second
			FROM games g INDEXED BY games_opening_matches CROSS JOIN games round ON round.sitting_key = g.sitting_key AND NOT round.void
				CROSS JOIN seats s ON s.game_id = round.id
			WHERE g.wins > 0 AND g.number = 1 AND g.game = ?3 AND `+forFixture+` AND `+betweenTwo+`
			GROUP BY g.id HAVING max(first, second) < g.wins)
		ORDER BY started_at, id LIMIT 1`, first, second, game, fixture)
	return open.ID, [2]int{open.First, open.Second}, err
}

// DeclinedOdds returns the odds that a player was shown against an opponent and has not played out, or "".
func (r *Reader) DeclinedOdds(game string, player, opponent int64) (odds string, err error) {
	_, err = r.find(&odds, `SELECT odds FROM declined_odds WHERE player_id = ? AND opponent_id = ? AND game = ?`, player, opponent, game)
	return odds, err
}

// SetDeclinedOdds keeps those odds, which are in the game's own words. An empty text forgets them.
func (w *Writer) SetDeclinedOdds(game string, player, opponent int64, odds string) error {
	if odds == "" {
		return w.exec(`DELETE FROM declined_odds WHERE player_id = ? AND opponent_id = ? AND game = ?`, player, opponent, game)
	}
	return w.exec(`INSERT OR REPLACE INTO declined_odds (player_id, opponent_id, game, odds) VALUES (?, ?, ?, ?)`, player, opponent, game, odds)
}

// FirstOfSitting returns the first game of the sitting that a game belongs to.
func (r *Reader) FirstOfSitting(id int64) (Record, error) {
	_, err := r.find(&id, `SELECT id FROM games WHERE sitting_key = (SELECT sitting_key FROM games WHERE id = ?) ORDER BY number LIMIT 1`, id)
	if err != nil {
		return Record{}, err
	}
	return r.Game(id)
}

// OpenGamesSharingSeed returns the IDs of the other unfinished games that a game's seed would give
// away: those that have it too, and those dealt from it later in a sitting with a chosen seed.
// With a player's ID other than 0, it returns only that player's.
func (r *Reader) OpenGamesSharingSeed(game Record, player int64) ([]int64, error) {
	return list[int64](r, `SELECT g.id FROM games g WHERE g.finished_at IS NULL AND NOT g.void AND g.daily = ?1
		AND iif(g.sitting_key = ?3, g.number <> ?4 AND (g.seed = ?2 OR g.seed_chosen AND ?4 = 1), g.seed = ?2)
		AND (?5 = 0 OR EXISTS (SELECT 1 FROM seats WHERE game_id = g.id AND +player_id = ?5)) ORDER BY g.id`,
		game.Setup.Daily, game.Setup.Seed, game.Sitting, game.Number, player)
}
