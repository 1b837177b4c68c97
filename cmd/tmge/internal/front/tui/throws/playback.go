package throws

import (
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/replay"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/games"
	"tmge/games/prs"
	"tmge/repo"
)

type playback struct {
	stage  *stage.Stage
	record repo.Record
	// rounds starts with an empty one, which shows the fists.
	rounds   []prs.Event
	outcomes []games.Outcome
	at       int
	thrownAt time.Time
}

// NewPlayback returns stored rounds, one a step.
func NewPlayback(s *stage.Stage, recordings ...kinds.Recording) replay.Playback {
	r := &playback{stage: s, record: recordings[0].Record, rounds: []prs.Event{{}}}
	for _, recording := range recordings {
		if frames := recording.Frames; len(frames) > 0 {
			last := frames[len(frames)-1]
			r.rounds, r.outcomes = append(r.rounds, last.Event.(prs.Event)), append(r.outcomes, last.Result.Seats[0].Outcome)
		}
	}
	return r
}

func (r *playback) Last() int { return len(r.rounds) - 1 }

func (r *playback) Show(step int, animate bool) {
	r.at, r.thrownAt = step, time.Time{}
	if animate {
		r.thrownAt = r.stage.Now
	}
}

func (r *playback) Moving() bool { return r.stage.Progress(r.thrownAt, shakeTime) < 1 }

func (r *playback) Draw(f *stage.Frame) {
	c, rows := arena(f, 8)
	c.Text(1, 0, r.record.Players[0], f.Seat(1).Strong())
	c.Right(0, r.record.Players[1]+" ", f.Seat(2).Strong())
	y := 2 + drawRound(c.Below(1), f.Theme, r.record, r.rounds[r.at], r.stage.Progress(r.thrownAt, shakeTime), rows)
	shown := r.at
	if r.Moving() {
		shown--
	}
	for i, line := range tallyLines(r.record, r.outcomes[:shown]) {
		c.Text(c.W/2-9, y+i, line, f.Plain)
	}
}
