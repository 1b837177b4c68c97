package duel

import (
	"cmp"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games/knightfight"
)

// watching is the screen of the duels that others fight.
type watching struct {
	stage.Gallery
	arena
}

// Watch returns the screen for a watcher's seat.
func Watch(s *stage.Stage, seat *app.Seat) stage.Screen {
	game := seat.Snapshot()
	return &watching{Gallery: s.Watching(seat), arena: arena{stage: s, names: game.Record.Players, knights: armingOf(game).Knights}}
}

// Tick shows a fight to its end, and only then what has been answered since.
func (w *watching) Tick() time.Duration {
	for !w.fighting() {
		step, ok := w.Seat.Next()
		if !ok {
			break
		}
		w.take(step.Event.(knightfight.Event))
		if !w.stage.Animate {
			w.skipFight()
		}
	}
	if w.fighting() {
		w.fightOn()
		return stage.NextFrame
	}
	if w.Look().Awaited != 0 {
		return time.Second
	}
	return stage.Still
}

// Draw shows the knights as they arm, and then their fight.
func (w *watching) Draw(f *stage.Frame) {
	game := w.Frame(f)
	c := w.draw(f)
	switch {
	case len(w.fight.Strikes) > 0:
		y := 1 + w.drawLog(c.Sub(0, 1, c.W, c.H-2), f.Theme)
		if !w.fighting() {
			c.Centre(y, w.fight.String(), f.Accent.Strong())
		}
	case game.Over:
		c.Centre(1, stage.Brief(narrate.Verdict(game.Record.Players, game.Record.Result), game), f.Accent.Strong())
	case game.Ended == nil:
		c.Centre(1, stage.Brief(cmp.Or(narrate.Waiting(game), narrate.ArmingKnights), game), f.Muted)
	}
}
