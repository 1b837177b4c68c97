package cli

import (
	"context"

	"github.com/spf13/cobra"
)

func (inv *invocation) digestReport() *cobra.Command {
	return inv.asReport(&cobra.Command{
		Use:   "digest",
		Short: "Sum up the week in a few lines to paste",
		Long: `Sum up the last seven days, or other days: who won, who climbed, which records
fell, and what is due. The club's channel gets the same every Monday.`,
		Example: `  tmge report digest
  tmge report digest --since 2026-03-01 --until 2026-03-31 --format markdown`,
	}, reportOptions{markdown: true}, func(ctx context.Context, r reportRequest) error { return r.Digest(ctx, r.filter) })
}
