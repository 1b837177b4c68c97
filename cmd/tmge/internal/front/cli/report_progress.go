package cli

import (
	"context"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/words/render"
)

// defaultTableWeeks keeps a table of progress short. CSV and JSON have every week.
const defaultTableWeeks = 12

func (inv *invocation) progressReport() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "progress NAME",
		Short: "Show a player's accuracy, scores and rating week by week",
		Long: `Show whether a player is improving: accuracy, blunders, mean score and rating for
each week from Monday, and the kind of miss that costs them most. Accuracy comes
from the reviewed games. A table lists 12 weeks unless --limit says otherwise.`,
		Example: `  tmge report progress Itzel
  tmge report progress Itzel --game candy --format csv`,
		Args:              argCount(1, 1),
		ValidArgsFunction: completeFirst(1, inv.completePlayers),
	}
	return inv.asReport(cmd, reportOptions{limitNoun: "of the latest weeks of each game"}, func(ctx context.Context, r reportRequest) error {
		if r.Format == render.Table && !cmd.Flags().Changed("limit") {
			r.limit = defaultTableWeeks
		}
		return r.Progress(ctx, r.filter, r.args[0], r.limit)
	})
}
