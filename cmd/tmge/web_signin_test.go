//go:build unix

package main

import (
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"
)

func TestALinkSignsOneBrowserIn(t *testing.T) {
	t.Parallel()
	s := newHome(t).serveWeb("--url", "https://games.example.org/club/", "--members-only")
	wantText(t, s.announced, "Members play at:   https://games.example.org/club/play/")
	link, browser := "/join/"+s.invite("<b>Ann"), s.stranger()
	browser.header.Set("User-Agent", "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Mobile/15E148 Safari/604.1")
	for _, path := range []string{"/", "/play/", "/club/play/", "/club"} {
		wantText(t, browser.call(http.StatusUnauthorized, "GET "+path, ""), "ask its organiser")
	}
	browser.call(http.StatusForbidden, "POST /join", "name=Eve")
	for range 2 { // a GET does not use up the link
		wantText(t, browser.call(http.StatusOK, "GET "+link, ""), "Join as <bdi>&lt;b&gt;Ann", `href="/club/static/`)
	}
	browser.header.Set("Origin", "https://elsewhere.example")
	browser.call(http.StatusForbidden, "POST "+link, "")
	browser.header.Set("Origin", "https://games.example.org")
	response, _ := browser.fetch("POST /club"+link, "")
	wantText(t, response.Header.Get("Location"), "/club/play/")
	wantText(t, response.Header.Get("Set-Cookie"), "Path=/club; Max-Age=31536000; HttpOnly; Secure; SameSite=Lax")
	wantText(t, s.stranger().call(http.StatusNotFound, "POST "+link, ""), "has been used or has expired")
	wantText(t, s.tmge("", "club", "list"), "Safari on iPhone")

	browser.header.Set("Cookie", "tmge="+response.Cookies()[0].Value)
	front, _ := browser.fetch("GET /", "")
	wantText(t, front.Status+front.Header.Get("Cache-Control"), "200", "private")
	browser.call(http.StatusSeeOther, "GET "+link, "")
	response, _ = browser.fetch("GET /play/", "")
	wantText(t, response.Header.Get("Set-Cookie"), "Max-Age=31536000")
	wantText(t, response.Header.Get("Content-Security-Policy"), "default-src 'none'; script-src 'self';", "frame-ancestors 'none'")
	code := regexp.MustCompile(`https://games.example.org/club/join/(\w+)`).FindStringSubmatch(browser.call(http.StatusOK, "POST /play/link", ""))[1]
	wantText(t, s.stranger().call(http.StatusOK, "POST /api/v1/join", `{"code": %q}`, code), `Ann"`)

	browser.header.Del("Origin")
	browser.header.Set("Sec-Fetch-Site", "same-site")
	browser.call(http.StatusOK, "GET /play/", "")
	for _, line := range []string{"POST /play/link", "POST /play/start", "POST /api/v1/games", "GET /api/v1/games/1"} {
		browser.call(http.StatusForbidden, line, "")
	}
}

func TestAVisitorPicksANameOnlyWithOpenAndAURL(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	s := h.serveWeb("--open")
	s.stranger().call(http.StatusForbidden, "POST /join", "name=Ann")
	s.kill()
	s = h.serveWeb("--open", "--url", "http://games.example.org")
	wantText(t, s.announced, "Links are plain http")
	ann := s.stranger()
	wantText(t, ann.call(http.StatusUnauthorized, "GET /play/", ""), "Join the club")
	response, _ := ann.fetch("POST /join", "name=Ann")
	ann.header.Set("Cookie", "tmge="+response.Cookies()[0].Value)
	wantText(t, ann.call(http.StatusOK, "GET /play/", ""), "<bdi>Ann</bdi>")
	wantText(t, s.stranger().call(http.StatusUnprocessableEntity, "POST /join", "name=ann"), "is taken")
	s.tmge("", "club", "remove", "Ann")
	ann.call(http.StatusForbidden, "POST /join", "name=Nettle")
	for _, flags := range []string{"--url http://a.example", "--members-only", "--http :0 --url a.example"} {
		h.wantRefusal(h.try("", append([]string{"serve"}, strings.Fields(flags)...)...), 2, "--")
	}
}

// A browser drops the answer to a form, with its cookie, if the button is tapped again.
func TestADoubleTapOnJoinSignsIn(t *testing.T) {
	t.Parallel()
	s := newHome(t).serveWeb("--open", "--url", "http://games.example.org")
	link := "/join/" + s.invite("Ann")
	for _, join := range []struct{ page, action, name string }{{link, link, "Ann"}, {"/play/", "/join", "Bob"}} {
		browser := s.stranger()
		form := func() string {
			_, page := browser.fetch("GET "+join.page, "")
			return "name=" + join.name + "&token=" + regexp.MustCompile(`name="token" value="(\w+)"`).FindStringSubmatch(page)[1]
		}
		own, anothers := form(), form()
		browser.fetch("POST "+join.action, own)
		if response, _ := browser.fetch("POST "+join.action, anothers); len(response.Cookies()) > 0 {
			t.Errorf("another who fetched %s joins as %s too", join.page, join.name)
		}
		response, text := browser.fetch("POST "+join.action, own)
		if len(response.Cookies()) == 0 {
			t.Fatalf("the second tap gets %s", text)
		}
		browser.header.Set("Cookie", "tmge="+response.Cookies()[0].Value)
		wantText(t, browser.call(http.StatusOK, "GET /play/", ""), "<bdi>"+join.name+"</bdi>")
	}
	if devices := strings.Count(s.tmge("", "club", "list"), "Go-http-client"); devices != 2 {
		t.Errorf("two members have %d devices", devices)
	}
}

func TestADevicesLimitsAndItsRemoval(t *testing.T) {
	t.Parallel()
	s := newHome(t).serveWeb()
	ann, annsOther := s.device("Ann"), s.device("Ann")
	wantText(t, ann.call(http.StatusRequestEntityTooLarge, "POST /api/v1/games", `{"game": %q}`, strings.Repeat("x", 5000)), "4096 bytes")
	stranger := s.stranger()
	stranger.header.Set("Cookie", strings.Repeat("x", 24<<10))
	// The server hangs up after this answer's head, so its body is not read.
	if response, err := stranger.send("GET /play/", ""); err != nil || response.StatusCode != http.StatusRequestHeaderFieldsTooLarge {
		t.Errorf("long headers are answered with %v, %v", response, err)
	}
	streams := []*eventStream{ann.stream("?watch=Ann")}
	for range 15 {
		streams = append(streams, ann.stream(""))
	}
	wantText(t, ann.call(http.StatusTooManyRequests, "GET /api/v1/stream", ""), "16 streams")
	exhaust := func(c *webClient, line string, usual int) {
		for made := 0; ; made++ {
			if response, _ := c.fetch(line, ""); response.StatusCode == http.StatusTooManyRequests && made > 400 {
				return
			} else if response.StatusCode != usual || made > 20_000 {
				t.Fatalf("%s number %d has status %d", line, made, response.StatusCode)
			}
		}
	}
	exhaust(ann, "HEAD /api/v1/stream", http.StatusOK)
	exhaust(s.stranger(), "POST /api/v1/join", http.StatusBadRequest)
	annsOther.start(`{"game": "prs"}`)

	s.tmge("", "club", "remove", "Ann")
	wantText(t, annsOther.call(http.StatusUnauthorized, "GET /api/v1/reports/history", ""), `{"error":`)
	for _, stream := range streams {
		_, err := io.Copy(io.Discard, stream.lines)
		s.ok(err)
	}
}

func TestAMergeSaysWhoseDevicesItSignsOut(t *testing.T) {
	t.Parallel()
	s := newHome(t).serveWeb()
	ann, anne := s.device("Ann"), s.device("Anne")
	wantText(t, s.tmge("", "players", "merge", "Anne", "Ann"), "devices of Anne are signed out")
	anne.call(http.StatusUnauthorized, "GET /api/v1/status", "")
	s.tmge("", "players", "add", "Annie")
	wantEqual(t, "a merge that keeps the device", s.tmge("", "players", "merge", "Ann", "Annie"), "Merged Ann into Annie, with 0 games.\n")
	ann.call(http.StatusOK, "GET /api/v1/status", "")
}
