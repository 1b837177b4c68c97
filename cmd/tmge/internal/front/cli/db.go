package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/store/audit"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/repo"
)

const nothingChanged = "Nothing was changed."

func (inv *invocation) dbCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "db",
		Short: "Find, check, back up, restore, export and import the ledger",
		Example: `  sqlite3 "$(tmge db path)" 'SELECT * FROM leaderboard'
  tmge db backup tmge-copy.db`,
		Args: noUnknownCommand,
		RunE: func(*cobra.Command, []string) error {
			return usagef("`tmge db` needs a command: path, check, backup, restore, export or import")
		},
	}
	cmd.AddCommand(inv.pathCommand(), inv.checkCommand(), inv.backupCommand(), inv.restoreCommand(), inv.exportCommand(), inv.importCommand())
	return cmd
}

func (inv *invocation) pathCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "path",
		Short:   "Print where the ledger is",
		Example: `  sqlite3 "$(tmge db path)" .tables`,
		Args:    argCount(0, 0),
		RunE: func(*cobra.Command, []string) error {
			path, err := filepath.Abs(inv.ledgerPath())
			if err != nil {
				return err
			}
			return inv.printf("%s", path)
		},
	}
}

func (inv *invocation) backupCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "backup FILE",
		Short:   "Copy the ledger to a new file",
		Long:    "Write a consistent copy of the ledger, even while others play. An existing file\nis never overwritten.",
		Example: "  tmge db backup tmge-copy.db",
		Args:    argCount(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if args[0] == "-" || args[0] == "" {
				return usagef("a backup needs the name of a file; `tmge db export` writes to standard output")
			}
			ledger, err := inv.existingLedger(cmd.Context())
			if err != nil {
				return err
			}
			return inv.backUp(cmd.Context(), ledger, args[0])
		},
	}
}

func (inv *invocation) backUp(ctx context.Context, ledger *repo.Ledger, path string) error {
	err := inv.withProgress("Backing up", "No backup was written.", func(bar *progressBar) error {
		return ledger.Backup(ctx, path, bar.set)
	})
	if err != nil {
		return err
	}
	inv.noteKeysNotBackedUp(ctx, ledger)
	return inv.printf("Backed up the ledger to %s", path)
}

func (inv *invocation) checkCommand() *cobra.Command {
	var repair bool
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Prove every stored result from its moves",
		Long: `Run SQLite's own checks, replay every game against its stored scores and
outcomes, and compare totals and ratings with the games. Each fault is named,
and the exit status is then 1.`,
		Example: `  tmge db check
  tmge db check --repair`,
		Args: argCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error { return inv.check(cmd.Context(), repair) },
	}
	cmd.Flags().BoolVar(&repair, "repair", false, "take a backup, then rebuild whatever follows from the moves")
	return cmd
}

func (inv *invocation) check(ctx context.Context, repair bool) error {
	ledger, err := inv.existingLedger(ctx)
	if err != nil {
		return err
	}
	if info, err := os.Stat(ledger.Path()); err != nil {
		return inv.printf("There is no ledger at %s yet, so there is nothing to check.", ledger.Path())
	} else if info.Size() == 0 {
		return inv.printf("%s is an empty file, so there is nothing to check.", ledger.Path())
	}
	findings, err := inv.audit(ctx, ledger)
	switch {
	case err != nil || findings.Faults == 0:
		return err
	case findings.Faults == findings.Unrepairable:
		return fmt.Errorf("found %s that no repair can mend", phrase.Count(findings.Faults, "fault"))
	case !repair:
		return fmt.Errorf("found %s; `tmge db check --repair` rebuilds what follows from the moves", phrase.Count(findings.Faults, "fault"))
	}
	if err := inv.backUp(ctx, ledger, ledger.BackupName("repair")); err != nil {
		return err
	}
	err = inv.withProgress("Repairing", nothingChanged, func(*progressBar) error { return audit.Repair(ctx, ledger, findings.Repairable) })
	if err != nil {
		return err
	}
	inv.printf("Rebuilt %s and all totals and ratings.", phrase.Count(len(findings.Repairable), "game"))
	findings, err = inv.audit(ctx, ledger)
	if err == nil && findings.Faults > 0 {
		err = fmt.Errorf("%s cannot be mended from the moves; void the games named, or restore an earlier backup", phrase.Count(findings.Faults, "fault"))
	}
	return err
}

// audit prints each fault as it is found, or that there is none.
func (inv *invocation) audit(ctx context.Context, ledger *repo.Ledger) (audit.Findings, error) {
	findings, err := inv.findFaults(ctx, ledger, "The check is incomplete.")
	if err == nil && findings.Faults == 0 {
		err = inv.printf("The ledger is sound: %s replayed, and totals and ratings agree.", phrase.Count(findings.Games, "game"))
	}
	return findings, err
}

func (inv *invocation) findFaults(ctx context.Context, ledger *repo.Ledger, ifStopped string) (findings audit.Findings, err error) {
	err = inv.withProgress("Checking", ifStopped, func(bar *progressBar) (err error) {
		report := func(fault string) { bar.printAbove(func() { inv.printf("%s", phrase.Sanitize(fault)) }) }
		findings, err = audit.Check(ctx, ledger, report, bar.set)
		return err
	})
	return findings, err
}
