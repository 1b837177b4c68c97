package melee

import (
	"fmt"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/knightart"
	"tmge/cmd/tmge/internal/front/tui/stage"
	rules "tmge/games/melee"
)

const (
	sceneTime = 900 * time.Millisecond
	// The fractions of the animation at which the knights start to close in, and at which the blows land.
	charge, impact = 0.25, 0.5
	// apart and near are the pixels from the middle to a knight's hand, before a round and at its impact.
	apart, near = 14, 4
)

// knightFrame is what one knight is seen to do at one moment of a round.
type knightFrame struct {
	pose knightart.Pose
	// forward is how far it has come from its place, in pixels.
	forward float64
	hurt    bool
}

// frameOf returns a knight's pose at time t of a round's animation, from 0 to 1. The final pose stays until the next round, so it
// must show the outcome by itself.
func frameOf(own, other rules.Choice, damage int, t float64) knightFrame {
	closed, landed := min(max((t-charge)/(impact-charge), 0), 1), t >= impact
	// An attacker goes half the way to meet another, and else all of it.
	reach := float64(apart - near)
	switch {
	case other == rules.Guard:
		reach = 2*reach - 2
	case other == rules.Rest:
		reach = 2*reach + 3
	case own == rules.Strike && other == rules.Smash:
		reach += 5
	}
	a := knightFrame{hurt: landed && damage > 0}
	switch {
	case own == rules.Strike:
		a.forward = reach * closed
		if closed > 0 {
			a.pose = knightart.Striking
		}
	case own == rules.Smash:
		a.pose, a.forward = knightart.WindingUp, reach*closed*closed
		if landed && other != rules.Strike {
			a.pose = knightart.Smashing
		}
	case own == rules.Guard && landed && other == rules.Smash:
		a.pose = knightart.GuardBroken
	case own == rules.Guard:
		a.pose = knightart.Guarding
	default:
		a.pose = knightart.Resting
	}
	if a.hurt {
		a.forward -= min((t-impact)*12, 2)
	}
	return a
}

// drawField shows the knights, in the latest round's scene if there is one.
func (a *arena) drawField(c canvas.Canvas, theme stage.Theme, scale int) {
	field, t := knightart.Scenery(c.W/scale, 2*fieldRows), a.progress()
	round, fought := a.latest()
	var acts [2]knightFrame
	for i := range acts {
		if fought {
			acts[i] = frameOf(round.Choices[i], round.Choices[1-i], round.Damage[i], t)
		}
	}
	order := [2]int{0, 1}
	if acts[1].hurt { // whoever lands the blow is in front
		order = [2]int{1, 0}
	}
	for _, i := range order {
		figure := a.looks[i].Figure(acts[i].pose)
		switch {
		case fought && t == 1 && round.After[i].Hitpoints == 0:
			figure, acts[i].forward = a.looks[i].Fallen(), acts[i].forward-8
		case a.fight.Resigned == i+1 && t == 1:
			figure = a.looks[i].Figure(knightart.Resting)
		case acts[i].hurt:
			figure = knightart.Hurt(figure, 1.2-t)
		}
		knightart.PlaceFigure(field, figure, i+1, apart-int(acts[i].forward))
	}
	picture := stage.Backdrop(c)
	picture.Paste(0, 0, field.Scaled(scale))
	c.Picture(0, 0, picture)
	if fought {
		a.drawLabels(c, theme, round)
	}
}

// drawLabels names each knight's choice in its corner of the field, with what came of it.
func (a *arena) drawLabels(c canvas.Canvas, theme stage.Theme, round rules.Round) {
	before := a.fight.Before(len(a.fight.Rounds) - 1)
	for i, choice := range round.Choices {
		y := 0
		label := func(text string, style canvas.Style) {
			text = " " + text + " "
			c.Text(1+i*(c.W-2-canvas.Width(text)), y, text, style)
			y++
		}
		label(strings.ToUpper(choice.String()), theme.Bar)
		if a.progress() < impact {
			continue
		}
		if round.Damage[i] > 0 {
			label(fmt.Sprintf("-%d", round.Damage[i]), theme.Alarm)
		}
		if gain := round.After[i].Stamina - before[i].Stamina; gain > 0 && round.After[i].Hitpoints > 0 {
			label("+"+strings.Repeat("●", gain), canvas.Style{FG: canvas.BrightGreen | 0x6ee7a0, Bold: true})
		}
	}
}
