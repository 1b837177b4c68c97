package events

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/words/dates"
	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/games"
	"tmge/repo"
	"tmge/reports"
)

// noon is a Friday in Berlin, two days before the clocks go forward.
func noon() time.Time {
	berlin, _ := time.LoadLocation("Europe/Berlin")
	return time.Date(2026, 3, 27, 12, 0, 0, 0, berlin)
}

// datedRig makes an event at noon, on a clock that moves only when the test says so.
func datedRig(t *testing.T, plan Plan, names string) *rig {
	t.Parallel()
	plan.Players = strings.Fields(names)
	return newRig(t).at(0).start(plan)
}

// at stops the clock at a time after noon.
func (r *rig) at(afterNoon time.Duration) *rig {
	r.stopped.Store(new(noon().Add(afterNoon)))
	r.ledger.SetClock(r.Now)
	return r
}

// keepAt keeps the time as a server would, and returns how long after noon it is next needed.
func (r *rig) keepAt(afterNoon time.Duration) time.Duration {
	r.Helper()
	next, err := RunDue(r.Context(), r.ledger, r.at(afterNoon).Now())
	r.ok(err)
	if next.IsZero() {
		return 0
	}
	return next.Sub(noon())
}

func (r *rig) join(names string) {
	r.Helper()
	for _, name := range strings.Fields(names) {
		r.did(r.Join(r.Context(), cup, name))
	}
}

// wantDue checks the fixtures that can be played, each with its deadline as a time after noon.
func (r *rig) wantDue(want string) {
	r.Helper()
	e := r.event()
	var got []string
	for _, f := range e.Fixtures {
		if f.Status.Playable() {
			got = append(got, fmt.Sprintf("%s-%s %s", e.Entrant(f.Seeds[0]).Name, e.Entrant(f.Seeds[1]).Name, strings.TrimSuffix(f.DueAt.Sub(noon()).Round(time.Second).String(), "0s")))
		}
	}
	if strings.Join(got, ", ") != want {
		r.Fatalf("\n got %s\nwant %s", strings.Join(got, ", "), want)
	}
}

// played makes moves in a game now, and stores it. The move "swap" is any legal one.
func (r *rig) played(record repo.Record, seat int, moves ...string) repo.Record {
	r.Helper()
	for _, text := range moves {
		if text == "swap" {
			alone := record
			alone.Setup.Seats, alone.Setup.Race, alone.Moves = 1, false, nil
			for _, move := range record.Moves {
				if move.Seat == seat {
					alone.Moves = append(alone.Moves, games.Move{Seat: 1, Text: move.Text})
				}
			}
			contest, err := kind(record.Game).Replay(alone.Setup, alone.Moves)
			r.ok(err)
			text = contest.State().Legal()[0]
		}
		record.Moves = append(slices.Clone(record.Moves), games.Move{Seat: seat, Text: text})
	}
	slices.SortStableFunc(record.Moves, func(a, b games.Move) int { return a.Seat - b.Seat })
	_, contest, err := kinds.Rerun(record)
	r.ok(err)
	record.Result, record.PlayedAt = contest.State().Result(), r.now()
	if record.Setup.Race {
		record.RunsPlayedAt[seat-1] = r.now()
	}
	for len(record.LevelsEndedAt) < len(record.Result.Levels) {
		record.LevelsEndedAt = append(record.LevelsEndedAt, r.now())
	}
	record.ID = r.save(record)
	return record
}

// race returns the race of a fixture, before any move.
func (r *rig) race(first, second string) repo.Record {
	record := r.round(first, second, false)
	record.Moves, record.LevelsEndedAt, record.RunsPlayedAt = nil, nil, [2]time.Time{}
	return record
}

func (r *rig) all() (listed []string) {
	all, err := reports.Events(r.Context(), r.ledger, reports.Filter{})
	r.ok(err)
	for _, e := range slices.Backward(all) {
		listed = append(listed, fmt.Sprintf("%s, %s: %s", e.Name, dates.Full(e.StartsAt.In(noon().Location())), eventview.State(e)))
	}
	return listed
}
