package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/repo"
)

func (inv *invocation) notifyCommand() *cobra.Command {
	cmd := inv.listDestinationsCommand()
	cmd.Use, cmd.Short = "notify", "Post the club's news to a chat, and members' turns to their phones"
	cmd.Long = `List or change the destinations to which tmge serve posts. The club's channel
gets events, fixtures, winners, the notice and a weekly digest. A member's own
destination gets their challenges, turns, deadlines and results.`
	cmd.Example = `  tmge club notify add https://hooks.slack.com/services/T0/B0/XXXX --as slack
  tmge club notify test 1`
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			if _, err := app.ParseDestinationURL(args[0]); err == nil { // the URL is a secret, so the error must not quote it
				return usageError{phrase.Advise("a command must come before the URL", "; did you mean %s?", "club notify add URL")}
			}
		}
		return noUnknownCommand(cmd, args)
	}
	cmd.AddCommand(inv.addDestinationCommand(), inv.listDestinationsCommand(),
		inv.destinationCommand("remove", "Stop posting to a destination", "Removed destination %d, %s.", app.Destinations.Remove),
		inv.destinationCommand("test", "Post a test message at once", "Destination %d, %s, has taken the test.", app.Destinations.Test))
	return cmd
}

func (inv *invocation) addDestinationCommand() *cobra.Command {
	var typedFormat, name string
	cmd := &cobra.Command{
		Use:   "add URL",
		Short: "Add the club's channel, or a member's own destination",
		Long: `Post to the webhook at URL: the club's news or, with --player, that member's own.
Without --as, a URL at Slack, Discord or ntfy.sh gets that format, and any other
json. A URL of - is read from standard input, which keeps it out of the shell's
history.`,
		Example: `  tmge club notify add https://discord.com/api/webhooks/1/XXXX --as discord
  tmge club notify add https://ntfy.sh/a-hard-to-guess-topic --as ntfy --player Itzel`,
		Args:              argCount(1, 1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			var format app.DestinationFormat
			if cmd.Flags().Changed("as") {
				if format, err = parseChoice("as", typedFormat, app.DestinationFormats()); err != nil {
					return err
				}
			}
			var player *string
			if cmd.Flags().Changed("player") {
				player = &name
			}
			return inv.addDestination(cmd.Context(), args[0], format, player)
		},
	}
	cmd.Flags().StringVar(&typedFormat, "as", "", "the `FORMAT`: json, slack (also Mattermost), discord or ntfy")
	completeFlag(cmd, "as", completeWords(toStrings(app.DestinationFormats())...))
	cmd.Flags().StringVar(&name, "player", "", "post the own news of the member `NAME`")
	completeFlag(cmd, "player", inv.completePlayers)
	return cmd
}

func (inv *invocation) addDestination(ctx context.Context, typed string, format app.DestinationFormat, player *string) error {
	if typed == "-" {
		read, err := io.ReadAll(io.LimitReader(inv.Stdin, 2*app.MaxDestinationURLBytes))
		if err != nil {
			return fmt.Errorf("standard input cannot be read: %w", err)
		}
		typed = string(read)
	}
	address, err := app.ParseDestinationURL(typed)
	if err != nil {
		return usageError{err}
	}
	if _, err := inv.openLedger(ctx); err != nil {
		return err
	}
	d, err := inv.process.Destinations().Add(ctx, address, cmp.Or(format, app.DestinationFormatFor(address)), player)
	if err != nil {
		return err
	}
	added := fmt.Sprintf("Added destination %d, %s.", d.ID, describeDestination(d))
	return inv.printAdvice(phrase.Advise(added, " The server posts to it, and %s tries it now.", fmt.Sprint("club notify test ", d.ID)))
}

// mayHaveSecretURL reports whether the command line is `club notify`, perhaps with one of the two words left out.
func (inv *invocation) mayHaveSecretURL() bool {
	hasURL := slices.ContainsFunc(inv.Args, func(arg string) bool { return strings.Contains(arg, "://") })
	return slices.Contains(inv.Args, "notify") || slices.Contains(inv.Args, "club") && hasURL
}

// quotedText matches what an error quotes of a command line.
var quotedText = phrase.LazyRegexp(`"(?:[^"\\]|\\.)*"`)

// withoutURLs takes out of an error whatever it quotes that may be a webhook's URL, which is a secret.
func withoutURLs(message string) string {
	return quotedText().ReplaceAllStringFunc(message, func(quoted string) string {
		if strings.Contains(quoted, "/") {
			return "(a URL)"
		}
		return quoted
	})
}

func describeDestination(d repo.Destination) string {
	if d.Player.ID == 0 {
		return phrase.Sanitize("the club's channel at " + d.Host)
	}
	return phrase.Sanitize(fmt.Sprintf("%s's own at %s", d.Player.Name, d.Host))
}

func (inv *invocation) listDestinationsCommand() *cobra.Command {
	return inv.asList(&cobra.Command{
		Use:     "list",
		Short:   "List the destinations, each with its last success or error",
		Example: "  tmge club notify list",
	}, func(ctx context.Context, printer render.Printer) error {
		destinations, err := inv.process.Destinations().List(ctx)
		if err != nil {
			return err
		}
		return printer.Destinations(ctx, destinations)
	})
}

// destinationCommand returns a command that acts on one destination. done is a format for its ID and description.
func (inv *invocation) destinationCommand(verb, short, done string, act func(app.Destinations, context.Context, int64) (repo.Destination, error)) *cobra.Command {
	return &cobra.Command{
		Use: verb + " ID", Short: short, Example: "  tmge club notify " + verb + " 1",
		Args: argCount(1, 1), ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			id, err := strconv.ParseInt(args[0], 10, 64)
			if err != nil { // it may be a secret URL, so the error must not quote it
				return usageError{phrase.Advise("a destination is named by its number", "; %s shows them", "club notify list")}
			}
			if _, err := inv.existingLedger(cmd.Context()); err != nil {
				return err
			}
			d, err := act(inv.process.Destinations(), cmd.Context(), id)
			if err != nil {
				return err
			}
			return inv.printf(done, d.ID, describeDestination(d))
		},
	}
}
