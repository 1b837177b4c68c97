package repo

import (
	"database/sql"
	"fmt"
	"strings"
	"time"

	"tmge/games"
)

// Listing is a game as a list shows it.
type Listing struct {
	ID      int64
	Sitting string
	Game    string
	// At is the finish, or the last move of an unfinished game.
	At                              time.Time
	Finished, Rated, Relaxed, Daily bool
	// Practice says that a daily game is not its player's first attempt.
	Race, Practice bool
	// Sprint says that the game is an attempt in a sprint.
	Sprint bool
	// Wins is the number that wins the match of which this is a round, or 0.
	Wins int
	// Level is the one that an attempt at a campaign plays, or 0.
	Level int
	Seats []ListedSeat
}

// ListedSeat is one seat of a [Listing].
type ListedSeat struct {
	Player  int64
	Score   int
	Outcome games.Outcome
}

const bothSeats = ` CROSS JOIN seats a ON a.game_id = g.id AND a.seat = 1 LEFT JOIN seats b ON b.game_id = g.id AND b.seat = 2 `

// seated is the scope's condition on the players in bothSeats.
func (s Scope) seated() string {
	return "(" + s.hasPlayer("a.player_id") + " OR " + s.hasPlayer("b.player_id") + ")"
}

func (s Scope) unfinishedGames() string {
	return `games g` + bothSeats + `WHERE g.finished_at IS NULL AND NOT g.void AND ` +
		during("g.played_at") + ` AND ` + s.hasGame("g.game") + ` AND ` + s.seated()
}

// EachListing streams the games in scope, unfinished ones too, in the order of [Listing.At].
func (r *Reader) EachListing(scope Scope, newestFirst bool, visit func(Listing) error) error {
	const columns = `, g.id, g.game, g.finished_at IS NOT NULL, g.rated, g.relaxed, g.daily, g.race, g.wins, g.level,
		g.fixture IS NOT NULL AND g.fixture GLOB '*/sprint',
		g.daily AND EXISTS (SELECT 1 FROM derived_dailies WHERE player_id = a.player_id AND game = g.game AND day = g.seed AND game_id <> g.id),
		a.player_id, a.score, coalesce(a.outcome, ''), coalesce(b.player_id, 0), coalesce(b.score, 0), coalesce(b.outcome, '') FROM `
	// Each part comes in order from an index, and SQLite merges them without sorting.
	parts := []string{`SELECT g.played_at, g.sitting_key, g.number` + columns + scope.unfinishedGames()}
	args := scope.args()
	if len(scope.Players) == 1 {
		kinds, err := list[string](r, `SELECT game FROM derived_totals WHERE `+scope.hasPlayer("player_id")+` AND `+scope.hasGame("game"), args...)
		if err != nil {
			return err
		}
		for i, kind := range kinds {
			name := fmt.Sprint("kind", i)
			args = append(args, sql.Named(name, kind))
			parts = append(parts, `SELECT r.finished_at, r.sitting_key, r.number`+columns+
				`derived_results r CROSS JOIN games g ON g.id = r.game_id`+bothSeats+
				`WHERE `+scope.hasPlayer("r.player_id")+` AND r.game = :`+name+` AND `+during("r.finished_at"))
		}
	} else {
		parts = append(parts, `SELECT g.finished_at, g.sitting_key, g.number`+columns+`games g`+bothSeats+
			`WHERE `+during("g.finished_at")+` AND NOT g.void AND `+scope.hasGame("g.game")+` AND `+scope.seated())
	}

	var (
		row        Listing
		at, number int64
		a, b       ListedSeat
	)
	into := []any{&at, &row.Sitting, &number, &row.ID, &row.Game, &row.Finished, &row.Rated, &row.Relaxed, &row.Daily,
		&row.Race, &row.Wins, &row.Level, &row.Sprint, &row.Practice,
		&a.Player, &a.Score, (*string)(&a.Outcome), &b.Player, &b.Score, (*string)(&b.Outcome)}
	return r.scan(into, func() error {
		row.At, row.Seats = fromMillis(at), []ListedSeat{a, b}
		if b.Player == 0 {
			row.Seats = row.Seats[:1]
		}
		return visit(row)
	}, strings.Join(parts, " UNION ALL ")+fmt.Sprintf(" ORDER BY 1%s, 2%[1]s, 3%[1]s", direction(newestFirst)), args...)
}

// Fold sums up the finished two-seat games of one sitting, or the attempts of one [CampaignSitting].
type Fold struct {
	Games int
	// Scores has the sum for each seat.
	Scores [2]int
	Ties   int
	// IDs has the first and last of each run of consecutive IDs.
	IDs [][2]int64
}

// FoldSitting sums up the games in scope that share a listing's sitting, kind and players.
func (r *Reader) FoldSitting(scope Scope, of Listing) (Fold, error) {
	from := `FROM games g` + bothSeats + `WHERE g.sitting_key = :sitting AND g.game = :game AND NOT g.void
		AND a.player_id = :first AND b.player_id = :second AND ` + during("+g.finished_at")
	scope.Game = of.Game
	args := scope.args(sql.Named("sitting", of.Sitting), sql.Named("first", of.Seats[0].Player), sql.Named("second", of.Seats[1].Player))
	var sum struct {
		Games, First, Second, Ties int
		Lowest, Highest            int64
	}
	_, err := r.find(&sum, `SELECT count(*) AS games, sum(a.score) AS first, sum(b.score) AS second,
		sum(a.outcome IS 'tie') AS ties, min(g.id) AS lowest, max(g.id) AS highest `+from, args...)
	fold := Fold{Games: sum.Games, Scores: [2]int{sum.First, sum.Second}, Ties: sum.Ties}
	if err != nil || sum.Highest-sum.Lowest+1 == int64(sum.Games) {
		fold.IDs = [][2]int64{{sum.Lowest, sum.Highest}}
		return fold, err
	}
	ids, err := list[int64](r, `SELECT g.id `+from+` ORDER BY +g.id`, args...)
	fold.IDs = runsOf(ids)
	return fold, err
}

// runsOf returns the first and last of each run of consecutive IDs, which are given in order.
func runsOf(ids []int64) (runs [][2]int64) {
	for _, id := range ids {
		if last := len(runs) - 1; last >= 0 && runs[last][1] == id-1 {
			runs[last][1] = id
		} else {
			runs = append(runs, [2]int64{id, id})
		}
	}
	return runs
}

// CountUnfinished returns the number of unfinished games in scope, by kind.
func (r *Reader) CountUnfinished(scope Scope) (map[string]int, error) {
	var game string
	var count int
	counts := map[string]int{}
	return counts, r.scan([]any{&game, &count}, func() error {
		counts[game] = count
		return nil
	}, `SELECT g.game, count(*) FROM `+scope.unfinishedGames()+` GROUP BY 1`, scope.args()...)
}

// CountFinished returns the number of finished games in scope. It reads each of them, so
// [Reader.Totals] is quicker where there are no dates.
func (r *Reader) CountFinished(scope Scope) (count int, err error) {
	from := `games g WHERE `
	if len(scope.Players) > 0 {
		from = `games g` + bothSeats + `WHERE ` + scope.seated() + ` AND `
	}
	_, err = r.find(&count, `SELECT count(*) FROM `+from+during("g.finished_at")+` AND NOT g.void AND `+scope.hasGame("g.game"), scope.args()...)
	return count, err
}
