package app

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games"
	"tmge/repo"
	"tmge/reports"
)

// DailyComparison compares a daily challenge's score with the computer players' and with the player's earlier ones.
type DailyComparison = narrate.DailyComparison

// BestScore is a person's best in one kind of game.
type BestScore struct {
	Player string `json:"player"`
	Score  int    `json:"score"`
}

// BestScores are everyone's, the highest first.
type BestScores []BestScore

// Of returns a player's best, or 0.
func (b BestScores) Of(player string) int {
	if i := slices.IndexFunc(b, func(best BestScore) bool { return best.Player == player }); i >= 0 {
		return b[i].Score
	}
	return 0
}

// BestScores returns the scores that a player of Blitz has to beat. Relaxed games and computer players do not count.
// There are none in another game, for a watcher, or if the ledger cannot be read.
func (c *Client) BestScores(ctx context.Context, game Snapshot) (bests BestScores) {
	if game.Seat == 0 || game.Record.Relaxed {
		return nil
	}
	if board, isBoard := game.Own().View.(kinds.Board); !isBoard || !board.Rules.Blitz {
		return nil
	}
	boards, _ := reports.Leaderboard(ctx, c.process.Ledger(), reports.Filter{Game: game.Kind.ID}, reports.Ranking{By: reports.ByScore})
	for _, board := range boards {
		for _, row := range board.Rows {
			if row.BestScore != nil && *row.BestScore > 0 {
				bests = append(bests, BestScore{row.Player, *row.BestScore})
			}
		}
	}
	return bests
}

// ToBeat names a player's best score and the best of all, unless that is the same.
func (c *Client) ToBeat(bests BestScores, player string) (scores []narrate.ScoreToBeat) {
	if len(bests) == 0 {
		return nil
	}
	record, own := "Record", "Your record"
	if c.MemberID() != 0 {
		record, own = "Club best", "Your club best"
	}
	if bests[0].Player == player {
		return []narrate.ScoreToBeat{{Name: own, Score: bests[0].Score}}
	}
	if best := bests.Of(player); best > 0 {
		scores = append(scores, narrate.ScoreToBeat{Name: "Your best", Score: best})
	}
	return append(scores, narrate.ScoreToBeat{Name: record + ": " + bests[0].Player, Score: bests[0].Score})
}

// CompareDaily compares a finished daily challenge. The first call for a day plays the computer's
// games, which can take half a second.
func (c *Client) CompareDaily(ctx context.Context, record repo.Record) (DailyComparison, error) {
	kind, err := kinds.Find(record.Game)
	if err != nil {
		return DailyComparison{}, err
	}
	if !record.Setup.Daily || !record.Result.Over {
		return DailyComparison{}, errors.New("only a finished daily challenge can be compared")
	}
	comparison := DailyComparison{Score: record.Result.Seats[0].Score}
	if comparison.Computers, err = c.process.dailyScores.of(kind, record.Setup); err != nil {
		return DailyComparison{}, err
	}

	seed := int(record.Setup.Seed) // the date, as 20260301
	day := time.Date(seed/10000, time.Month(seed/100%100), seed%100, 0, 0, 0, 0, time.UTC)
	own := reports.Filter{Game: kind.ID, Players: record.Players}
	challenges, err := reports.Daily(ctx, c.process.Ledger(), own, day.AddDate(0, 0, -narrate.ComparedDays), day.AddDate(0, 0, -1))
	total := 0
	for _, challenge := range challenges {
		for _, attempt := range challenge.Ranking {
			if attempt.Finished && !attempt.Relaxed {
				comparison.Days, comparison.Best, total = comparison.Days+1, max(comparison.Best, attempt.Score), total+attempt.Score
			}
		}
	}
	comparison.Mean = (total + comparison.Days/2) / max(comparison.Days, 1)
	return comparison, err
}

// dailyScores caches, for each game, the computer players' scores in the daily challenge last asked for, so that they
// are computed once for the whole club.
type dailyScores struct {
	mu     sync.Mutex
	byGame map[string]computerScores
}

type computerScores struct {
	setup games.Setup
	get   func() ([]narrate.ComputerScore, error)
}

func (d *dailyScores) of(kind *kinds.Kind, setup games.Setup) ([]narrate.ComputerScore, error) {
	d.mu.Lock()
	known := d.byGame[kind.ID]
	if known.setup != setup {
		known = computerScores{setup, sync.OnceValues(func() ([]narrate.ComputerScore, error) { return playComputers(kind, setup) })}
		if d.byGame == nil {
			d.byGame = map[string]computerScores{}
		}
		d.byGame[kind.ID] = known
	}
	d.mu.Unlock()
	return known.get()
}

// playComputers lets each computer player play a solo game.
func playComputers(kind *kinds.Kind, setup games.Setup) (scores []narrate.ComputerScore, err error) {
	const computersStream = 1 << 31 // far above the random streams that deal tiles
	for _, bot := range kind.Can(setup.Rules).Bots {
		contest, err := kind.Start(setup)
		computer, random := kind.NewComputer(kinds.ComputerSetup{Bot: bot}), setup.Stream(computersStream)
		for err == nil && contest.MayMove(1) {
			_, err = contest.Apply(computer.Move(kind.View(contest.State(), 1, nil), &random))
		}
		if err != nil {
			return nil, err
		}
		scores = append(scores, narrate.ComputerScore{Bot: bot, Score: contest.State().Result().Seats[0].Score})
	}
	return scores, nil
}
