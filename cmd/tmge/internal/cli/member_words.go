package cli

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/club"
	"tmge/cmd/tmge/internal/phrase"
)

// This file words help and advice for a member, who has ssh where others have tmge.

// quotedWord is a word of a command line that has quotes in it.
var quotedWord = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|\\.)+`)

// commandsOverSSH returns how a member runs the commands of a tree.
func commandsOverSSH(root *cobra.Command, door club.Door) phrase.Commands {
	return func(args string) (string, bool) {
		if args == "players" {
			args = "club list" // the nearest that a member has
		}
		words := strings.Fields(args)
		cmd, _, _ := root.Find(words)
		allowed, open := memberFlags(commandName(cmd))
		for _, word := range words {
			if name, isFlag := strings.CutPrefix(word, "--"); isFlag && !slices.Contains(allowed, name) {
				open = false
			}
		}
		line := door.Command("")
		if args == "" {
			return line, true
		}
		if hasScreens := slices.Contains(allowed, "plain"); hasScreens && !slices.Contains(words, "--format") {
			line = strings.Replace(line, "ssh", "ssh -t", 1)
		}
		// The member's own shell takes one pair of quotes.
		return line + " " + quotedWord.ReplaceAllStringFunc(args, phrase.ShellWord), open
	}
}

// membersHelp replaces the summaries, and where given the descriptions, that speak of the organiser's work.
var membersHelp = map[string]struct{ short, long string }{
	"": {long: `This is a tmge club. Without a command you get the menu. Put a command after the
address in your ssh command, in place of the word tmge, and add -t to ssh for
one that you play.`},
	"club":      {"List the members, or add another computer of yours", "List the club's members, or add another computer of yours."},
	"club list": {"List the members, and your own keys", ""},
	"event":     {"Follow and play leagues and knock-outs", ""},
}

// rewordHelp rewrites the help of a command and those under it, and drops the examples that are closed.
func rewordHelp(cmd *cobra.Command, commands phrase.Commands) {
	for _, sub := range cmd.Commands() {
		rewordHelp(sub, commands)
	}
	if help, differs := membersHelp[commandName(cmd)]; differs {
		cmd.Short, cmd.Long = cmp.Or(help.short, cmd.Short), cmp.Or(help.long, cmd.Long)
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
