// Package tiles has the screens of every match-3 game: play, its end, review, rules and replay.
package tiles

import (
	"slices"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/tui/board"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games"
	"tmge/games/match3"
)

// display is a board with its side panel, in play and in replay alike. It lags behind the
// game for as long as a move is being shown.
type display struct {
	stage  *stage.Stage
	names  []string
	view   match3.View
	result games.Result
	// rival is the other run of a race, or nil.
	rival *rivalRun
	// bests are the scores to beat in a Blitz, from before this game.
	bests app.BestScores
	// message is the panel's text, and alarming is true if it is an error.
	message string
	isError bool
	// numbered puts coordinates round the board, for a panel that names swaps.
	numbered bool

	motion board.Motion
	began  time.Time

	painter board.Painter
	// area is where the board was last drawn.
	area canvas.Canvas
}

func (t *display) animate(motion board.Motion) {
	if t.stage.Animate {
		t.motion, t.began = motion, t.stage.Now
	}
}

// scene returns the board as it looks now, and whether it is moving.
func (t *display) scene() (board.Scene, bool) {
	if scene, moving := t.motion.At(t.stage.Now.Sub(t.began)); moving {
		return scene, true
	}
	return board.Still(t.view.Board), false
}

func (t *display) moving() bool { return t.stage.Now.Sub(t.began) < t.motion.Span() }

func (t *display) setMessage(message string) { t.message, t.isError = message, false }

func (t *display) showError(err error) { t.message, t.isError = phrase.Reason(err), true }

func (t *display) name(seat int) string { return t.names[seat-1] }

const (
	narrowPanel = 23
	widePanel   = 32
)

// splitFrame divides a frame into room for the board and a panel beside it. The room fits every level of the game, so the panel
// never moves.
func splitFrame(f *stage.Frame, rules match3.Rules) (room, panel canvas.Canvas) {
	roomW, roomH := cardWidth, stage.MinHeight-2
	for _, level := range rules.Levels {
		layout := board.Fit(f.Sub(0, 0, f.W-narrowPanel-4, f.H), level.Size)
		roomW, roomH = max(roomW, layout.W), max(roomH, layout.H)
	}
	gap := min(max(f.W-roomW-widePanel-2, 2), 4)
	both := f.Middle(min(roomW+gap+widePanel, f.W-2), f.H)
	height := min(max(roomH-2, stage.MinHeight-2), tallPanel)
	panel = both.Sub(roomW+gap, (f.H-height+1)/2, both.W-roomW-gap, height)
	f.Notes = panel.Below(panel.H - 14)
	return both.Sub(0, 0, roomW, f.H), panel
}

func (t *display) drawBoard(room canvas.Canvas, scene board.Scene) {
	t.drawBoardAs(board.Fit(room, t.view.Spec.Size), room, scene)
}

func (t *display) drawBoardAs(layout board.Layout, room canvas.Canvas, scene board.Scene) {
	t.painter = t.painter.For(layout, t.view.Spec.Colours)
	t.area = t.painter.In(room)
	t.painter.Draw(t.area, scene)
	if t.numbered {
		t.painter.DrawCoordinates(t.area)
	}
}

// moveAnimation returns a move's motion. If the move ends its level without a finale, the last board is held for a banner.
func moveAnimation(event match3.Event) board.Motion {
	motion := board.AnimateMove(event)
	if motion != nil && event.Ended != nil && !board.HasFinale(event) {
		motion = append(motion, board.Hold(event.After, event.Points, bannerSpan)...)
	}
	return motion
}

// describeMove describes a move for the panel.
func (t *display) describeMove(event match3.Event) string {
	switch {
	case event.Ended != nil:
		return narrate.LevelEnd(t.name(event.Seat), *event.Ended)
	case event.Kind == match3.KindHint:
		return narrate.Hint(event.Swap)
	case event.Redealt != nil:
		return narrate.Redealt
	}
	return narrate.Swap(event)
}

// levelOf returns a seat's result in a level, if that has ended.
func levelOf(result games.Result, level, seat int) (games.LevelResult, bool) {
	i := slices.IndexFunc(result.Levels, func(l games.LevelResult) bool { return l.Level == level && l.Seat == seat })
	if i < 0 {
		return games.LevelResult{}, false
	}
	return result.Levels[i], true
}
