package soak

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/club/news"
	"tmge/cmd/tmge/internal/club/notify"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/repo"
)

func notificationActions() []action {
	return []action{
		{"add a destination", 6, correction((*world).addDestination)},
		{"receiver fails or recovers", 8, (*world).changeAnswer},
		{"press a key", 3, onScreen(anyScreen, func(_ *world, s *screen) { s.Touch() })},
	}
}

// post is a notification in the format json, with the path of its destination.
type post struct{ ID, Type, Text, Player, path string }

// receiver is every destination at once, on loopback.
type receiver struct {
	*httptest.Server
	// first has the first post with each ID.
	first map[string]post

	mu        sync.Mutex
	status    int
	unchecked []post
}

func newReceiver() *receiver {
	r := &receiver{first: map[string]post{}, status: http.StatusOK}
	r.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		got := post{path: request.URL.Path}
		json.NewDecoder(request.Body).Decode(&got)
		r.mu.Lock()
		defer r.mu.Unlock()
		r.unchecked = append(r.unchecked, got)
		w.WriteHeader(r.status)
	}))
	return r
}

func (r *receiver) take() (posts []post) {
	r.mu.Lock()
	defer r.mu.Unlock()
	posts, r.unchecked = r.unchecked, nil
	return posts
}

// addDestination adds the channel or a member's own. One that is there already is refused.
func (w *world) addDestination() {
	path, player := "/channel", (*string)(nil)
	if member := oneOf(w, w.keys()...).Player; !w.oneIn(3) {
		path, player = fmt.Sprint("/member/", member.ID), &member.Name
	}
	address, err := notify.ParseURL(w.receiver.URL + path)
	w.ok(err)
	w.notef("%s", path)
	_, err = w.shell.Destinations().Add(w.Context(), address, notify.JSON, player)
	w.tried(err)
}

func (w *world) changeAnswer() bool {
	w.receiver.mu.Lock()
	defer w.receiver.mu.Unlock()
	w.receiver.status = oneOf(w, http.StatusOK, http.StatusOK, http.StatusOK, http.StatusTooManyRequests, http.StatusInternalServerError)
	w.notef("%d", w.receiver.status)
	return true
}

// checkPostsOf checks that what is posted while poll runs is true before or after it, and that an ID keeps one meaning.
func (w *world) checkPostsOf(poll func()) {
	truths := w.truths()
	poll()
	posts := w.receiver.take()
	if len(posts) > 0 {
		truths = append(truths, w.truths()...)
	}
	for _, p := range posts {
		w.notef("[%s gets %s %q]", p.path, p.Type, p.Text)
		w.done["posted "+p.Type]++
		if (p.path == "/channel") != (p.Player == "") {
			w.Fatalf("%+v went to the wrong destination", p)
		}
		for _, claim := range claimsOf(p) {
			if !slices.Contains(truths, claim) {
				w.Fatalf("%+v was posted, and it is not so that %s", p, claim)
			}
		}
		// A message may lose what is no longer true, and its names and times may be corrected.
		first, again := w.receiver.first[p.ID]
		grown := p.Type != "digest" && strings.Count(p.Text, "\n") > strings.Count(first.Text, "\n")
		if !again {
			w.receiver.first[p.ID] = p
		} else if p.path != first.path || p.Type != first.Type || grown {
			w.Fatalf("one ID stands for %+v and for %+v", first, p)
		}
	}
}

var (
	eventName     = regexp.MustCompile(`Event\d+( \d{4}-\d\d-\d\d)?`)
	listedFixture = regexp.MustCompile(`^• (\S+) v (\S+)$`)
	ownFixture    = regexp.MustCompile(`(?:your fixture against|you tied with) (\w+)`)
)

// claimsOf reads a post as a person would, and returns what it asserts, in the words of [world.truths].
func claimsOf(p post) (claims []string) {
	var event string
	for line := range strings.SplitSeq(p.Text, "\n") {
		if name := eventName.FindString(line); name != "" {
			event = name
		}
		switch listed, own := listedFixture.FindStringSubmatch(line), ownFixture.FindStringSubmatch(line); {
		case p.Type == "event_won":
			claims = append(claims, line)
		case p.Type == "event_open":
			claims = append(claims, event+" is open")
		case listed != nil:
			claims = append(claims, mayPlay(event, listed[1], listed[2]))
		case own != nil:
			claims = append(claims, mayPlay(event, p.Player, own[1]))
		case strings.Contains(line, "challenges you"):
			claims = append(claims, p.Player+" is challenged")
		case strings.Contains(line, "your turn against"):
			claims = append(claims, p.Player+" has a turn")
		}
	}
	return claims
}

func mayPlay(event, one, other string) string {
	return fmt.Sprintf("%s may play %s in %s", min(one, other), max(one, other), event)
}

// truths reads from the ledger, and not from its inbox, all that a post may assert.
func (w *world) truths() (truths []string) {
	for _, e := range w.events() {
		ended := news.EventEnded{Event: e.Name}
		for _, seed := range e.Champions {
			ended.Winners = append(ended.Winners, e.Entrant(seed).Name)
		}
		if e.Over {
			truths = append(truths, narrate.News(ended))
		} else if e.Undrawn {
			truths = append(truths, e.Name+" is open")
		}
		for _, f := range e.Fixtures {
			if f.Status.Playable() {
				truths = append(truths, mayPlay(e.Name, e.Entrant(f.Seeds[0]).Name, e.Entrant(f.Seeds[1]).Name))
			}
		}
	}
	var people []app.Person
	w.view(func(r *repo.Reader) (err error) {
		if people, err = r.Players(); err != nil {
			return err
		}
		challenges, err := r.Challenges()
		for _, c := range challenges {
			truths = append(truths, c.To.Name+" is challenged")
		}
		return err
	})
	turns, err := w.shell.Hall.Turns(people...)
	w.ok(err)
	for _, turn := range turns {
		truths = append(truths, turn.Record.Players[turn.Run-1]+" has a turn")
	}
	return truths
}
