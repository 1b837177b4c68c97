package render

import (
	"context"
	"fmt"
	"strconv"

	"tmge/players"
	"tmge/reports"
)

// Leaderboard writes one ranking for each game.
func (p Printer) Leaderboard(ctx context.Context, filter reports.Filter, ranking reports.Ranking) error {
	boards, err := reports.Leaderboard(ctx, p.ledger, filter, ranking)
	if err != nil {
		return err
	}
	return p.print(func(s *sheet) (err error) {
		InMenuOrder(s.Source, boards, func(board reports.Board) string { return board.Game })
		switch {
		case s.Format != Table:
			err = s.exportBoards(ctx, boards)
		case len(boards) == 0:
			return s.printEmpty(ctx, "No finished games match.")
		default:
			s.boardTables(boards, ranking.By)
		}
		omitted := 0
		for _, board := range boards {
			omitted += board.Omitted
		}
		if omitted > 0 {
			s.noteTruncated(fmt.Sprintf("Showing only the top %d of each game", ranking.Limit))
		}
		return err
	})
}

func (s *sheet) boardTables(boards []reports.Board, by reports.Order) {
	// The figure that decides the ranking stays, however narrow the table.
	unlessBy := func(order reports.Order, c column, dropOrder int) column {
		if by == order {
			return c
		}
		return c.droppable(dropOrder)
	}
	provisional, newcomers := false, false
	for i, board := range boards {
		s.heading(i, s.titles.of(board.Game))
		if standings := campaignStandingsOn(board); standings != nil && by != reports.ByScore {
			s.campaignTable(standings)
			continue
		}
		t := s.table(numberColumn("Rank"), textColumn("Player", 12), numberColumn("Played").droppable(4), numberColumn("Wins"), numberColumn("Losses").droppable(1),
			numberColumn("Ties").droppable(6), unlessBy(reports.ByWinRate, numberColumn("Win rate"), 5),
			unlessBy(reports.ByScore, numberColumn("Best"), 3), unlessBy(reports.ByRating, numberColumn("Rating"), 2))
		for _, row := range board.Rows {
			name, best, rating := s.rankedName(row.Player, row.Rank), Optional(row.BestScore), OptionalRating(row.Rating)
			if KindOf(board.Game).Unscored && by != reports.ByScore {
				best = ""
			}
			newcomers = newcomers || row.Wins+row.Losses < reports.SettledGames
			if row.Rating != nil && row.Rating.Provisional() {
				provisional = true
			} else {
				rating += " " // keeps the digits in line with those before a "?"
			}
			t.row(strconv.Itoa(row.Rank), name, strconv.Itoa(row.Played), strconv.Itoa(row.Wins), strconv.Itoa(row.Losses),
				strconv.Itoa(row.Ties), WinRate(row.Record), best, rating)
		}
		t.end()
	}
	var notes []string
	if provisional && by == reports.ByRating {
		notes = append(notes, "A rating with ? rests on too few games to be trusted, and ranks after the rest.")
	} else if provisional {
		notes = append(notes, "A rating with ? rests on too few games to be trusted yet.")
	}
	if newcomers && by == reports.ByWinRate {
		notes = append(notes, fmt.Sprintf("A player with fewer than %d wins and losses ranks after the rest.", reports.SettledGames))
	}
	if len(notes) > 0 {
		s.line("")
	}
	for _, note := range notes {
		s.paragraph(faint, note)
	}
}

type ratingData struct {
	Rating    *float64 `json:"rating"`
	Deviation *float64 `json:"deviation"`
}

func ratingOf(rating *players.Rating) ratingData {
	if rating == nil {
		return ratingData{}
	}
	return ratingData{&rating.Value, &rating.Deviation}
}

type standingData struct {
	Game   string   `json:"game"`
	Rank   int      `json:"rank"`
	Player userText `json:"player"`
	recordData
	BestScore *int `json:"best_score"`
	ratingData
	IsBot bool `json:"is_bot"`
}

func (d standingData) csv() [][]string {
	return [][]string{fields(d.Game, d.Rank, d.Player, d.Played, d.Wins, d.Losses, d.Ties, d.BestScore, d.Rating, d.Deviation, d.IsBot)}
}

func (s *sheet) exportBoards(ctx context.Context, boards []reports.Board) error {
	var rows []standingData
	for _, board := range boards {
		for _, r := range board.Rows {
			rows = append(rows, standingData{board.Game, r.Rank, userText(r.Player), recordData(r.Record), r.BestScore, ratingOf(r.Rating), r.IsBot})
		}
	}
	return exportAll(ctx, s, "game,rank,player,played,wins,losses,ties,best_score,rating,deviation,is_bot", rows)
}
