package tiles

import (
	"fmt"
	"time"

	"tmge/cmd/tmge/internal/narrate"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/tui/board"
	"tmge/cmd/tmge/internal/tui/replay"
	"tmge/cmd/tmge/internal/tui/stage"
	"tmge/games"
	"tmge/games/match3"
)

// shot is a step of a replay at rest: a board just dealt, or one after a move.
type shot struct {
	view    match3.View
	result  games.Result
	message string
	event   *match3.Event
}

type reel struct {
	table
	shots []shot
	at    int
}

// NewReel returns the steps of a stored match-3 game.
func NewReel(s *stage.Stage, recording play.Recording) replay.Reel {
	record := recording.Record
	r := &reel{table: table{stage: s, names: record.Players}}
	opening := recording.Game.New(record.Setup).(*match3.State)
	result := opening.Result()
	deal := func(view match3.View) {
		r.shots = append(r.shots, shot{view, result, fmt.Sprintf("%s begins level %d.", r.name(view.Seat), view.Level), nil})
	}
	deal(opening.View())
	for i, frame := range recording.Frames {
		if i > 0 && frame.Before.Fresh {
			deal(frame.Before)
		}
		event := frame.Event.(match3.Event)
		if result = frame.Result; event.Kind == match3.KindPause {
			continue
		}
		view, message := settled(frame.Before, event), r.tell(event)
		view.MillisLeft = max(view.MillisLeft-frame.Move.Millis, 0)
		switch {
		case event.Kind == match3.KindResign:
			message = r.name(event.Seat) + " resigns."
		case event.Kind == match3.KindSwap && event.Ended == nil:
			message = event.Swap.String() + ": " + message
		}
		r.shots = append(r.shots, shot{view, result, message, &event})
	}
	last := r.shots[len(r.shots)-1]
	if last.event, last.message = nil, "The game is unfinished."; result.Over {
		last.message = narrate.Verdict(r.names, result) + " " + narrate.FinalScore(r.names, result)
	}
	r.shots = append(r.shots, last)
	return r
}

func (r *reel) Last() int { return len(r.shots) - 1 }

func (r *reel) Show(step int, animate bool) {
	r.at, r.motion = step, nil
	switch shot := r.shots[step]; {
	case animate && shot.event != nil:
		r.animate(board.Follow(*shot.event))
	case animate && step < r.Last():
		r.animate(board.Deal(shot.view.Board))
	}
}

func (r *reel) Moving() bool { return r.moving() }

func (r *reel) Draw(f *stage.Frame) {
	shot := r.shots[r.at]
	if r.moving() && shot.event != nil {
		shot = r.shots[r.at-1]
	}
	r.view, r.result, r.message = shot.view, shot.result, shot.message
	r.view.MovesLeft = r.shots[r.at].view.MovesLeft
	scene, moving := r.scene()
	if !moving && r.at < r.Last() {
		if next := r.shots[r.at+1].event; next != nil && next.Kind == match3.KindSwap {
			scene.Marks = board.MarkSwap(board.Picked, next.Swap)
		}
	}
	if !moving && shot.event != nil && shot.event.Kind == match3.KindHint {
		scene.Marks = board.MarkSwap(board.Advised, shot.event.Swap)
	}
	room, panel := split(f, r.view.Rules)
	r.drawBoard(room, scene)
	r.drawPanel(panel, f.Theme, scene, time.Duration(r.view.MillisLeft)*time.Millisecond)
}
