package melee

import (
	"fmt"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/knightart"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	rules "tmge/games/melee"
	"tmge/repo"
)

// The rows of a fight, from the top: the knights' plates, their field, the caption with the past
// choices, and what the screen itself needs.
const statusRows, fieldRows, historyRows, ownRows = 3, 9, 3, 6

// arena is the two knights on their field, in play, for a watcher and in replay alike.
type arena struct {
	stage *stage.Stage
	names [2]string
	looks [2]knightart.Look
	// fight is what is on show. The scene of its latest round began at clashedAt.
	fight     rules.View
	clashedAt time.Time
}

func newArena(s *stage.Stage, record repo.Record, fight rules.View) arena {
	a := arena{stage: s, looks: [2]knightart.Look{{Livery: knightart.SeatColour(1)}, {Livery: knightart.SeatColour(2)}}}
	for i, name := range narrate.KnightNames(record) {
		a.names[i] = canvas.Fit(name, stage.LongestName)
	}
	if _, onLadder := narrate.RungOf(record); onLadder {
		a.looks[1] = lookOf(record.Setup.Level)
	}
	a.show(fight, false)
	return a
}

// show sets the fight's state. With animate, a new round is animated.
func (a *arena) show(fight rules.View, animate bool) {
	if len(fight.Rounds) != len(a.fight.Rounds) {
		a.clashedAt = time.Time{}
		if animate && a.stage.Animate {
			a.clashedAt = a.stage.Now
		}
	}
	a.fight = fight
	for i, knight := range fight.Knights {
		if fight.Armed || i == 0 || fight.Level == 0 { // a knight of the ladder is known by its arms
			a.looks[i].Weapon, a.looks[i].Armor = knight.Weapon, knight.Armor
		}
	}
}

func (a *arena) progress() float64 { return a.stage.Progress(a.clashedAt, sceneTime) }

func (a *arena) moving() bool { return a.progress() < 1 }

func (a *arena) nextTick() time.Duration {
	if a.moving() {
		return stage.NextFrame
	}
	return stage.NoTick
}

func (a *arena) latest() (round rules.Round, fought bool) {
	if len(a.fight.Rounds) == 0 {
		return round, false
	}
	return a.fight.Rounds[len(a.fight.Rounds)-1], true
}

// knights returns them as they are seen, which until the blows land is as they were before the round.
func (a *arena) knights() [2]rules.Knight {
	if a.progress() < impact {
		return a.fight.Before(len(a.fight.Rounds) - 1)
	}
	return a.fight.Knights
}

// draw shows the fight, and returns the window under it. Until both are armed, that has the rows of the story too.
func (a *arena) draw(f *stage.Frame) canvas.Canvas {
	scale := min(max(min((f.H-statusRows-historyRows-ownRows)/fieldRows, f.W/60), 1), 2)
	field := fieldRows * scale
	c := f.Middle(min(f.W-2, 18+60*scale)/scale*scale, statusRows+field+historyRows+ownRows+1)
	for i := range a.names {
		width := c.W/2 - 2
		a.drawStatus(c.Sub(i*(c.W-width), 0, width, statusRows), f.Theme, i)
	}
	f.Notes = c.Sub(0, statusRows, c.W, field)
	a.drawField(f.Notes, f.Theme, scale)
	c = c.Below(statusRows+field).Middle(78, c.H-statusRows-field)
	if !a.fight.Armed {
		return c
	}
	a.drawHistory(c, f.Theme)
	return c.Below(max(historyRows, c.H-ownRows))
}

func (a *arena) drawStatus(c canvas.Canvas, theme stage.Theme, i int) {
	knight := a.knights()[i]
	hitpoints := float64(knight.Hitpoints)
	if a.moving() {
		before, drained := a.fight.Before(len(a.fight.Rounds) - 1)[i], min(max(3*(a.progress()-impact), 0), 1)
		hitpoints += float64(before.Hitpoints-knight.Hitpoints) * (1 - drained)
	}
	c.Text(0, 0, a.names[i], theme.Seat(i+1).Strong())
	c.Right(0, fmt.Sprintf("%.0f/%d", hitpoints, rules.MaxHitpoints), theme.Strong)
	style := theme.Good
	if hitpoints <= 6 { // a smash would end it
		style = theme.Bad
	}
	c.Bar(1, hitpoints/rules.MaxHitpoints, style, theme.Line)
	if look := a.looks[i]; look.Armor != 0 {
		c.Right(2, narrate.Arms(rules.Arms{Weapon: look.Weapon, Armor: look.Armor}), theme.Muted)
	}
	if a.fight.Armed {
		x := c.Text(c.Text(0, 2, "Stamina ", theme.Muted), 2, strings.Repeat("●", knight.Stamina), theme.Gold)
		c.Text(x, 2, strings.Repeat("○", rules.MaxStamina-knight.Stamina), theme.Line)
	}
}

// drawHistory says why the latest round went as it did, over each knight's past choices.
func (a *arena) drawHistory(c canvas.Canvas, theme stage.Theme) {
	round, fought := a.latest()
	if !fought {
		c.Centre(0, narrate.MeleeInBrief, theme.Plain)
		c.Centre(1, "All three cost stamina. A rest wins it back, but leaves you open.", theme.Plain)
		return
	}
	if a.progress() >= impact {
		c.Centre(0, narrate.MeleeRound(round, a.names), theme.Strong)
	}
	left := max(canvas.Width(a.names[0]), canvas.Width(a.names[1])) + 2
	const width = 7
	shown := a.fight.Rounds[max(len(a.fight.Rounds)-(c.W-left+1)/width, 0):]
	for i, name := range a.names {
		c.Text(0, 1+i, name, theme.Seat(i+1))
		for n, round := range shown {
			c.Text(left+n*width, 1+i, round.Choices[i].String(), styleOf(round.Choices[i], theme))
		}
	}
}

// styleOf gives each choice a colour, so that a pattern in a row of them stands out.
func styleOf(choice rules.Choice, theme stage.Theme) canvas.Style {
	return [...]canvas.Style{rules.Strike: theme.Plain, rules.Smash: theme.Accent, rules.Guard: theme.Cool, rules.Rest: theme.Muted}[choice]
}

// drawVerdict says who won, once that has been seen.
func (a *arena) drawVerdict(row canvas.Canvas, theme stage.Theme) {
	if a.fight.Over && !a.moving() {
		row.Centre(0, narrate.MeleeVerdict(a.fight, a.names), theme.Accent.Strong())
	}
}
