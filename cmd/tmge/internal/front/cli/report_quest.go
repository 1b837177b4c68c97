package cli

import (
	"context"

	"github.com/spf13/cobra"
)

func (inv *invocation) questReport() *cobra.Command {
	return inv.asReport(&cobra.Command{
		Use:   "quest",
		Short: "Show who has how many stars in Quest",
		Long: `Rank the players of Quest by their stars. For one player, and as CSV or JSON, it
lists each level attempted. An attempt with a chosen seed earns nothing.`,
		Example: `  tmge report quest
  tmge report quest --player Itzel`,
	}, reportOptions{players: true, limitNoun: "players"}, func(ctx context.Context, r reportRequest) error {
		return r.Campaign(ctx, r.filter, r.limit)
	})
}
