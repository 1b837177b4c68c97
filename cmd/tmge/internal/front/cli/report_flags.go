package cli

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/words/dates"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/reports"
)

// reportFlags are the options of a report, as typed.
type reportFlags struct {
	game, since, until, format string
	delimiter                  string
	players                    []string
	limit                      int
	formats                    []render.Format
}

// reportOptions says which options a report has besides --game, --since and --until.
type reportOptions struct {
	players, markdown bool
	// limitNoun names what --limit counts, such as "players". If it is empty, the report has no --limit.
	limitNoun    string
	defaultLimit int
}

func (inv *invocation) addReportFlags(cmd *cobra.Command, options reportOptions) *reportFlags {
	f, flags := addFilterFlags(cmd), cmd.Flags()
	if options.players {
		flags.StringArrayVar(&f.players, "player", nil, "only the games of the player `NAME`; may be repeated")
		completeFlag(cmd, "player", inv.completePlayers)
	}
	flags.IntVar(&f.limit, "limit", options.defaultLimit, "show at most `N` "+options.limitNoun+"; 0 for all")
	if options.limitNoun == "" {
		flags.MarkHidden("limit") // still accepted, since scripts pass --limit 0 to every report
	}
	usage := "the `FORMAT`: table, csv or json"
	if options.markdown {
		f.formats, usage = append(f.formats, render.Markdown), "the `FORMAT`: table, csv, json or markdown"
	}
	flags.StringVar(&f.format, "format", f.format, usage)
	completeFlag(cmd, "format", completeWords(toStrings(f.formats)...))
	addDelimiterFlag(cmd, &f.delimiter)
	return f
}

func addFilterFlags(cmd *cobra.Command) *reportFlags {
	f, flags := &reportFlags{format: string(render.Table), formats: render.Formats()}, cmd.Flags()
	flags.StringVar(&f.game, "game", "", "only the game `GAME`")
	completeFlag(cmd, "game", completeGames)
	addDayFlag(cmd, &f.since, "since", "from the day `DATE`: 2026-03-01, '1 Mar 2026', today, yesterday, 7d")
	addDayFlag(cmd, &f.until, "until", "up to and including the day `DATE`")
	return f
}

func addDelimiterFlag(cmd *cobra.Command, typed *string) {
	cmd.Flags().StringVar(typed, "delimiter", ",", "part CSV fields by `CHARACTER`: ',', ';' (with decimal commas) or tab")
	completeFlag(cmd, "delimiter", completeWords(",", ";", "tab"))
}

func chooseDelimiter(cmd *cobra.Command, typed string, format render.Format) (rune, error) {
	if !cmd.Flags().Changed("delimiter") {
		return ',', nil
	}
	delimiter, known := map[string]rune{",": ',', ";": ';', "tab": '\t', "\t": '\t'}[strings.ToLower(typed)]
	if !known {
		return 0, usagef("--delimiter does not take %.40q; choose ',', ';' or tab", typed)
	} else if format != render.CSV {
		return 0, usagef("--delimiter is for CSV; add --format csv")
	}
	return delimiter, nil
}

func addDayFlag(cmd *cobra.Command, value *string, name, usage string) {
	cmd.Flags().StringVar(value, name, "", usage)
	completeFlag(cmd, name, completeWords("today", "yesterday", "7d", "30d"))
}

// openReport checks the flags, and only then opens the ledger.
func (inv *invocation) openReport(cmd *cobra.Command, f *reportFlags) (printer render.Printer, filter reports.Filter, err error) {
	format, err := parseChoice("format", f.format, f.formats)
	if err != nil {
		return printer, filter, err
	}
	delimiter, err := chooseDelimiter(cmd, f.delimiter, format)
	if err != nil {
		return printer, filter, err
	}
	if filter, err = inv.reportFilter(cmd, f); err != nil {
		return printer, filter, err
	}
	if f.limit < 0 {
		return printer, filter, usagef("--limit takes a number of rows, or 0 for all")
	} else if f.limit > 0 && cmd.Flag("limit").Hidden {
		return printer, filter, usagef("`%s` always shows everything; leave --limit out", cmd.CommandPath())
	}
	ledger, err := inv.existingLedger(cmd.Context())
	if err != nil {
		return printer, filter, err
	}
	printer = inv.printer(ledger)
	printer.Format, printer.Delimiter, printer.Now = format, delimiter, inv.Clock.Now()
	return printer, filter, nil
}

func (inv *invocation) reportFilter(cmd *cobra.Command, f *reportFlags) (filter reports.Filter, err error) {
	filter.Players = f.players
	if cmd.Flags().Changed("game") {
		game, err := findGame(f.game)
		if err != nil {
			return filter, err
		}
		filter.Game = game.ID
	}
	if filter.Since, err = inv.day(cmd, "since", f.since); err != nil {
		return filter, err
	}
	last, err := inv.day(cmd, "until", f.until)
	if err != nil || last.IsZero() {
		return filter, err
	}
	if last.Before(filter.Since) {
		return filter, usagef("--since %s is after --until %s; swap them", filter.Since.Format(time.DateOnly), last.Format(time.DateOnly))
	}
	filter.Until = dates.Start(last, 1)
	return filter, nil
}

// day returns the start of the day that a flag names, or zero without the flag.
func (inv *invocation) day(cmd *cobra.Command, flag, typed string) (time.Time, error) {
	if !cmd.Flags().Changed(flag) {
		return time.Time{}, nil
	}
	day, err := dates.Parse(typed, inv.Clock.Now())
	if err != nil {
		return day, usagef("--%s %v", flag, err)
	}
	return day, nil
}

// parseChoice returns the choice that was typed for a flag, in any case.
func parseChoice[Choice ~string](flag, typed string, choices []Choice) (Choice, error) {
	choice := Choice(strings.ToLower(strings.TrimSpace(typed)))
	if !slices.Contains(choices, choice) {
		return "", usagef("--%s does not take %.40q; choose one of %s", flag, typed, strings.Join(toStrings(choices), ", "))
	}
	return choice, nil
}

func toStrings[Choice ~string](choices []Choice) (words []string) {
	for _, choice := range choices {
		words = append(words, string(choice))
	}
	return words
}

// asList makes a command print a list that has no filters, in any of the formats.
func (inv *invocation) asList(cmd *cobra.Command, show func(context.Context, render.Printer) error) *cobra.Command {
	var typedFormat, typedDelimiter string
	cmd.Flags().StringVar(&typedFormat, "format", string(render.Table), "the `FORMAT`: table, csv or json")
	completeFlag(cmd, "format", completeWords(toStrings(render.Formats())...))
	addDelimiterFlag(cmd, &typedDelimiter)
	cmd.Args = argCount(0, 0)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		format, err := parseChoice("format", typedFormat, render.Formats())
		if err != nil {
			return err
		}
		delimiter, err := chooseDelimiter(cmd, typedDelimiter, format)
		if err != nil {
			return err
		}
		ledger, err := inv.existingLedger(cmd.Context())
		if err != nil {
			return err
		}
		printer := inv.printer(ledger)
		printer.Format, printer.Delimiter, printer.Now = format, delimiter, inv.Clock.Now()
		return show(cmd.Context(), printer)
	}
	return cmd
}
