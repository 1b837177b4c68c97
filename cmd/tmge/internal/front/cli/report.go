package cli

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"time"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/words/dates"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/players"
	"tmge/reports"
)

// reportRequest is a report that was asked for, with its flags checked.
type reportRequest struct {
	render.Printer
	filter reports.Filter
	limit  int
	args   []string
}

// asReport gives a command the common flags, and makes it show a report.
func (inv *invocation) asReport(cmd *cobra.Command, options reportOptions, show func(context.Context, reportRequest) error) *cobra.Command {
	flags := inv.addReportFlags(cmd, options)
	if cmd.Args == nil {
		cmd.Args, cmd.ValidArgsFunction = argCount(0, 0), cobra.NoFileCompletions
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		printer, filter, err := inv.openReport(cmd, flags)
		if err != nil {
			return err
		}
		return inv.printReport(cmd.Context(), printer, func(printer render.Printer) error {
			return show(cmd.Context(), reportRequest{printer, filter, flags.limit, args})
		})
	}
	return cmd
}

// printReport streams a report in a shell. For a member it is buffered first, so that a slow client keeps no read open.
func (inv *invocation) printReport(ctx context.Context, printer render.Printer, print func(render.Printer) error) error {
	if inv.member == nil {
		return print(printer)
	}
	var notes bytes.Buffer
	defer notes.WriteTo(inv.Stderr)
	return inv.process.SendReport(ctx, inv.member.Key.Player.ID, inv.Stdout, func(out io.Writer) error {
		printer.Out, printer.Notes = out, &notes
		return print(printer)
	})
}

func (inv *invocation) reportCommand() *cobra.Command {
	cmd := inv.asHistory(&cobra.Command{
		Use:   "report",
		Short: "Show history, leaderboards and statistics",
		Long: `Show what the ledger holds, as a table, CSV or JSON. Alone it shows the history.
No report counts a void game. Dates are whole local days, both ends included.`,
		Example: `  tmge report
  tmge report leaderboard --by rating
  tmge report player Itzel
  tmge report --since 7d --limit 0 --format csv > week.csv`,
		Args: noUnknownCommand,
	})
	cmd.AddCommand(inv.historyReport(), inv.statsReport(), inv.summaryReport(), inv.leaderboardReport(), inv.levelsReport(),
		inv.dailyReport(), inv.seasonReport(), inv.questReport(), inv.playerReport(), inv.versusReport(), inv.progressReport(), inv.achievementsReport(),
		inv.standingsReport(), inv.fixturesReport(), inv.digestReport(), inv.htmlReport())
	return cmd
}

func (inv *invocation) asHistory(cmd *cobra.Command) *cobra.Command {
	return inv.asReport(cmd, reportOptions{players: true, limitNoun: "entries", defaultLimit: 20}, func(ctx context.Context, r reportRequest) error {
		return r.History(ctx, r.filter, r.limit)
	})
}

func (inv *invocation) historyReport() *cobra.Command {
	return inv.asHistory(&cobra.Command{
		Use:   "history",
		Short: "List the latest games, each with its ID",
		Long: `List the latest games, newest first, unfinished ones too. The table folds a
sitting of Paper, Rock, Scissors into one line, and a player's attempts at Quest
too; CSV and JSON list each game.`,
		Example: "  tmge report history --player Itzel --game candy --since yesterday",
	})
}

func (inv *invocation) statsReport() *cobra.Command {
	return inv.asReport(&cobra.Command{
		Use:     "stats",
		Short:   "Show the classic Player Stats: all games, oldest first",
		Example: "  tmge report stats --game bejeweled",
	}, reportOptions{players: true, limitNoun: "entries"}, func(ctx context.Context, r reportRequest) error {
		return r.Stats(ctx, r.filter, r.limit)
	})
}

func (inv *invocation) summaryReport() *cobra.Command {
	return inv.asReport(&cobra.Command{
		Use:   "summary",
		Short: "Show the totals of each game",
		Long: `Show the totals of each game for the players named, or else for everyone but the
computer. For Paper, Rock, Scissors these are the classic four lines.`,
		Example: "  tmge report summary --game prs --player Bob",
	}, reportOptions{players: true, limitNoun: "games"}, func(ctx context.Context, r reportRequest) error {
		return r.Summary(ctx, r.filter, r.limit)
	})
}

func (inv *invocation) leaderboardReport() *cobra.Command {
	var ranking reports.Ranking
	var by string
	cmd := inv.asReport(&cobra.Command{
		Use:   "leaderboard",
		Short: "Rank the players of each game",
		Long: `Rank the players of each game; equal rows share a rank. Ratings are Glicko-2,
whatever the dates, and one with ? rests on too few games to be trusted yet.
By rating it ranks after the rest. So does, by win rate, a player with fewer
than ten wins and losses.`,
		Example: `  tmge report leaderboard --since 30d
  tmge report leaderboard --game candy --by rating --bots`,
		PreRunE: func(*cobra.Command, []string) (err error) {
			ranking.By, err = parseChoice("by", by, reports.Orders())
			return err
		},
	}, reportOptions{players: true, limitNoun: "players of each game"}, func(ctx context.Context, r reportRequest) error {
		ranking.Limit = r.limit
		return r.Leaderboard(ctx, r.filter, ranking)
	})
	cmd.Flags().StringVar(&by, "by", string(reports.ByWins), "rank by `FIGURE`: wins, rating, win-rate or score")
	completeFlag(cmd, "by", completeWords(toStrings(reports.Orders())...))
	cmd.Flags().BoolVar(&ranking.Bots, "bots", false, "rank the computer players too")
	return cmd
}

func (inv *invocation) levelsReport() *cobra.Command {
	return inv.asReport(&cobra.Command{
		Use:     "levels",
		Short:   "Show attempts, clear rate and record of each match-3 level",
		Example: "  tmge report levels --game candy --player Andres",
	}, reportOptions{players: true, limitNoun: "levels"}, func(ctx context.Context, r reportRequest) error {
		return r.Levels(ctx, r.filter, r.limit)
	})
}

func (inv *invocation) dailyReport() *cobra.Command {
	var typed string
	var date time.Time
	cmd := inv.asReport(&cobra.Command{
		Use:   "daily",
		Short: "Rank today's challenge, with each player's run of days",
		Long: `Rank the daily challenge: today's, or that of other days. A player's first
attempt counts, finished or not. A run is the days in a row with an attempt.`,
		Example: `  tmge report daily
  tmge report daily --date yesterday --game candy
  tmge report daily --since 7d`,
		PreRunE: func(cmd *cobra.Command, _ []string) (err error) {
			if flags := cmd.Flags(); flags.Changed("date") && (flags.Changed("since") || flags.Changed("until")) {
				return usagef("give either --date, or --since and --until")
			}
			date, err = inv.day(cmd, "date", typed)
			return err
		},
	}, reportOptions{players: true, limitNoun: "players of each challenge"}, func(ctx context.Context, r reportRequest) error {
		if err := checkHasDaily(r.filter.Game); err != nil {
			return err
		}
		first, last := r.filter.Since, cmp.Or(date, r.Now)
		if !r.filter.Until.IsZero() {
			last = dates.Start(r.filter.Until, -1)
		} else if first.IsZero() {
			first = last
		}
		return r.Daily(ctx, r.filter, first, last, r.limit)
	})
	addDayFlag(cmd, &typed, "date", "the challenge of the day `DATE` (default today)")
	return cmd
}

// checkHasDaily refuses a game that has no daily challenge.
func checkHasDaily(id string) error {
	if game, err := kinds.Find(id); err == nil {
		if err := (app.Options{Kind: game, Daily: true}).Check(); err != nil {
			return usageError{err}
		}
	}
	return nil
}

func (inv *invocation) seasonReport() *cobra.Command {
	return inv.asReport(&cobra.Command{
		Use:   "season",
		Short: "Add up this month's daily challenges into points",
		Long: `Add up the daily challenges of this month, or of other days. A day's places give
10, 8, 6, 5, 4, 3 and 2 points, and equal scores share the higher. Any other
attempt, or a relaxed one, gives 1. Only a first attempt that was finished on
its day counts.`,
		Example: `  tmge report season
  tmge report season --game candy --since 2026-01-01 --until 2026-03-31`,
	}, reportOptions{players: true, limitNoun: "players of each game"}, func(ctx context.Context, r reportRequest) error {
		if err := checkHasDaily(r.filter.Game); err != nil {
			return err
		}
		return r.Season(ctx, r.filter, r.limit)
	})
}

func (inv *invocation) playerReport() *cobra.Command {
	return inv.asReport(&cobra.Command{
		Use:               "player NAME",
		Short:             "Show a player's records, streaks, rating curve, rivals and habits",
		Example:           "  tmge report player Itzel --game prs",
		Args:              argCount(1, 1),
		ValidArgsFunction: completeFirst(1, inv.completePlayers),
	}, reportOptions{}, func(ctx context.Context, r reportRequest) error { return r.Player(ctx, r.filter, r.args[0]) })
}

func (inv *invocation) versusReport() *cobra.Command {
	return inv.asReport(&cobra.Command{
		Use:   "versus A B",
		Short: "Compare two players head to head",
		Example: `  tmge report versus Andres Itzel
  tmge report versus Itzel 'Computer (hard)' --limit 20`,
		Args:              argCount(2, 2),
		ValidArgsFunction: completeFirst(2, inv.completePlayers),
		PreRunE: func(_ *cobra.Command, args []string) error {
			if players.Key(args[0]) == players.Key(args[1]) {
				return usagef("%s is named twice; versus compares two players", args[0])
			}
			return nil
		},
	}, reportOptions{limitNoun: "of the latest results in each game", defaultLimit: 5}, func(ctx context.Context, r reportRequest) error {
		return r.Versus(ctx, r.filter, r.args[0], r.args[1], r.limit)
	})
}
