package repo

import (
	"context"
	"fmt"
	"sync"
	"time"

	"tmge/migrations"
	"tmge/players"
	"tmge/repo/internal/schema"
)

// latestSchema is worked out once, since that takes longer than all the rest of a small ledger's check.
var latestSchema = sync.OnceValues(func() ([]schema.Object, error) {
	return schema.Of(context.Background(), migrations.Files(), schema.Latest(migrations.Files()))
})

// CheckFile runs SQLite's own checks, and looks for what editing the file in another tool
// may have broken: the schema, the players' names, and one player in both seats.
func (r *Reader) CheckFile() (faults []string, err error) {
	defer r.shrinkCache("main")()
	wanted, err := latestSchema()
	if err != nil {
		return nil, err
	}
	missing, err := schema.Missing(r.ctx, r.conn, wanted)
	if err != nil {
		return nil, err
	}
	for _, object := range missing {
		faults = append(faults, fmt.Sprintf("the %s %s is missing", object.Type, object.Name))
	}
	broken, err := schema.Integrity(r.ctx, r.conn)
	if err == nil {
		var dangling []string
		dangling, err = schema.Dangling(r.ctx, r.conn, wanted)
		broken = append(broken, dangling...)
	}
	for _, fault := range broken {
		faults = append(faults, "SQLite: "+fault)
	}
	if err != nil {
		return faults, err
	}
	alone, err := list[string](r, `SELECT 'game ' || id || ' has one player in both seats' FROM games g WHERE NOT void AND `+againstSelf)
	if err != nil {
		return faults, err
	}
	faults = append(faults, alone...)
	inEvents, err := r.checkEvents()
	if err != nil {
		return faults, err
	}
	faults = append(faults, inEvents...)
	edited, err := r.editedPlayers()
	for _, player := range edited {
		faults = append(faults, fmt.Sprintf("player %d (%s) was changed outside tmge", player.ID, player.Name))
	}
	return faults, err
}

// MendFile repairs what [Reader.CheckFile] finds, where the file has enough information. An edited name is taken for a
// rename. Follow it with [Writer.RebuildDerived].
func (w *Writer) MendFile() error {
	wanted, err := latestSchema()
	if err != nil {
		return err
	}
	if err := schema.Recreate(w.ctx, w.conn, wanted); err != nil {
		return err
	}
	// The sqlite3 shell ignores foreign keys, so a row deleted there leaves its dependants behind.
	err = w.execAll(append(brokenReviews(),
		`DELETE FROM game_moves WHERE game_id NOT IN (SELECT id FROM games)`,
		`DELETE FROM seats WHERE game_id NOT IN (SELECT id FROM games)`,
		`DELETE FROM knights WHERE (game_id, seat) NOT IN (SELECT game_id, seat FROM seats)`,
		`DELETE FROM rounds WHERE (game_id, seat) NOT IN (SELECT game_id, seat FROM seats)`,
		`DELETE FROM levels WHERE (game_id, seat) NOT IN (SELECT game_id, seat FROM seats)`,
		`INSERT INTO players (id, name, is_bot) SELECT player_id, name, 0 FROM (SELECT player_id, name, max(given_at) FROM player_names
			WHERE player_id NOT IN (SELECT id FROM players) GROUP BY player_id)`,
		`INSERT INTO players (id, name, is_bot) SELECT DISTINCT player_id, 'Player ' || player_id, 0 FROM seats WHERE player_id NOT IN (SELECT id FROM players)`,
		`DELETE FROM puzzle_records WHERE player_id NOT IN (SELECT id FROM players)`,
		`DELETE FROM event_entrants WHERE event NOT IN (SELECT key FROM events)`,
		`DELETE FROM event_awards WHERE event NOT IN (SELECT key FROM events)`,
		`UPDATE event_entrants SET player_id = NULL WHERE player_id NOT IN (SELECT id FROM players)`,
		`UPDATE games AS g SET void = 1 WHERE NOT void AND `+againstSelf,
	))
	if err != nil {
		return err
	}
	edited, err := w.editedPlayers()
	for _, player := range edited {
		if err == nil {
			err = w.repairPlayer(player)
		}
	}
	return err
}

// editedPlayers returns the players whom a lookup of their own name does not find, or whose is_bot flag is wrong.
func (r *Reader) editedPlayers() (edited []players.Player, err error) {
	everyone, err := r.Players()
	for _, player := range everyone {
		named, _, err := r.findPlayer(player.Name)
		if err != nil {
			return nil, err
		}
		if _, isBot := players.BotNamed(player.Name); named.ID != player.ID || isBot != player.IsBot {
			edited = append(edited, player)
		}
	}
	return edited, err
}

func (w *Writer) repairPlayer(player players.Player) error {
	given := fmt.Sprint("Player ", player.ID)
	_, err := w.find(&given, `SELECT name FROM player_names WHERE player_id = ? ORDER BY given_at DESC LIMIT 1`, player.ID)
	if err != nil {
		return err
	}
	_, isBot := players.BotNamed(given)
	if typed, refusal := w.checkNameFree(player.Name, player.ID); refusal == nil && !isBot {
		given = typed
	}
	if err := w.exec(`UPDATE players SET is_bot = ? WHERE id = ?`, isBot, player.ID); err != nil {
		return err
	}
	return w.setCurrentName(player.ID, given, time.Time{})
}
