// Package throws has the screens of Paper, Rock, Scissors.
package throws

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/games"
	"tmge/games/prs"
	"tmge/repo"
	"tmge/reports"
)

const shakeTime = 360 * time.Millisecond

type phase int

const (
	offeringInstructions phase = iota // asks whether instructions are needed
	showingInstructions
	choosing
	thrown
	showingSummary
)

// Game is the screen of a whole sitting: round after round against the computer, or a match.
type Game struct {
	stage.PlayerBase
	stage *stage.Stage
	phase phase
	word  answerFilter

	rounds   []prs.Event
	outcomes []games.Outcome
	// before is the game ahead of the last round, whose score stays on show while the fists shake.
	before, after app.Snapshot
	thrownAt      time.Time
	ratings       []string
	// habitReport is the computer's comment on the player's habits, once the sitting has ended.
	habitReport string
}

// Play returns the screen of a sitting.
func Play(s *stage.Stage, seat *app.Seat) stage.Screen {
	g := &Game{PlayerBase: s.NewPlayerBase(seat), stage: s, after: seat.Snapshot()}
	if g.inMatch() {
		g.phase = choosing
	}
	return g
}

func (g *Game) inMatch() bool { return g.after.Record.Wins > 0 }

// Key throws at any time, so that playing again takes no key of its own.
func (g *Game) Key(key stage.Key) {
	if key.Held {
		return
	}
	inWord := g.word.swallows(&key, g.stage.Now)
	if inWord {
		return
	}
	g.thrownAt = time.Time{}
	throw, err := prs.ParseThrow(key.Name)
	if digit := key.Digit(); 1 <= digit && digit <= 3 {
		throw, err = prs.Throw(digit-1), nil
	}
	readingUnseen := g.phase != showingSummary && !g.inMatch() && g.Seat.HabitReport() != ""
	declinesMore := key.Is("n") || key.Confirms() && !g.inMatch()
	switch {
	case key.Leaves() && readingUnseen:
		g.finish()
	case key.Leaves(), g.phase == showingSummary && declinesMore:
		g.stage.Pop()
	case key.Is("?"):
		g.stage.Push(Rules(g.stage, nil))
	case g.phase == showingSummary && g.inMatch() && key.Is("y"):
		g.Again(func(seat *app.Seat) stage.Screen { return Play(g.stage, seat) })
	case g.phase == showingSummary:
	case err == nil:
		g.throw(throw)
	case g.inMatch():
	case g.phase == offeringInstructions && key.Is("y"):
		g.phase = showingInstructions
	case g.phase == offeringInstructions && key.Is("n", "enter"), g.phase == thrown && key.Is("y"):
		g.phase = choosing
	case g.phase == thrown && key.Is("n"):
		g.finish()
	}
}

func (g *Game) finish() { g.phase, g.habitReport = showingSummary, g.Seat.HabitReport() }

func (g *Game) throw(throw prs.Throw) {
	g.collect()
	game := g.Seat.Snapshot()
	var err error
	switch {
	case game.Over && !g.inMatch():
		_, err = g.Seat.Again()
	case !game.Own().MayMove:
		return
	}
	if err == nil {
		err = g.Seat.Play(throw.String())
	}
	g.stage.ShowError(err)
	g.phase = choosing
	g.collect()
}

// collect takes in the rounds that have ended.
func (g *Game) collect() {
	for step, ok := g.Seat.Next(); ok; step, ok = g.Seat.Next() {
		round := step.Event.(prs.Event)
		if round.Verdict == 0 {
			continue
		}
		g.rounds, g.outcomes = append(g.rounds, round), append(g.outcomes, step.After.Record.Result.Seats[0].Outcome)
		g.phase, g.thrownAt, g.before, g.after = thrown, g.stage.Now, g.after, step.After
		if g.inMatch() && step.After.Over {
			g.finish()
		}
		if first, last, saved := g.Seat.Finished(); saved {
			g.ratings = g.stage.Reports.SittingRatings(context.WithoutCancel(g.stage.Context), first, last)
			for i, line := range g.ratings {
				g.ratings[i] = render.WithoutRemarks(line)
			}
		}
	}
}

func (g *Game) shakeProgress() float64 { return g.stage.Progress(g.thrownAt, shakeTime) }

// Tick shakes the fists, and counts down a wait for the other player.
func (g *Game) Tick() time.Duration {
	g.collect()
	switch {
	case g.shakeProgress() < 1:
		return stage.NextFrame
	case g.Seat.Snapshot().Awaited != 0:
		return time.Second
	}
	return stage.NoTick
}

// Close leaves the closing lines on the normal screen.
func (g *Game) Close() {
	g.PlayerBase.Close()
	if g.inMatch() && g.after.Over {
		g.stage.PrintOnExit(narrate.MatchVerdict(g.after))
	}
	if record := g.after.Record; record.Setup.Computer {
		g.stage.PrintOnExit(tallyLines(record, g.outcomes)...)
	}
	if reading := g.Seat.HabitReport(); reading != "" {
		g.stage.PrintOnExit(reading)
	}
	g.stage.PrintOnExit(g.ratings...)
}

// tallyLines returns the wins, losses and ties: the classic four lines against the computer, or by name between two people.
func tallyLines(record repo.Record, outcomes []games.Outcome) []string {
	var tally reports.Record
	for _, outcome := range outcomes {
		tally.Add(outcome)
	}
	if record.Setup.Computer {
		return strings.Split(strings.TrimSpace(render.ClosingLines(tally)), "\n")
	}
	return []string{
		fmt.Sprintf("%s won: %d", canvas.Fit(record.Players[0], stage.LongestName), tally.Wins),
		fmt.Sprintf("%s won: %d", canvas.Fit(record.Players[1], stage.LongestName), tally.Losses),
		fmt.Sprint("Tied: ", tally.Ties),
	}
}

// Draw shows the hands, the three throws and the tally.
func (g *Game) Draw(f *stage.Frame) {
	game := g.Seat.Snapshot()
	f.Title, f.Subtitle = narrate.ThrowsTitle, narrate.PlayersAndWatchers(game)
	f.Keys = stage.Hints("p paper", "r rock", "s scissors", "? rules", "q leave")
	c, rows := arena(f, 11)
	f.Notes = c.Sub(0, 0, c.W, rows)
	var round prs.Event
	if len(g.rounds) > 0 && (g.phase == thrown || g.phase == showingSummary) {
		round = g.rounds[len(g.rounds)-1]
	}
	if g.phase == showingInstructions {
		below := c.Below(drawInstructions(c) + 1)
		below.Centre(0, narrate.EnterThrow, f.Strong)
		g.drawThrows(below.Below(1), f.Theme)
		f.Notes = c.Below(c.H - 3)
		return
	}
	c = c.Below(drawRound(c, f.Theme, game.Record, round, g.shakeProgress(), rows))
	switch {
	case g.inMatch():
		g.drawMatch(f, c, game)
		return
	case g.phase == offeringInstructions:
		f.Keys = stage.Hints("y instructions", "n just play", "q leave")
		f.Ask(c.Row(0), g, narrate.OfferInstructions)
		return
	case g.phase == showingSummary:
		f.Keys = stage.Hints("Enter leave")
		c.Middle(70, c.H).CentreWrap(0, g.habitReport, f.Gold)
		f.Buttons(c.Row(3), g, f.Keys...)
	case g.phase == choosing:
		c.Centre(0, narrate.EnterThrow, f.Strong)
		g.drawThrows(c.Below(1), f.Theme)
	default:
		f.Keys = slices.Insert(f.Keys, 3, stage.Hints("n finish")...)
		g.drawThrows(c.Below(1), f.Theme)
		if g.shakeProgress() == 1 {
			c.Centre(0, narrate.PlayAgain+" Or just throw:", f.Muted)
		}
	}
	g.drawTally(c.Below(5).Middle(70, 4), f.Theme)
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
	if g.shakeProgress() < 1 {
		shown--
	} else if len(g.ratings) > 0 {
		c.Sub(left, 1, c.W-left, 3).Wrap(0, stage.ShortenNames(g.ratings[0], g.after), theme.Muted)
	}
	for y, line := range tallyLines(g.after.Record, g.outcomes[:shown]) {
		c.Text(2, y, line, theme.Plain)
	}
	for i, round := range g.rounds[max(0, shown-(c.W-left)/2):shown] {
		c.Text(left+2*i, 0, fmt.Sprintf("%c", " WLT"[round.Verdict]), verdictStyle(theme, round.Verdict, g.after.Record).Strong())
	}
}
