//go:build linux

package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
)

// BenchmarkLongRun shows whether a busy server's use of resources grows. Each minute has a new event, and a visit of
// every member: half over SSH and half over the API. It lasts for TMGE_MINUTES, or 4, and compares
// the highest readings of its last quarter with those of its second.
func BenchmarkLongRun(b *testing.B) {
	const pairs = 10
	var minutes int
	fmt.Sscan(cmp.Or(os.Getenv("TMGE_MINUTES"), "4"), &minutes)
	var posted atomic.Int64
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if posted.Add(1)%10 == 0 {
			w.WriteHeader(http.StatusInternalServerError)
		}
	}))
	defer receiver.Close()
	h := newHome(b)
	h.env = append(h.env, "TMGE_TEST_SOLVED=1") // a cache that is still filling would look like a leak, and hide one
	s := h.serveWeb()
	h.env = h.env[:len(h.env)-1]
	s.tmge("", "club", "notify", "add", receiver.URL)
	var visits []func()
	for i := range pairs {
		atTerminal, onPhone := fmt.Sprint("Terminal ", i), fmt.Sprint("Phone ", i)
		visits = append(visits, s.member(atTerminal).visit, s.device(onPhone).visit)
		s.tmge("", "club", "notify", "add", receiver.URL+"/own", "--player", atTerminal)
	}
	var highest [4]struct{ memory, descriptors, log int }
	for minute := range minutes {
		over := time.After(time.Minute)
		plan := []string{"knockout --game candy --round 1m", "sprint --game blitz", "league --game melee"}[minute%3]
		s.tmge("", strings.Fields(fmt.Sprintf("event new %s Event-%d --everyone --ends 5m", plan, minute))...)
		var visiting sync.WaitGroup
		for _, visit := range visits {
			visiting.Go(visit)
		}
		time.Sleep(20 * time.Second)
		descriptors, err := os.ReadDir(fmt.Sprintf("/proc/%d/fd", s.cmd.Process.Pid))
		s.ok(err)
		log, err := os.Stat(s.ledger() + "-wal")
		s.ok(err)
		most := &highest[4*minute/minutes]
		most.memory, most.descriptors, most.log = max(most.memory, s.residentBytes()), max(most.descriptors, len(descriptors)), max(most.log, int(log.Size()))
		visiting.Wait()
		<-over
	}
	if strings.Contains(s.log(), "msg=fault") {
		b.Error(s.log())
	}
	b.Logf("by quarters: %+v\n%d notifications\n%s", highest, posted.Load(), s.tmge("", "db", "check"))
	b.ReportMetric(float64(highest[3].memory)/float64(highest[1].memory), "memory-late/early")
	b.ReportMetric(float64(highest[3].descriptors)/float64(highest[1].descriptors), "descriptors-late/early")
	b.ReportMetric(float64(highest[3].log)/1e6, "late-log-MB")
	b.ReportMetric(0, "ns/op")
}

// waitingEvent returns an event that the JSON of a player's status names, or "".
func waitingEvent(status string) string {
	var waiting []struct{ Event string }
	if json.Unmarshal([]byte(status), &waiting); len(waiting) == 0 {
		return ""
	}
	return waiting[rand.IntN(len(waiting))].Event
}

// visit gives up a fixture, reads a report, plays on the full screen, and drops the link in mid-game.
func (c *computer) visit() {
	if event := waitingEvent(c.run("", "status --format json").stdout); event != "" {
		c.run("\nresign\ny\n", "event play "+event)
	}
	c.run("", "report leaderboard")
	link := c.dial()
	defer link.Close()
	p := c.connect(link, "play candy --daily")
	p.random = rand.New(rand.NewPCG(rand.Uint64(), 0))
	p.deal()
	for range swapsEach {
		keys, _ := p.nextSwap()
		io.WriteString(p.keys, keys)
		time.Sleep(swapPeriod)
	}
}

// visit reads the home and plays, with a stream open: a fixture if one waits, and then any game.
func (c *webClient) visit() {
	stream, err := c.send("GET /api/v1/stream?changes", "")
	c.ok(err)
	defer stream.Body.Close()
	go io.Copy(io.Discard, stream.Body)
	c.call(http.StatusOK, "GET /play/", "")
	c.call(http.StatusOK, "GET /", "")
	var game apiGame
	ask := func(line, body string, args ...any) { // a deadline may refuse it, and then the next game begins
		_, answer := c.fetch(line, fmt.Sprintf(body, args...))
		game = apiGame{}
		json.Unmarshal([]byte(answer), &game)
	}
	if event := waitingEvent(c.call(http.StatusOK, "GET /api/v1/status", "")); event != "" {
		ask("POST /api/v1/games", `{"event": %q}`, event)
	}
	for range 2 * swapsEach {
		if game.Key != "" && len(game.Legal) == 0 {
			ask("POST /api/v1/games/"+game.Key+"/clock", `{"running": true}`)
		}
		if len(game.Legal) == 0 {
			ask("POST /api/v1/games", `{"game": %q}`, kinds.All()[rand.IntN(len(kinds.All()))].ID)
		} else {
			ask("POST /api/v1/games/"+game.Key+"/moves", `{"move": %q, "after": %d}`, game.Legal[rand.IntN(len(game.Legal))], game.Moves)
		}
		time.Sleep(swapPeriod / 2)
	}
}
