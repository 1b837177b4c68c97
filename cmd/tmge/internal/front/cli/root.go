package cli

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/words/dates"
	"tmge/players"
)

func (inv *invocation) rootCommand() *cobra.Command {
	var flags playFlags
	root := &cobra.Command{
		Use:   "tmge",
		Short: "Terminal games, on a ledger that remembers",
		Long: `Play Quest, Candy Crush, Bejeweled, KnightFight and Paper, Rock, Scissors: alone,
at one keyboard, or in a club that people join with ssh. Every result goes into
one SQLite file, the ledger. Without a command, tmge opens the menu.`,
		Example: `  tmge
  tmge play quest
  tmge play candy --player Andres --against Itzel
  tmge report leaderboard
  tmge serve`,
		Version:       version(),
		Args:          noUnknownCommand,
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			if cmd.Flags().Changed("db") && inv.dbFlag == "" {
				return usagef("--db needs the path of a file")
			}
			if note := dates.ZoneNote(inv.getenv("TZ"), time.Local); note != "" {
				inv.notef("%s", note)
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error { return inv.menu(cmd, flags) },
	}
	root.PersistentFlags().StringVar(&inv.dbFlag, "db", "", "use the ledger in `FILE` (default $TMGE_DB, else see tmge db path)")
	inv.addPlayFlags(root, &flags)
	root.SetIn(inv.Stdin)
	root.SetOut(inv.Stdout)
	root.SetErr(inv.Stderr)
	root.SetVersionTemplate("tmge {{.Version}}\n")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return usagef("%v; see `%s --help`", err, cmd.CommandPath())
	})
	addGroup(root, "Playing:", inv.playCommand(), inv.resumeCommand())
	addGroup(root, "Looking back:", inv.reportCommand(), inv.replayCommand(), inv.reviewCommand(), inv.trainCommand())
	addGroup(root, "Playing together:", inv.serveCommand(), inv.clubCommand(), inv.eventCommand())
	addGroup(root, "The ledger:", inv.playersCommand(), inv.voidCommand(), inv.dbCommand(), inv.simulateCommand())
	root.AddCommand(inv.completionCommand(), inv.manCommand())
	root.SetHelpCommand(helpCommand())
	completing := inv.member == nil && slices.ContainsFunc(inv.Args, asksForCompletions)
	if completing {
		completeFilesWhereMeant(root)
	}
	installCompletions(root, completing)
	return root
}

// addGroup adds commands that the help lists under one title.
func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}

func helpCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "help [COMMAND]",
		Short:   "Explain a command",
		Example: "  tmge help db import",
		RunE: func(cmd *cobra.Command, args []string) error {
			topic, rest, _ := cmd.Root().Find(args) // the unknown words come back as rest
			if len(rest) > 0 {
				return noUnknownCommand(topic, rest)
			}
			if topic.Hidden {
				return closedCommand(topic)
			}
			topic.InitDefaultHelpFlag()
			topic.InitDefaultVersionFlag()
			return topic.Help()
		},
	}
}

// noUnknownCommand is the argument check of a command that only has subcommands.
func noUnknownCommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var names []string
	for _, sub := range cmd.Commands() {
		if sub.IsAvailableCommand() {
			names = append(names, sub.Name())
		}
	}
	advice := fmt.Sprintf("see `%s --help`", cmd.CommandPath())
	if game, err := findGame(args[0]); err == nil && !cmd.HasParent() {
		advice = fmt.Sprintf("did you mean `tmge play %s`?", game.ID)
	} else if nearest, ok := players.Nearest(args[0], names); ok {
		advice = fmt.Sprintf("did you mean `%s %s`?", cmd.CommandPath(), nearest)
	}
	return usagef("`%s` has no command %q; %s", cmd.CommandPath(), args[0], advice)
}

// arguments checks that a command got from least to most arguments; a most of -1 is no limit.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		usage := strings.TrimSuffix(cmd.UseLine(), " [flags]")
		switch {
		case len(args) < least:
			return usagef("an argument is missing; the command is `%s`", usage)
		case most > 0 && len(args) > most:
			return usagef("too many arguments; the command is `%s`, with quotes around one that has spaces", usage)
		case most == 0 && len(args) > 0:
			return usagef("`%s` takes no argument, but got %q", usage, args[0])
		}
		return nil
	}
}
