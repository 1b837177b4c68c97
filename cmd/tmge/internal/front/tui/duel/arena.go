package duel

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/knightart"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/games/knightfight"
)

const (
	strikeTime = 560 * time.Millisecond
	// impact is the fraction of a strike's animation at which it hits.
	impact = 0.35

	statusRows, fieldRows, promptRows = 3, 9, 8
)

// arena is the two knights on their field, in play and in replay alike.
type arena struct {
	stage   *stage.Stage
	names   []string
	knights [2]knightfight.Knight
	// fight is the latest event, which has the strikes once the duel has begun.
	fight knightfight.Event
	// strikes are those shown so far. The last began at struckAt.
	strikes  []knightfight.Strike
	struckAt time.Time
}

func (a *arena) progress() float64 { return a.stage.Progress(a.struckAt, strikeTime) }

// setEvent shows the knights as an event leaves them, before any of its strikes.
func (a *arena) setEvent(event knightfight.Event) {
	a.fight, a.knights, a.strikes = event, event.Knights, nil
}

// fighting reports whether some of the fight is still to be shown.
func (a *arena) fighting() bool { return len(a.strikes) < len(a.fight.Strikes) || a.progress() < 1 }

// nextStrike begins the next strike once the last is over.
func (a *arena) nextStrike() {
	if a.progress() == 1 {
		a.strikes, a.struckAt = a.fight.Strikes[:len(a.strikes)+1], a.stage.Now
	}
}

func (a *arena) skipFight() { a.strikes, a.struckAt = a.fight.Strikes, time.Time{} }

// landed returns the strikes that have hit.
func (a *arena) landed() []knightfight.Strike {
	if a.progress() < impact {
		return a.strikes[:len(a.strikes)-1]
	}
	return a.strikes
}

// hitpoints returns what a knight's bar shows, which drains after a hit.
func (a *arena) hitpoints(seat int) float64 {
	left := float64(a.knights[seat-1].Hitpoints)
	for _, strike := range a.landed() {
		if strike.Seat != seat {
			drained := 1.0
			if strike.Round == len(a.strikes) {
				drained = min(1, 2*(a.progress()-impact))
			}
			left += (float64(strike.Left) - left) * drained
		}
	}
	return left
}

// draw shows the knights, and returns the window under them.
func (a *arena) draw(f *stage.Frame) canvas.Canvas {
	scale := min(max(min((f.H-statusRows-promptRows)/fieldRows, f.W/60), 1), 2)
	field := fieldRows * scale
	c := f.Middle(min(f.W-2, 16+60*scale)/scale*scale, statusRows+field+promptRows+4)
	if c.H > statusRows+field+promptRows+1 {
		c = c.Below(1)
	}
	for seat := 1; seat <= 2; seat++ {
		width := c.W/2 - 3
		a.drawStatus(c.Sub((seat-1)*(c.W-width), 0, width, statusRows), f.Theme, seat)
	}
	a.drawField(c.Sub(0, statusRows, c.W, field), f.Theme, scale)
	f.Notes = c.Sub(0, statusRows, c.W, field)
	return c.Below(statusRows+field).Middle(76+16*(scale-1), c.H-statusRows-field)
}

func (a *arena) drawStatus(c canvas.Canvas, theme stage.Theme, seat int) {
	knight, left := a.knights[seat-1], a.hitpoints(seat)
	end := c.Text(0, 0, canvas.Fit(cmp.Or(knight.Name, a.names[seat-1]), c.W-8), theme.Seat(seat).Strong())
	if knight.Name != "" && knight.Name != a.names[seat-1] {
		c.Text(end+1, 0, canvas.Fit("("+a.names[seat-1]+")", c.W-9-end), theme.Muted)
	}
	share, style := 0.0, theme.Good
	if knight.Hitpoints > 0 {
		share = left / float64(knight.Hitpoints)
		c.Right(0, fmt.Sprintf("%.0f/%d", left, knight.Hitpoints), theme.Strong)
	}
	if share <= 0.25 {
		style = theme.Bad
	}
	c.Bar(1, share, style, theme.Line)
	switch {
	case knight.Armor != 0:
		c.Text(0, 2, fmt.Sprintf("%s, %s armor", knight.Weapon, knight.Armor), theme.Muted)
	case knight.Weapon != 0:
		c.Text(0, 2, knight.Weapon.String(), theme.Muted)
	}
}

func (a *arena) drawField(c canvas.Canvas, theme stage.Theme, scale int) {
	const apart = 8 // from the middle to a knight's hand
	field, t := knightart.Scenery(c.W/scale, 2*fieldRows), a.progress()
	var last knightfight.Strike
	if len(a.strikes) > 0 {
		last = a.strikes[len(a.strikes)-1]
	}
	for _, seat := range []int{2 - last.Seat/2, 1 + last.Seat/2} { // the attacker is drawn in front
		attacks, struck := last.Seat == seat && t < 1, last.Seat == 3-seat && t >= impact
		knight, pose := a.knights[seat-1], knightart.Ready
		if attacks && t > impact/2 && t < 0.7 {
			pose = knightart.Striking
		}
		look := knightart.Look{Weapon: knight.Weapon, Armor: knight.Armor, Livery: knightart.SeatColour(seat)}
		drawn, forward := look.Figure(pose), 0.0
		switch {
		case attacks:
			forward = 11 * math.Min(t/impact, (1-t)/(1-impact))
		case struck && last.Left == 0 && t == 1:
			drawn = look.Fallen()
		case struck && t < 0.7:
			drawn, forward = knightart.Hurt(drawn, 0.6), -2
		}
		knightart.PlaceFigure(field, drawn, seat, apart-int(forward))
	}
	picture := stage.Backdrop(c)
	picture.Paste(0, 0, field.Scaled(scale))
	c.Picture(0, 0, picture)
	if t >= impact && t < 1 {
		c.Text(c.W/2-2+(3-2*last.Seat)*(apart+16)*scale, int(4*(1-t)), fmt.Sprintf(" -%d ", last.Damage), theme.Alarm)
	}
}

// drawLog shows the latest strikes that fit, one a row, and returns the rows it took.
func (a *arena) drawLog(c canvas.Canvas, theme stage.Theme) (rows int) {
	landed := a.landed()
	rows = min(len(landed), max(c.H, 0))
	for y, strike := range landed[len(landed)-rows:] {
		style := theme.Muted
		if strike.Round == len(landed) {
			style = theme.Seat(strike.Seat)
		}
		c.Text(0, y, fmt.Sprintf("Round %d: %s hits for %d. %s has %d left.", strike.Round,
			canvas.Fit(strike.Attacker, stage.LongestName), strike.Damage, canvas.Fit(strike.Defender, stage.LongestName), strike.Left), style)
	}
	return rows
}
