package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/repo"
)

type idRange struct{ first, last int64 }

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
		Args:              arguments(1, -1),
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
	ledger, err := inv.existingLedger(ctx)
	if err != nil {
		return err
	}
	// Looking first keeps a wrong ID from creating a ledger. A damaged game can still be voided.
	err = ledger.View(ctx, func(r *repo.Reader) error {
		_, err := r.Game(ranges[0].first)
		return err
	})
	if errors.Is(err, repo.ErrNotFound) {
		return err
	}
	changed, named := 0, 0
	err = inv.withProgress("Updating the statistics", nothingChanged, func(*progressBar) error {
		return ledger.Update(ctx, func(w *repo.Writer) error {
			for _, ids := range ranges {
				count, err := w.SetVoid(ids.first, ids.last, void, inv.Clock.Now())
				if err != nil {
					return err
				}
				changed += count
				named += int(ids.last - ids.first + 1)
			}
			return nil
		})
	})
	switch games := phrase.Count(changed, "game"); {
	case err != nil:
		return err
	case changed == 0 && void:
		return inv.printf("Already void; nothing changed.")
	case changed == 0:
		return inv.printf("Not void; nothing changed.")
	case void && changed < named:
		return inv.printf("Made %s void; the rest already were.", games)
	case void:
		return inv.printf("Made %s void. `tmge void %s --undo` takes that back.", games, strings.Join(args, " "))
	default:
		return inv.printf("Put %s back.", games)
	}
}

// parseRanges reads IDs and ranges such as 12-31, apart by spaces or commas.
func parseRanges(args []string) (ranges []idRange, err error) {
	for word := range strings.FieldsSeq(strings.NewReplacer(",", " ", "–", "-").Replace(strings.Join(args, " "))) {
		first, last, isRange := strings.Cut(word, "-")
		if !isRange {
			last = first
		}
		var ids idRange
		if ids.first, err = parseID(first); err == nil {
			ids.last, err = parseID(last)
		}
		if err != nil || ids.last < ids.first {
			return nil, usagef("%q is neither a game's ID nor a range like 12-31", word)
		}
		ranges = append(ranges, ids)
	}
	if len(ranges) == 0 {
		return nil, usagef("name at least one game's ID")
	}
	return ranges, nil
}

// rangesText writes IDs as parseRanges reads them.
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
