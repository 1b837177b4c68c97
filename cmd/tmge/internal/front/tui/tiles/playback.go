package tiles

import (
	"cmp"
	"fmt"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/board"
	"tmge/cmd/tmge/internal/front/tui/replay"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games"
	"tmge/games/match3"
)

// replayStep is one step of a replay: a board just dealt, or one after a move.
type replayStep struct {
	view    match3.View
	result  games.Result
	message string
	event   *match3.Event
}

type playback struct {
	display
	steps []replayStep
	at    int
}

// NewPlayback returns the steps of a stored match-3 game.
func NewPlayback(s *stage.Stage, recordings ...kinds.Recording) replay.Playback {
	recording := recordings[0]
	record := recording.Record
	r := &playback{display: display{stage: s, names: record.Players, numbered: true}}
	result := games.Result{Seats: make([]games.SeatResult, len(record.Players))}
	for _, frame := range recording.Frames {
		before := frame.Before.(kinds.Board).View
		if before.Fresh {
			r.steps = append(r.steps, replayStep{before, result, fmt.Sprintf("%s begins %s.", r.name(before.Seat), levelName(before)), nil})
		} else {
			r.steps[len(r.steps)-1].view = before // an event does not tell how the multiplier stands after it
		}
		event := frame.Event.(match3.Event)
		result = frame.Result
		if event.Kind == match3.KindPause {
			continue
		}
		view, message := kinds.ViewAfter(before, event), r.describeMove(event)
		view.MillisLeft = max(view.MillisLeft-frame.Move.Millis, 0)
		switch {
		case event.Kind == match3.KindResign, event.Kind == match3.KindStop:
			message = narrate.WatchedMove(r.name(event.Seat), event)
		case event.Kind == match3.KindSwap && event.Ended == nil:
			message = event.Swap.String() + ": " + message
		}
		r.steps = append(r.steps, replayStep{view, result, message, &event})
	}
	if len(r.steps) == 0 {
		return replay.Empty(cmp.Or(recording.Withheld, "No move has been made yet."))
	}
	last := r.steps[len(r.steps)-1]
	last.event, last.message = nil, cmp.Or(recording.Withheld, "The game is unfinished.")
	if result.Over {
		last.message = narrate.TileVerdict(record) + " " + narrate.FinalScore(r.names, result)
	}
	r.steps = append(r.steps, last)
	return r
}

func levelName(view match3.View) string {
	if view.Rules.Blitz {
		return "the minute"
	}
	return fmt.Sprint("level ", view.Level)
}

func (r *playback) Last() int { return len(r.steps) - 1 }

func (r *playback) Show(step int, animate bool) {
	r.at, r.motion = step, nil
	switch shot := r.steps[step]; {
	case animate && shot.event != nil:
		r.animate(board.AnimateMove(*shot.event))
	case animate && step < r.Last():
		r.animate(board.Deal(shot.view.Board))
	}
}

func (r *playback) Moving() bool { return r.moving() }

func (r *playback) Draw(f *stage.Frame) {
	shot := r.steps[r.at]
	if r.moving() && shot.event != nil {
		shot = r.steps[r.at-1]
	}
	r.view, r.result, r.message = shot.view, shot.result, shot.message
	r.view.MovesLeft = r.steps[r.at].view.MovesLeft
	scene, moving := r.scene()
	if !moving && r.at < r.Last() {
		if next := r.steps[r.at+1].event; next != nil && next.Kind == match3.KindSwap {
			scene.Marks = board.MarkSwap(board.Picked, next.Swap)
		}
	}
	if !moving && shot.event != nil && shot.event.Kind == match3.KindHint {
		scene.Marks = board.MarkSwap(board.Suggested, shot.event.Swap)
	}
	room, panel := splitFrame(f, r.view.Rules)
	timeLeft := time.Duration(r.view.MillisLeft) * time.Millisecond
	scene = r.withMultiplier(scene, timeLeft)
	r.drawBoard(room, scene)
	r.drawPanel(panel, f.Theme, scene, timeLeft)
}
