package repo

import (
	"fmt"
	"strings"
	"time"

	"tmge/players"
)

const playerColumns = `p.id, p.name, p.is_bot AS isbot`

// Players returns everyone, computer players too, in the order in which they were added.
func (r *Reader) Players() ([]players.Player, error) {
	return list[players.Player](r, `SELECT `+playerColumns+` FROM players p ORDER BY p.id`)
}

// Player returns the player who has, or last had, this name, in any spelling of it.
// Otherwise it returns [ErrNotFound], with the nearest name as a suggestion.
func (r *Reader) Player(name string) (players.Player, error) {
	player, found, err := r.findPlayer(name)
	if found || err != nil {
		return player, err
	}
	everyone, err := r.Players()
	if err != nil {
		return player, err
	}
	names := make([]string, len(everyone))
	for i, player := range everyone {
		names[i] = player.Name
	}
	nearest, ok := players.Nearest(name, names)
	if bot, notBot := players.ParseBot(name); notBot == nil {
		nearest, ok = bot.Name(), true
	}
	if ok {
		return player, failure(ErrNotFound, "there is no player %q; did you mean %s?", name, nearest)
	}
	return player, advise(failure(ErrNotFound, "there is no player %q", name), "; %s lists them", "players")
}

// PlayerByID returns the player with this ID or, after a merge, the one whom they became.
// For a removed player it returns [ErrNotFound]. No ID is ever used again.
func (r *Reader) PlayerByID(id int64) (player players.Player, err error) {
	found, err := r.find(&player, `SELECT `+playerColumns+` FROM players p WHERE p.id = ?`, id)
	if err == nil && !found {
		found, err = r.find(&player, `WITH RECURSIVE line (id) AS (SELECT ? UNION SELECT merged_into FROM former_players JOIN line USING (id))
			SELECT `+playerColumns+` FROM line CROSS JOIN players p ON p.id = line.id`, id)
	}
	if err == nil && !found {
		err = failure(ErrNotFound, "that player has been removed")
	}
	return player, err
}

// LastSeated returns the players of the game that was stored last, by seat.
func (r *Reader) LastSeated() ([]players.Player, error) {
	return list[players.Player](r, `SELECT `+playerColumns+` FROM seats s JOIN players p ON p.id = s.player_id
		WHERE s.game_id = (SELECT max(id) FROM games) ORDER BY s.seat`)
}

// CountGamesOf returns the number of games that a player sat in, void and unfinished ones included.
func (r *Reader) CountGamesOf(player players.Player) (count int, err error) {
	_, err = r.find(&count, `SELECT count(DISTINCT game_id) FROM seats WHERE player_id = ?`, player.ID)
	return count, err
}

// AddPlayer creates a profile. It refuses an invalid name and one that is in use.
// Another player's former name passes to the new one.
func (w *Writer) AddPlayer(typed string) (players.Player, error) {
	name, err := w.checkNameFree(typed, 0)
	if err != nil {
		return players.Player{}, err
	}
	player := players.Player{Name: name}
	if player.ID, err = w.insertPlayer(name); err != nil {
		return player, err
	}
	return player, w.setCurrentName(player.ID, name, time.Time{})
}

// RenamePlayer changes a player's name. The old one still finds the player.
func (w *Writer) RenamePlayer(old, typed string, now time.Time) (players.Player, error) {
	player, err := w.person(old, "renamed")
	if err != nil {
		return player, err
	}
	if player.Name, err = w.checkNameFree(typed, player.ID); err != nil {
		return player, err
	}
	if err := w.setCurrentName(player.ID, player.Name, now); err != nil {
		return player, err
	}
	// Screens and news that show an event must read it again.
	return player, w.exec(`UPDATE events SET edition = random() WHERE key IN (SELECT event FROM event_entrants WHERE player_id = ?)`, player.ID)
}

// MergePlayers gives all games and names of one player to another. Games that the two
// played against each other become void for good; it returns their number.
func (w *Writer) MergePlayers(from, into string, now time.Time) (voided int, err error) {
	leaving, err := w.person(from, "merged")
	if err != nil {
		return 0, err
	}
	staying, err := w.person(into, "merged")
	if err != nil {
		return 0, err
	}
	if leaving.ID == staying.ID {
		return 0, fmt.Errorf("%s and %s are already one player", strings.TrimSpace(from), strings.TrimSpace(into))
	}
	if voided, err = w.mergeInto(leaving.ID, staying.ID); err != nil {
		return 0, err
	}
	if err := w.withdrawDuplicateSeeds(staying.ID, now); err != nil {
		return 0, err
	}
	return voided, w.setCurrentName(staying.ID, staying.Name, now)
}

// RemovePlayer deletes a profile. Unless withGames is set, it refuses one that has games.
func (w *Writer) RemovePlayer(name string, withGames bool) error {
	player, err := w.person(name, "removed")
	if err != nil {
		return err
	}
	count, err := w.CountGamesOf(player)
	if err != nil {
		return err
	}
	if count > 0 && !withGames {
		return fmt.Errorf("%s has games in the ledger (%d) and was not removed; "+
			"`tmge players remove` with --with-games deletes those too", player.Name, count)
	}
	if err := w.removeEntrant(player.ID); err != nil {
		return err
	}
	if err := w.markCorrected(gamesOfPlayer, player.ID); err != nil {
		return err
	}
	w.playerIDs = nil
	return w.execAll([]string{
		`DELETE FROM games AS g WHERE ` + gamesOfPlayer,
		`INSERT OR IGNORE INTO club_blocked_keys (fingerprint) SELECT fingerprint FROM club_keys WHERE player_id = ?`,
		`DELETE FROM player_names WHERE player_id = ?`,
		`INSERT OR REPLACE INTO former_players (id) VALUES (?)`,
		`DELETE FROM players WHERE id = ?`,
	}, player.ID)
}

const (
	gamesOfPlayer = `g.id IN (SELECT game_id FROM seats WHERE player_id = ?)`
	gamesBetween  = `g.id IN (SELECT game_id FROM seats WHERE player_id = ?1 INTERSECT SELECT game_id FROM seats WHERE player_id = ?2)`
)

func (r *Reader) findPlayer(name string) (player players.Player, found bool, err error) {
	if bot, isBot := players.BotNamed(name); isBot {
		name = bot.Name()
	}
	found, err = r.find(&player, `SELECT `+playerColumns+` FROM player_names n JOIN players p ON p.id = n.player_id
		WHERE n.key = ? ORDER BY n.generation DESC LIMIT 1`, players.Key(name))
	return player, found, err
}

// person returns a player who is no computer player, and so can be changed.
func (r *Reader) person(name, change string) (players.Player, error) {
	player, err := r.Player(name)
	if err == nil && player.IsBot {
		err = fmt.Errorf("%s is a computer player and cannot be %s", player.Name, change)
	}
	return player, err
}

// checkNameFree cleans a name and makes sure that nobody but its future owner now goes by it.
func (r *Reader) checkNameFree(typed string, owner int64) (string, error) {
	name, err := players.CleanName(typed)
	if err != nil {
		return "", err
	}
	holder, found, err := r.findPlayer(name)
	if found && holder.ID != owner && players.Key(holder.Name) == players.Key(name) {
		return "", fmt.Errorf("there is already a player called %s; choose another name", holder.Name)
	}
	return name, err
}

// playerID returns the ID of the player with this name, who is created if need be.
func (w *Writer) playerID(name string) (int64, error) {
	if id, ok := w.playerIDs[name]; ok {
		return id, nil
	}
	player, found, err := w.findPlayer(name)
	if err == nil && !found {
		player, err = w.AddPlayer(name)
	}
	if err != nil {
		return 0, err
	}
	if w.playerIDs == nil {
		w.playerIDs = map[string]int64{}
	}
	w.playerIDs[name] = player.ID
	return player.ID, nil
}

func (w *Writer) insertPlayer(name string) (id int64, err error) {
	_, err = w.find(&id, `INSERT INTO players (id, name, is_bot)
		VALUES (max((SELECT max(id) FROM players), (SELECT coalesce(max(id), 0) FROM former_players)) + 1, ?, 0) RETURNING id`, name)
	return id, err
}

// setCurrentName makes name the player's current one. If it was last someone else's, this starts
// its next generation, so that imports keep the two apart.
func (w *Writer) setCurrentName(id int64, name string, now time.Time) error {
	w.playerIDs = nil
	err := w.exec(`INSERT OR REPLACE INTO player_names (key, generation, player_id, name, given_at) VALUES (?1,
		coalesce((SELECT generation + (player_id <> ?2) FROM player_names WHERE key = ?1 ORDER BY generation DESC LIMIT 1), 0),
		?2, ?3, max(?4, coalesce((SELECT max(given_at) + 1 FROM player_names WHERE player_id = ?2), 0)))`,
		players.Key(name), id, name, millis(now))
	if err != nil {
		return err
	}
	return w.exec(`UPDATE players SET name = ? WHERE id = ?`, name, id)
}

func (w *Writer) mergeInto(from, into int64) (voided int, err error) {
	if _, err := w.find(&voided, `SELECT count(*) FROM games g WHERE `+gamesBetween, from, into); err != nil {
		return 0, err
	}
	if err := w.markCorrected(gamesOfPlayer, from); err != nil {
		return 0, err
	}
	if err := w.mergeEntrants(from, into); err != nil {
		return 0, err
	}
	if err := w.mergeKeys(from, into); err != nil {
		return 0, err
	}
	w.stale.markPlayer(into)
	w.playerIDs = nil
	return voided, w.execAll([]string{
		`UPDATE games AS g SET void = 1 WHERE ` + gamesBetween,
		`UPDATE seats SET player_id = ?2 WHERE player_id = ?1`,
		`UPDATE player_names SET player_id = ?2 WHERE player_id = ?1`,
		mergePuzzleRecords,
		`INSERT OR REPLACE INTO former_players (id, merged_into) VALUES (?1, ?2)`,
		`DELETE FROM players WHERE id = ?1 AND id <> ?2`,
	}, from, into)
}
