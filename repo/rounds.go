package repo

import "tmge/games"

const selectRounds = `SELECT round, seat, choice, hitpoints, stamina, game_id FROM rounds `

type roundRow struct {
	games.RoundResult
	GameID int64 `db:"game_id"`
}

func (r *roundRow) fields() []any {
	return []any{&r.Round, &r.Seat, &r.Choice, &r.Hitpoints, &r.Stamina, &r.GameID}
}

func (w *Writer) insertRounds(record Record) error {
	for _, round := range record.Result.Rounds {
		err := w.exec(`INSERT INTO rounds (game_id, seat, round, choice, hitpoints, stamina) VALUES (?, ?, ?, ?, ?, ?)`,
			record.ID, round.Seat, round.Round, round.Choice, round.Hitpoints, round.Stamina)
		if err != nil {
			return err
		}
	}
	return nil
}

// LadderAttempts sums up a player's finished games at each level of a ladder of computer opponents. A win
// earns all three Stars unless its seed was chosen, and no loss counts among the Failures.
func (r *Reader) LadderAttempts(game string, player int64) ([]LevelAttempts, error) {
	return list[LevelAttempts](r, `SELECT r.game, r.player_id AS player, g.level, count(*) AS count,
			3 * max(r.outcome = 'win' AND NOT g.seed_chosen) AS stars, max(r.score * (r.outcome = 'win' AND NOT g.seed_chosen)) AS bestscore
		FROM derived_results r CROSS JOIN games g ON g.id = r.game_id
		WHERE r.player_id = ? AND r.game = ? AND g.level > 0 GROUP BY g.level ORDER BY g.level`, player, game)
}
