package tiles

import (
	"errors"
	"fmt"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/tui/board"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games"
	"tmge/games/match3"
)

// puzzles gives a player one puzzle after another.
type puzzles struct {
	display
	selection
	person app.Person
	// puzzle has the Number 0 until the first has been read.
	puzzle app.Puzzle
	// result is what the last swap did, for as long as that is on show.
	result  *app.PuzzleResult
	waiting bool
	// firstTries says of each puzzle tried on this screen whether the first swap solved it.
	firstTries []bool
}

// Puzzles returns the screen of a person's puzzles.
func Puzzles(s *stage.Stage, person app.Person) stage.Screen {
	p := &puzzles{display: display{stage: s, numbered: true}, person: person}
	p.load()
	return p
}

func (p *puzzles) load() {
	p.waiting = true
	p.stage.Go(func() func() {
		puzzle, err := p.stage.Client.Tutor.Puzzle(p.stage.Context, p.person)
		return func() {
			p.waiting = false
			if err != nil {
				p.showError(err)
				return
			}
			middle := puzzle.View.Board.Size() / 2
			p.puzzle, p.selection = puzzle, selection{cursor: match3.Cell{Row: middle, Col: middle}}
			p.reset()
			p.animate(board.Deal(p.view.Board))
		}
	})
}

// reset puts the puzzle's board back.
func (p *puzzles) reset() {
	p.view, p.result, p.motion = p.puzzle.View, nil, nil
	p.setMessage("")
}

func (p *puzzles) Tick() time.Duration {
	if p.moving() {
		return stage.NextFrame
	}
	return stage.NoTick
}

func (p *puzzles) Key(key stage.Key) {
	wasMoving := p.moving()
	p.motion = nil
	switch {
	case key.Leaves() && !p.handles(key):
		p.stage.Pop()
	case p.waiting || p.puzzle.Number == 0:
	case p.result == nil && p.handles(key):
		p.setMessage("")
		if swap, swaps := p.press(key, p.view.Spec.Size); swaps {
			p.try(swap)
		}
	case key.Is("g") && (p.result == nil || !p.result.Over()):
		p.reset()
		p.submit(func(tutor app.Tutor, number int) (app.PuzzleResult, error) {
			return tutor.GiveUpPuzzle(p.stage.Context, p.person, number)
		})
	case p.result == nil, wasMoving: // the key that skips the cascade must not skip the result too
	case key.Is("v"):
		p.animate(board.AnimateMove(p.result.Event))
	case key.Confirms(), key.IsDirection() && !p.result.Over():
		p.goOn()
	}
}

// Point swaps by two clicks or by a drag. Once a result is on show, a click goes on.
func (p *puzzles) Point(mouse stage.Mouse) {
	switch {
	case p.waiting || p.puzzle.Number == 0:
	case p.result == nil:
		if swap, swaps := p.point(mouse, &p.display); swaps {
			p.try(swap)
		}
	case mouse.Action == stage.Press:
		p.Key(stage.Key{Name: "enter"})
	}
}

func (p *puzzles) goOn() {
	if p.result.Over() {
		p.load()
	} else {
		p.reset()
	}
}

func (p *puzzles) try(swap match3.Swap) {
	if _, err := p.view.Try(swap, games.Setup{}.Stream(0)); err != nil {
		p.showError(err)
		p.animate(board.Bounce(p.view.Board, swap))
		return
	}
	p.submit(func(tutor app.Tutor, number int) (app.PuzzleResult, error) {
		return tutor.TryPuzzle(p.stage.Context, p.person, number, swap)
	})
}

func (p *puzzles) submit(judge func(tutor app.Tutor, number int) (app.PuzzleResult, error)) {
	p.waiting, p.picked = true, false
	p.setMessage("")
	number := p.puzzle.Number
	p.stage.Go(func() func() {
		result, err := judge(p.stage.Client.Tutor, number)
		return func() {
			p.waiting = false
			if err == nil {
				p.show(result)
				return
			}
			p.stage.ShowError(err)
			if errors.Is(err, app.ErrPuzzleOver) {
				p.load()
			}
		}
	})
}

// show plays a swap. The board then stays as the swap left it, or goes back to have the answer marked.
func (p *puzzles) show(result app.PuzzleResult) {
	if p.puzzle.Misses == 0 {
		p.firstTries = append(p.firstTries, result.Solved)
	}
	p.puzzle, p.result = result.Puzzle, &result
	if !result.GaveUp {
		p.view.Board = result.Event.After
	}
	p.animate(board.AnimateMove(result.Event))
	p.stage.Note(narrate.PuzzleNotKept(result))
}

func (p *puzzles) keys() []stage.Hint {
	if p.result == nil {
		return stage.Hints("←↑↓→ move", "Space pick", "Shift+→ swap", "g give up", "q leave")
	}
	keys := stage.Hints("Enter try again", "g give up")
	if p.result.Over() {
		keys = stage.Hints("Enter next puzzle")
	}
	if p.stage.Animate {
		keys = append(keys, stage.Hints("v see it again")...)
	}
	return append(keys, stage.Hints("q leave")...)
}

func (p *puzzles) Draw(f *stage.Frame) {
	f.Title, f.Keys = "Puzzles: "+p.person.Name, stage.Hints("q leave")
	if p.puzzle.Number == 0 {
		f.Middle(72, 4).CentreWrap(0, p.message, f.Bad)
		return
	}
	f.Keys, f.Subtitle = p.keys(), fmt.Sprintf("Puzzle %d, rated %d", p.puzzle.Number, p.puzzle.Difficulty)
	room, panel := splitFrame(f, p.view.Rules)
	f.Notes = panel.Below(panel.H - 6)
	scene, moving := p.scene()
	switch {
	case p.result == nil:
		scene.Marks = p.marks()
	case p.result.GaveUp && !moving:
		scene.Marks = board.MarkSwap(board.Suggested, p.result.Event.Swap)
	}
	p.drawBoard(room, scene)

	task := p.puzzle.Task
	y := panel.Wrap(0, narrate.PuzzleTask(task), f.Accent.Strong())
	board.DrawGoalIcon(panel.Below(y), task.Of, p.view.Spec.Colours)
	if task.Count > 1 {
		panel.Text(board.GoalIconWidth+1, y, fmt.Sprint("× ", task.Count), f.Strong)
	}
	if p.result != nil && moving {
		return // the result would give the cascade's end away
	}
	p.drawWords(panel.Below(y+3), f.Theme)
	p.drawStanding(panel.Below(panel.H-3), f.Theme)
}

func (p *puzzles) drawWords(c canvas.Canvas, theme stage.Theme) {
	var y int
	switch {
	case p.isError:
		y = c.Wrap(0, p.message, theme.Bad)
	case p.result == nil:
		y = c.Wrap(0, narrate.PuzzleRule(p.puzzle), theme.Muted)
	case p.result.Solved:
		c.Wrap(0, "✓ "+narrate.PuzzleResult(*p.result), theme.Good.Strong())
		return
	case p.result.GaveUp:
		c.Wrap(0, narrate.PuzzleResult(*p.result), theme.Strong)
		return
	default:
		y = c.Wrap(0, narrate.PuzzleResult(*p.result), theme.Bad.Strong())
	}
	c.Wrap(y+1, narrate.PuzzleHint(p.puzzle), theme.Gold)
}

func (p *puzzles) drawStanding(c canvas.Canvas, theme stage.Theme) {
	drawAnswers(c, theme, p.firstTries[max(len(p.firstTries)-c.W/2, 0):])
	change := 0
	if p.result != nil {
		change = p.result.Change
	}
	c.Wrap(1, narrate.PuzzleRating(p.puzzle.Standing, change), theme.Plain)
}
