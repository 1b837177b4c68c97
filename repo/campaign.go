package repo

import (
	"database/sql"
	"errors"
	"slices"
	"time"
)

// attemptColumns is the attempt g at the level l of a campaign, as a row of derived_campaigns.
// An attempt with a chosen seed earns nothing, and one that was resigned was not played out.
const attemptColumns = `g.game, s.player_id, g.level, 1,
	NOT (g.seed_chosen OR l.cleared) AND (SELECT lower(trim(moves ->> '$[#-1][1]')) IS NOT 'resign' FROM game_moves WHERE game_id = g.id AND json_valid(moves)) IS 1,
	iif(g.seed_chosen, 0, l.stars), iif(g.seed_chosen OR NOT l.cleared, NULL, l.score)`

func campaignRollup() rollup {
	return rollup{table: "derived_campaigns", of: levelPart, add: `INSERT INTO derived_campaigns SELECT ` + attemptColumns + ` %s AND g.level > 0
		ON CONFLICT DO UPDATE SET attempts = attempts + 1, failures = failures + excluded.failures, stars = max(stars, excluded.stars),
			best_score = coalesce(max(best_score, excluded.best_score), best_score, excluded.best_score)`}
}

// LevelAttempts sums up one player's finished attempts at one level of a campaign.
type LevelAttempts struct {
	Game   string
	Player int64
	Level  int
	// Count has them all. The rest leave out those with a chosen seed, which earn nothing.
	Count int
	// Failures were played to the last move, and Stars is the most earned: 0 until it is cleared.
	Failures, Stars int
	// BestScore is the highest with which it was cleared, or 0.
	BestScore int
}

// withAttempts begins a query that reads the attempts in scope as attempt, in the columns of derived_campaigns.
func (s Scope) withAttempts() string {
	rows := `SELECT * FROM derived_campaigns WHERE ` + s.hasGame("game") + ` AND ` + s.hasPlayer("player_id")
	if s.dated() {
		rows = `SELECT ` + attemptColumns + ` FROM (SELECT DISTINCT game, player_id FROM (` + rows + `)) c
			CROSS JOIN derived_results r ON r.player_id = c.player_id AND r.game = c.game AND ` + during("r.finished_at") + `
			CROSS JOIN games g ON g.id = r.game_id CROSS JOIN seats s ON s.game_id = g.id CROSS JOIN levels l ON l.game_id = g.id`
		rows = `WITH one (game, player_id, level, attempts, failures, stars, best_score) AS (` + rows + `)
			SELECT game, player_id, level, sum(attempts), sum(failures), max(stars), max(best_score) FROM one GROUP BY 1, 2, 3`
	}
	return `WITH attempt (game, player_id, level, attempts, failures, stars, best_score) AS (` + rows + `) `
}

// LevelAttempts returns the attempts in scope, by game, player and level.
func (r *Reader) LevelAttempts(scope Scope) (all []LevelAttempts, err error) {
	var row LevelAttempts
	err = r.scan([]any{&row.Game, &row.Player, &row.Level, &row.Count, &row.Failures, &row.Stars, &row.BestScore}, func() error {
		all = append(all, row)
		return nil
	}, scope.withAttempts()+`SELECT game, player_id, level, attempts, failures, stars, coalesce(best_score, 0)
		FROM attempt ORDER BY 1, 2, 3`, scope.args()...)
	return all, err
}

// CampaignTotals sums up one player's [LevelAttempts] in one campaign.
type CampaignTotals struct {
	Game                     string
	Player                   int64
	Stars, Cleared, Attempts int
	// Furthest is the highest level attempted.
	Furthest int
}

// CampaignTotals returns the totals of the players in scope.
func (r *Reader) CampaignTotals(scope Scope) (all []CampaignTotals, err error) {
	var row CampaignTotals
	err = r.scan([]any{&row.Game, &row.Player, &row.Stars, &row.Cleared, &row.Attempts, &row.Furthest}, func() error {
		all = append(all, row)
		return nil
	}, scope.withAttempts()+`SELECT game, player_id, sum(stars), sum(stars > 0), sum(attempts), max(level)
		FROM attempt GROUP BY 1, 2`, scope.args()...)
	return all, err
}

// CampaignSitting sums up attempts at a campaign's levels.
type CampaignSitting struct {
	// Lowest and Highest are the levels attempted.
	Lowest, Highest int
	// Cleared counts the attempts that cleared theirs, and Stars is all that they earned.
	Cleared, Stars int
}

// campaignPause is the pause after which a player's attempts count as a new sitting.
const campaignPause = time.Hour

// FoldCampaign sums up an attempt and those of its player that follow it in the order of
// [Reader.EachListing], up to the first long pause. Finished and unfinished ones are kept apart.
func (r *Reader) FoldCampaign(scope Scope, from Listing, newestFirst bool) (fold Fold, sitting CampaignSitting, err error) {
	if newestFirst {
		scope.Until = from.At.Add(time.Millisecond)
	} else {
		scope.Since = from.At
	}
	scope.Game = from.Game
	attempts := `SELECT g.id, r.finished_at, g.level, r.score, coalesce(l.cleared, 0), iif(g.seed_chosen, 0, coalesce(l.stars, 0))
		FROM derived_results r CROSS JOIN games g ON g.id = r.game_id LEFT JOIN levels l ON l.game_id = g.id
		WHERE r.player_id = :player AND r.game = :game AND ` + during("r.finished_at") + ` ORDER BY r.finished_at`
	if !from.Finished {
		attempts = `SELECT g.id, g.played_at, g.level, a.score, 0, 0 FROM ` + scope.unfinishedGames() + ` AND +a.player_id = :player ORDER BY g.played_at`
	}
	var (
		ids                          []int64
		id, at                       int64
		level, score, cleared, stars int
	)
	last, paused := millis(from.At), errors.New("the sitting has paused")
	sitting.Lowest = from.Level
	err = r.scan([]any{&id, &at, &level, &score, &cleared, &stars}, func() error {
		if max(at-last, last-at) >= campaignPause.Milliseconds() {
			return paused
		}
		ids, last = append(ids, id), at
		fold.Scores[0] += score
		sitting = CampaignSitting{min(sitting.Lowest, level), max(sitting.Highest, level), sitting.Cleared + cleared, sitting.Stars + stars}
		return nil
	}, attempts+direction(newestFirst), scope.args(sql.Named("player", from.Seats[0].Player))...)
	if errors.Is(err, paused) {
		err = nil
	}
	slices.Sort(ids)
	fold.Games, fold.IDs = len(ids), runsOf(ids)
	return fold, sitting, err
}
