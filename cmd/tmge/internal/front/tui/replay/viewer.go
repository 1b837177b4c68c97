// Package replay plays any stored game back, with play, pause and stepping both ways.
package replay

import (
	"fmt"
	"time"

	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/repo"
)

const (
	stepPause = 700 * time.Millisecond
	leap      = 10
)

// Viewer is the screen that plays a [Reel].
type Viewer struct {
	stage   *stage.Stage
	title   string
	reel    Reel
	at      int
	playing bool
	// restingSince is when the step came to rest, or zero while it moves.
	restingSince time.Time
}

// New returns a viewer that starts playing, unless animation is off.
func New(s *stage.Stage, record repo.Record, reel Reel) *Viewer {
	title := "Replay: " + narrate.Title(record)
	if record.ID != 0 {
		title = fmt.Sprintf("Replay of game %d: %s", record.ID, narrate.Title(record))
	}
	if record.Void {
		title += " (void)"
	}
	v := &Viewer{stage: s, title: title + record.PlayedAt.In(s.Zone()).Format(", 2 Jan 2006"), reel: reel, playing: s.Animate}
	v.seek(0, false)
	return v
}

func (v *Viewer) seek(step int, animate bool) {
	step = min(max(step, 0), v.reel.Last())
	v.reel.Show(step, animate && step != v.at)
	v.at, v.restingSince = step, time.Time{}
}

// Key plays, pauses or steps.
func (v *Viewer) Key(key stage.Key) {
	playing := false
	switch {
	case key.Leaves():
		v.stage.Pop()
	case key.Confirms() || key.Is("p"):
		playing = !v.playing
		if playing && v.at == v.reel.Last() {
			v.seek(0, false)
		}
	case key.Across() != 0:
		v.seek(v.at+key.Across(), key.Across() > 0)
	case key.Down() != 0:
		v.seek(v.at+leap*key.Down(), false)
	case key.Is("home"):
		v.seek(0, false)
	case key.Is("end"):
		v.seek(v.reel.Last(), false)
	default:
		return
	}
	v.playing = playing
}

// Tick takes the next step when it is due.
func (v *Viewer) Tick() time.Duration {
	if v.reel.Moving() {
		return stage.NextFrame
	}
	v.playing = v.playing && v.at < v.reel.Last()
	if !v.playing {
		return stage.Still
	}
	if v.restingSince.IsZero() {
		v.restingSince = v.stage.Now
	}
	if wait := stepPause - v.stage.Now.Sub(v.restingSince); wait > 0 {
		return wait
	}
	v.seek(v.at+1, true)
	return stage.NextFrame
}

// Draw shows the step, and where it is in the game.
func (v *Viewer) Draw(f *stage.Frame) {
	v.reel.Draw(f)
	state, toggle := "Paused", "Space play"
	if v.playing {
		state, toggle = "Playing", "Space pause"
	}
	f.Title, f.Aside = v.title, fmt.Sprintf("%s %d/%d", state, v.at, v.reel.Last())
	f.Keys = stage.Hints(toggle, "Left back", "Right step", "↑↓ ten steps", "Home start", "End end", "q leave")
}
