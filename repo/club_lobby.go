package repo

import (
	"time"

	"tmge/players"
)

// Challenge is one member's offer of a game to another.
type Challenge struct {
	ID int64
	// To is the zero player if anyone may take it.
	From, To players.Player
	Game     string
	Wins     int
	Relaxed  bool
	MadeAt   time.Time
}

// betweenMembers holds for a challenge c whose players both have keys.
const betweenMembers = `(c.from_id IN (SELECT player_id FROM club_keys) AND coalesce(c.to_id, c.from_id) IN (SELECT player_id FROM club_keys))`

// Challenges returns those that have had no answer, however old, the oldest first.
func (r *Reader) Challenges() (all []Challenge, err error) {
	var c Challenge
	var made int64
	err = r.scan([]any{&c.ID, &c.From.ID, &c.From.Name, &c.To.ID, &c.To.Name, &c.Game, &c.Wins, &c.Relaxed, &made}, func() error {
		c.MadeAt = fromMillis(made)
		all = append(all, c)
		return nil
	}, `SELECT c.id, f.id, f.name, coalesce(t.id, 0), coalesce(t.name, ''), c.game, c.wins, c.relaxed, c.made_at
		FROM club_challenges c JOIN players f ON f.id = c.from_id LEFT JOIN players t ON t.id = c.to_id
		WHERE `+betweenMembers+` ORDER BY c.id`)
	return all, err
}

// AddChallenge stores a challenge, and returns the ID that it gets.
func (w *Writer) AddChallenge(c Challenge) (id int64, err error) {
	_, err = w.find(&id, `INSERT INTO club_challenges (from_id, to_id, game, wins, relaxed, made_at) VALUES (?, nullif(?, 0), ?, ?, ?, ?) RETURNING id`,
		c.From.ID, c.To.ID, c.Game, c.Wins, c.Relaxed, millis(c.MadeAt))
	return id, err
}

// RemoveChallenge forgets a challenge that was answered, withdrawn or left to expire.
func (w *Writer) RemoveChallenge(id int64) error {
	return w.exec(`DELETE FROM club_challenges WHERE id = ?`, id)
}

// MatchRivals returns the people against whom a player has played a round of a match since a time, the latest first.
func (r *Reader) MatchRivals(player int64, game string, since time.Time) ([]players.Player, error) {
	return list[players.Player](r, `SELECT `+playerColumns+` FROM derived_results r CROSS JOIN players p ON p.id = r.opponent_id AND NOT p.is_bot
		WHERE r.player_id = ? AND r.game = ? AND r.finished_at >= ? GROUP BY p.id ORDER BY max(r.finished_at) DESC`, player, game, millis(since))
}
