package page

import (
	"context"
	"fmt"
	"math"
	"slices"

	"tmge/cmd/tmge/internal/words/render"
	"tmge/players"
	"tmge/reports"
)

const (
	boardRows       = 10
	foldedBoardRows = 90
	gridPlayers     = 10
)

// ranking is a table that shows Rows, and has Folded in a collapsed section.
type ranking[Row any] struct {
	Game         string
	Rows, Folded []Row
	Rest         *moreLink
}

// rankingOf splits rows into a ranking. section and report name the page and the command that list them all.
func rankingOf[Row any](m *builder, section, report, game string, rows []Row) ranking[Row] {
	top := min(len(rows), m.rowLimit(boardRows))
	end := min(len(rows), m.rowLimit(boardRows+foldedBoardRows))
	path, command := "results/"+section+"?all&game="+game, "report "+report+" --limit 0 --game "+game
	return ranking[Row]{game, rows[:top], rows[top:end], m.moreLink("And %s below them", len(rows)-end, "player", path, command)}
}

type pageBoard struct {
	ranking[reports.Standing]
	Scored, Campaign bool
}

func (m *builder) addBoards(ctx context.Context) error {
	boards, err := reports.Leaderboard(ctx, m.Ledger, m.filter, reports.Ranking{})
	if err != nil || len(boards) == 0 {
		return err
	}
	render.InMenuOrder(m.Source, boards, func(board reports.Board) string { return board.Game })
	return m.section("leaderboards", "Leaderboards", convert(boards, func(board reports.Board) pageBoard {
		return pageBoard{rankingOf(m, "leaderboards", "leaderboard", board.Game, board.Rows), !render.KindOf(board.Game).Unscored, len(board.Rows) > 0 && board.Rows[0].Campaign != nil}
	}))
}

// grid is the head-to-head of the most active players.
type grid struct {
	// Game is the one game that it counts, or "".
	Game    string
	Players []string
	Rows    []gridRow
}

type gridRow struct {
	Player string
	Cells  []gridCell
}

type gridCell struct {
	reports.Record
	// Shade runs from lead-3, far behind, to lead3, far ahead.
	Shade, URL string
}

func (m *builder) addGrid(ctx context.Context) error {
	people := min(m.active, gridPlayers)
	filter := m.filter
	filter.Players = convert(m.featured[:people], func(profile reports.Profile) string { return profile.Player })
	if people <= gridPlayers-len(players.Bots()) {
		// A small household has room for columns of the computer players that it has met.
		boards, err := reports.Leaderboard(ctx, m.Ledger, m.filter, reports.Ranking{Bots: true})
		if err != nil {
			return err
		}
		for _, bot := range players.Bots() {
			if slices.ContainsFunc(boards, func(board reports.Board) bool {
				return slices.ContainsFunc(board.Rows, func(row reports.Standing) bool { return row.Player == bot.Name() })
			}) {
				filter.Players = append(filter.Players, bot.Name())
			}
		}
	}
	if len(filter.Players) < 2 {
		return nil
	}
	table, err := reports.Crosstable(ctx, m.Ledger, filter)
	if err != nil {
		return err
	}
	g := grid{Game: filter.Game, Players: filter.Players}
	for i, records := range table[:people] {
		row := gridRow{Player: filter.Players[i]}
		for j, record := range records {
			// Adding 4 to the divisor keeps a single result from getting the strongest shade.
			lead := 6 * float64(record.Wins-record.Losses) / float64(record.Wins+record.Losses+4)
			pair := rivalsAddress(m.byName[row.Player].ID, m.byName[filter.Players[j]].ID)
			row.Cells = append(row.Cells, gridCell{record, fmt.Sprint("lead", min(max(int(math.Round(lead)), -3), 3)), m.link(pair)})
		}
		g.Rows = append(g.Rows, row)
	}
	return m.section("head-to-head", "Head to head", g)
}
