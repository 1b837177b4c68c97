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
		c.MadeAt = instant(made)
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

// AddNews stores a sentence for a member's next visit. Of those that wait, only so many of the latest are kept.
func (w *Writer) AddNews(player int64, text string, most int) error {
	if err := w.exec(`INSERT INTO club_news (player_id, text) SELECT id, ? FROM players WHERE id = ?`, text, player); err != nil {
		return err
	}
	return w.exec(`DELETE FROM club_news WHERE id IN (SELECT id FROM club_news WHERE player_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)`, player, most)
}

// TakeNews returns the sentences that were kept for a member, the oldest first, and forgets them.
func (w *Writer) TakeNews(player int64) ([]string, error) {
	news, err := list[string](w.Reader, `SELECT text FROM club_news WHERE player_id = ? ORDER BY id`, player)
	if err != nil {
		return nil, err
	}
	return news, w.exec(`DELETE FROM club_news WHERE player_id = ?`, player)
}

// NoteVisit stores when a member was last here, and returns the time that it replaces, or zero.
func (w *Writer) NoteVisit(player int64, at time.Time) (before time.Time, err error) {
	var last int64
	if _, err := w.find(&last, `SELECT at FROM club_visits WHERE player_id = ?`, player); err != nil {
		return before, err
	}
	return instant(last), w.exec(`INSERT OR REPLACE INTO club_visits (player_id, at) SELECT id, ? FROM players WHERE id = ?`, millis(at), player)
}
