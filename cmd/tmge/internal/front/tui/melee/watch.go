package melee

import (
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/replay"
	"tmge/cmd/tmge/internal/front/tui/stage"
	rules "tmge/games/melee"
)

// watching is the screen of a fight between others.
type watching struct {
	stage.Gallery
	arena
}

// Watch returns the screen for a watcher's seat.
func Watch(s *stage.Stage, seat *app.Seat) stage.Screen {
	now := seat.Snapshot()
	return &watching{s.Watching(seat), newArena(s, now.Record, fightOf(now).View)}
}

// Tick shows a round's scene to its end, and only then what has happened since.
func (w *watching) Tick() time.Duration {
	for !w.moving() {
		step, stepped := w.Seat.Next()
		if !stepped {
			w.Look()
			break
		}
		w.show(step.Event.(rules.Event).Fight, true)
	}
	return w.nextTick()
}

// Draw shows the fight, and who has yet to choose.
func (w *watching) Draw(f *stage.Frame) {
	now := w.Frame(f)
	c := w.draw(f)
	w.drawVerdict(c.Row(1), f.Theme)
	for i, side := range now.Sides {
		if state := " has chosen."; !w.fight.Over && !now.Over && now.Ended == nil && !side.Computer {
			if side.MayMove {
				state = " is choosing…"
			}
			c.Centre(1+i, w.names[i]+state, f.Seat(i+1))
		}
	}
}

type reel struct {
	arena
	whole    rules.View
	withheld string
}

// NewReel returns a stored fight, one round a step.
func NewReel(s *stage.Stage, recordings ...kinds.Recording) replay.Reel {
	whole := kinds.FightOf(recordings[0])
	r := &reel{newArena(s, recordings[0].Record, whole), whole, recordings[0].Withheld}
	r.Show(0, false)
	return r
}

func (r *reel) Last() int { return len(r.whole.Rounds) }

func (r *reel) Show(step int, animate bool) {
	fight := r.whole
	if step < r.Last() {
		fight.Knights, fight.Rounds, fight.Over, fight.Resigned = fight.Before(step), fight.Rounds[:step], false, 0
	}
	r.show(fight, animate)
}

func (r *reel) Moving() bool { return r.moving() }

func (r *reel) Draw(f *stage.Frame) {
	c := r.draw(f)
	r.drawVerdict(c.Row(1), f.Theme)
	if !r.whole.Over && len(r.fight.Rounds) == r.Last() {
		c.Centre(1, "The fight is unfinished.", f.Muted)
		c.Centre(2, r.withheld, f.Muted)
	}
}
