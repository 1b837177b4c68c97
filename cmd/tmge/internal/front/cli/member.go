package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/ssh"
	"tmge/cmd/tmge/internal/words/phrase"
)

// member is someone who runs a command over SSH.
type member struct {
	ssh.Visit
	// process is the server's, which all members share.
	process *app.Process
	// role is read once, as the command begins. It only selects the commands offered; the client checks each action again.
	role app.Role
}

// runVisit is the server running a member's command line, on the same tree of commands as a shell's.
func (inv *invocation) runVisit(ctx context.Context, visit ssh.Visit) int {
	ctx, done := context.WithCancel(ctx)
	defer done()
	return Run(ctx, inv.envOf(visit))
}

func (inv *invocation) envOf(visit ssh.Visit) Env {
	return Env{
		Args: visit.Args, Environ: visit.Environ, Clock: inv.Clock,
		Stdin: visit.Stdin, Stdout: visit.Stdout, Stderr: visit.Stderr, member: &member{Visit: visit, process: inv.process},
	}
}

func (inv *invocation) role() app.Role {
	if inv.member == nil {
		return app.RoleOrganiser
	}
	return inv.member.role
}

// moderatorFlags is [memberFlags] for what only a moderator may run.
func moderatorFlags(command string) (names string, open bool) {
	names, open = map[string]string{
		"void":             "undo",
		"club notice":      "clear",
		"club hide":        "undo",
		"club knights":     "format delimiter",
		"event new":        "game player everyone wins starts ends round every",
		"event add":        "",
		"event extend":     "",
		"event award":      "undo",
		"event withdraw":   "undo",
		"event disqualify": "undo",
		"event close":      "series",
		"event remove":     "",
	}[command]
	return names, open
}

// memberFlags returns the flags that a member may give to a command, and whether they may run it at all.
// Whatever is not named here is refused, so a new command or flag is closed until it is added.
func memberFlags(role app.Role, command string) (flags []string, open bool) {
	const (
		screen = " plain no-animation"
		dated  = " game since until"
		report = dated + " player limit format delimiter"
	)
	names, open := map[string]string{
		"":                    "version bot relaxed" + screen,
		"play":                "bot relaxed daily against wins level" + screen,
		"resume":              "player" + screen,
		"status":              "format delimiter",
		"replay":              "format" + screen,
		"help":                "",
		"review":              "all format" + screen,
		"train":               "puzzles" + screen,
		"report":              report,
		"report history":      report,
		"report stats":        report,
		"report summary":      report,
		"report leaderboard":  report + " by bots",
		"report levels":       report,
		"report daily":        report + " date",
		"report season":       report,
		"report quest":        report,
		"report player":       report,
		"report versus":       report,
		"report progress":     report,
		"report achievements": report,
		"report digest":       dated + " limit format delimiter",
		"report html":         dated,
		"report standings":    report,
		"report fixtures":     report,
		"event":               report,
		"event list":          report,
		"event show":          report,
		"event join":          "",
		"event leave":         "",
		"event play":          "against relaxed" + screen,
		"club":                "format delimiter",
		"club list":           "format delimiter",
		"club log":            "format delimiter",
		"club invite":         "format link",
		"club remove":         "key",
	}[command]
	if !open && role.Moderates() {
		names, open = moderatorFlags(command)
	}
	return append(strings.Fields(names), "help"), open
}

func commandName(cmd *cobra.Command) string {
	return strings.TrimSpace(strings.TrimPrefix(cmd.CommandPath(), cmd.Root().Name()))
}

// restrictToMember disables the commands and flags that a member may not use, and hides them from the help.
func restrictToMember(root *cobra.Command, role app.Role, args []string) error {
	root.InitDefaultHelpCmd()
	restrict(root, role)
	// Cobra adds its hidden __complete command only when it runs, so this check refuses that as unknown too.
	if cmd, words, _ := root.Find(args); cmd == root && len(words) > 0 {
		if i := slices.IndexFunc(words, func(word string) bool { return strings.HasPrefix(word, "__") }); i >= 0 {
			words = words[i:]
		}
		if !strings.HasPrefix(words[0], "-") {
			return usagef("%w (there is no shell and no file transfer)", unknownCommand("the club", root, words[0]))
		}
	}
	return nil
}

func restrict(cmd *cobra.Command, role app.Role) {
	for _, sub := range cmd.Commands() {
		restrict(sub, role)
	}
	allowed, open := memberFlags(role, commandName(cmd))
	if !open {
		cmd.Hidden, cmd.DisableFlagParsing = true, true
		cmd.Args = func(cmd *cobra.Command, _ []string) error { return errCommandNotAllowed(cmd) }
		cmd.RunE = cmd.Args // a command that cannot run would show its help instead
		return
	}
	for _, flags := range []*pflag.FlagSet{cmd.Flags(), cmd.PersistentFlags()} {
		flags.VisitAll(func(flag *pflag.Flag) { flag.Hidden = flag.Hidden || !slices.Contains(allowed, flag.Name) })
	}
	// The check of the arguments is the first of a command's own code to run.
	checkArguments := cmd.Args
	cmd.Args = func(cmd *cobra.Command, args []string) (err error) {
		cmd.Flags().Visit(func(flag *pflag.Flag) {
			if !slices.Contains(allowed, flag.Name) {
				err = errFlagNotAllowed(flag.Name)
			}
		})
		if err != nil || checkArguments == nil {
			return err
		}
		return checkArguments(cmd, args)
	}
}

func errCommandNotAllowed(cmd *cobra.Command) error {
	whose := "the organiser, and is not available over SSH"
	if _, open := moderatorFlags(commandName(cmd)); open {
		whose = "the organiser and the moderators, and is not available over SSH to other members"
	}
	return usageError{phrase.Advise("`"+cmd.CommandPath()+"` is for "+whose, "; %s lists what is", "help")}
}

func errFlagNotAllowed(name string) error {
	reason, known := map[string]string{
		"db":     "the club has one ledger",
		"output": "it would write a file on the server; redirect the output instead",
		"seed":   "the club deals its own games",
		"player": "you play as yourself; --against NAME challenges another member",
	}[name]
	if !known {
		reason = "it is for the organiser"
	}
	return usagef("--%s is not available over SSH: %s", name, reason)
}
