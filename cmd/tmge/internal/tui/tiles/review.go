package tiles

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"tmge/cmd/tmge/internal/bots"
	"tmge/cmd/tmge/internal/kinds"
	"tmge/cmd/tmge/internal/narrate"
	"tmge/cmd/tmge/internal/phrase"
	"tmge/cmd/tmge/internal/tui/board"
	"tmge/cmd/tmge/internal/tui/canvas"
	"tmge/cmd/tmge/internal/tui/stage"
	"tmge/games/match3"
	"tmge/repo"
)

// review shows each player's accuracy, and the costliest misses on their boards.
type review struct {
	stage  *stage.Stage
	record repo.Record
	rules  match3.Rules
	stop   context.CancelFunc
	// percent is written by the search's goroutine.
	percent atomic.Int64
	report  *bots.Report
	failure error
	misses  stage.List
}

// Review returns the review of a stored match-3 game.
func Review(s *stage.Stage, recording kinds.Recording) stage.Screen {
	game, record := recording.Kind.Game, recording.Record
	ctx, stop := context.WithCancel(s.Context)
	r := &review{stage: s, record: record, rules: kinds.TileRules(game, record.Setup.Rules), stop: stop}
	if recording.SeedHidden {
		r.report, r.failure = &bots.Report{}, errors.New("a game can be reviewed once it is over")
		return r
	}
	s.Go(func() func() {
		report, err := bots.Review(ctx, game, record.Setup, record.Moves, func(done, total int) {
			r.percent.Store(int64(100 * done / total))
		})
		return func() { r.report, r.failure = &report, err }
	})
	return r
}

func (r *review) Close() { r.stop() }

func (r *review) Tick() time.Duration {
	if r.report == nil {
		return clockTick
	}
	return stage.Still
}

func (r *review) Key(key stage.Key) {
	switch {
	case key.Leaves():
		r.stage.Pop()
	case r.report == nil:
	case key.Digit() > 0:
		r.misses.At = key.Digit() - 1
	case key.Across() != 0:
		r.misses.At += key.Across()
	default:
		r.misses.Move(key, len(r.report.Misses))
	}
}

func (r *review) Draw(f *stage.Frame) {
	f.Title, f.Aside = "Review: "+narrate.Title(r.record), narrate.Scores(r.record.Players, r.record.Result)
	f.Keys = stage.Hints("q back")
	switch c := f.Middle(72, 8); {
	case r.report == nil:
		c.Centre(2, "Weighing every swap…", f.Plain)
		c.Middle(40, c.H).Bar(4, float64(r.percent.Load())/100, f.Accent, f.Line)
	case r.failure != nil:
		c.CentreWrap(2, phrase.Reason(r.failure), f.Bad)
	case len(r.report.Misses) == 0:
		y := c.CentreWrap(0, narrate.NoMisses, f.Good.Strong()) + 1
		for _, seat := range r.report.Seats {
			y = c.CentreWrap(y, narrate.Accuracy(r.record.Players[seat.Seat-1], seat), f.Plain)
		}
	default:
		f.Keys = stage.Hints("↑↓ choose a miss", "q back")
		room, panel := split(f, r.rules)
		r.drawMisses(room, panel.Below(r.drawAccuracy(panel, f.Theme)), f.Theme)
	}
}

func (r *review) drawAccuracy(c canvas.Canvas, theme stage.Theme) (y int) {
	theme.Heading(c, 0, "Accuracy")
	for y = 1; y <= 2*len(r.report.Seats); y += 2 {
		seat := r.report.Seats[y/2]
		style := theme.Seat(seat.Seat)
		c.Text(0, y, canvas.Fit(r.record.Players[seat.Seat-1], c.W-8), style)
		if seat.Swaps == 0 {
			c.Right(y, "no swap", theme.Muted)
			continue
		}
		c.Right(y, fmt.Sprintf("%.1f%%", seat.Accuracy), theme.Strong)
		c.Bar(y+1, seat.Accuracy/100, style, theme.Line)
	}
	return y + 1
}

func (r *review) drawMisses(room, c canvas.Canvas, theme stage.Theme) {
	theme.Heading(c, 0, "Costliest misses")
	var labels []string
	for _, miss := range r.report.Misses {
		labels = append(labels, fmt.Sprintf("-%.1f %s", miss.Loss, miss.Verdict))
	}
	r.misses.Draw(c.Sub(0, 1, c.W, len(labels)), theme, labels, true, func() {})

	miss, y := r.report.Misses[r.misses.At], len(labels)+2
	c.Text(0, y, "× Played "+miss.Played.String(), theme.Bad.Strong())
	c.Text(2, y+1, fmt.Sprintf("worth %.1f", miss.PlayedScore), theme.Muted)
	c.Text(0, y+2, "▶ Best   "+miss.Best.String(), theme.Good.Strong())
	c.Text(2, y+3, fmt.Sprintf("worth %.1f", miss.BestScore), theme.Muted)
	c.Wrap(y+5, narrate.Miss(r.record.Players[miss.View.Seat-1], miss), theme.Plain)

	scene := board.Still(miss.View.Board)
	scene.Marks = append(board.MarkSwap(board.Faulted, miss.Played), board.MarkSwap(board.Advised, miss.Best)...)
	painter := board.Painter{}.For(board.Fit(room, miss.View.Board.Size()), r.rules.Levels[miss.View.Level-1].Colours)
	painter.Draw(painter.In(room), scene)
}
