//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"tmge/cmd/tmge/internal/club/members"
	"tmge/repo"
)

// BenchmarkAPI times a swap from request to answer, for a lone player and then for 1,000, each of
// whom has a stream open. They are at different points of their games, so games end all the while.
func BenchmarkAPI(b *testing.B) {
	const crowd, swaps, pace, candy = 1000, 25, 2 * time.Second, `{"game": "candy"}`
	s := newHome(b).serveWeb()
	// The invitations are made here, since a thousand runs of the program take a minute.
	ledger, err := repo.Open(b.Context(), filepath.Join(s.dir, "tmge.db"))
	s.ok(err)
	devices := make([]*webClient, 1+crowd)
	for i := range devices {
		invitation, err := members.Registry{Ledger: ledger, Now: time.Now}.Invite(b.Context(), fmt.Sprint("Player ", i))
		s.ok(err)
		devices[i] = s.deviceWith(invitation.Code)
		if i >= 400 {
			time.Sleep(time.Second / 50) // as often as the server lets people join
		}
	}
	s.ok(ledger.Close())
	play := func(devices []*webClient) (waits []time.Duration, cpu time.Duration) {
		games := make([]apiGame, len(devices))
		var arriving errgroup.Group
		arriving.SetLimit(50)
		for i, c := range devices {
			arriving.Go(func() error {
				stream, err := c.send("GET /api/v1/stream", "")
				if err != nil {
					return err
				}
				b.Cleanup(func() { stream.Body.Close() })
				go io.Copy(io.Discard, stream.Body)
				games[i] = c.start(candy)
				for made := 0; made < i%40 && !games[i].Over; made++ {
					games[i] = c.move(games[i], games[i].Legal[0])
				}
				return nil
			})
		}
		s.ok(arriving.Wait())
		waits, cpu = make([]time.Duration, len(devices)*swaps), s.cpuTime()
		var players sync.WaitGroup
		for i, c := range devices {
			players.Go(func() {
				time.Sleep(pace * time.Duration(i) / time.Duration(len(devices)))
				game, tick := games[i], time.Tick(pace)
				for n := range swaps {
					if <-tick; game.Over {
						game = c.start(candy)
					}
					sent := time.Now()
					answer := c.call(200, "POST /api/v1/games/"+game.Key+"/moves", `{"move": %q, "after": %d}`, game.Legal[0], game.Moves)
					waits[i*swaps+n], game = time.Since(sent), apiGame{}
					json.Unmarshal([]byte(answer), &game)
				}
			})
		}
		players.Wait()
		slices.Sort(waits)
		return waits, s.cpuTime() - cpu
	}
	lone, _ := play(devices[:1])
	memory := s.residentBytes()
	all, cpu := play(devices[1:])
	median := float64(lone[len(lone)/2])
	for unit, figure := range map[string]float64{
		"ns/op":       0,
		"lone-ms":     median / 1e6,
		"median/lone": float64(all[len(all)/2]) / median,
		"p99/lone":    float64(all[len(all)*99/100]) / median,
		"MB/player":   float64(s.residentBytes()-memory) / crowd / 1e6,
		"cpu-ms/swap": cpu.Seconds() * 1000 / float64(len(all)),
	} {
		b.ReportMetric(figure, unit)
	}
}
