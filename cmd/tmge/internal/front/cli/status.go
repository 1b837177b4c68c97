package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/repo"
)

func (inv *invocation) statusCommand() *cobra.Command {
	var name string
	cmd := &cobra.Command{
		Use:   "status",
		Short: "List what waits for you, the most urgent first",
		Long: `Print a line for each challenge, turn, fixture and sprint that waits for a player,
and nothing if nothing does. Without --player, that is the player who has your
login name or, if there is none, everyone.`,
		Example: `  tmge status
  tmge status --player Itzel --format json`,
	}
	if inv.member != nil {
		cmd.Long = "Print a line for each challenge, turn, fixture and sprint that waits for you, and\nnothing if nothing does."
		cmd.Example = "  tmge status --format json"
	}
	cmd.Flags().StringVar(&name, "player", "", "list what waits for the player `NAME`")
	completeFlag(cmd, "player", inv.completePlayers)
	return inv.asList(cmd, func(ctx context.Context, printer render.Printer) error {
		client := inv.openClient(ctx)
		member, isMember := client.Member()
		people := []app.Person{member}
		var err error
		if !isMember {
			people, err = inv.statusOf(ctx, name, cmd.Flags().Changed("player"))
		}
		if err != nil {
			return err
		}
		waiting, err := client.Status(ctx, people...)
		if err != nil {
			return err
		}
		return printer.Status(ctx, waiting)
	})
}

// statusOf returns the player who is named, or else the one with the login name, or else everyone.
func (inv *invocation) statusOf(ctx context.Context, name string, named bool) (people []app.Person, err error) {
	if !named {
		name = inv.loginName()
	}
	people, err = playersNamed(ctx, inv.process.Ledger(), []string{name})
	if !named && errors.Is(err, repo.ErrNotFound) {
		return inv.openClient(ctx).People(), nil
	}
	return slices.DeleteFunc(people, func(person app.Person) bool { return person.IsBot }), err
}
