package cli

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/players"
	"tmge/repo"
)

func (inv *invocation) completionCommand() *cobra.Command {
	shells := []string{"bash", "zsh", "fish", "powershell"}
	return &cobra.Command{
		Use:   "completion SHELL",
		Short: "Print the completion script for bash, zsh, fish or powershell",
		Long:  "Print a script that completes tmge's commands, flags, games and saved players.",
		Example: `  source <(tmge completion bash)
  tmge completion fish > ~/.config/fish/completions/tmge.fish`,
		Args:      argCount(1, 1),
		ValidArgs: shells,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch root := cmd.Root(); args[0] {
			case "bash":
				return root.GenBashCompletionV2(inv.Stdout, true)
			case "zsh":
				return root.GenZshCompletion(inv.Stdout)
			case "fish":
				return root.GenFishCompletion(inv.Stdout, true)
			case "powershell":
				return root.GenPowerShellCompletionWithDesc(inv.Stdout)
			}
			return usagef("there is no completion for %q; choose one of %s", args[0], strings.Join(shells, ", "))
		},
	}
}

// asksForCompletions reports whether a word is the hidden command which the completion scripts run.
func asksForCompletions(word string) bool {
	return word == cobra.ShellCompRequestCmd || word == cobra.ShellCompNoDescRequestCmd
}

// flagWithCompletion wraps a flag's value to carry its completion function, until [installCompletions] unwraps it.
type flagWithCompletion struct {
	pflag.Value
	complete cobra.CompletionFunc
}

// completeFlag sets the function that completes a flag's value.
func completeFlag(cmd *cobra.Command, name string, complete cobra.CompletionFunc) {
	flag := cmp.Or(cmd.Flags().Lookup(name), cmd.PersistentFlags().Lookup(name))
	flag.Value = flagWithCompletion{flag.Value, complete}
}

// installCompletions unwraps every flag, and registers its completion function with cobra only if wanted. Cobra keeps those in
// a global, so registering them for each SSH command would leak memory in the server.
func installCompletions(cmd *cobra.Command, wanted bool) {
	for _, flags := range []*pflag.FlagSet{cmd.Flags(), cmd.PersistentFlags()} {
		flags.VisitAll(func(flag *pflag.Flag) {
			value, ok := flag.Value.(flagWithCompletion)
			if !ok {
				return
			}
			flag.Value = value.Value
			if wanted {
				cmd.RegisterFlagCompletionFunc(flag.Name, value.complete)
			}
		})
	}
	for _, sub := range cmd.Commands() {
		installCompletions(sub, wanted)
	}
}

// addFileCompletions makes a command and all below it offer files just where their help
// says FILE: for an argument such as FILE or KEYFILE, and for a flag that takes a `FILE`.
func addFileCompletions(cmd *cobra.Command) {
	cmd.CompletionOptions.SetDefaultShellCompDirective(cobra.ShellCompDirectiveNoFileComp)
	for _, flags := range []*pflag.FlagSet{cmd.Flags(), cmd.PersistentFlags()} {
		flags.VisitAll(func(flag *pflag.Flag) {
			if value, _ := pflag.UnquoteUsage(flag); value == "FILE" {
				completeFlag(cmd, flag.Name, cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault))
			}
		})
	}
	use, otherwise := cmd.Use, cmd.ValidArgsFunction
	if otherwise == nil {
		otherwise = cobra.NoFileCompletions
	}
	if strings.Contains(use, "FILE") {
		cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			if strings.Contains(argumentName(use, len(args)), "FILE") {
				return nil, cobra.ShellCompDirectiveDefault
			}
			return otherwise(cmd, args, typed)
		}
	}
	for _, sub := range cmd.Commands() {
		addFileCompletions(sub)
	}
}

// argumentName returns what a use line such as "import FILE..." calls an argument, counted from 0.
func argumentName(use string, position int) string {
	use, _, _ = strings.Cut(use, " -")
	for i, name := range strings.Fields(use)[1:] {
		if i == position || strings.Contains(name, "...") {
			return name
		}
	}
	return ""
}

func completeWords(words ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)
}

func completeGames(*cobra.Command, []string, string) (ids []string, _ cobra.ShellCompDirective) {
	for _, game := range kinds.Games() {
		ids = append(ids, cobra.CompletionWithDesc(game.ID, game.Title))
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}

// completePlayers offers the saved people.
func (inv *invocation) completePlayers(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return inv.completeNames(cmd.Context(), typed, func(r *repo.Reader) (names []string, err error) {
		everyone, err := r.Players()
		for _, player := range everyone {
			if !player.IsBot {
				names = append(names, player.Name)
			}
		}
		return names, err
	})
}

func (inv *invocation) completeEvents(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return inv.completeNames(cmd.Context(), typed, func(r *repo.Reader) (names []string, err error) {
		all, err := r.Events()
		for _, event := range all {
			names = append(names, event.Name)
		}
		return names, err
	})
}

// completeNames offers the ledger's names that begin as typed. It has no way to show an error, so it then offers none.
func (inv *invocation) completeNames(ctx context.Context, typed string, read func(*repo.Reader) ([]string, error)) (names []string, _ cobra.ShellCompDirective) {
	ledger, err := repo.Open(ctx, inv.ledgerPath())
	if err != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	defer ledger.Close()
	ledger.View(ctx, func(r *repo.Reader) error {
		names, err = read(r)
		return err
	})
	beginsOtherwise := func(name string) bool { return !strings.HasPrefix(players.Key(name), players.Key(typed)) }
	return slices.DeleteFunc(names, beginsOtherwise), cobra.ShellCompDirectiveNoFileComp
}

// completeFirst completes only a command's first count arguments.
func completeFirst(count int, complete cobra.CompletionFunc) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) >= count {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return complete(cmd, args, typed)
	}
}
