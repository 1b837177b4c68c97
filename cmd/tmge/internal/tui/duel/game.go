// Package duel has the screens of KnightFight.
package duel

import (
	"cmp"
	"fmt"
	"time"

	"tmge/cmd/tmge/internal/narrate"
	"tmge/cmd/tmge/internal/phrase"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/tui/canvas"
	"tmge/cmd/tmge/internal/tui/stage"
	"tmge/games/knightfight"
)

// Game is the screen of one duel.
type Game struct {
	lists
	match *play.Match
	duel  *knightfight.Duel

	word      word
	name      stage.Field
	choice    int
	complaint string
	declined  bool
	fight     knightfight.Event
	aftermath stage.Aftermath
}

// Play returns the screen of a new duel.
func Play(s *stage.Stage, match *play.Match) *Game {
	return &Game{lists: lists{stage: s, names: match.Record().Players}, match: match, duel: match.State().(*knightfight.Duel)}
}

func (g *Game) answer(text string) {
	asked, _ := g.duel.Stage()
	event, err := g.match.Play(asked.Move(text))
	if err != nil {
		g.complaint = phrase.Reason(err)
		return
	}
	g.fight = event.(knightfight.Event)
	g.knights, g.name, g.choice, g.complaint = g.fight.Knights, stage.Field{}, 0, ""
}

func (g *Game) fighting() bool { return len(g.strikes) < len(g.fight.Strikes) || g.progress() < 1 }

func (g *Game) skip() { g.strikes, g.struckAt = g.fight.Strikes, time.Time{} }

// Tick shows the next strike once the last is over.
func (g *Game) Tick() time.Duration {
	if !g.stage.Animate {
		g.skip()
	}
	if !g.fighting() {
		return stage.Still
	}
	if g.progress() == 1 {
		g.strikes, g.struckAt = g.fight.Strikes[:len(g.strikes)+1], g.stage.Now
	}
	return stage.NextFrame
}

// Key answers the question on the screen, or skips the fight.
func (g *Game) Key(key stage.Key) {
	if g.word.swallows(key, g.stage.Now) {
		return
	}
	asked, seat := g.duel.Stage()
	if asked == knightfight.StageName && !key.Is("esc") {
		g.typeName(key, seat)
		return
	}
	g.word.begin(key, g.stage.Now)
	yes, no := key.Is("y", "enter"), key.Is("n")
	switch {
	case key.Leaves():
		g.stage.Pop()
	case key.Is("?"):
		g.stage.Push(Rules(g.stage))
	case g.fighting():
		g.skip()
	case g.declined || asked == knightfight.StageOver:
		if key.Is("y") {
			next := Play(g.stage, g.match.Sitting().Next())
			next.word = g.word
			g.stage.Replace(next)
		} else if no {
			g.stage.Pop()
		}
	case asked == knightfight.StageWeapon:
		pick(g, key, knightfight.Weapons())
	case asked == knightfight.StageArmor:
		pick(g, key, knightfight.Armors())
	case asked == knightfight.StageOpponent && yes:
		g.answer(knightfight.Generated)
	case asked == knightfight.StageOpponent && no:
		g.answer(knightfight.Defined)
	case asked == knightfight.StageBegin && yes:
		g.answer("")
	case asked == knightfight.StageBegin && no:
		g.declined = true
	}
}

func (g *Game) typeName(key stage.Key, seat int) {
	if key.Is("enter") {
		g.answer(cmp.Or(g.name.Text(), g.match.Name(seat)))
	} else {
		g.name.Edit(key)
	}
}

func pick[Choice fmt.Stringer](g *Game, key stage.Key, choices []Choice) {
	switch digit := key.Digit(); {
	case digit >= 1 && digit <= len(choices):
		g.answer(choices[digit-1].String())
	case key.Confirms():
		g.answer(choices[g.choice].String())
	default:
		g.choice = min(max(g.choice+key.Down()+key.Across(), 0), len(choices)-1)
	}
}

// Point skips the fight at a click.
func (g *Game) Point(mouse stage.Mouse) {
	if mouse.Action == stage.Press {
		g.skip()
	}
}

// Draw shows the knights, and under them the question or the fight's log.
func (g *Game) Draw(f *stage.Frame) {
	asked, seat := g.duel.Stage()
	f.Title, f.Aside = narrate.DuelTitle, g.names[0]+" v "+g.names[1]
	f.Keys = stage.Hints("y yes", "n no", "? rules", "q leave")
	c := g.draw(f)
	if !g.match.Record().Setup.Computer && seat != 0 && asked != knightfight.StageBegin {
		c.Right(0, narrate.PlayerTurn+canvas.Fit(g.match.Name(seat), 16), f.Seat(seat).Strong())
	}
	switch {
	case g.declined:
		c.Centre(1, "No fight, and nothing is recorded.", f.Muted)
		f.PlayAgain(c.Row(3), g)
	case asked == knightfight.StageName:
		f.Keys = stage.Hints("Enter take this name", "Esc leave")
		c = c.Middle(50, c.H)
		c.Text(1, 1, narrate.DuelQuestion(g.match), f.Seat(seat).Strong())
		g.name.Draw(c.Below(2), f.Theme, g.match.Name(seat))
		c.Wrap(5, g.complaint, f.Bad)
	case asked == knightfight.StageWeapon:
		g.drawPicker(f, c, seat, len(knightfight.Weapons()))
		drawWeapons(c.Below(2), f.Theme, g.choice, g.choose)
	case asked == knightfight.StageArmor:
		threat := g.duel.Knight(3 - seat)
		g.drawPicker(f, c, seat, len(knightfight.Armors()))
		c.Text(0, 0, threat.Carries(), f.Seat(3-seat))
		drawArmors(c.Below(2), f.Theme, threat.Weapon, g.choice, g.choose)
	case asked == knightfight.StageOpponent:
		f.Ask(c.Row(2), g, narrate.OfferOpponent)
	case asked == knightfight.StageBegin:
		c.Centre(1, g.knights[0].String(), f.Seat(1))
		c.Centre(2, g.knights[1].String(), f.Seat(2))
		f.Ask(c.Row(4), g, narrate.OfferBegin)
	default:
		g.drawFight(f, c)
	}
}

func (g *Game) choose(i int) { g.Key(stage.Key{Name: fmt.Sprint(i + 1)}) }

func (g *Game) drawPicker(f *stage.Frame, c canvas.Canvas, seat, choices int) {
	f.Keys = stage.Hints(fmt.Sprintf("1-%d choose", choices), "↑↓ move", "Enter choose", "? rules", "q leave")
	c.Text(0, 1, narrate.DuelQuestion(g.match), f.Seat(seat).Strong())
	c.Text(0, choices+3, narrate.Liege, f.Muted)
}

func (g *Game) drawFight(f *stage.Frame, c canvas.Canvas) {
	if g.fighting() {
		f.Keys = stage.Hints("Space skip", "? rules", "q leave")
		g.drawLog(c.Below(1), f.Theme)
		return
	}
	f.Aside = stage.GameOver(g.match)
	f.Keys = stage.Hints("y play again", "n leave", "? rules")
	news := g.aftermath.Lines(g.stage, g.match)
	y := g.drawLog(c.Sub(0, 0, c.W, c.H-len(news)-3), f.Theme)
	c.Centre(y, g.fight.String(), f.Accent.Strong())
	for i, line := range news {
		c.Centre(y+1+i, line, f.Gold)
	}
	f.PlayAgain(c.Row(y+len(news)+2), g)
}
