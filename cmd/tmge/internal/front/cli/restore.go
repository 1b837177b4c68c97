package cli

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/repo"
)

func (inv *invocation) restoreCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "restore FILE",
		Short: "Put a backup in the ledger's place",
		Long: `Check a backup, and put a copy of it in the ledger's place. The present ledger is
kept beside it under another name, even if it is damaged, and the club's keys,
invitations and destinations stay as they are now. It refuses while the ledger
is open elsewhere.`,
		Example: "  tmge db restore tmge-copy.db",
		Args:    argCount(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if args[0] == "-" || args[0] == "" {
				return usagef("a restore needs the name of a backup; `tmge db import -` reads an export from standard input")
			}
			return inv.restore(cmd.Context(), args[0])
		},
	}
}

func (inv *invocation) restore(ctx context.Context, backup string) error {
	games, hostKey, notifies := 0, "", false
	restored, err := repo.Restore(ctx, inv.ledgerPath(), backup, func(duplicate *repo.Ledger) error {
		findings, err := inv.findFaults(ctx, duplicate, nothingChanged)
		if err == nil && findings.Faults > 0 {
			return fmt.Errorf("found %s in the backup, so nothing was restored; `tmge db check --repair --db %s` mends what it can",
				phrase.Count(findings.Faults, "fault"), phrase.ShellWord(backup))
		}
		games, hostKey, notifies = findings.Games, lastHostKey(ctx, duplicate), hasDestinations(ctx, duplicate)
		return err
	})
	if err != nil {
		return err
	}
	inv.warnOfNewHostKey(inv.ledgerPath(), hostKey, "before `tmge serve` runs,")
	if _, err := os.Stat(notifyKeyPath(inv.ledgerPath())); err != nil && notifies {
		inv.notef("The backup's notifications need their key. Copy the .notify-key file from beside the old ledger to %s", notifyKeyPath(inv.ledgerPath()))
	}
	if restored.AllKeysLost {
		inv.notef("The ledger was too damaged to tell the club's keys, so any members must be invited again.")
	}
	for _, name := range restored.LostMembers {
		inv.notef("%s must be invited to the club again: in the backup, that name is someone else's.", name)
	}
	err = inv.printf("Restored the ledger from %s, with %s checked.", phrase.Sanitize(backup), phrase.Count(games, "game"))
	if err == nil && restored.Kept != "" {
		err = inv.printf("The ledger as it was is kept in %s", phrase.Sanitize(restored.Kept))
	}
	return err
}
