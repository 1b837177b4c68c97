package melee

import (
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/replay"
	"tmge/cmd/tmge/internal/front/tui/stage"
	rules "tmge/games/melee"
)

// watchScreen is the screen of a fight between others.
type watchScreen struct {
	stage.WatcherBase
	arena
}

// Watch returns the screen for a watcher's seat.
func Watch(s *stage.Stage, seat *app.Seat) stage.Screen {
	state := seat.Snapshot()
	return &watchScreen{s.NewWatcherBase(seat), newArena(s, state.Record, fightOf(state).View)}
}

// Tick shows a round's scene to its end, and only then what has happened since.
func (w *watchScreen) Tick() time.Duration {
	for !w.moving() {
		step, stepped := w.Seat.Next()
		if !stepped {
			w.Poll()
			break
		}
		w.show(step.Event.(rules.Event).Fight, true)
	}
	return w.nextTick()
}

// Draw shows the fight, and who has yet to choose.
func (w *watchScreen) Draw(f *stage.Frame) {
	state := w.Frame(f)
	c := w.draw(f)
	w.drawVerdict(c.Row(1), f.Theme)
	for i, side := range state.Sides {
		if status := " has chosen."; !w.fight.Over && !state.Over && state.Ended == nil && !side.Computer {
			if side.MayMove {
				status = " is choosing…"
			}
			c.Centre(1+i, w.names[i]+status, f.Seat(i+1))
		}
	}
}

type playback struct {
	arena
	whole    rules.View
	withheld string
}

// NewPlayback returns a stored fight, one round a step.
func NewPlayback(s *stage.Stage, recordings ...kinds.Recording) replay.Playback {
	whole := kinds.FightOf(recordings[0])
	r := &playback{newArena(s, recordings[0].Record, whole), whole, recordings[0].Withheld}
	r.Show(0, false)
	return r
}

func (r *playback) Last() int { return len(r.whole.Rounds) }

func (r *playback) Show(step int, animate bool) {
	fight := r.whole
	if step < r.Last() {
		fight.Knights, fight.Rounds, fight.Over, fight.Resigned = fight.Before(step), fight.Rounds[:step], false, 0
	}
	r.show(fight, animate)
}

func (r *playback) Moving() bool { return r.moving() }

func (r *playback) Draw(f *stage.Frame) {
	c := r.draw(f)
	r.drawVerdict(c.Row(1), f.Theme)
	if !r.whole.Over && len(r.fight.Rounds) == r.Last() {
		c.Centre(1, "The fight is unfinished.", f.Muted)
		c.Centre(2, r.withheld, f.Muted)
	}
}
