package phrase

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestAdviceIsWordedForItsReader(t *testing.T) {
	member := Commands(func(args string) (string, bool) {
		return strings.TrimSpace("ssh host " + args), !strings.HasPrefix(args, "db")
	})
	damaged := Advise("game 3 is damaged", "; run %s", "db check")
	for _, c := range []struct {
		err                     error
		forOrganiser, forMember string
	}{
		{Advise("No games yet.", " Start with %s.", ""), "No games yet. Start with `tmge`.", "No games yet. Start with `ssh host`."},
		{damaged, "game 3 is damaged; run `tmge db check`", "game 3 is damaged; tell the club's organiser"},
		{fmt.Errorf("no review: %w", damaged), "no review: game 3 is damaged; run `tmge db check`", "no review: game 3 is damaged; tell the club's organiser"},
		{Advise("It is damaged.", " Run %s.", "db check"), "It is damaged. Run `tmge db check`.", "It is damaged; tell the club's organiser."},
		{errors.New("there is no player `tmge db`"), "there is no player `tmge db`", "there is no player `tmge db`"},
		{Advise("100%s `tmge db` is away", "; see %s", "club list"), "100%s `tmge db` is away; see `tmge club list`", "100%s `tmge db` is away; see `ssh host club list`"},
	} {
		if got := Commands(nil).Explain(c.err); got != c.forOrganiser {
			t.Errorf("the organiser reads %q, want %q", got, c.forOrganiser)
		}
		if got := member.Explain(c.err); got != c.forMember {
			t.Errorf("a member reads %q, want %q", got, c.forMember)
		}
	}
}
