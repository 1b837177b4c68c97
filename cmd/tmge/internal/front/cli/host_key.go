package cli

import (
	"context"
	"path/filepath"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/ssh"
	"tmge/repo"
)

// The club's host key and the key to its notifications are files beside the ledger. These warnings remind an organiser
// who moves the ledger to move them too.

// lastHostKey returns the fingerprint with which the club was last served, or "".
func lastHostKey(ctx context.Context, ledger *repo.Ledger) string {
	endpoint, _ := app.Registry{Ledger: ledger}.Endpoint(ctx) // a note is no reason to fail
	return endpoint.HostKey
}

func (inv *invocation) noteKeysNotBackedUp(ctx context.Context, ledger *repo.Ledger) {
	if lastHostKey(ctx, ledger) != "" {
		inv.notef("The club's host key is not in the backup. To move the club, also copy %s, or every member's ssh will warn of an attack.",
			ssh.HostKeyPath(ledger.Path()))
	}
	if hasDestinations(ctx, ledger) {
		inv.notef("The key to the notifications' URLs is not in the backup. To move the club, also copy %s, or it will post nothing.",
			notifyKeyPath(ledger.Path()))
	}
}

func hasDestinations(ctx context.Context, ledger *repo.Ledger) bool {
	destinations, _ := app.Destinations{Ledger: ledger}.List(ctx) // a note is no reason to fail
	return len(destinations) > 0
}

func notifyKeyPath(ledger string) string { return app.SideFile(ledger, ".notify-key") }

// warnOfNewHostKey warns if the host key beside the ledger is not the one that members' ssh has on record.
func (inv *invocation) warnOfNewHostKey(ledger, known, when string) {
	if known == "" || !ssh.HostKeyDiffers(ledger, known) {
		return
	}
	path := ssh.HostKeyPath(ledger)
	inv.notef("The club was last served with the host key %s, which is not beside this ledger. The ssh of each member who knows it will warn of an attack.", known)
	inv.notef("To keep that key, %s copy the %s file from beside the old ledger to %s", when, filepath.Ext(path), path)
}
