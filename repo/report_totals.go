package repo

import (
	"tmge/players"
)

// Totals sums up one player's finished games of one kind.
type Totals struct {
	Game   string
	Player int64
	// Played counts solo games too. FirstSeats counts those in seat 1, so its sum has each game once.
	Played, FirstSeats int
	Wins, Losses, Ties int
	// Best is the best score, or nil if every game was relaxed.
	Best *Best
	// Rating is the current one, whatever the dates in scope.
	// It is nil if the player has no rated game.
	Rating *players.Rating
}

const countOutcomes = `sum(r.outcome IS 'win') AS wins, sum(r.outcome IS 'loss') AS losses, sum(r.outcome IS 'tie') AS ties`

// Totals returns the totals of the players in scope, ordered by game.
func (r *Reader) Totals(scope Scope) (all []Totals, err error) {
	where := ` WHERE ` + scope.hasGame("t.game") + ` AND ` + scope.hasPlayer("t.player_id")
	source := `SELECT * FROM derived_totals t` + where
	if scope.dated() {
		// One range of derived_results for each group, so that nothing is sorted.
		source = `SELECT t.game, t.player_id, count(*) AS played, sum(r.seat = 1) AS first_seats, ` + countOutcomes + `, ` +
			bestColumns("iif(r.relaxed, NULL, r.score)", "r.finished_at") + `
			FROM derived_totals t CROSS JOIN derived_results r ON r.player_id = t.player_id AND r.game = t.game` +
			where + ` AND ` + during("r.finished_at") + ` GROUP BY t.game, t.player_id`
	}
	var (
		row    Totals
		best   bestRow
		rating players.Rating
	)
	into := []any{&row.Game, &row.Player, &row.Played, &row.FirstSeats, &row.Wins, &row.Losses, &row.Ties,
		&best.BestScore, &best.BestAt, &rating.Value, &rating.Deviation, &rating.Volatility}
	err = r.scan(into, func() error {
		row.Best, row.Rating = best.best(), nil
		if rating.Deviation > 0 {
			row.Rating = new(rating)
		}
		all = append(all, row)
		return nil
	}, `SELECT t.*, coalesce(x.rating, 0), coalesce(x.deviation, 0), coalesce(x.volatility, 0) FROM (`+source+`) t
		LEFT JOIN derived_ratings x ON x.game = t.game AND x.player_id = t.player_id ORDER BY t.game`, scope.args()...)
	return all, err
}

// Pair sums up one player's finished games of one kind against one opponent.
type Pair struct {
	Game               string
	Player, Opponent   int64
	Wins, Losses, Ties int
	// Widest is the widest margin of a win, or nil without one. A win by resignation from behind has none.
	Widest *Best
}

// Pairs returns the head-to-head totals among the players in scope, once from each side.
func (r *Reader) Pairs(scope Scope) ([]Pair, error) { return r.PairsAgainst(scope, scope.Players) }

// PairsAgainst returns the head-to-head totals of the players in scope against some opponents, or
// against anyone for none.
func (r *Reader) PairsAgainst(scope Scope, opponents []int64) (all []Pair, err error) {
	where := ` WHERE ` + scope.hasGame("r.game") + ` AND ` + scope.hasPlayer("r.player_id") + ` AND ` + Scope{Players: opponents}.hasPlayer("r.opponent_id")
	query := `SELECT * FROM derived_pairs r` + where
	if scope.dated() {
		query = `SELECT r.player_id, r.opponent_id, r.game, ` + countOutcomes + `, ` +
			bestColumns("iif(r.outcome = 'win' AND r.score > r.opponent_score, r.score - r.opponent_score, NULL)", "r.finished_at") + ` FROM derived_results r` +
			where + ` AND r.opponent_id IS NOT NULL AND ` + during("r.finished_at") + ` GROUP BY 1, 2, 3`
	}
	var row Pair
	var widest bestRow
	into := []any{&row.Player, &row.Opponent, &row.Game, &row.Wins, &row.Losses, &row.Ties, &widest.BestScore, &widest.BestAt}
	err = r.scan(into, func() error {
		row.Widest = widest.best()
		all = append(all, row)
		return nil
	}, query, scope.args()...)
	return all, err
}
