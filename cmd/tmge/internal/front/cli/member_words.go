package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/phrase"
)

// This file rewrites help and suggested commands for a member, who types ssh where the organiser types tmge.

// quotedWord is a word of a command line that has quotes in it.
var quotedWord = phrase.LazyRegexp(`(?:"[^"]*"|'[^']*'|\\.)+`)

// commandsOverSSH returns the function that turns tmge's arguments into the ssh command line that a member would type.
func commandsOverSSH(root *cobra.Command, role app.Role, endpoint app.Endpoint) phrase.Commands {
	return func(args string) (string, bool) {
		if args == "players" {
			args = "club list" // a member cannot run `players`
		}
		words := strings.Fields(args)
		cmd, _, _ := root.Find(words)
		allowed, open := memberFlags(role, commandName(cmd))
		for _, word := range words {
			if name, isFlag := strings.CutPrefix(word, "--"); isFlag && !slices.Contains(allowed, name) {
				open = false
			}
		}
		line := endpoint.Command("")
		if args == "" {
			return line, true
		}
		if hasScreens := slices.Contains(allowed, "plain"); hasScreens && !slices.Contains(words, "--format") {
			line = strings.Replace(line, "ssh", "ssh -t", 1)
		}
		// The member's own shell takes one pair of quotes.
		return line + " " + quotedWord().ReplaceAllStringFunc(args, phrase.ShellWord), open
	}
}

type helpText struct{ short, long, example string }

// membersHelp replaces the help texts that mention what only the organiser can do.
var membersHelp = map[string]helpText{
	"": {
		long: `This is a tmge club. Without a command you get the menu. Put a command after the
address in your ssh command, in place of the word tmge, and add -t to ssh for
one that you play. For plain text, as a screen reader needs, put tmge --plain
there.`,
		example: "tmge\ntmge play candy --against Itzel\ntmge report leaderboard --format json",
	},
	"resume": {example: "tmge resume\ntmge resume 42"},
	"club": {
		short:   "List the members, and add or remove your keys and devices",
		long:    "List the club's members, and add or remove your keys and devices.",
		example: "tmge club\ntmge club invite",
	},
	"event":     {short: "Follow, join and play leagues, knock-outs and sprints"},
	"club list": {short: "List the members, who is connected, and your own keys and devices"},
	"event play": {long: `Play your next fixture in an event, or go on with the one that has begun. In a
league, --against chooses the opponent. In a sprint it is your one attempt.`},
	"report html": {
		long:    "Write one self-contained web page to standard output, to pass around.",
		example: "tmge report html > club.html",
	},
}

// moderatorsHelp comes before [membersHelp] for a moderator. An empty entry keeps the organiser's help.
var moderatorsHelp = map[string]helpText{
	"club": {
		long: `You are a moderator. You may also run events, void games, set the notice, hide a
knight's name, invite newcomers and remove members. You rule on nothing of your
own or of another moderator's, and the members see each act with your name.`,
		example: "tmge club\ntmge club invite Itzel\ntmge club notice Finals on Friday",
	},
	"event": {},
	"void": {long: `Take up to 200 games out of every report, rating and view; --undo puts them back.
IDs are those of report history; 12-31 is a range. A moderator voids no game of
their own or of another moderator's, no daily or sprint attempt, and none in an
event that they entered.`},
}

// rewordHelp rewrites the help of a command and its subcommands for a member, and drops the examples that they may not run.
func rewordHelp(cmd *cobra.Command, role app.Role, commands phrase.Commands) {
	for _, sub := range cmd.Commands() {
		rewordHelp(sub, role, commands)
	}
	help, differs := moderatorsHelp[commandName(cmd)]
	if !differs || !role.Moderates() {
		help = membersHelp[commandName(cmd)]
	}
	cmd.Short, cmd.Long, cmd.Example = cmp.Or(help.short, cmd.Short), cmp.Or(help.long, cmd.Long), cmp.Or(help.example, cmd.Example)
	// Cobra cannot drop a group, so the one that has nothing left for a member gets the help command.
	for _, group := range cmd.Groups() {
		if !slices.ContainsFunc(cmd.Commands(), func(sub *cobra.Command) bool { return sub.GroupID == group.ID && !sub.Hidden }) {
			group.Title = "Help:"
			cmd.SetHelpCommandGroupID(group.ID)
		}
	}
	var examples []string
	for example := range strings.Lines(cmd.Example) {
		args, isCommand := strings.CutPrefix(strings.TrimSpace(example), "tmge")
		if line, open := commands(strings.TrimSpace(args)); isCommand && open {
			examples = append(examples, "  "+line)
		}
	}
	cmd.Example = strings.Join(examples, "\n")
}
