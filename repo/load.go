package repo

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"tmge/games"
)

const gameColumns = `g.id, g.sitting_key, g.number, g.game, g.rules, g.seed, g.daily, g.seed_chosen,
	g.relaxed, g.staged, g.started_at, g.played_at, g.finished_at, g.void, g.void_set_at,
	g.unrated, g.race, g.level, g.wins, coalesce(g.fixture, '') AS fixture`

const selectGames = `SELECT ` + gameColumns + `, m.moves FROM games g LEFT JOIN game_moves m ON m.game_id = g.id `

type gameRow struct {
	ID         int64
	SittingKey string `db:"sitting_key"`
	Number     int
	Game       string
	Rules      int
	Seed       int64
	Daily      bool
	SeedChosen bool `db:"seed_chosen"`
	Relaxed    bool
	Staged     bool
	StartedAt  int64  `db:"started_at"`
	PlayedAt   int64  `db:"played_at"`
	FinishedAt *int64 `db:"finished_at"`
	Void       bool
	VoidSetAt  int64 `db:"void_set_at"`
	Unrated    bool
	Race       bool
	Level      int
	Wins       int
	Fixture    string
	Moves      *string
}

func (g *gameRow) fields() []any {
	return []any{&g.ID, &g.SittingKey, &g.Number, &g.Game, &g.Rules, &g.Seed, &g.Daily, &g.SeedChosen,
		&g.Relaxed, &g.Staged, &g.StartedAt, &g.PlayedAt, &g.FinishedAt, &g.Void, &g.VoidSetAt,
		&g.Unrated, &g.Race, &g.Level, &g.Wins, &g.Fixture, &g.Moves}
}

const selectSeats = `SELECT p.name AS player, coalesce(p.is_bot, 0) AS is_bot, s.score,
	coalesce(s.outcome, '') AS outcome, coalesce(s.throw, '') AS throw, coalesce(s.run, '') AS run, coalesce(s.played_at, 0) AS played_at,
	coalesce(k.name, '') AS name, coalesce(k.weapon, '') AS weapon, coalesce(k.armor, '') AS armor, coalesce(k.hitpoints, 0) AS hitpoints, game_id
	FROM seats s LEFT JOIN players p ON p.id = s.player_id LEFT JOIN knights k USING (game_id, seat) `

type seatRow struct {
	Player   *string
	IsBot    bool `db:"is_bot"`
	Score    int
	Outcome  games.Outcome
	Throw    string
	Run      games.Run
	PlayedAt int64 `db:"played_at"`
	games.KnightResult
	GameID int64 `db:"game_id"`
}

func (s *seatRow) fields() []any {
	return []any{&s.Player, &s.IsBot, &s.Score, (*string)(&s.Outcome), &s.Throw, (*string)(&s.Run), &s.PlayedAt,
		&s.Name, &s.Weapon, &s.Armor, &s.Hitpoints, &s.GameID}
}

const selectLevels = `SELECT level, seat, points, score, target, cleared, moves_used AS movesused, hints_used AS hintsused,
	millis_used AS millisused, rockets, bombs, sprinkles, longest_cascade AS longestcascade, stars, finished_at, game_id FROM levels `

type levelRow struct {
	games.LevelResult
	FinishedAt int64 `db:"finished_at"`
	GameID     int64 `db:"game_id"`
}

func (l *levelRow) fields() []any {
	return []any{&l.Level, &l.Seat, &l.Points, &l.Score, &l.Target, &l.Cleared, &l.MovesUsed, &l.HintsUsed,
		&l.MillisUsed, &l.Rockets, &l.Bombs, &l.Sprinkles, &l.LongestCascade, &l.Stars, &l.FinishedAt, &l.GameID}
}

// Game returns the game with this ID, void or not, or [ErrNotFound].
func (r *Reader) Game(id int64) (Record, error) {
	var row gameRow
	if found, err := r.find(&row, selectGames+`WHERE g.id = ?`, id); err != nil {
		return Record{}, err
	} else if !found {
		return Record{}, noGame(id)
	}
	return r.wholeRecord(row)
}

// Unfinished returns the games that can be resumed, the last played first.
func (r *Reader) Unfinished() ([]Record, error) {
	rows, err := list[gameRow](r, selectGames+`WHERE g.finished_at IS NULL AND NOT g.void ORDER BY g.played_at DESC, g.id DESC`)
	if err != nil {
		return nil, err
	}
	return r.undamagedRecords(rows)
}

// undamagedRecords leaves out the games that an edit has damaged.
func (r *Reader) undamagedRecords(rows []gameRow) (records []Record, err error) {
	for _, row := range rows {
		record, flaw, err := r.record(row)
		if err != nil {
			return nil, err
		}
		if flaw == nil {
			records = append(records, record)
		}
	}
	return records, nil
}

// FirstAttempt returns the ID of a player's ranked game in a daily challenge, or 0 if there is none.
func (r *Reader) FirstAttempt(name, game string, day int64) (id int64, err error) {
	player, found, err := r.findPlayer(name)
	if found {
		_, err = r.find(&id, `SELECT g.id FROM games g CROSS JOIN seats s ON s.game_id = g.id AND s.seat = 1
			WHERE g.daily AND g.seed = ? AND g.game = ? AND NOT g.void AND s.player_id = ?
			ORDER BY g.started_at, g.sitting_key, g.number LIMIT 1`, day, game, player.ID)
	}
	return id, err
}

// CountGames returns the number of stored games, void and unfinished ones included.
func (r *Reader) CountGames() (count int, err error) {
	_, err = r.find(&count, `SELECT count(*) FROM games`)
	return count, err
}

func noGame(id int64) error {
	return advise(failure(ErrNotFound, "there is no game %d in this ledger", id), "; %s lists the IDs", "report history")
}

func (r *Reader) wholeRecord(row gameRow) (Record, error) {
	record, flaw, err := r.record(row)
	if err == nil && flaw != nil {
		err = advise(fmt.Errorf("game %d is damaged: %w", row.ID, flaw), "; run %s", "db check")
	}
	return record, err
}

func (r *Reader) record(row gameRow) (record Record, flaw, err error) {
	seats, err := list[seatRow](r, selectSeats+`WHERE game_id = ? ORDER BY seat`, row.ID)
	if err != nil {
		return record, nil, err
	}
	levels, err := list[levelRow](r, selectLevels+`WHERE game_id = ? ORDER BY seat, level`, row.ID)
	var rounds []roundRow
	if err == nil && len(seats) > 0 && seats[0].Weapon != "" { // only knights fight rounds
		rounds, err = list[roundRow](r, selectRounds+`WHERE game_id = ? ORDER BY round, seat`, row.ID)
	}
	record, flaw = row.record(seats, levels, rounds)
	return record, flaw, err
}

// record puts a game together from its rows. The levels come by seat.
func (row gameRow) record(seats []seatRow, levels []levelRow, rounds []roundRow) (record Record, flaw error) {
	record = Record{
		ID: row.ID, Sitting: row.SittingKey, Number: row.Number, Game: row.Game,
		Setup:      games.Setup{Rules: row.Rules, Seed: row.Seed, Daily: row.Daily, Race: row.Race, Level: row.Level},
		SeedChosen: row.SeedChosen, Relaxed: row.Relaxed, Unrated: row.Unrated, Wins: row.Wins, Fixture: row.Fixture,
		Result:    games.Result{Over: row.FinishedAt != nil, Unrated: row.Staged && !row.Unrated},
		StartedAt: fromMillis(row.StartedAt), PlayedAt: fromMillis(row.PlayedAt),
		Void: row.Void, VoidSetAt: fromMillis(row.VoidSetAt),
	}
	if row.FinishedAt != nil {
		record.PlayedAt = fromMillis(*row.FinishedAt)
	}
	if row.Moves == nil {
		flaw = errors.New("its moves are missing")
	} else {
		record.Moves, flaw = decodeMoves(*row.Moves)
	}

	record.Setup.Seats = len(seats)
	if len(seats) == 0 {
		return record, errors.New("its seats are missing")
	}
	for i, seat := range seats {
		if seat.Player == nil {
			return record, errors.New("one of its players is missing")
		}
		record.Setup.Computer = seat.IsBot
		record.RunsPlayedAt[min(i, 1)] = fromMillis(seat.PlayedAt)
		record.Players = append(record.Players, *seat.Player)
		record.Result.Seats = append(record.Result.Seats,
			games.SeatResult{Score: seat.Score, Outcome: seat.Outcome, Throw: seat.Throw, Knight: seat.KnightResult, Run: seat.Run})
	}

	for _, round := range rounds {
		record.Result.Rounds = append(record.Result.Rounds, round.RoundResult)
	}
	slices.SortStableFunc(levels, func(a, b levelRow) int { return cmp.Compare(a.Level, b.Level) })
	for _, level := range levels {
		record.Result.Levels = append(record.Result.Levels, level.LevelResult)
		record.LevelsEndedAt = append(record.LevelsEndedAt, fromMillis(level.FinishedAt))
	}
	return record, flaw
}

// GameInSitting returns the ID of the game with this number in a sitting, or [ErrNotFound].
func (r *Reader) GameInSitting(sitting string, number int) (id int64, err error) {
	found, err := r.find(&id, `SELECT id FROM games WHERE sitting_key = ? AND number = ?`, sitting, number)
	if err == nil && !found {
		err = ErrNotFound
	}
	return id, err
}
