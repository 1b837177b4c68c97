package cli

import (
	"github.com/spf13/cobra"

	"tmge/reports"
)

func (a *app) reportCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "report",
		Short:   "Show history, leaderboards and statistics",
		Example: "  tmge report",
		Args:    noUnknownCommand,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ledger, err := a.existingLedger(cmd.Context())
			if err != nil {
				return err
			}
			return a.printer(ledger).History(cmd.Context(), reports.Filter{}, 20)
		},
	}
}
