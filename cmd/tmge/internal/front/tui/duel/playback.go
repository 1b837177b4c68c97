package duel

import (
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/replay"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/games/knightfight"
)

type playback struct{ arena }

// NewPlayback returns a stored duel, one strike a step.
func NewPlayback(s *stage.Stage, recordings ...kinds.Recording) replay.Playback {
	recording := recordings[0]
	r := &playback{arena: arena{stage: s, names: recording.Record.Players}}
	for _, frame := range recording.Frames {
		r.setEvent(frame.Event.(knightfight.Event))
	}
	return r
}

func (r *playback) Last() int { return len(r.fight.Strikes) }

func (r *playback) Show(step int, animate bool) {
	r.strikes, r.struckAt = r.fight.Strikes[:step], time.Time{}
	if animate {
		r.struckAt = r.stage.Now
	}
}

func (r *playback) Moving() bool { return r.progress() < 1 }

func (r *playback) Draw(f *stage.Frame) {
	c := r.draw(f)
	y := 1 + r.drawLog(c.Sub(0, 1, c.W, c.H-2), f.Theme)
	switch {
	case len(r.strikes) == 0:
		c.Centre(1, r.knights[0].String(), f.Seat(1))
		c.Centre(2, r.knights[1].String(), f.Seat(2))
	case len(r.strikes) == r.Last() && !r.Moving():
		c.Centre(y, r.fight.String(), f.Accent.Strong())
	}
}
