package cli

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/words/dates"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players"
)

func (inv *invocation) rootCommand() *cobra.Command {
	var flags playFlags
	root := &cobra.Command{
		Use:   "tmge",
		Short: "Terminal games, on a ledger that remembers",
		Long: `Play Quest, Candy Crush, Blitz, Bejeweled, Melee, KnightFight and Paper, Rock,
Scissors: alone, at one keyboard, or in a club that people join with ssh or a
browser. Every result goes into one SQLite file, the ledger. Without a command,
tmge opens the menu.`,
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
		return usageError{phrase.Advise(err.Error(), "; see %s", subcommandLine(cmd, "--help"))}
	})
	root.SetHelpCommand(helpCommand())
	inv.addCommands(root)
	completing := inv.member == nil && slices.ContainsFunc(inv.Args, asksForCompletions)
	if completing {
		addFileCompletions(root)
	}
	installCompletions(root, completing)
	return root
}

// addCommands adds the commands in the order of the help. A shell that names one needs none after it, and starts sooner without them.
func (inv *invocation) addCommands(root *cobra.Command) {
	type commands []func() *cobra.Command
	for _, group := range []struct {
		title string
		commands
	}{
		{"Playing:", commands{inv.playCommand, inv.resumeCommand, inv.statusCommand}},
		{"Looking back:", commands{inv.reportCommand, inv.replayCommand, inv.reviewCommand, inv.trainCommand}},
		{"Playing together:", commands{inv.serveCommand, inv.clubCommand, inv.eventCommand}},
		{"The ledger:", commands{inv.playersCommand, inv.voidCommand, inv.dbCommand, inv.simulateCommand}},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, build := range group.commands {
			command := build()
			command.GroupID = group.title
			root.AddCommand(command)
			if inv.member == nil && slices.Index(inv.Args, command.Name()) == 0 {
				return
			}
		}
	}
	root.AddCommand(inv.completionCommand(), inv.manCommand())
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
				return errCommandNotAllowed(topic)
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
	return unknownCommand("`"+cmd.CommandPath()+"`", cmd, args[0])
}

// synonyms has the words that people try in place of a command's name.
var synonyms = map[string][]string{"new": {"create", "start"}, "remove": {"delete", "rm"}, "close": {"cancel", "end", "stop"}}

func unknownCommand(where string, cmd *cobra.Command, typed string) error {
	var names []string
	meant := typed
	for _, sub := range cmd.Commands() {
		if sub.IsAvailableCommand() {
			names = append(names, sub.Name())
			if slices.Contains(synonyms[sub.Name()], typed) {
				meant = sub.Name()
			}
		}
	}
	advice := phrase.Advise(fmt.Sprintf("%s has no command %q", where, typed), "; see %s", subcommandLine(cmd, "--help"))
	if game, err := findGame(typed); err == nil && !cmd.HasParent() {
		advice.Remedy, advice.Command = "; did you mean %s?", "play "+game.ID
	} else if nearest, ok := players.Nearest(meant, names); ok {
		advice.Remedy, advice.Command = "; did you mean %s?", subcommandLine(cmd, nearest)
	}
	return usageError{advice}
}

// subcommandLine returns a command's path without "tmge" and with one more word, such as "db --help".
func subcommandLine(cmd *cobra.Command, word string) string {
	return strings.TrimSpace(commandName(cmd) + " " + word)
}

// argCount returns a check for between least and most arguments. A most of -1 is no limit.
func argCount(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		usage := strings.TrimPrefix(strings.TrimSuffix(cmd.UseLine(), " [flags]"), "tmge ")
		switch {
		case len(args) < least:
			return usageError{phrase.Advise("an argument is missing", "; the command is %s", usage)}
		case most > 0 && len(args) > most:
			return usageError{phrase.Advise("too many arguments", "; the command is %s, with quotes around one that has spaces", usage)}
		case most == 0 && len(args) > 0:
			return usagef("`tmge %s` takes no argument, but got %q", usage, args[0])
		}
		return nil
	}
}
