package notify_test

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/club/notify"
	"tmge/players/events"
)

const day = 24 * time.Hour

func TestEachServiceGetsItsFormatInWhichANameIsOnlyText(t *testing.T) {
	c := newClub(t)
	c.linkTo("https://club.test/games")
	rogue, bob := c.member("<!here> @all *a.io*"), c.member("Bob")
	want := map[*receiver]string{
		c.destination(notify.JSON, "Bob"): `{"id":"ID","type":"challenge","text":"<!here> @all *a.io* challenges you: Candy Crush race.","player":"Bob",` +
			`"event":null,"game":"candycrush","url":"https://club.test/games/play/","at":"2026-03-04T12:00:00.000Z"}`,
		c.destination(notify.Slack, "Bob"): `{"text":"&lt;!here&gt; @·all ∗a.·io∗ challenges you: Candy Crush race.\n<https://club.test/games/play/>"}`,
		c.destination(notify.Discord, "Bob"): `{"content":"\\<!here> @·all \\*a.·io\\* challenges you: Candy Crush race.\n<https://club.test/games/play/>",` +
			`"allowed_mentions":{"parse":[]}}`,
		c.destination(notify.Ntfy, "Bob"): `<!here> @·all *a.·io* challenges you: Candy Crush race. (https://club.test/games/play/)`,
	}
	c.challenge(rogue, bob, "candy")
	readable := strings.NewReplacer("\u200b", "·", `\u003c`, "<", `\u003e`, ">", `\u0026`, "&")
	for r, want := range want {
		request := r.take()[0]
		got := regexp.MustCompile(`"id":"\w+"`).ReplaceAllString(readable.Replace(request.body), `"id":"ID"`)
		if link := request.header.Get("Click"); link != "" {
			got += " (" + link + ")"
		}
		if got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestALeagueIsCalledRoundByRound(t *testing.T) {
	c := newClub(t)
	for _, name := range []string{"Ann", "Bob", "Cy", "Dee"} {
		c.member(name)
	}
	channel, phone := c.destination(notify.JSON, ""), c.destination(notify.JSON, "Ann")
	c.event("prs", app.EventPlan{Name: "March", Kind: events.League, Players: []string{"Ann", "Bob", "Cy", "Dee"}, Round: "4h"})
	got := channel.want("event_started: March has begun: a Paper, Rock, Scissors league of 4.",
		"fixture_ready: March, round 1, due Wed 4 Mar 16:00:\n• Ann v Dee\n• Bob v Cy")
	if got[1].Event != "March" || got[1].Game != "prs" || got[1].URL != "" {
		t.Errorf("the round is %+v", got[1])
	}
	phone.want("fixture_ready: March: your fixture against Dee is ready, and due Wed 4 Mar 16:00.")

	c.did(c.organiser().Award(t.Context(), "March", "Bob", "Cy"))
	c.pass(3*time.Hour - time.Second)
	channel.want()
	c.pass(time.Second)
	channel.want("deadline_near: Last call in March, which waits until Wed 4 Mar 16:00 for:\n• Ann and Dee")
	phone.want("deadline_near: Last call in March: your fixture against Dee is due Wed 4 Mar 16:00.")
	c.stop()
	c.start()
	channel.want()

	c.pass(time.Hour)
	channel.want("fixture_ready: March, round 2, due Wed 4 Mar 20:00:\n• Ann v Cy\n• Bob v Dee")
	phone.want("result: March: Ann and Dee did not play in time.", "fixture_ready: March: your fixture against Cy is ready, and due Wed 4 Mar 20:00.")
	c.did(c.organiser().Remove(t.Context(), "March"))
	channel.want("notice: March has been called off.")
	phone.want("result: March has been called off.")
}

func TestANewChannelGetsWhatStandsAndOnMondayTheDigest(t *testing.T) {
	c := newClub(t)
	c.event("prs", app.EventPlan{Name: "Old", Kind: events.Knockout, Players: []string{"Ann", "Bob"}})
	c.did(c.organiser().Award(t.Context(), "Old", "Ann", "Bob"))
	c.event("candy", app.EventPlan{Name: "Lunch", Kind: events.Sprint, Starts: "6d", Ends: "2026-03-10 13:00"})
	c.pass(time.Minute)
	channel := c.destination(notify.JSON, "")
	channel.want("event_open: Lunch starts Tue 10 Mar 12:00: a Candy Crush sprint, which needs no entry.")
	c.pass(5*day - 3*time.Hour - 2*time.Minute)
	channel.want()
	c.pass(time.Minute)
	channel.want("digest: The digest of Mon 2 Mar 2026 to Sun 8 Mar 2026:\n• Ann won Old.\n• Lunch: open to everyone; starts Tue 10 Mar 12:00.")
	c.stop()
	c.start()
	c.pass(day + 3*time.Hour)
	channel.want("event_started: Lunch has begun: you have one attempt at Candy Crush, until Tue 10 Mar 13:00.")
	c.pass(45 * time.Minute)
	channel.want("deadline_near: Last call for Lunch: the sprint ends Tue 10 Mar 13:00.")
	c.pass(time.Hour)
	channel.take()
	c.pass(14 * day)
	channel.want() // nothing happened in that week
}

func TestTheTurnsAndTheResultOfAGameInOnesOwnTime(t *testing.T) {
	c := newClub(t)
	c.linkTo("https://club.test")
	ann, bob := c.member("Ann"), c.member("Bob")
	anns, bobs := c.destination(notify.JSON, "Ann"), c.destination(notify.JSON, "Bob")
	c.challenge(ann, bob, "candy")
	c.ok(c.challenge(bob, ann, "candy").Play("stop"))
	bob.Leave()
	anns.want("challenge: Bob has accepted your challenge: Candy Crush race.", "your_turn: It is your turn against Bob: Candy Crush race.")
	c.pass(7 * day * 3 / 4)
	turn := anns.want("deadline_near: Last call: your turn against Bob is due Wed 11 Mar 12:00: Candy Crush race.")[0]
	c.ok(c.challenge(ann, bob, "candy").Play("resign"))
	anns.want()
	result := bobs.want("result: You beat Ann by resignation: Candy Crush race.")[0]
	if turn.URL != "https://club.test/play/game/1" || result.URL != "https://club.test/game/1" {
		t.Errorf("the turn leads to %s, and the result to %s", turn.URL, result.URL)
	}

	// Whoever sits at the table is told only once they have stopped pressing keys.
	c.challenge(ann, bob, "melee")
	bob.Enter()
	bob.Touch()
	c.challenge(bob, ann, "melee")
	anns.want("challenge: Bob has accepted your challenge: Melee.", "your_turn: It is your turn against Bob: Melee.")
	if bobs.want(); bob.Alert() != "" {
		t.Errorf("Bob is alerted: %s", bob.Alert())
	}
	c.pass(5 * time.Minute)
	if bobs.want("your_turn: It is your turn against Ann: Melee."); bob.Alert() != "It is your turn against Ann: Melee." {
		t.Errorf("Bob's alert is %q", bob.Alert())
	}
}

func TestAFixtureNamesItsEventAndIsNotFirstAgainstSomeoneWhoNeverJoined(t *testing.T) {
	c := newClub(t)
	ann, bob := c.member("Ann"), c.member("Bob")
	anns, bobs := c.destination(notify.JSON, "Ann"), c.destination(notify.JSON, "Bob")
	c.event("prs", app.EventPlan{Name: "Soon", Kind: events.Knockout, Players: []string{"Ann", "Cy"}, Round: "1h"})
	anns.take()
	c.event("candy", app.EventPlan{Name: "March", Kind: events.League, Players: []string{"Ann", "Bob", "Cy", "Dee"}})
	anns.want("fixture_ready: March: your fixture against Bob is ready.")
	bobs.take()
	me, _ := ann.Member()
	for _, client := range []*app.Client{ann, c.Keyboard(t.Context())} {
		status, err := client.Status(t.Context(), me)
		if err != nil || len(status) != 2 || status[0].Opponent != "Bob" || status[1].Event != "Soon" {
			t.Fatalf("Ann's status is %+v (%v)", status, err)
		}
	}

	play := func(client *app.Client, move string) {
		person, _ := client.Member()
		wait, err := client.OpenTask(t.Context(), client.ReadAgenda(t.Context(), person).Tasks()[0])
		c.ok(err)
		seat, err := wait.Seat()
		c.ok(err)
		c.ok(seat.Play(move))
		client.Leave()
		c.pass(time.Second)
	}
	play(ann, "stop")
	if got := bobs.want("your_turn: It is your turn against Ann: March, Candy Crush race."); got[0].Event != "March" {
		t.Errorf("the turn is %+v", got[0])
	}
	anns.take()
	play(bob, "resign")
	anns.want("result: You beat Bob by resignation: March, Candy Crush race.")
}

func TestTheChannelGetsTheNoticeThatStands(t *testing.T) {
	c := newClub(t)
	channel := c.destination(notify.JSON, "")
	c.did(c.Registry().SetNotice(t.Context(), "Cake at three"))
	c.did(c.Registry().SetNotice(t.Context(), "Cake at four"))
	channel.want("notice: New notice: Cake at four")
	channel.answers(http.StatusServiceUnavailable)
	c.did(c.Registry().SetNotice(t.Context(), "No cake"))
	channel.want("notice: New notice: No cake")
	c.did(c.Registry().SetNotice(t.Context(), ""))
	c.pass(time.Minute)
	channel.want()
}

func TestAChallengerWhoWaitsIsAlertedWhenTheGameIsReady(t *testing.T) {
	c := newClub(t)
	ann, bob := c.member("Ann"), c.member("Bob")
	ann.Enter()
	bob.Enter()
	wait, err := ann.Start(against(ann, bob, "duel"))
	c.ok(err)
	defer wait.Close()
	if c.pass(0); ann.Alert() != "" || bob.Alert() != "Ann challenges you: KnightFight." {
		t.Errorf("the challenge alerts Ann with %q, and Bob with %q", ann.Alert(), bob.Alert())
	}
	c.challenge(bob, ann, "duel")
	if c.pass(0); ann.Alert() != "Your game against Bob is ready: KnightFight." || bob.Alert() != "" {
		t.Errorf("the answer alerts Ann with %q, and Bob with %q", ann.Alert(), bob.Alert())
	}
}

func TestAWellKnownServiceGetsItsFormatUnasked(t *testing.T) {
	for host, want := range map[string]notify.Format{
		"hooks.slack.com": notify.Slack, "Discord.com": notify.Discord, "ntfy.sh": notify.Ntfy, "ntfy.sh.example.test": notify.JSON,
	} {
		if got := notify.FormatFor(&url.URL{Host: host}); got != want {
			t.Errorf("%s gets %s, want %s", host, got, want)
		}
	}
}
