package duel

import (
	"cmp"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games/knightfight"
)

// watchScreen is the screen of the duels that others fight.
type watchScreen struct {
	stage.WatcherBase
	arena
}

// Watch returns the screen for a watcher's seat.
func Watch(s *stage.Stage, seat *app.Seat) stage.Screen {
	game := seat.Snapshot()
	return &watchScreen{WatcherBase: s.NewWatcherBase(seat), arena: arena{stage: s, names: game.Record.Players, knights: armingOf(game).Knights}}
}

// Tick shows a fight to its end, and only then what has been answered since.
func (w *watchScreen) Tick() time.Duration {
	for !w.fighting() {
		step, ok := w.Seat.Next()
		if !ok {
			break
		}
		w.setEvent(step.Event.(knightfight.Event))
		if !w.stage.Animate {
			w.skipFight()
		}
	}
	if w.fighting() {
		w.nextStrike()
		return stage.NextFrame
	}
	if w.Poll().Awaited != 0 {
		return time.Second
	}
	return stage.NoTick
}

// Draw shows the knights as they arm, and then their fight.
func (w *watchScreen) Draw(f *stage.Frame) {
	game := w.Frame(f)
	c := w.draw(f)
	switch {
	case len(w.fight.Strikes) > 0:
		y := 1 + w.drawLog(c.Sub(0, 1, c.W, c.H-2), f.Theme)
		if !w.fighting() {
			c.Centre(y, w.fight.String(), f.Accent.Strong())
		}
	case game.Over:
		c.Centre(1, stage.ShortenNames(narrate.Verdict(game.Record.Players, game.Record.Result), game), f.Accent.Strong())
	case game.Ended == nil:
		c.Centre(1, stage.ShortenNames(cmp.Or(narrate.WaitingText(game), narrate.ArmingKnights), game), f.Muted)
	}
}
