//go:build unix

package main

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

// notification is a message in the format json.
type notification struct{ ID, Type, Text, Player, Event, URL string }

// webhook is a destination on loopback.
type webhook struct {
	*home
	url      string
	received chan notification
}

// webhook returns a receiver that answers at once, or if it is slow only when the sender has gone.
func (h *home) webhook(slow bool) *webhook {
	hook := &webhook{home: h, received: make(chan notification, 100)}
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		var got notification
		body, _ := io.ReadAll(request.Body)
		json.Unmarshal(body, &got)
		if hook.received <- got; slow {
			<-request.Context().Done()
		}
	}))
	h.t.Cleanup(server.Close)
	hook.url = server.URL + "/s3cr3t"
	return hook
}

// next waits for the next message, which must be of this type and have these texts.
func (w *webhook) next(kind string, texts ...string) notification {
	w.t.Helper()
	select {
	case got := <-w.received:
		wantEqual(w.t, "the type of "+got.Text, got.Type, kind)
		wantText(w.t, got.Text, texts...)
		return got
	case <-time.After(hangTimeout):
		w.t.Fatalf("no %s came", kind)
		return notification{}
	}
}

func TestTheOrganiserTypesTwoCommandsAndNeverComesBack(t *testing.T) {
	t.Parallel()
	const friday = 5*24*time.Hour + 30*time.Minute
	h := newHome(t)
	h.setClock(0)
	channel, phone, cysPhone := h.webhook(false), h.webhook(false), h.webhook(false)
	s := h.serve("--http", "127.0.0.1:0", "--url", "https://club.test")
	ann, bob, cy, dee := s.member("Ann"), s.member("Bob"), s.member("Cy"), s.member("Dee")
	s.tmge(phone.url, "club", "notify", "add", "-", "--player", "Ann")
	s.tmge(cysPhone.url, "club", "notify", "add", "-", "--player", "Cy")

	s.tmge("", "event", "new", "knockout", "Friday", "--game", "prs", "--wins", "1", "--starts", "friday 12:30", "--round", "20m", "--every", "week")
	s.tmge("", "club", "notify", "add", channel.url)

	invitation := channel.next("event_open", "Sign up for Friday by Fri 6 Mar 12:30")
	wantText(t, invitation.URL, "https://club.test/event/")
	cup := "'" + invitation.Event + "'"
	for _, member := range []*computer{ann, bob, cy, dee} {
		s.succeeded(member.run("", "event join "+cup))
	}
	h.setClock(friday)
	channel.next("event_started", "knock-out of 4")
	channel.next("fixture_ready", "semi-finals, due Fri 6 Mar 12:50:\n• Ann v Dee\n• Bob v Cy")
	channel.next("event_open", "by Fri 13 Mar 12:30")
	phone.next("fixture_ready", "your fixture against Dee is ready")
	cysPhone.next("fixture_ready", "your fixture against Bob is ready")
	wantText(t, ann.run("", "status").stdout, "Ann v Dee; due today 12:50")

	play := func(winner, loser *computer) {
		waiting := winner.talkOverSSH("event play " + cup)
		waiting.say("rock")
		s.succeeded(loser.run("scissors\n", "event play "+cup))
		waiting.await("wins the match")
		waiting.hangUp()
	}
	play(ann, dee)
	h.setClock(friday + 15*time.Minute)
	channel.next("deadline_near", "until Fri 6 Mar 12:50 for:\n• Bob and Cy")
	cysPhone.next("deadline_near", "against Bob is due")
	patient := bob.talkOverSSH("event play " + cup)
	cysPhone.next("your_turn", "Bob came to play, and wins unless you come by Fri 6 Mar 12:50")
	patient.hangUp()
	h.setClock(friday + 20*time.Minute)
	channel.next("fixture_ready", "final, due Fri 6 Mar 13:10:\n• Ann v Bob")
	phone.next("fixture_ready", "final: your fixture against Bob")
	cysPhone.next("result", "Bob beat Cy at the deadline")
	wantEqual(t, "the status of who stayed away", cy.run("", "status").stdout, "")
	play(bob, ann)
	channel.next("event_won", "Bob wins "+invitation.Event+"!")

	h.setClock(8 * 24 * time.Hour)
	channel.next("digest", "Bob won "+invitation.Event, "starts Fri 13 Mar 12:30")
	if strings.Contains(s.log()+s.tmge("", "db", "export")+s.tmge("", "club", "notify", "list"), "s3cr3t") {
		t.Error("a URL is shown")
	}
}

func TestASlowDestinationDelaysNoOtherAndItsMessageSurvivesAKill(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.setClock(0) // so that a request which times out on a busy machine is not tried again before the kill
	slow, quick := h.webhook(true), h.webhook(false)
	h.tmge("", "club", "notify", "add", slow.url)
	h.tmge("", "club", "notify", "add", quick.url)
	h.tmge("", "event", "new", "league", "April", "--game", "candy", "--starts", "1w")
	s := h.serve()
	first := slow.next("event_open", "April")
	quick.next("event_open", "April")
	h.tmge("", "event", "new", "league", "May", "--game", "candy", "--starts", "2w")
	quick.next("event_open", "May")
	wantEqual(t, "requests to the slow one meanwhile", len(slow.received), 0)
	s.kill()
	h.setClock(time.Minute)
	h.serve()
	wantEqual(t, "the message after the kill", slow.next("event_open"), first)
}

func TestAChallengedMemberGetsTheBellAndATitleUntilTheirNextKey(t *testing.T) {
	t.Parallel()
	const (
		alert   = "\x1b[22;2t\x1b]2;Cy challenges you: Candy Crush race.\a\a"
		restore = "\x1b[23;2t"
	)
	s := newHome(t).serve()
	ann, bob, cy, dee := s.member("Ann"), s.member("Bob"), s.member("Cy"), s.member("Dee")
	full, plain, piped := ann.sshOnScreen("--no-animation"), bob.sshOnScreen("--plain"), dee.talkOverSSH("")
	full.await("Playing: Ann")
	plain.await("Your choice:")
	piped.await("Your choice:")
	for _, name := range []string{"Ann", "Bob", "Dee"} {
		cy.talkOverSSH("play candy --against " + name).await("The challenge stands")
	}
	for _, terminal := range []*screen{full, plain} {
		terminal.until("the alert", func() bool { return strings.Contains(terminal.output(), alert) })
	}
	wantText(t, s.tmge("", "status", "--player", "Ann", "--format", "csv"), "challenge,candycrush,,Cy,")
	full.press("g")
	plain.press("help\r")
	for _, terminal := range []*screen{full, plain} {
		terminal.until("the title to come back", func() bool { return strings.Contains(terminal.output(), restore) })
	}
	full.step("accept", "y")
	full.await("Cy v Ann · race")
	if heard := piped.await("Cy challenges you"); strings.ContainsAny(heard, "\a\x1b") {
		t.Errorf("a pipe got %q", heard)
	}
}

func TestTheAPIHasTheStatusOfTheShellAndALinkLeadsToItsPage(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.setClock(0)
	channel := h.webhook(false)
	s := h.serveWeb("--url", "http://club.test")
	ann, bob := s.device("Ann"), s.member("Bob")
	h.tmge("", "club", "notify", "add", channel.url)
	h.tmge("", "event", "new", "league", "March", "--game", "candy", "--everyone", "--round", "2d")
	bob.talkOverSSH("play prs --against Ann").await("The challenge stands")

	status := ann.call(http.StatusOK, "GET /api/v1/status", "")
	wantText(t, status, "[\n  {\"kind\":\"challenge\"", `"event":"March"`) // the challenge is due later, but comes first since Bob is waiting
	wantEqual(t, "the API's status", status, h.tmge("", "status", "--player", "Ann", "--format", "json"))
	link := channel.next("event_started", "March has begun").URL
	wantText(t, ann.call(http.StatusOK, "GET "+strings.TrimPrefix(link, "http://club.test"), ""), "March")
}

func TestOnThePlainScreensOneLetterGoesToWhatIsMostUrgent(t *testing.T) {
	t.Parallel()
	s := newHome(t).serve()
	ann, bob := s.member("Ann"), s.member("Bob")
	wantText(t, ann.run("g\n", "").stdout, "Nothing waits for you.")
	s.tmge("", "event", "new", "league", "March", "--game", "candy", "--everyone", "--round", "2w")
	s.succeeded(bob.run("", "play bejeweled --against Ann"))
	wantText(t, ann.run("g\ny\n", "").stdout, "Bob challenges you: Bejeweled race. Accept it now (Y or N)?", "BEJEWELED")
	wantText(t, s.tmge("g\n", "--player", "Bob"), "Your choice: g\n\nMarch: Bob v Ann; due", "CANDY CRUSH")
}
