package cli

import (
	"context"

	"github.com/spf13/cobra"
)

func (inv *invocation) achievementsReport() *cobra.Command {
	return inv.asReport(&cobra.Command{
		Use:   "achievements [NAME]",
		Short: "Show who has earned which achievements, or how far one player is",
		Long: `Show every achievement and who holds it or, for one player, which they have and
how far the others are. CSV and JSON list the earned ones. They follow from the
finished games; a chosen seed or practice at a daily challenge earns none.`,
		Example: `  tmge report achievements Itzel
  tmge report achievements --since 7d --format csv`,
		Args:              argCount(0, 1),
		ValidArgsFunction: completeFirst(1, inv.completePlayers),
	}, reportOptions{players: true, limitNoun: "achievements"}, func(ctx context.Context, r reportRequest) error {
		r.filter.Players = append(r.filter.Players, r.args...)
		return r.Achievements(ctx, r.filter, r.limit)
	})
}
