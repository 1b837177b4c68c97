package throws

import (
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games"
	"tmge/games/prs"
)

// watchScreen is the screen of a sitting that others play. It learns of a throw only with the verdict.
type watchScreen struct {
	stage.WatcherBase
	stage    *stage.Stage
	round    prs.Event
	outcomes []games.Outcome
	// before is the game ahead of the last round, whose score stays on show while the fists shake.
	before, after app.Snapshot
	thrownAt      time.Time
}

// Watch returns the screen for a watcher's seat.
func Watch(s *stage.Stage, seat *app.Seat) stage.Screen {
	return &watchScreen{WatcherBase: s.NewWatcherBase(seat), stage: s, after: seat.Snapshot()}
}

func (w *watchScreen) shakeProgress() float64 { return w.stage.Progress(w.thrownAt, shakeTime) }

// Tick takes in the rounds that have ended, and counts down a wait.
func (w *watchScreen) Tick() time.Duration {
	for step, ok := w.Seat.Next(); ok; step, ok = w.Seat.Next() {
		if round := step.Event.(prs.Event); round.Verdict != 0 {
			w.round, w.thrownAt, w.before, w.after = round, w.stage.Now, w.after, step.After
			w.outcomes = append(w.outcomes, step.After.Record.Result.Seats[0].Outcome)
		}
	}
	switch game := w.Poll(); {
	case w.shakeProgress() < 1:
		return stage.NextFrame
	case game.Awaited != 0:
		return time.Second
	}
	return stage.NoTick
}

// Draw shows the hands, and the score of a match or the tally of the rounds watched.
func (w *watchScreen) Draw(f *stage.Frame) {
	game := w.Frame(f)
	record, score, outcomes := game.Record, w.after, w.outcomes
	record.Setup.Computer = false // the classic words say "you"
	if w.shakeProgress() < 1 {
		score, outcomes = w.before, outcomes[:len(outcomes)-1]
	}
	c, rows := arena(f, 9)
	c.Text(1, 0, record.Players[0], f.Seat(1).Strong())
	c.Right(0, record.Players[1]+" ", f.Seat(2).Strong())
	c = c.Below(2 + drawRound(c.Below(1), f.Theme, record, w.round, w.shakeProgress(), rows))
	if record.Wins == 0 {
		c.Centre(0, "Since you came:", f.Muted)
		for i, line := range tallyLines(record, outcomes) {
			c.Centre(1+i, line, f.Plain)
		}
		return
	}
	drawScore(c.Row(0), f.Theme, score)
	if score.Over {
		c.Centre(2, stage.ShortenNames(narrate.MatchVerdict(score), game), f.Accent.Strong())
	} else {
		c.Centre(2, stage.ShortenNames(narrate.WaitingText(game), game), f.Muted)
	}
}
