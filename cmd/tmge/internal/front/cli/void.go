package cli

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/phrase"
)

func (inv *invocation) voidCommand() *cobra.Command {
	var undo bool
	cmd := &cobra.Command{
		Use:   "void ID...",
		Short: "Take games out of every statistic, or put them back",
		Long: `Take games out of every report, rating and view. The games stay in the ledger,
and --undo puts them back. Voiding an unfinished game discards it. IDs are those
of tmge report history; 12-31 is a range.`,
		Example: `  tmge void 42
  tmge void 7 12-31
  tmge void 42 --undo`,
		Args:              argCount(1, -1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, args []string) error { return inv.void(cmd.Context(), args, !undo) },
	}
	cmd.Flags().BoolVar(&undo, "undo", false, "put void games back")
	return cmd
}

func (inv *invocation) void(ctx context.Context, args []string, void bool) error {
	ranges, err := parseRanges(args)
	if err != nil {
		return err
	}
	client, err := inv.clientWith(ctx, inv.existingLedger)
	if err != nil {
		return err
	}
	changed, named := 0, 0
	for _, ids := range ranges {
		named += int(ids.Last - ids.First + 1)
	}
	err = inv.withProgress("Updating the statistics", nothingChanged, func(*progressBar) (err error) {
		changed, err = client.Void(ctx, ranges, void)
		return err
	})
	switch done := narrate.Voided(changed, void); {
	case err != nil:
		return err
	case !void || changed == 0:
		return inv.printf("%s", done)
	case changed < named:
		return inv.printf("%s; the rest already were.", strings.TrimSuffix(done, "."))
	default:
		return inv.printAdvice(phrase.Advise(done, " %s takes that back.", "void "+strings.Join(args, " ")+" --undo"))
	}
}

func parseRanges(args []string) ([]app.IDRange, error) {
	ranges, err := app.ParseIDs(strings.Join(args, " "))
	if err != nil {
		return nil, usageError{err}
	}
	return ranges, nil
}

// rangesText formats IDs as ranges, such as "7 12-31".
func rangesText(ids []int64) string {
	ids = slices.Sorted(slices.Values(ids))
	var words []string
	for first, last := 0, 0; first < len(ids); first = last + 1 {
		for last = first; last+1 < len(ids) && ids[last+1] <= ids[last]+1; {
			last++
		}
		word := strconv.FormatInt(ids[first], 10)
		if ids[last] > ids[first] {
			word += "-" + strconv.FormatInt(ids[last], 10)
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func parseID(text string) (int64, error) {
	id, err := strconv.ParseInt(strings.TrimPrefix(strings.TrimSpace(text), "#"), 10, 64)
	if err != nil || id < 1 {
		return 0, usageError{phrase.Advise(fmt.Sprintf("%q is not one game's ID", text), "; %s lists them, a sitting's as a range", "report history")}
	}
	return id, nil
}
