//go:build linux

package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
)

// BenchmarkStatusGrowth has the target 1M/1k <= 1.5. Otter, who is among the most active people, has a fixture and a sprint to play.
func BenchmarkStatusGrowth(b *testing.B) {
	r := newReportBench(b)
	ledgers := map[int]string{}
	for _, games := range []int{thousand, hundredThousand, million} {
		ledgers[games] = syncedCopy(b, r.simulated(b, games))
		r.run(b, r.tmgeOn(ledgers[games], "event new league League --game candy --player Otter --player Magpie --player Lynx --round 1w"))
		r.run(b, r.tmgeOn(ledgers[games], "event new sprint Sprint --game candy --ends 1w"))
	}
	r.raceSizes(b, func(games int) process { return r.tmgeOn(ledgers[games], "status --player Otter") })
}

// BenchmarkDeadDestinations runs [BenchmarkClub] and [BenchmarkIdleClub] with 50 scheduled events, whose news
// is still to be posted to 20 destinations. Half of those never answer, and half hang up. The idle target is 1% of a core.
func BenchmarkDeadDestinations(b *testing.B) {
	const destinations, events = 20, 50
	serve := func(b *testing.B) *server {
		h := newHome(b)
		dead := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
			if io.Copy(io.Discard, request.Body); request.URL.Path == "/silent" {
				<-request.Context().Done()
			}
			panic(http.ErrAbortHandler)
		}))
		b.Cleanup(dead.Close)
		for i := range destinations {
			h.tmge("", "club", "notify", "add", fmt.Sprint(dead.URL, []string{"/silent?", "/gone?"}[i%2], i))
		}
		for i := range events {
			h.tmge("", "event", "new", "knockout", fmt.Sprint("Cup ", i), "--game", "candy", "--starts", fmt.Sprint(i+1, "h"), "--round", "20m", "--every", "week")
		}
		return h.serve()
	}
	b.Run("playing", func(b *testing.B) { benchmarkClub(b, serve(b)) })
	b.Run("idle", func(b *testing.B) { benchmarkIdleClub(b, serve(b)) })
}
