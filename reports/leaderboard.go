package reports

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"tmge/players"
	"tmge/repo"
)

// Order is what a leaderboard ranks by.
type Order string

// The orders. Players who lack the figure come last. Just above them come newcomers: by rating
// those whose rating is provisional, and by win rate those with fewer than ten wins and losses.
const (
	ByWins    Order = "wins" // then fewer losses, then best score
	ByRating  Order = "rating"
	ByWinRate Order = "win-rate" // then wins
	ByScore   Order = "score"
)

// Orders lists the orders, the default first.
func Orders() []Order { return []Order{ByWins, ByRating, ByWinRate, ByScore} }

// Ranking says how a leaderboard is drawn up. The zero value ranks all people by wins.
type Ranking struct {
	By Order
	// Bots lets the computer players in.
	Bots bool
	// Limit is the most rows for each game; 0 means all.
	Limit int
}

// Board is the leaderboard of one kind of game.
type Board struct {
	Game string
	Rows []Standing
	// Omitted is the number of rows that the limit left out.
	Omitted int
}

// Standing is one row of a [Board].
type Standing struct {
	// Rank is shared by equal rows: 1, 1, 3.
	Rank   int
	Player string
	IsBot  bool
	Record
	// BestScore is nil if every game was relaxed.
	BestScore *int
	// Rating is the current one whatever the filter's dates, or nil without a rated game.
	Rating *players.Rating
	// Campaign is set in a campaign. Nobody wins one, so in every order but by score it ranks by stars.
	Campaign *CampaignStanding
}

// Leaderboard ranks the players of each kind of game. The filter's players keep the rank
// that they have among everyone.
func Leaderboard(ctx context.Context, ledger *repo.Ledger, filter Filter, ranking Ranking) ([]Board, error) {
	ranking.By = cmp.Or(ranking.By, ByWins)
	if !slices.Contains(Orders(), ranking.By) {
		return nil, fmt.Errorf("a leaderboard cannot be ranked by %q", ranking.By)
	}
	return compute(ctx, ledger, filter, func(s *snapshot) (boards []Board, err error) {
		everyone := s.scope
		everyone.Players = nil
		standings, err := s.campaigns(everyone)
		if err != nil {
			return nil, err
		}
		campaigners := indexStandings(standings)
		totals, err := s.Totals(everyone)
		for _, t := range totals {
			player := s.players[t.Player]
			if player.IsBot && !ranking.Bots && !slices.Contains(s.scope.Players, t.Player) {
				continue
			}
			if len(boards) == 0 || boards[len(boards)-1].Game != t.Game {
				boards = append(boards, Board{Game: t.Game})
			}
			row := Standing{Player: player.Name, IsBot: player.IsBot, Record: recordOf(t), Rating: t.Rating}
			row.Campaign = campaigners[campaignKey{t.Game, player.Name}]
			if t.Best != nil {
				row.BestScore = &t.Best.Score
			}
			board := &boards[len(boards)-1]
			board.Rows = append(board.Rows, row)
		}
		for i := range boards {
			s.rank(&boards[i], ranking)
		}
		return slices.DeleteFunc(boards, func(board Board) bool { return len(board.Rows) == 0 }), err
	})
}

func recordOf(t repo.Totals) Record { return Record{t.Played, t.Wins, t.Losses, t.Ties} }

func (s *snapshot) rank(board *Board, ranking Ranking) {
	compare := ranking.By.compare
	slices.SortFunc(board.Rows, func(a, b Standing) int {
		if order := compare(a, b); order != 0 {
			return order
		}
		return s.compareNames(a.Player, b.Player)
	})
	shareRanks(board.Rows, compare, func(row *Standing) *int { return &row.Rank })
	board.Rows = slices.DeleteFunc(board.Rows, func(row Standing) bool { return !s.selected(row.Player) })
	if ranking.Limit > 0 && len(board.Rows) > ranking.Limit {
		board.Rows, board.Omitted = board.Rows[:ranking.Limit], len(board.Rows)-ranking.Limit
	}
}

// compare is negative if a ranks above b.
func (o Order) compare(a, b Standing) int {
	if a.Campaign != nil && b.Campaign != nil && o != ByScore {
		return a.Campaign.compare(*b.Campaign)
	}
	switch o {
	case ByRating:
		return cmp.Or(firstIf(a.settledRating(), b.settledRating()), cmp.Compare(b.rating(), a.rating()))
	case ByWinRate:
		return cmp.Or(firstIf(a.settledWinRate(), b.settledWinRate()), cmp.Compare(b.winRate(), a.winRate()), cmp.Compare(b.Wins, a.Wins))
	case ByScore:
		return cmp.Compare(b.bestScore(), a.bestScore())
	}
	return cmp.Or(cmp.Compare(b.Wins, a.Wins), cmp.Compare(a.Losses, b.Losses), cmp.Compare(b.bestScore(), a.bestScore()))
}

// firstIf orders the one of two rows that has a quality before the one that lacks it.
func firstIf(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// SettledGames is the number of wins and losses that a win rate needs to rank with the rest.
const SettledGames = 10

func (s Standing) settledRating() bool  { return s.Rating != nil && !s.Rating.Provisional() }
func (s Standing) settledWinRate() bool { return s.Wins+s.Losses >= SettledGames }

func (s Standing) rating() float64 {
	if s.Rating == nil {
		return math.Inf(-1)
	}
	return s.Rating.Value
}

func (s Standing) winRate() float64 {
	if rate, ok := s.WinRate(); ok {
		return rate
	}
	return -1
}

func (s Standing) bestScore() int {
	if s.BestScore == nil {
		return -1
	}
	return *s.BestScore
}
