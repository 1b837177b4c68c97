package cli

import (
	"cmp"
	"strings"

	mangocobra "github.com/muesli/mango-cobra"
	"github.com/muesli/roff"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// gamesSection is the section of the Unix manual for games.
const gamesSection = 6

func (inv *invocation) manCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "man",
		Short:   "Print the manual page",
		Example: "  tmge man | man -l -",
		Args:    argCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			root := cmd.Root()
			rewordForManual(root)
			page, err := mangocobra.NewManPage(gamesSection, root)
			if err != nil {
				return err
			}
			page = page.
				WithSection("Examples", strings.ReplaceAll(root.Example, "  tmge", "tmge")).
				WithSection("Environment", "TMGE_DB names the ledger. TMGE_PLAIN=1 selects the plain screens. NO_COLOR turns colour off.").
				WithSection("Exit Status", "0 when done, 1 when the work failed, 2 for wrong usage.")
			return inv.printf("%s", page.Build(roff.NewDocument()))
		},
	}
}

// rewordForManual adapts the help to mango-cobra, which makes a paragraph of every line, shows only a command's short text, and
// would print the backquotes in a flag's usage.
func rewordForManual(cmd *cobra.Command) {
	cmd.Long = strings.ReplaceAll(cmd.Long, "\n", " ")
	if cmd.HasParent() {
		cmd.Short = cmp.Or(cmd.Long, cmd.Short+".")
	}
	for _, flags := range []*pflag.FlagSet{cmd.Flags(), cmd.PersistentFlags()} {
		flags.VisitAll(func(flag *pflag.Flag) { flag.Usage = strings.ReplaceAll(flag.Usage, "`", "") })
	}
	for _, sub := range cmd.Commands() {
		rewordForManual(sub)
	}
}
