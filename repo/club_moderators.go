package repo

import (
	"cmp"

	"tmge/players"
)

// The keys of the news for everyone that outlives a restore, as the settings and roles that it tells of do.
const (
	NewsKeyNotice = "notice"
	NewsKeyAct    = "act"
)

// ClubInfo is what every home shows. Either may be "".
type ClubInfo struct{ Name, Notice string }

// ClubInfo returns the club's name and notice.
func (r *Reader) ClubInfo() (ClubInfo, error) {
	name, nameErr := r.ClubSetting("name")
	notice, err := r.ClubSetting("notice")
	return ClubInfo{name, notice}, cmp.Or(nameErr, err)
}

// SetClubInfo stores the club's name and notice. The news of a notice that it replaces goes.
func (w *Writer) SetClubInfo(info ClubInfo) error {
	err := w.exec(`DELETE FROM club_inbox WHERE key = ? AND event = ''
		AND ? IS NOT (SELECT value FROM club_settings WHERE name = 'notice')`, NewsKeyNotice, info.Notice)
	if err != nil {
		return err
	}
	return w.exec(`INSERT OR REPLACE INTO club_settings (name, value) VALUES ('name', ?), ('notice', ?)`, info.Name, info.Notice)
}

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

// hiddenKnight is the setting that hides a name, in any spelling of it.
func hiddenKnight(name string) string { return "hidden knight " + players.Key(name) }

// KnightNameHidden says that no duel is to be shown with this name.
func (r *Reader) KnightNameHidden(name string) (bool, error) {
	value, err := r.ClubSetting(hiddenKnight(name))
	return value != "", err
}

// HideKnightName hides a name, or shows it again. The duels stay as they were played.
func (w *Writer) HideKnightName(name string, hide bool) error {
	value := "" // and not no row, which would let a backup's come back
	if hide {
		value = "yes"
	}
	return w.SetClubSetting(hiddenKnight(name), value)
}

// LatestDuels returns the IDs of the last games in which a knight had a name other than its
// player's, the newest first. It looks no further back than so many knights.
func (r *Reader) LatestDuels(knights int) ([]int64, error) {
	return list[int64](r, `SELECT DISTINCT k.game_id FROM (SELECT game_id, seat, name FROM knights ORDER BY game_id DESC LIMIT ?) k
		CROSS JOIN seats s USING (game_id, seat) CROSS JOIN players p ON p.id = s.player_id
		WHERE k.name NOT IN ('', p.name) ORDER BY 1 DESC`, knights)
}
