package repo

import (
	"cmp"
	"fmt"
	"slices"

	"tmge/games"
)

// Save stores a game that is being played, creates missing players, and returns the game's
// ID. Saving it again is harmless. It returns [ErrConflict] if the stored game is void or
// has moves that the record lacks, which means that another process changed it. A
// race is saved run by run, so a run that has come further in the ledger stays as it is.
func (w *Writer) Save(record Record) (int64, error) {
	stored, found, err := w.stored(record)
	switch {
	case err != nil && found:
		return w.repairGame(record, err)
	case err != nil:
		return 0, err
	case !found && record.ID != 0:
		return 0, failure(ErrConflict, "game %d was removed from the ledger meanwhile", record.ID)
	case !found:
		if seated, err := w.playerIDsOf(record.Players); err == nil && isAgainstSelf(seated) {
			return 0, failure(ErrConflict, "%s and %s were merged into one player meanwhile, so their game cannot count",
				record.Players[0], record.Players[1])
		}
		owed := record.Setup.Computer && record.Rated() && !record.Result.Over
		return w.insert(record, owed)
	case stored.Void && !record.Void:
		return 0, failure(ErrConflict, "game %d was made void meanwhile, so it ends here", stored.ID)
	}
	if stored.Setup.Race {
		record = joinRuns(stored, record, func(stored, other run) bool { return !isPrefix(other.moves, stored.moves) })
	}
	switch {
	case !extends(record, stored):
		return 0, failure(ErrConflict, "game %d was carried on in another tmge, whose moves stand", stored.ID)
	case len(stored.Moves) == len(record.Moves):
		return stored.ID, nil
	}
	return stored.ID, w.replace(stored, record)
}

// extends reports whether a record has all the moves of an earlier copy.
func extends(record, earlier Record) bool {
	if !record.Setup.Race {
		return isPrefix(earlier.Moves, record.Moves)
	}
	return isPrefix(runOf(earlier, 1).moves, runOf(record, 1).moves) && isPrefix(runOf(earlier, 2).moves, runOf(record, 2).moves)
}

func isPrefix(start, whole []games.Move) bool {
	return len(start) <= len(whole) && slices.Equal(start, whole[:len(start)])
}

// Rewrite replaces the moves and results of the stored game with the record's ID.
func (w *Writer) Rewrite(record Record) error {
	stored, err := w.Game(record.ID)
	if err != nil {
		return err
	}
	return w.replace(stored, record)
}

// stored returns the ledger's copy of a game.
func (w *Writer) stored(record Record) (Record, bool, error) {
	if len(record.Players) != len(record.Result.Seats) || len(record.LevelsEndedAt) != len(record.Result.Levels) {
		return Record{}, false, fmt.Errorf("a record needs a player for each seat and a time for each level")
	}
	var id int64
	found, err := w.find(&id, `SELECT id FROM games WHERE sitting_key = ? AND number = ?`, record.Sitting, record.Number)
	if !found {
		return Record{}, false, err
	}
	stored, err := w.Game(id)
	return stored, true, err
}

func (w *Writer) playerIDsOf(names []string) (ids []int64, err error) {
	ids = make([]int64, len(names))
	for i, name := range names {
		if ids[i], err = w.playerID(name); err != nil {
			return nil, err
		}
	}
	return ids, nil
}

// insert stores a new game. See [Reader.OwedGames] for owed.
func (w *Writer) insert(record Record, owed bool) (int64, error) {
	seated, err := w.playerIDsOf(record.Players)
	if err != nil {
		return 0, err
	}
	var next struct {
		ID      int64
		Sitting *int64
	}
	_, err = w.find(&next, `SELECT max(coalesce(max(id), 0), (SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'games')) + 1 AS id,
		(SELECT sitting_id FROM games WHERE sitting_key = ?) AS sitting FROM games`, record.Sitting)
	if err != nil {
		return 0, err
	}
	record.ID = next.ID
	err = w.exec(`INSERT INTO games (id, sitting_id, sitting_key, number, game, rules, seed, daily, seed_chosen, relaxed,
			staged, started_at, played_at, finished_at, void, void_changed_at, race, level, wins, fixture, unrated, owed)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, ''), ?, ?)`,
		record.ID, cmp.Or(next.Sitting, &next.ID), record.Sitting, record.Number, record.Game,
		record.Setup.Rules, record.Setup.Seed, record.Setup.Daily, record.SeedChosen, record.Relaxed,
		record.Result.Unrated || record.Unrated, millis(record.StartedAt), millis(record.PlayedAt), finishedAt(record),
		record.Void || isAgainstSelf(seated), millis(record.VoidSetAt),
		record.Setup.Race, record.Setup.Level, record.Wins, record.Fixture, record.Unrated, owed)
	if err != nil {
		return 0, err
	}
	if record.Setup.Daily {
		w.stale.markDaily(record.ID)
	}
	if record.Fixture != "" {
		w.stale.markFixture(record.Fixture)
	}
	return record.ID, w.insertParts(record, seated)
}

// replace gives a stored game the record's moves and results. Its ID, players and void
// state stay as they are.
func (w *Writer) replace(stored, record Record) error {
	record.ID = stored.ID
	if stored.Result.Over {
		if err := w.markCorrected(`g.id = ?`, stored.ID); err != nil {
			return err
		}
	}
	if stored.Fixture != "" && changesFixture(stored, record) {
		w.stale.markFixture(stored.Fixture)
	}
	seated, err := list[int64](w.Reader, `SELECT player_id FROM seats WHERE game_id = ? ORDER BY seat`, stored.ID)
	if err != nil {
		return err
	}
	if len(seated) != len(record.Result.Seats) {
		return fmt.Errorf("game %d has %d seat(s), not %d", stored.ID, len(seated), len(record.Result.Seats))
	}
	for _, remove := range []string{`DELETE FROM seats WHERE game_id = ?`, `DELETE FROM game_moves WHERE game_id = ?`} {
		if err := w.exec(remove, stored.ID); err != nil {
			return err
		}
	}
	err = w.exec(`UPDATE games SET staged = ?, played_at = ?, finished_at = ? WHERE id = ?`,
		record.Result.Unrated || stored.Unrated, millis(record.PlayedAt), finishedAt(record), stored.ID)
	if err != nil {
		return err
	}
	return w.insertParts(record, seated)
}

func (w *Writer) insertParts(record Record, seated []int64) error {
	if err := w.exec(`INSERT INTO game_moves (game_id, moves) VALUES (?, ?)`, record.ID, encodeMoves(record.Moves)); err != nil {
		return err
	}
	for i, seat := range record.Result.Seats {
		err := w.exec(`INSERT INTO seats (game_id, seat, player_id, score, outcome, throw, run, played_at)
			VALUES (?, ?, ?, ?, nullif(?, ''), nullif(?, ''), nullif(?, ''), nullif(?, 0))`,
			record.ID, i+1, seated[i], seat.Score, string(seat.Outcome), seat.Throw, string(seat.Run), millis(record.RunsPlayedAt[min(i, 1)]))
		if knight := seat.Knight; err == nil && knight != (games.KnightResult{}) {
			err = w.exec(`INSERT INTO knights (game_id, seat, name, weapon, armor, hitpoints) VALUES (?, ?, ?, ?, ?, ?)`,
				record.ID, i+1, knight.Name, knight.Weapon, knight.Armor, knight.Hitpoints)
		}
		if err != nil {
			return err
		}
	}
	for i, level := range record.Result.Levels {
		err := w.exec(`INSERT INTO levels (game_id, seat, level, points, score, target, cleared, moves_used, hints_used,
				millis_used, rockets, bombs, sprinkles, longest_cascade, stars, finished_at)
			VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			record.ID, level.Seat, level.Level, level.Points, level.Score, level.Target, level.Cleared,
			level.MovesUsed, level.HintsUsed, level.MillisUsed, level.Rockets, level.Bombs, level.Sprinkles,
			level.LongestCascade, level.Stars, millis(record.LevelsEndedAt[i]))
		if err != nil {
			return err
		}
	}
	if err := w.insertRounds(record); err != nil {
		return err
	}
	if record.Result.Over {
		w.stale.markFinished(record, seated)
	}
	return w.markIfLate(record, seated)
}

func finishedAt(record Record) *int64 {
	if !record.Result.Over {
		return nil
	}
	return new(millis(record.PlayedAt))
}
