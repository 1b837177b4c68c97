//go:build unix

package main

import (
	"html"
	"net/http"
	"regexp"
	"strings"
	"testing"
)

func TestNoServedPageIsADeadEnd(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.tmge("", "simulate", "--db", h.ledger(), "--games", "150", "--players", "14", "--days", "3", "--seed", "1", "--quest", "--melee", "--blitz", "--events")
	h.tmge("", "event", "new", "league", "Big", "--game", "candy", "--everyone")
	h.tmge("", "event", "new", "sprint", "Lunch", "--game", "candy", "--ends", "1h")
	h.tmge("", "event", "new", "knockout", "Later", "--game", "prs", "--starts", "1h")
	otter := h.serveWeb().device("Otter")
	// Of the addresses that differ only in a number, a few stand for all.
	const fewOfAShape = 3
	queue, queued, shapes := []string{"/"}, map[string]bool{"/": true}, map[string]int{}
	links, numbers := regexp.MustCompile(`<a [^>]*href="([^"]*)"`), regexp.MustCompile(`\b\d+\b`)
	for ; len(queue) > 0; queue = queue[1:] {
		path, anchor, _ := strings.Cut(queue[0], "#")
		page := otter.call(http.StatusOK, "GET "+path, "")
		if anchor != "" && !strings.Contains(page, `id="`+anchor+`"`) {
			t.Errorf("%s has no #%s", path, anchor)
		}
		if dead := regexp.MustCompile(`<code>tmge.*|class="rest">[^<].*`).FindString(page); dead != "" {
			t.Errorf("%s leads nowhere with %.100s", path, dead)
		}
		for _, found := range links.FindAllStringSubmatch(page, -1) {
			link := html.UnescapeString(found[1])
			if strings.HasPrefix(link, "#") {
				link = path + link
			}
			if shape := numbers.ReplaceAllString(link, "N"); !queued[link] && shapes[shape] < fewOfAShape {
				queue, queued[link] = append(queue, link), true
				shapes[shape]++
			}
		}
	}
	for _, shape := range []string{"/member/N", "/member/N/quest", "/member/N/rivals", "/rivals/N/N", "/game/N", "/play/replay/N", "/results/recent?before=N"} {
		if shapes[shape] == 0 {
			t.Errorf("no link leads to %s, among %v", shape, shapes)
		}
	}
}

func TestAddressesOutlastGamesRenamesAndMerges(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	play := func(a, b string) { h.tmge("resign\nresign\nn\n", "play", "candy", "--player", a, "--player", b) }
	play("Ann", "Bob")
	visitor := h.serveWeb().stranger()
	page := visitor.call(http.StatusOK, "GET /", "")
	ann, bob := "/member/4", "/member/5"
	wantText(t, page, `href="`+ann+`"><bdi>Ann<`, `href="`+bob+`"><bdi>Bob<`, `href="/rivals/4/5"`, `href="/game/1"`)

	play("Kit", "Bob")
	h.tmge("", "players", "rename", "Ann", "Zoe")
	wantText(t, visitor.call(http.StatusOK, "GET "+ann, ""), "<title>Zoe")
	wantText(t, h.tmge("", "report", "html"), `id="member-4">`+"\n"+`<summary class="opens"><h3 class="who"><i aria-hidden="true">Z`, `id="rivals-4-5"`, `id="game-1"`)
	h.tmge("", "players", "merge", "Zoe", "Kit")
	wantText(t, visitor.call(http.StatusOK, "GET "+ann, ""), "<title>Kit")
	wantText(t, visitor.call(http.StatusOK, "GET /rivals/4/5", ""), "<title>Kit v Bob", "2 games")
	wantText(t, visitor.call(http.StatusOK, "GET /game/1", ""), "<bdi>Kit<")

	h.tmge("", "players", "add", "Gone")
	h.tmge("", "players", "remove", "Gone")
	h.tmge("", "players", "add", "New")
	wantText(t, visitor.call(http.StatusNotFound, "GET /member/7", ""), "has been removed")
}
