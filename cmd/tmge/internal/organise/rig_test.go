package organise

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/archive"
	"tmge/cmd/tmge/internal/eventview"
	"tmge/games"
	"tmge/games/prs"
	"tmge/players/events"
	"tmge/repo"
	"tmge/reports"
)

const cup = "Cup"

// rig is a real ledger with one event, whose clock moves a minute at each reading.
type rig struct {
	*testing.T
	Desk
	minutes int
}

func newRig(t *testing.T) *rig {
	ledger, err := repo.Open(t.Context(), filepath.Join(t.TempDir(), "tmge.db"))
	r := &rig{T: t}
	r.ok(err)
	t.Cleanup(func() { ledger.Close() })
	r.Desk = Desk{ledger: ledger, clock: func() time.Time {
		r.minutes++
		return time.Date(2026, 3, 1, 12, r.minutes, 0, 0, time.UTC)
	}}
	return r
}

// startRig makes an event in which one round decides a fixture. The names give the seeds.
func startRig(t *testing.T, kind events.Kind, names string) *rig {
	r := newRig(t)
	_, _, err := r.New(t.Context(), Plan{Name: cup, Kind: kind, Game: "prs", Players: strings.Fields(names)})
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

func replay(record repo.Record) (games.Game, *games.Contest, error) {
	contest, err := prs.Game().Replay(record.Setup, record.Moves)
	return prs.Game(), contest, err
}

// round is a round for the fixture of two players, which the first wins unless it is a tie.
func (r *rig) round(first, second string, tie bool) repo.Record {
	e, answer := r.event(), "scissors"
	if tie {
		answer = "rock"
	}
	var seeds []int
	r.ok(r.ledger.View(r.Context(), func(reader *repo.Reader) error {
		for _, name := range []string{first, second} {
			player, _ := reader.Player(name)
			seeds = append(seeds, e.SeedOf(player.ID))
		}
		return nil
	}))
	at := r.now()
	record := repo.Record{
		Sitting: fmt.Sprintf("s%d-%d-%d", at.Unix(), seeds[0], seeds[1]), Number: 1, Game: "prs", Setup: games.Setup{Rules: 1, Seats: 2}, Wins: max(e.Wins, 1),
		Fixture: e.FixtureKey(events.PairOf(seeds[0], seeds[1])), Players: []string{first, second}, StartedAt: at, PlayedAt: at,
		Moves: []games.Move{{Seat: 1, Text: "rock"}, {Seat: 2, Text: answer}},
	}
	_, contest, err := replay(record)
	r.ok(err)
	record.Result = contest.State().Result()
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
	exported, err := archive.Export(r.Context(), r.ledger, replay, archive.Filter{}, &file, func(int64, int64) {})
	r.ok(err)
	r.ok(exported.Fault)
	return file.Bytes()
}

func (r *rig) take(files ...[]byte) *rig {
	r.Helper()
	for _, file := range files {
		_, err := archive.Import(r.Context(), r.ledger, replay, bytes.NewReader(file), time.Second)
		r.ok(err)
	}
	return r
}

// told is all the event's fixtures in words, and its state.
func (r *rig) told() string {
	e := r.event()
	var lines []string
	for _, f := range e.Fixtures {
		lines = append(lines, eventview.Tell(e.Event, f))
	}
	return strings.Join(lines, "; ") + ": " + eventview.State(e)
}

func (r *rig) want(want string) {
	r.Helper()
	if got := r.told(); got != want {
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
