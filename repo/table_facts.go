package repo

import (
	"encoding/json"
	"time"

	"tmge/players"
	"tmge/players/events"
)

// This file has what a game in progress asks of the ledger before a move counts.

// MatchRound is one stored round of a match.
type MatchRound struct {
	Sitting string
	Number  int
	// Winner is a player's ID. It is 0 after a tie, and for a void round.
	Winner   int64
	PlayedAt time.Time
}

// MatchRounds returns the rounds of a sitting and, unless fixture is "", all others played for that fixture.
func (r *Reader) MatchRounds(sitting, fixture string) (rounds []MatchRound, err error) {
	var round MatchRound
	var playedAt int64
	err = r.scan([]any{&round.Sitting, &round.Number, &round.Winner, &playedAt}, func() error {
		round.PlayedAt = fromMillis(playedAt)
		rounds = append(rounds, round)
		return nil
	}, `SELECT g.sitting_key, g.number,
			coalesce((SELECT player_id FROM seats WHERE game_id = g.id AND outcome = 'win' AND NOT g.void), 0), g.played_at
		FROM games g WHERE g.sitting_key = ? OR g.fixture = nullif(?, '')`, sitting, fixture)
	return rounds, err
}

// FixtureStatus returns how far the fixture with a key has come, and since when. It is "" if no event has that fixture.
func (r *Reader) FixtureStatus(key string) (status events.Status, since time.Time, err error) {
	var at int64
	err = r.scan([]any{&status, &at}, func() error { return nil }, `SELECT status, at FROM derived_fixtures WHERE key = ?`, key)
	return status, fromMillis(at), err
}

// SprintAttempt returns how far a player's attempt in a sprint has come, and its game's ID or 0. The status is "" if they have not entered.
func (r *Reader) SprintAttempt(key string, player int64) (status events.Status, game int64, err error) {
	err = r.scan([]any{&status, &game}, func() error { return nil }, `SELECT f.status, f.game_id
		FROM event_entrants e CROSS JOIN derived_fixtures f ON f.event = e.event AND f.round = 1 AND f.number = e.seed
		WHERE e.event = replace(?1, '/sprint', '') AND e.player_id = ?2 ORDER BY e.seed LIMIT 1`, key, player)
	return status, game, err
}

// GameSizes returns, for each of these games that is stored and not void, a number that grows with its moves.
func (r *Reader) GameSizes(ids []int64) (map[int64]int, error) {
	var id int64
	var size int
	sizes := make(map[int64]int, len(ids))
	return sizes, r.scan([]any{&id, &size}, func() error {
		sizes[id] = size
		return nil
	}, `SELECT g.id, octet_length(m.moves) FROM json_each(?) wanted
		CROSS JOIN games g ON g.id = wanted.value CROSS JOIN game_moves m ON m.game_id = g.id WHERE NOT g.void`, jsonList(ids))
}

// LastSeatedOutsideClub is [Reader.LastSeated] for the latest games without a member of the club.
// A member most likely played over the network, and whoever has the keyboard is someone else.
func (r *Reader) LastSeatedOutsideClub() ([]players.Player, error) {
	return list[players.Player](r, `SELECT `+playerColumns+` FROM seats s JOIN players p ON p.id = s.player_id
		WHERE s.game_id = (SELECT g.id FROM games g WHERE g.id > (SELECT max(id) - 1000 FROM games) AND NOT EXISTS (
			SELECT 1 FROM seats WHERE game_id = g.id AND +player_id IN (SELECT player_id FROM club_keys)) ORDER BY g.id DESC LIMIT 1)
		ORDER BY s.seat`)
}

// jsonList writes IDs for json_each, so that one statement serves any number of them.
func jsonList(ids []int64) string {
	text, _ := json.Marshal(append([]int64{}, ids...)) // numbers always encode
	return string(text)
}
