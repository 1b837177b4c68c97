package events

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/store/archive"
	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/games"
	"tmge/players/events"
	"tmge/repo"
	"tmge/reports"
)

const cup = "Cup"

// rig is a real ledger with one event, whose clock moves a minute at each reading.
type rig struct {
	*testing.T
	*Service
	ledger  *repo.Ledger
	minutes atomic.Int64
	// stopped, once set, is the time instead.
	stopped atomic.Pointer[time.Time]
}

func (r *rig) Now() time.Time {
	if now := r.stopped.Load(); now != nil {
		return *now
	}
	return time.Date(2026, 3, 1, 12, int(r.minutes.Add(1)), 0, 0, time.UTC)
}

func (r *rig) After(time.Duration) <-chan time.Time { return nil }

func kind(id string) *kinds.Kind {
	found, _ := kinds.Find(id)
	return found
}

func newRig(t *testing.T) *rig {
	ledger, err := repo.Open(t.Context(), filepath.Join(t.TempDir(), "tmge.db"))
	r := &rig{T: t, ledger: ledger}
	r.ok(err)
	hall := play.Open(play.Config{Ledger: ledger, Clock: r, SpareFolder: t.TempDir()})
	t.Cleanup(func() {
		hall.Close(io.Discard)
		ledger.Close()
	})
	r.Service = NewService(hall, hall.Keyboard(t.Context()))
	return r
}

// startRig makes an event in which one round decides a fixture. The names give the seeds.
func startRig(t *testing.T, form events.Kind, names string) *rig {
	return newRig(t).start(Plan{Kind: form, Game: kind("prs"), Wins: 1, Players: strings.Fields(names)})
}

func (r *rig) start(plan Plan) *rig {
	plan.Name = cup
	_, _, err := r.New(r.Context(), plan)
	r.ok(err)
	return r
}

func (r *rig) ok(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) did(done string, err error) string {
	r.Helper()
	r.ok(err)
	return done
}

func (r *rig) update(write func(*repo.Writer) error) {
	r.Helper()
	r.ok(r.ledger.Update(r.Context(), write))
}

func (r *rig) event() reports.Event {
	r.Helper()
	e, err := reports.EventNamed(r.Context(), r.ledger, reports.Filter{}, cup)
	r.ok(err)
	return e
}

// round is a game for the fixture of two players, which the first wins unless it is a tie: a round
// of a match, or a race in which the loser resigns.
func (r *rig) round(first, second string, tie bool) repo.Record {
	e, at := r.event(), r.now()
	var seeds []int
	for _, name := range []string{first, second} {
		person, _, _ := r.session.Lookup(name)
		seeds = append(seeds, e.SeedOf(person.ID))
	}
	record := repo.Record{
		Sitting: fmt.Sprintf("s%d-%d-%d", at.Unix(), seeds[0], seeds[1]), Number: 1, Game: e.Game, Wins: e.Wins,
		Setup:   games.Setup{Rules: 1, Seats: 2, Race: isRace(e.Event)},
		Fixture: e.FixtureKey(events.PairOf(seeds[0], seeds[1])), Players: []string{first, second}, StartedAt: at, PlayedAt: at,
	}
	winning, losing := "rock", "scissors"
	if record.Setup.Race {
		winning, losing, record.RunsPlayedAt = kinds.Stop, kinds.Resign, [2]time.Time{at, at}
	}
	if tie {
		losing = winning
	}
	record.Moves = []games.Move{{Seat: 1, Text: winning}, {Seat: 2, Text: losing}}
	_, contest, err := kinds.Rerun(record)
	r.ok(err)
	record.Result = contest.State().Result()
	record.LevelsEndedAt = slices.Repeat([]time.Time{at}, len(record.Result.Levels))
	return record
}

func (r *rig) save(record repo.Record) (id int64) {
	r.update(func(w *repo.Writer) (err error) {
		id, err = w.Save(record)
		return err
	})
	return id
}

func (r *rig) beat(winner, loser string) int64 { return r.save(r.round(winner, loser, false)) }

func (r *rig) void(id int64, void bool) {
	r.update(func(w *repo.Writer) error {
		_, err := w.SetVoid(id, id, void, r.now())
		return err
	})
}

func (r *rig) export() []byte {
	var file bytes.Buffer
	exported, err := archive.Export(r.Context(), r.ledger, kinds.Rerun, archive.Filter{}, &file, func(int64, int64) {})
	r.ok(err)
	r.ok(exported.Fault)
	return file.Bytes()
}

func (r *rig) take(files ...[]byte) *rig {
	r.Helper()
	for _, file := range files {
		_, _, err := archive.Importer{Ledger: r.ledger, Rules: kinds.Rerun, LockTimeout: time.Second}.Import(r.Context(), bytes.NewReader(file))
		r.ok(err)
	}
	return r
}

// summary is all the event's fixtures in words, and its state.
func (r *rig) summary() string {
	e := r.event()
	var lines []string
	for _, f := range e.Fixtures {
		lines = append(lines, eventview.FixtureText(e.Event, f))
	}
	return strings.Join(lines, "; ") + ": " + eventview.State(e)
}

func (r *rig) want(want string) {
	r.Helper()
	if got := r.summary(); got != want {
		r.Fatalf("\n got %s\nwant %s", got, want)
	}
	r.wantSound()
}

func (r *rig) faults() (faults []string) {
	r.ok(r.ledger.View(r.Context(), func(reader *repo.Reader) error {
		inFile, err := reader.CheckFile()
		r.ok(err)
		faults, err = reader.CheckDerived()
		faults = append(faults, inFile...)
		return err
	}))
	return faults
}

func (r *rig) wantSound() {
	r.Helper()
	if faults := r.faults(); len(faults) > 0 {
		r.Fatalf("the check found %q", faults)
	}
}
