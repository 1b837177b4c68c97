package phrase

import (
	"strings"
	"testing"
)

func TestCommandsAreRewordedForTheirReader(t *testing.T) {
	member := Commands(func(args string) (string, bool) {
		return strings.TrimSpace("ssh host " + args), !strings.HasPrefix(args, "db")
	})
	for message, want := range map[string]string{
		"Start with `tmge`, or `tmge play prs`.":                   "Start with `ssh host`, or `ssh host play prs`.",
		"game 3 is damaged: bad move; run `tmge db check`":         "game 3 is damaged: bad move; tell the club's organiser",
		"It is damaged. Run `tmge db check`, then `tmge report`.":  "It is damaged; tell the club's organiser.",
		"`tmge db check` is for the organiser; see `tmge help`":    "`tmge db check` is for the organiser; see `ssh host help`",
		"see `tmge help`, or `tmge db path`":                       "see `ssh host help`; tell the club's organiser",
		"the `tmgeish` player, and tmge itself, are only mentions": "the `tmgeish` player, and tmge itself, are only mentions",
	} {
		if got := member.Reword(message); got != want {
			t.Errorf("%q became %q, want %q", message, got, want)
		}
		if got := Commands(nil).Reword(message); got != message {
			t.Errorf("%q became %q for the organiser", message, got)
		}
	}
}
