package questmap

import (
	"fmt"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/board"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/front/tui/tiles"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games"
	"tmge/games/match3"
)

const (
	// starTime is how long each star takes to land, and confettiTime how long the confetti falls.
	starTime     = 350 * time.Millisecond
	confettiTime = 2500 * time.Millisecond
	// enterDelay is how long Enter is ignored after an attempt ends, since it may have been meant for the board.
	enterDelay = 600 * time.Millisecond
)

// attemptFlow is a series of attempts, with the map to return to.
type attemptFlow struct {
	stage *stage.Stage
	// from is nil unless the visit began on the map.
	from *Map
}

// Play returns the screen of an attempt that was not begun from the map.
func Play(s *stage.Stage, seat *app.Seat) stage.Screen {
	return attemptFlow{stage: s}.attempt(seat, true)
}

func (v attemptFlow) attempt(seat *app.Seat, introduce bool) stage.Screen {
	options := seat.Options()
	if v.from != nil {
		v.from.cursor = options.Level
	}
	before := v.stage.Client.Progress(options.Kind, options.People[0])
	if seat.Snapshot().Record.SeedChosen {
		v.stage.Note(narrate.SeedEarnsNothing)
	}
	return tiles.PlayAttempt(v.stage, seat, introduce, func(seat *app.Seat) stage.Screen {
		after := v.stage.Client.Progress(options.Kind, options.People[0])
		novelties := narrate.NewElements(kinds.TileRules(options.Kind.Game, options.Kind.Rules).Campaign)
		return &ending{PlayerBase: v.stage.NewPlayerBase(seat), attemptFlow: v, before: before, after: after, opened: v.stage.Now, newElements: novelties}
	})
}

// ending is the end screen of an attempt.
type ending struct {
	stage.PlayerBase
	attemptFlow
	// before and after are the player's progress without the attempt and with it.
	before, after app.CampaignProgress
	opened        time.Time
	newElements   map[int][]narrate.Element
}

func (e *ending) Key(key stage.Key) {
	switch game := e.Seat.Snapshot(); {
	case key.Is("y"), key.Is("enter") && e.stage.Progress(e.opened, enterDelay) == 1:
		e.playLevel(e.after.Following(game.Record))
	case key.Is("t"):
		e.playLevel(game.Record.Setup.Level)
	case key.Is("m") && e.from == nil:
		e.stage.Replace(New(e.stage, e.Seat.Options()))
	case key.Is("m", "n") || key.Leaves():
		e.stage.Pop()
	case key.Is("r", "v"):
		tiles.OpenReviewOrReplay(e.stage, game, key.Is("r"))
	case key.Is("?"):
		e.stage.Push(tiles.Rules(e.stage, game.Kind))
	}
}

func (e *ending) playLevel(level int) {
	if level == e.Seat.Options().Level {
		e.Again(func(seat *app.Seat) stage.Screen { return e.attempt(seat, false) })
		return
	}
	seat, err := e.stage.Client.AgainAt(e.Seat, level)
	if err != nil {
		e.stage.ShowError(err)
		return
	}
	e.stage.Replace(e.attempt(seat, true))
}

func (e *ending) Tick() time.Duration {
	if e.Seat.Snapshot().Record.Result.Levels[0].Cleared && e.stage.Progress(e.opened, confettiTime) < 1 {
		return stage.NextFrame
	}
	return stage.NoTick
}

func (e *ending) Draw(f *stage.Frame) {
	game := e.Seat.Snapshot()
	e.stage.Celebrate(game)
	view, result := game.Own().View.(kinds.Board).View, game.Record.Result.Levels[0]
	f.Title, f.Subtitle = narrate.LevelTitle(view), stage.GameOver
	choices := stage.Hints("t try again", "m map")
	following := e.after.Following(game.Record)
	if following != view.Level {
		choices = append(stage.Hints(fmt.Sprint("Enter level ", following)), choices...)
	}
	f.Keys = append(choices, stage.Hints("r review", "v replay", "? rules", "q leave")...)

	c := f.Middle(76, 21)
	var y int
	if result.Cleared {
		drawConfetti(f.Canvas, e.stage.Progress(e.opened, confettiTime))
		y = e.drawSuccess(c, f.Theme, view, result)
	} else {
		y = drawFailure(c, f.Theme, view)
	}
	y++
	for _, line := range narrate.AttemptNews(game.Record, e.before, e.after) {
		y = c.CentreWrap(y, stage.ShortenNames(line, game), f.Gold)
	}
	if following != view.Level {
		y = c.CentreWrap(y, e.nextLevelText(view, following), f.Cool)
	}
	f.Buttons(c.Row(min(y+1, c.H-1)), e, choices...)
}

// drawSuccess shows the stars as they land and the score as it counts up, and returns the row below.
func (e *ending) drawSuccess(c canvas.Canvas, theme stage.Theme, view match3.View, result games.LevelResult) int {
	landed, prize := e.stage.Progress(e.opened, time.Duration(result.Stars)*starTime), c.Sub(0, 1, c.W, 7)
	if e.after.Complete() && !e.before.Complete() {
		drawCrown(prize, landed)
	} else {
		drawStars(prize, theme, float64(result.Stars)*landed)
	}
	c.Centre(9, view.Puzzle.Name+" is cleared!", theme.Accent.Strong())
	c.Centre(10, fmt.Sprintf("%s · Score: %d", phrase.Count(result.Stars, "star"), int(landed*float64(result.Score))), theme.Strong)
	y := c.CentreWrap(11, narrate.AttemptEnd(view), theme.Plain)
	if result.Stars < 3 {
		y = c.CentreWrap(y, fmt.Sprintf("One more star takes %d to spare.", view.Puzzle.Stars[result.Stars-1]), theme.Muted)
	}
	return y
}

// drawFailure shows what is left on the board and of the goals, and returns the row below.
func drawFailure(c canvas.Canvas, theme stage.Theme, view match3.View) int {
	const goalsWidth = 24
	planWidth, goalsHeight := 2*view.Board.Size(), min(3*len(view.Board.Goals())-1, 8)
	both := c.Sub(0, 1, c.W, 8).Middle(planWidth+4+goalsWidth, 8)
	board.DrawPreview(both.Sub(0, 0, planWidth, both.H), view.Board, theme.Muted)
	tiles.DrawGoals(both.Sub(planWidth+4, (both.H-goalsHeight+1)/2, goalsWidth, goalsHeight), theme, view.Board, view.Spec.Colours)
	c.Centre(10, failureHeading(view), theme.Bad.Strong())
	if view.MovesLeft > 0 {
		return 11
	}
	return c.CentreWrap(11, "Out of moves.", theme.Plain)
}

// nextLevelText names the level that follows, and whatever it has that is new to the player.
func (e *ending) nextLevelText(view match3.View, following int) string {
	text := "Next: " + view.Rules.Campaign[following-1].Name
	if e.after.At(following).Count > 0 {
		return text + "."
	}
	if land := landOf(following); land != landOf(view.Level) {
		text += ", in " + land.name
	}
	for _, element := range e.newElements[following] {
		text += ". New: " + element.Name
	}
	return text + "."
}

// failureHeading returns the heading of a failed attempt, which depends on how near it came.
func failureHeading(view match3.View) string {
	for _, goal := range view.Board.Goals() {
		if goal.Left > max(goal.Total/8, 1) || view.MovesLeft > 0 {
			return "Not this time"
		}
	}
	return "So close!"
}
