package repo

import (
	"tmge/players"
)

// The keys of the club-wide news that a restore treats specially: the notice's news is dropped, and the moderators'
// acts are carried over.
const (
	NewsKeyNotice = "notice"
	NewsKeyAct    = "act"
)

// Moderators returns the club's moderators.
func (r *Reader) Moderators() ([]players.Player, error) {
	return list[players.Player](r, `SELECT `+playerColumns+` FROM club_moderators m JOIN players p ON p.id = m.player_id`)
}

// SetModerator gives a player the role, or takes it.
func (w *Writer) SetModerator(player int64, moderator bool) error {
	if moderator {
		return w.exec(`INSERT OR IGNORE INTO club_moderators (player_id) VALUES (?)`, player)
	}
	return w.exec(`DELETE FROM club_moderators WHERE player_id = ?`, player)
}

// LatestDuels returns the IDs of the last games in which a knight had a name other than its
// player's, the newest first. It looks no further back than so many knights.
func (r *Reader) LatestDuels(knights int) ([]int64, error) {
	return list[int64](r, `SELECT DISTINCT k.game_id FROM (SELECT game_id, seat, name FROM knights ORDER BY game_id DESC LIMIT ?) k
		CROSS JOIN seats s USING (game_id, seat) CROSS JOIN players p ON p.id = s.player_id
		WHERE k.name NOT IN ('', p.name) ORDER BY 1 DESC`, knights)
}
