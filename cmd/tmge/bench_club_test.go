//go:build linux

package main

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

const clubPlayers = 200

// BenchmarkClub times the key that makes a swap, from being sent until the screen that shows it
// has arrived, for a lone player and then for 200. That includes saving the move.
func BenchmarkClub(b *testing.B) { benchmarkClub(b, newHome(b).serve()) }

func benchmarkClub(b *testing.B, s *server) {
	members := make([]*computer, 1+clubPlayers)
	for i := range members {
		members[i] = s.member(fmt.Sprint("Player ", i))
	}
	alone := sitDown(members[:1])
	s.awaitSwaps(alone)
	playTogether(alone)

	memory := s.residentBytes()
	players := sitDown(members[1:])
	everyone := slices.Concat(alone, players)
	s.awaitSwaps(everyone)
	cpu := s.cpuTime()
	playTogether(players)
	cpu, memory = s.cpuTime()-cpu, s.residentBytes()-memory
	s.awaitSwaps(everyone)

	lone, _ := waitsOf(b, alone)
	crowd, sent := waitsOf(b, players)
	median := float64(lone[len(lone)/2])
	for unit, figure := range map[string]float64{
		"ns/op":       0,
		"lone-ms":     median / 1e6,
		"median/lone": float64(crowd[len(crowd)/2]) / median,
		"p99/lone":    float64(crowd[len(crowd)*99/100]) / median,
		"MB/player":   float64(memory) / clubPlayers / 1e6,
		"cpu-ms/swap": cpu.Seconds() * 1000 / float64(len(crowd)),
		"KB/swap":     float64(sent) / 1000 / float64(len(crowd)),
	} {
		b.ReportMetric(figure, unit)
	}
}

// BenchmarkIdleClub compares a server's CPU time with 200 members at the menu with that of an empty one.
func BenchmarkIdleClub(b *testing.B) { benchmarkIdleClub(b, newHome(b).serve()) }

func benchmarkIdleClub(b *testing.B, s *server) {
	percentOfACore := func() float64 {
		const settling, interval = 5 * time.Second, 20 * time.Second // long enough to include one keepalive per member
		time.Sleep(settling)
		before := s.cpuTime()
		time.Sleep(interval)
		return 100 * (s.cpuTime() - before).Seconds() / interval.Seconds()
	}
	b.ReportMetric(percentOfACore(), "%cpu-empty")
	for i := range clubPlayers {
		member := s.member(fmt.Sprint("Player ", i))
		member.connect(member.dial(), "")
	}
	b.ReportMetric(percentOfACore(), "%cpu-idle")
	b.ReportMetric(0, "ns/op")
}

// awaitSwaps waits until the ledger has every swap that was sent.
func (s *server) awaitSwaps(players []*swapper) {
	sent := 0
	for _, p := range players {
		sent += p.made
	}
	saved := func() string { return s.sql(`SELECT coalesce(sum(json_array_length(moves)), 0) FROM game_moves`) }
	for deadline := time.Now().Add(hangTimeout); saved() != strconv.Itoa(sent); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("the ledger has %s swaps of %d", saved(), sent)
		}
	}
}

func (s *server) residentBytes() int {
	status := readFile(s.t, fmt.Sprintf("/proc/%d/status", s.cmd.Process.Pid))
	kilobytes, err := strconv.Atoi(regexp.MustCompile(`VmRSS:\s*(\d+)`).FindStringSubmatch(status)[1])
	s.ok(err)
	return kilobytes << 10
}

func (s *server) cpuTime() time.Duration {
	const tick, user, system = 10 * time.Millisecond, 13, 14
	fields := strings.Fields(readFile(s.t, fmt.Sprintf("/proc/%d/stat", s.cmd.Process.Pid)))
	inUser, _ := strconv.Atoi(fields[user])
	inSystem, _ := strconv.Atoi(fields[system])
	return time.Duration(inUser+inSystem) * tick
}
