package tui

import (
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"
	"unicode/utf8"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/front/tui/terminal"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/games"
	"tmge/games/match3"
	"tmge/repo"
)

// rig runs the dispatcher without a terminal, on a clock that moves only when the test says so.
type rig struct {
	testing.TB
	*dispatcher
	ledger  *repo.Ledger
	hall    *play.Hall
	process *app.Process
	session *app.Client
	time    time.Time
	// content is the last frame, with its escape sequences.
	content string
}

func (r *rig) Now() time.Time                       { return r.time }
func (r *rig) After(time.Duration) <-chan time.Time { return nil }

func newRig(t testing.TB) *rig {
	r, dir := &rig{TB: t, time: time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)}, t.TempDir()
	ledger, err := repo.Open(t.Context(), filepath.Join(dir, "tmge.db"))
	if err != nil {
		t.Fatal(err)
	}
	r.ledger, r.process = ledger, app.Open(app.Config{Ledger: ledger, Clock: r, SpareFolder: dir, Manual: true})
	r.hall, r.session = r.process.Hall, r.process.Keyboard(t.Context())
	t.Cleanup(func() {
		r.process.Close(io.Discard)
		ledger.Close()
	})
	return r
}

// fixSeeds deals the same games in each run, also those that count and so cannot have a chosen seed.
// The test must not be parallel.
func fixSeeds(t testing.TB) {
	unpredictable, drawn := kinds.RandomSeed, new(atomic.Uint64)
	kinds.RandomSeed = func() int64 { return rand.New(rand.NewPCG(1, drawn.Add(1))).Int64N(1 << 53) }
	t.Cleanup(func() { kinds.RandomSeed = unpredictable })
}

// options seats new people at a seeded game.
func (r *rig) options(game games.Game, people ...string) app.Options {
	options := app.Options{Seed: new(int64(7))}
	for _, name := range people {
		person, err := r.session.LookupOrAdd(name)
		if err != nil {
			r.Fatal(err)
		}
		options.People = append(options.People, person)
	}
	r.session.Notes()
	if game.ID != "" {
		listed, _ := kinds.Find(game.ID)
		kind := *cmp.Or(listed, kinds.All()[1]) // any other is a tile game
		kind.Game = game
		options.Kind = &kind
	}
	return options
}

// game returns the game being played.
func (r *rig) game() app.Snapshot { return r.session.Current().Snapshot() }

func (r *rig) board() match3.View { return r.game().Own().View.(kinds.Board).View }

func (r *rig) over() bool { return r.game().Over }

// with gives a config the rig's ledger and players.
func (r *rig) with(config Config) Config {
	config.Client, config.Reports = r.session, render.NewSource(r.ledger, kinds.Games())
	return config
}

func (r *rig) open(config Config, look canvas.Look) *rig {
	config = r.with(config)
	s := newStage(r.Context(), config, look, r.time)
	first, err := firstScreen(s, config)
	if err != nil {
		r.Fatal(err)
	}
	s.Push(first)
	r.dispatcher = newDispatcher(s, look, stage.Dark)
	r.send(terminal.Size{W: 80, H: 24})
	return r
}

// send delivers an event, and then the results of the jobs that it started.
func (r *rig) send(event terminal.Event) {
	if !r.running() {
		return
	}
	r.time = r.time.Add(time.Microsecond)
	r.update(event, r.time)
	if r.running() {
		r.draw()
		r.content = r.window.String()
	}
	for _, job := range r.stage.TakeJobs() {
		r.send(jobDone(job()))
	}
}

// pass lets time go by, and fires the timers that fall due.
func (r *rig) pass(span time.Duration) {
	end := r.time.Add(span)
	for !r.wakeAt.IsZero() && !r.wakeAt.After(end) && r.stage.Top() != nil {
		if r.wakeAt.After(r.time) {
			r.time = r.wakeAt
		}
		r.send(nil)
	}
	if end.After(r.time) {
		r.time = end
	}
}

func keyNamed(name string) terminal.Key {
	switch {
	case name == "space":
		return terminal.Key{Name: name, Text: " "}
	case utf8.RuneCountInString(name) == 1:
		return terminal.Key{Name: name, Text: name}
	}
	return terminal.Key{Name: name}
}

// keys presses keys, named apart by spaces.
func (r *rig) keys(names string) {
	for name := range strings.FieldsSeq(names) {
		r.send(keyNamed(name))
	}
}

// swap takes the cursor to a tile by way of the corner, and swaps it with a capital letter.
func (r *rig) swap(swap match3.Swap) {
	r.keys(strings.Repeat("w a ", 7) + strings.Repeat("s ", swap.From.Row) + strings.Repeat("d ", swap.From.Col))
	r.keys(string("ADWS"[swap.Direction]))
}

// legalSwap returns one that clears as little as any.
func (r *rig) legalSwap() match3.Swap {
	choices := r.board().Rank(new(games.Stream), match3.Budget{})
	return choices[len(choices)-1].Swap
}

// playUntil makes the first legal swap and passes every hand-over.
func (r *rig) playUntil(done func() bool) {
	for !done() {
		if strings.Contains(r.text(), "TARGET SCORE") {
			r.keys("enter")
		} else {
			r.swap(r.legalSwap())
		}
		r.pass(0)
	}
}

func (r *rig) text() string { return ansi.Strip(r.content) }

func (r *rig) shows(texts ...string) {
	r.Helper()
	for _, text := range texts {
		if !strings.Contains(r.text(), text) {
			r.Fatalf("the screen lacks %q:\n%s", text, r.text())
		}
	}
}

func (r *rig) showsf(format string, args ...any) {
	r.Helper()
	r.shows(fmt.Sprintf(format, args...))
}

func (r *rig) lacks(text string) {
	r.Helper()
	if strings.Contains(r.text(), text) {
		r.Fatalf("the screen has %q:\n%s", text, r.text())
	}
}

// click presses the mouse on the first place where a text stands.
func (r *rig) click(text string) {
	r.Helper()
	r.shows(text)
	for y, line := range strings.Split(r.text(), "\n") {
		if before, _, found := strings.Cut(line, text); found {
			r.send(uv.MouseClickEvent{X: canvas.Width(before), Y: y, Button: uv.MouseLeft})
			return
		}
	}
}

func fullColour() canvas.Look { return canvas.Look{Depth: canvas.Full} }

func looks() []canvas.Look {
	return []canvas.Look{fullColour(), {Depth: canvas.Basic, Console: true}, {Depth: canvas.Mono}, {Depth: canvas.Full, ASCII: true}, {ASCII: true}}
}
