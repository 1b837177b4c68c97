package tiles

import (
	"context"
	"sync/atomic"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/tui/stage"
)

// backgroundJob runs a slow review or prepares a training in the background, with a progress bar.
type backgroundJob struct {
	stop context.CancelFunc
	// percent is written by the search's goroutine.
	percent atomic.Int64
	ended   bool
	// failure is why it came to nothing, as a sentence.
	failure string
}

// start runs work as a job. Unless that fails, what it returns then runs on the stage's goroutine.
func (w *backgroundJob) start(s *stage.Stage, work func(context.Context, app.ReviewProgress) (found func(), err error)) {
	ctx, stop := context.WithCancel(s.Context)
	w.stop = stop
	s.Go(func() func() {
		found, err := work(ctx, func(done, total int) { w.percent.Store(int64(100 * done / total)) })
		return func() {
			w.ended = true
			if err != nil {
				w.failure = s.Reason(err)
				return
			}
			found()
		}
	})
}

// Close gives the search up.
func (w *backgroundJob) Close() { w.stop() }

func (w *backgroundJob) succeeded() bool { return w.ended && w.failure == "" }

// nextTick says when to draw again: soon for the bar, and at once for a board that moves.
func (w *backgroundJob) nextTick(moving bool) time.Duration {
	switch {
	case !w.ended:
		return clockTick
	case moving:
		return stage.NextFrame
	}
	return stage.NoTick
}

// draw shows how far the search has come, or why it failed.
func (w *backgroundJob) draw(f *stage.Frame) {
	f.Keys = stage.Hints("q back")
	c := f.Middle(72, 8)
	if w.failure != "" {
		c.CentreWrap(2, w.failure, f.Bad)
		return
	}
	c.Centre(2, "Weighing every swap…", f.Plain)
	c.Middle(40, c.H).Bar(4, float64(w.percent.Load())/100, f.Accent, f.Line)
}
