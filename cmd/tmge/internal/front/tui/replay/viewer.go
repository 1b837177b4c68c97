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
	jumpSteps = 10
)

// Viewer is the screen that plays a [Playback].
type Viewer struct {
	stage    *stage.Stage
	title    string
	playback Playback
	at       int
	playing  bool
	// restingSince is when the step came to rest, or zero while it moves.
	restingSince time.Time
}

// New returns a viewer that starts playing, unless animation is off.
func New(s *stage.Stage, record repo.Record, playback Playback) *Viewer {
	title := "Replay: " + narrate.Title(record)
	if record.ID != 0 {
		title = fmt.Sprintf("Replay of game %d: %s", record.ID, narrate.Title(record))
	}
	if record.Void {
		title += " (void)"
	}
	v := &Viewer{stage: s, title: title + record.PlayedAt.In(s.Zone()).Format(", 2 Jan 2006"), playback: playback, playing: s.Animate}
	v.seek(0, false)
	return v
}

func (v *Viewer) seek(step int, animate bool) {
	step = min(max(step, 0), v.playback.Last())
	v.playback.Show(step, animate && step != v.at)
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
		if playing && v.at == v.playback.Last() {
			v.seek(0, false)
		}
	case key.DX() != 0:
		v.seek(v.at+key.DX(), key.DX() > 0)
	case key.DY() != 0:
		v.seek(v.at+jumpSteps*key.DY(), false)
	case key.Is("home"):
		v.seek(0, false)
	case key.Is("end"):
		v.seek(v.playback.Last(), false)
	default:
		return
	}
	v.playing = playing
}

// Tick takes the next step when it is due.
func (v *Viewer) Tick() time.Duration {
	if v.playback.Moving() {
		return stage.NextFrame
	}
	v.playing = v.playing && v.at < v.playback.Last()
	if !v.playing {
		return stage.NoTick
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
	v.playback.Draw(f)
	state, toggle := "Paused", "Space play"
	if v.playing {
		state, toggle = "Playing", "Space pause"
	}
	f.Title, f.Subtitle = v.title, fmt.Sprintf("%s %d/%d", state, v.at, v.playback.Last())
	f.Keys = stage.Hints(toggle, "Left back", "Right step", "↑↓ ten steps", "Home start", "End end", "q leave")
}
