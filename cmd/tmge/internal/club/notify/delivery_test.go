package notify_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/club/notify"
	"tmge/repo"
)

const challenged = "challenge: Ann challenges you: Candy Crush race."

func TestAMessageIsRetriedWithGrowingWaitsAndTheSameID(t *testing.T) {
	c := newClub(t)
	ann, bob := c.member("Ann"), c.member("Bob")
	phone := c.destination(notify.JSON, "Bob")
	phone.answers(http.StatusInternalServerError)
	c.challenge(ann, bob, "candy")
	first := phone.want(challenged)[0]
	c.challenge(ann, bob, "bejeweled")
	for _, wait := range []time.Duration{5 * time.Second, 10 * time.Second, 20 * time.Second} {
		c.pass(wait - time.Millisecond)
		phone.want()
		c.pass(time.Millisecond)
		if again := phone.want(challenged)[0]; again.body != first.body {
			t.Errorf("%s was tried again as %s", first.body, again.body)
		}
	}
	if d := phone.state(); d.Error != "it answered 500 Internal Server Error" {
		t.Errorf("the last error is %q", d.Error)
	}
	c.stop()
	c.start()
	phone.want()
	phone.answers(http.StatusOK)
	c.pass(40 * time.Second)
	got := phone.want(challenged, "challenge: Ann challenges you: Bejeweled race.")
	if d := phone.state(); got[0].ID != first.ID || got[1].ID == first.ID || d.Error != "" || !d.SucceededAt.Equal(c.Now()) {
		t.Errorf("after %s came %+v, and the destination is %+v", first.ID, got, d)
	}
	c.pass(time.Hour)
	phone.want()
}

func TestRetryAfterIsHeededAndAMessageGivenUpAfterADay(t *testing.T) {
	c := newClub(t)
	ann, bob := c.member("Ann"), c.member("Bob")
	phone := c.destination(notify.JSON, "Bob")
	c.challenge(ann, bob, "candy")
	inTwoHours := c.Now().Add(3 * time.Hour).Format(http.TimeFormat)
	var wait time.Duration
	for _, step := range []struct {
		header string
		wait   time.Duration
	}{{"3600", time.Hour}, {inTwoHours, 2 * time.Hour}, {"NaN", 20 * time.Second}, {"-1", 40 * time.Second}, {"1e30", 24 * time.Hour}} {
		phone.answers(http.StatusTooManyRequests, "Retry-After", step.header)
		c.pass(min(wait, time.Second))
		phone.want(challenged)
		wait = step.wait
		c.pass(wait - time.Second)
		phone.want()
	}
	phone.answers(http.StatusOK)
	c.pass(time.Second)
	c.challenge(ann, bob, "bejeweled")
	phone.want("challenge: Ann challenges you: Bejeweled race.")
}

func TestWhatIsNoLongerTrueIsDropped(t *testing.T) {
	c := newClub(t)
	ann, bob := c.member("Ann"), c.member("Bob")
	phone := c.destination(notify.JSON, "Bob")
	phone.answers(http.StatusBadGateway)
	c.challenge(ann, bob, "candy")
	c.challenge(ann, bob, "bejeweled")
	phone.want(challenged + "\nAnn challenges you: Bejeweled race.")
	c.ok(ann.Lobby.Withdraw(ann.Lobby.Sent()[1]))
	c.pass(time.Minute)
	phone.want(challenged)
	c.ok(ann.Lobby.Withdraw(ann.Lobby.Sent()[0]))
	c.pass(time.Minute)
	phone.want()
}

func TestARedirectIsNotFollowedAndADeadDestinationStopsNoOther(t *testing.T) {
	c := newClub(t)
	ann, bob := c.member("Ann"), c.member("Bob")
	down, moved, working, other := c.destination(notify.JSON, "Bob"), c.destination(notify.JSON, "Bob"), c.destination(notify.JSON, "Bob"), c.destination(notify.JSON, "Ann")
	down.server.Close()
	moved.answers(http.StatusTemporaryRedirect, "Location", other.server.URL)
	c.challenge(ann, bob, "candy")
	working.want(challenged)
	other.want()
	if got := down.state().Error; !strings.Contains(got, "refused") || strings.Contains(got, "127.") {
		t.Errorf("the dead one's error is %q", got)
	}
	if got := moved.state().Error; got != "it answered 307 Temporary Redirect, and redirects are not followed" {
		t.Errorf("the moved one's error is %q", got)
	}
}

func TestAMemberAtAScreenIsLeftAloneForFiveMinutes(t *testing.T) {
	c := newClub(t)
	ann, bob := c.member("Ann"), c.member("Bob")
	phone := c.destination(notify.JSON, "Bob")
	bob.Touch()
	c.challenge(bob, ann, "prs")
	c.ok(ann.Lobby.Decline(ann.Lobby.Received()[0]))
	c.pass(time.Minute)
	bob.Touch() // and so has seen the answer
	c.challenge(ann, bob, "candy")
	c.pass(5*time.Minute - time.Second)
	phone.want()
	c.pass(time.Second)
	phone.want(challenged)
	c.stop()
	c.start()
	phone.want()
}

func TestALongBurstIsSplitWithinTheLimitAndLosesNothing(t *testing.T) {
	c := newClub(t)
	bob := c.member("Bob")
	phone := c.destination(notify.Discord, "Bob")
	const challengers = 24
	for i := range challengers {
		c.challenge(c.member(fmt.Sprint(strings.Repeat("*", 20), i)), bob, "candy")
	}
	got, told := phone.take(), 0
	for _, request := range got {
		if told += strings.Count(request.body, "challenges you"); len(strings.ReplaceAll(request.body, `\\`, `\`)) > 2000 {
			t.Errorf("too long: %s", request.body)
		}
	}
	if len(got) != 2 || told != challengers {
		t.Errorf("%d messages tell of %d challenges", len(got), told)
	}
}

func TestNoCopyOfTheLedgerGivesAURLAwayOrPosts(t *testing.T) {
	c := newClub(t)
	ann, bob := c.member("Ann"), c.member("Bob")
	removed := c.destination(notify.JSON, "Bob")
	c.challenge(ann, bob, "candy")
	backup := filepath.Join(t.TempDir(), "backup.db")
	c.ok(c.Ledger().Backup(t.Context(), backup, nil))
	if content, _ := os.ReadFile(backup); strings.Contains(string(content), secret) || len(content) == 0 {
		t.Error("the backup has the URL")
	}
	_, err := c.Destinations().Remove(t.Context(), removed.id)
	c.ok(err)
	added := c.destination(notify.JSON, "Bob")
	added.want(challenged)

	c.stop()
	_, err = repo.Restore(t.Context(), c.path, backup, func(*repo.Ledger) error { return nil })
	c.ok(err)
	c.start()
	removed.want()
	added.want()
	_, err = c.Destinations().Test(t.Context(), added.id)
	c.ok(err)
	added.want("test: This is a test from tmge. News for Bob will come here.")

	c.stop()
	c.path = backup
	c.start()
	removed.want()
	if got := removed.state().Error; !strings.Contains(got, "notify-key cannot be read") {
		t.Errorf("the copy's error is %q", got)
	}
}

func TestADestinationThatWasDownForDaysGetsNoOldNews(t *testing.T) {
	c := newClub(t)
	ann, bob := c.member("Ann"), c.member("Bob")
	phone := c.destination(notify.JSON, "Bob")
	phone.answers(http.StatusInternalServerError)
	for _, game := range []string{"prs", "duel"} {
		c.challenge(bob, ann, game)
		c.ok(ann.Lobby.Decline(ann.Lobby.Received()[0]))
		c.pass(time.Minute)
	}
	c.challenge(ann, bob, "candy")
	phone.take()
	phone.answers(http.StatusOK)
	c.pass(2 * day)
	phone.want(challenged)
}

func TestARestartAddsNothingThatWasSeenToAMessage(t *testing.T) {
	c := newClub(t)
	ann, bob := c.member("Ann"), c.member("Bob")
	phone := c.destination(notify.JSON, "Bob")
	phone.answers(http.StatusInternalServerError)
	bob.Touch()
	c.challenge(bob, ann, "prs")
	c.ok(ann.Lobby.Decline(ann.Lobby.Received()[0]))
	c.challenge(ann, bob, "candy")
	c.pass(time.Minute)
	bob.Touch()
	c.pass(5 * time.Minute)
	phone.want(challenged)
	c.stop()
	c.start()
	c.pass(time.Minute)
	phone.want(challenged)
}
