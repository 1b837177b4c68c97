// Package throws has the screens of Paper, Rock, Scissors.
package throws

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/narrate"
	"tmge/cmd/tmge/internal/phrase"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/render"
	"tmge/cmd/tmge/internal/tui/canvas"
	"tmge/cmd/tmge/internal/tui/stage"
	"tmge/games"
	"tmge/games/prs"
	"tmge/reports"
)

const (
	shakeTime = 360 * time.Millisecond
)

type phase int

const (
	offering phase = iota // instructions
	reading
	choosing
	thrown
	closing
)

// Game is the screen of a whole sitting.
type Game struct {
	stage   *stage.Stage
	sitting *play.Sitting
	phase   phase
	word    word

	first, last *play.Match
	rounds      []prs.Event
	outcomes    []games.Outcome
	thrownAt    time.Time
	ratings     []string
}

// Play returns the screen of a sitting.
func Play(s *stage.Stage, sitting *play.Sitting) *Game {
	return &Game{stage: s, sitting: sitting}
}

// Key throws at any time, so that playing again takes no key of its own.
func (g *Game) Key(key stage.Key) {
	if g.word.swallows(&key, g.stage.Now) {
		return
	}
	g.thrownAt = time.Time{}
	throw, err := prs.ParseThrow(key.Name)
	if digit := key.Digit(); 1 <= digit && digit <= 3 {
		throw, err = prs.Throw(digit-1), nil
	}
	switch {
	case key.Leaves(), g.phase == closing && key.Confirms():
		g.stage.Pop()
	case key.Is("?"):
		g.stage.Push(Rules(g.stage))
	case g.phase == closing:
	case err == nil:
		g.throw(throw)
	case g.phase == offering && key.Is("y"):
		g.phase = reading
	case g.phase == offering && key.Is("n", "enter"), g.phase == thrown && key.Is("y"):
		g.phase = choosing
	case g.phase == thrown && key.Is("n"):
		g.phase = closing
	}
}

func (g *Game) throw(throw prs.Throw) {
	match := g.sitting.Next()
	event, err := match.Play(throw.String())
	if err != nil {
		g.stage.Note(phrase.Reason(err))
		return
	}
	if g.last = match; g.first == nil {
		g.first = match
	}
	g.rounds, g.outcomes = append(g.rounds, event.(prs.Event)), append(g.outcomes, match.Record().Result.Seats[0].Outcome)
	g.phase, g.thrownAt = thrown, g.stage.Now
	g.ratings = g.stage.Reports().SittingRatings(context.WithoutCancel(g.stage.Context), g.first.Record(), g.last.Record())
}

func (g *Game) shaken() float64 { return g.stage.Progress(g.thrownAt, shakeTime) }

// Tick shakes the fists.
func (g *Game) Tick() time.Duration {
	if g.shaken() < 1 {
		return stage.NextFrame
	}
	return stage.Still
}

// Close leaves the four closing lines on the normal screen.
func (g *Game) Close() {
	g.stage.Keep(closingLines(g.outcomes)...)
	g.stage.Keep(g.ratings...)
}

func closingLines(outcomes []games.Outcome) []string {
	var tally reports.Record
	for _, outcome := range outcomes {
		tally.Add(outcome)
	}
	return strings.Split(strings.TrimSpace(render.ClosingLines(tally)), "\n")
}

// Draw shows the hands, the three throws and the tally.
func (g *Game) Draw(f *stage.Frame) {
	f.Title, f.Aside = narrate.ThrowsTitle, strings.Join(g.sitting.Options().Seats(), " v ")
	f.Keys = stage.Hints("p paper", "r rock", "s scissors", "? rules", "q leave")
	c, rows := arena(f, 11)
	f.Notes = c.Sub(0, 0, c.W, rows)
	var round prs.Event
	if g.phase == thrown || g.phase == closing {
		round = g.rounds[len(g.rounds)-1]
	}
	if g.phase == reading {
		below := c.Below(drawInstructions(c) + 1)
		below.Centre(0, narrate.EnterThrow, f.Strong)
		g.drawThrows(below.Below(1), f.Theme)
		f.Notes = c.Below(c.H - 3)
		return
	}
	c = c.Below(drawRound(c, f.Theme, round, g.shaken(), rows))
	switch g.phase {
	case offering:
		f.Keys = stage.Hints("y instructions", "n just play", "q leave")
		f.Ask(c.Row(0), g, narrate.OfferInstructions)
		return
	case closing:
		f.Keys = stage.Hints("Enter leave")
		f.Buttons(c.Row(2), g, f.Keys...)
	case choosing:
		c.Centre(0, narrate.EnterThrow, f.Strong)
		g.drawThrows(c.Below(1), f.Theme)
	case thrown:
		f.Keys = slices.Insert(f.Keys, 3, stage.Hints("n finish")...)
		if g.drawThrows(c.Below(1), f.Theme); g.shaken() == 1 {
			c.Centre(0, narrate.PlayAgain+" Or just throw:", f.Muted)
		}
	}
	g.drawTally(c.Below(5).Middle(62, 4), f.Theme)
}

func (g *Game) drawThrows(c canvas.Canvas, theme stage.Theme) {
	const width = 18
	for throw := prs.Paper; throw <= prs.Scissors; throw++ {
		button, name := c.Sub((c.W-3*width-4)/2+int(throw)*(width+2), 0, width, 3), throw.String()
		label := button.Box(theme.Line).Middle(len(name)+3, 1)
		label.Text(label.Text(0, 0, name[:1], theme.Accent.Strong())+2, 0, name, theme.Strong)
		button.OnClick(func() { g.throw(throw) })
	}
}

// drawTally shows the four figures and the latest verdicts, without a round that is not revealed yet.
func (g *Game) drawTally(c canvas.Canvas, theme stage.Theme) {
	const left = 26
	shown := len(g.rounds)
	if g.shaken() < 1 {
		shown--
	} else if len(g.ratings) > 0 {
		c.Sub(left, 2, c.W-left, 2).Wrap(0, stage.Brief(g.ratings[0], g.last), theme.Muted)
	}
	for y, line := range closingLines(g.outcomes[:shown]) {
		c.Text(2, y, line, theme.Plain)
	}
	for i, round := range g.rounds[max(0, shown-(c.W-left)/2):shown] {
		c.Text(left+2*i, 0, fmt.Sprintf("%c", " WLT"[round.Verdict]), verdictStyle(theme, round.Verdict).Strong())
	}
}
