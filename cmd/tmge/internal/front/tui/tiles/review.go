package tiles

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/bots"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/board"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/repo"
)

// review steps through each player's swaps, beside a graph of what they lost.
type review struct {
	display
	backgroundJob
	record   repo.Record
	withheld string
	runs     []reviewedRun
	// run is the one being stepped through.
	run int
	// numbers shows the figures behind the verdicts.
	numbers bool
}

// reviewedRun is one seat's swaps. It has at least one.
type reviewedRun struct {
	bots.SeatReview
	swaps []bots.SwapReview
	// costliest has the indexes of the swaps, the greatest loss first, and at is the index of the one shown.
	costliest []int
	at        int
}

// Review returns the review of a stored match-3 game.
func Review(s *stage.Stage, recording kinds.Recording) stage.Screen {
	record := recording.Record
	r := &review{display: display{stage: s, names: record.Players, numbered: true}, record: record, withheld: recording.Withheld}
	r.start(s, func(ctx context.Context, progress app.ReviewProgress) (func(), error) {
		report, err := s.Client.Tutor.Review(ctx, recording, progress)
		return func() { r.open(report) }, err
	})
	return r
}

// open starts at the costliest swap of whoever is looking, as far as that is known.
func (r *review) open(report bots.Report) {
	viewer, _ := r.stage.Client.Member()
	if seat := r.stage.Client.Current(); seat != nil && viewer.Name == "" {
		if game := seat.Snapshot(); game.Record.Setup.Race && game.Seat != 0 {
			viewer.Name = game.Own().Name
		}
	}
	for _, seat := range report.Seats {
		run := reviewedRun{SeatReview: seat}
		for _, swap := range report.Swaps {
			if swap.View.Seat == seat.Seat {
				run.costliest, run.swaps = append(run.costliest, len(run.swaps)), append(run.swaps, swap)
			}
		}
		if len(run.swaps) == 0 {
			continue
		}
		slices.SortStableFunc(run.costliest, func(a, b int) int { return cmp.Compare(run.swaps[b].Loss, run.swaps[a].Loss) })
		run.at = run.costliest[0]
		if r.name(seat.Seat) == viewer.Name {
			r.run = len(r.runs)
		}
		r.runs = append(r.runs, run)
	}
	if r.stage.Top() == r && len(r.runs) > 0 {
		r.stage.Note(r.withheld)
	}
}

func (r *review) Tick() time.Duration { return r.nextTick(r.moving()) }

func (r *review) Key(key stage.Key) {
	r.motion = nil
	if key.Leaves() {
		r.stage.Pop()
		return
	} else if len(r.runs) == 0 {
		return
	}
	run := &r.runs[r.run]
	switch swap := run.swaps[run.at]; {
	case key.Is("tab", "shift+tab"):
		r.run = (r.run + 1) % len(r.runs)
	case key.Confirms():
		r.stage.Push(retry(r.stage, swap))
	case key.Is("v"):
		r.showBest(swap)
	case key.Is("n"):
		r.numbers = !r.numbers
	case key.Digit() > 0:
		run.at = run.costliest[min(key.Digit(), len(run.costliest))-1]
	case key.Is("home"):
		run.at = 0
	case key.Is("end"):
		run.at = len(run.swaps) - 1
	case key.DY() != 0:
		run.toMiss(key.DY())
	default:
		run.at = min(max(run.at+key.DX(), 0), len(run.swaps)-1)
	}
}

// toMiss goes to the nearest miss in a direction, if there is one.
func (run *reviewedRun) toMiss(step int) {
	for at := run.at + step; 0 <= at && at < len(run.swaps); at += step {
		if run.swaps[at].IsMiss() {
			run.at = at
			return
		}
	}
}

// showBest plays the best swap, and rests on the board that it leaves, since a reason may tell
// of that. The position is back when it ends.
func (t *display) showBest(swap bots.SwapReview) {
	const rest = 2 * time.Second
	if event, err := swap.Try(swap.Best); err == nil {
		t.animate(append(board.AnimateMove(event), board.Hold(event.After, 0, rest)...))
	}
}

func (r *review) Draw(f *stage.Frame) {
	f.Title, f.Subtitle = "Review: "+narrate.Title(r.record), narrate.Scores(r.record.Players, r.record.Result)
	if !r.succeeded() {
		r.backgroundJob.draw(f)
		return
	} else if len(r.runs) == 0 {
		f.Keys = stage.Hints("q back")
		f.Middle(72, 4).CentreWrap(0, cmp.Or(r.withheld, "No swap was made in this game."), f.Plain)
		return
	}
	f.Keys = stage.Hints("←→ swap", "↑↓ miss", "Enter try")
	if r.stage.Animate {
		f.Keys = append(f.Keys, stage.Hints("v best")...)
	}
	if len(r.runs) > 1 {
		f.Keys = append(f.Keys, stage.Hints("Tab player")...)
	}
	f.Keys = append(f.Keys, stage.Hints("n numbers", "q back")...)

	run := r.runs[r.run]
	swap := run.swaps[run.at]
	panel := r.drawPosition(f, swap.Position, verdictMarks(swap))
	f.Notes = panel.Below(panel.H - 4)
	// The text about the swap gets its rows first, then the summary sentence, and the graphs take what is left.
	const headingAndVerdict = 4
	lead, why := narrate.ReviewSummary(r.name(run.Seat), run.SeatReview), narrate.WhyBetter(swap)
	words := headingAndVerdict + statusRows(swap.View, panel.W) + len(canvas.Lines(why, panel.W))
	if spare := panel.H - words - len(canvas.Lines(lead, panel.W)) - captionAndAxis*len(r.runs); spare >= 0 {
		const barsAndGap = 3
		panel = panel.Below(panel.Wrap(0, lead, f.Strong) + min(spare/barsAndGap, 1))
	}
	c := panel.Below(r.drawGraphs(panel, f.Theme, panel.H-words))
	c.Text(0, 0, swapHeading(swap), f.Strong)
	c.Right(0, fmt.Sprint(run.at+1, "/", len(run.swaps)), f.Muted)
	y := drawVerdict(c, drawStatus(c, 1, swap.View, f.Muted), f.Theme, swap, r.numbers)
	c.Wrap(y, why, f.Plain)
}

func swapHeading(swap bots.SwapReview) string {
	if swap.View.Rules.Blitz { // it has no levels
		return fmt.Sprint("Swap ", swap.Number)
	}
	return fmt.Sprintf("Level %d, swap %d", swap.View.Level, swap.Number)
}

// drawPosition draws a position's board with marks, unless it is moving, and returns the panel beside it.
func (t *display) drawPosition(f *stage.Frame, position bots.Position, marks []board.Mark) (panel canvas.Canvas) {
	t.view = position.View
	room, panel := splitFrame(f, t.view.Rules)
	scene, moving := t.scene()
	if !moving {
		scene.Marks = marks
	}
	t.drawBoard(room, scene)
	return panel
}

// verdictMarks has a green arrow on the best swap. The one played has a white arrow if it was good, and otherwise a cross.
func verdictMarks(swap bots.SwapReview) (marks []board.Mark) {
	if swap.IsMiss() {
		marks = board.MarkSwap(board.Wrong, swap.Played)
	} else if swap.Verdict != bots.Best {
		marks = board.MarkSwap(board.Picked, swap.Played)
	}
	return append(marks, board.MarkSwap(board.Suggested, swap.Best)...)
}

// drawVerdict sets the swap played against the best from row y on, and returns the row after.
func drawVerdict(c canvas.Canvas, y int, theme stage.Theme, swap bots.SwapReview, numbers bool) int {
	sign, verdict, style := "✓", narrate.VerdictName(swap.Verdict), lossStyle(theme, swap.Verdict)
	if swap.IsMiss() {
		sign = "×"
	}
	if swap.FollowsTip() {
		verdict = narrate.VerdictName(bots.Good) // the search may prefer another
	} else if numbers && swap.Loss > 0 {
		verdict += fmt.Sprintf(", -%.1f", swap.Loss)
	}
	c.Text(0, y, sign+" Played "+swap.Played.String(), style.Strong())
	c.Text(2, y+1, verdict, style)
	if swap.Verdict == bots.Best {
		return y + 2
	}
	c.Text(0, y+2, "▶ Best   "+swap.Best.String(), theme.Good.Strong())
	return y + 3
}

func lossStyle(theme stage.Theme, verdict bots.Verdict) canvas.Style {
	switch verdict {
	case bots.Best, bots.Good:
		return theme.Good
	case bots.Inaccuracy:
		return theme.Cool
	case bots.Mistake:
		return theme.Gold
	}
	return theme.Bad
}
