// Package melee has the screens of Melee.
package melee

import (
	"fmt"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games/knightfight"
	rules "tmge/games/melee"
)

// game is the screen of one fight.
type game struct {
	arena
	stage.Place
	// word keeps the rest of a "yes" or "no" from acting in the next fight.
	word stage.Word
	// cursor is the entry that the arrows have reached, or 0.
	cursor    int
	complaint string
	// sameArms has, by player, the arms to take again without being asked.
	sameArms  map[string]rules.Arms
	aftermath stage.Aftermath
}

// Play returns the screen of a new or resumed fight.
func Play(s *stage.Stage, seat *app.Seat) stage.Screen { return newGame(s, seat) }

func newGame(s *stage.Stage, seat *app.Seat) *game {
	now := seat.Snapshot()
	return &game{arena: newArena(s, now.Record, fightOf(now).View), Place: s.Take(seat)}
}

func fightOf(now app.Snapshot) kinds.Fight { return now.Side(max(now.Seat, 1)).View.(kinds.Fight) }

// owed returns the move that is asked for at this keyboard, if any.
func owed(now app.Snapshot) rules.Stage {
	if now.Ended != nil {
		return ""
	}
	return fightOf(now).Owes[now.Seat-1]
}

// Tick takes in the moves that have been made, here or by the rival.
func (g *game) Tick() time.Duration {
	for {
		if _, stepped := g.Seat.Next(); !stepped && !g.armAsBefore() {
			break
		}
	}
	g.show(fightOf(g.Seat.Snapshot()).View, true)
	return g.nextTick()
}

func (g *game) armAsBefore() (moved bool) {
	now := g.Seat.Snapshot()
	switch arms, stage := g.sameArms[now.Own().Name], owed(now); {
	case arms.Weapon != 0 && stage == rules.StageWeapon:
		return g.Seat.Play("weapon "+arms.Weapon.String()) == nil
	case arms.Armor != 0 && stage == rules.StageArmor:
		return g.Seat.Play("armor "+arms.Armor.String()) == nil
	}
	return false
}

// Key chooses. A scene never makes a key wait.
func (g *game) Key(key stage.Key) {
	if g.word.Swallows(key, g.stage.Now) {
		return
	}
	g.word, g.complaint = stage.WordBegunBy(key, g.stage.Now), ""
	switch now := g.Seat.Snapshot(); {
	case key.Leaves():
		g.stage.Pop()
	case key.Is("?"):
		g.stage.Push(Rules(g.stage, nil))
	case now.Over:
		g.keyAtEnd(key, now)
	case key.Is("r") && now.Ended == nil:
		g.offerResigning(now)
	case owed(now) == "":
	case key.Digit() > 0:
		g.choose(key.Digit())
	case now.Shared(): // a cursor would show the choice to the other
	case key.Confirms() && g.menuOf(now).cursor > 0:
		g.choose(g.menuOf(now).cursor)
	case key.Down() != 0:
		g.cursor = min(max(g.menuOf(now).cursor+key.Down(), 1), entriesOf(owed(now)))
	}
}

func entriesOf(stage rules.Stage) int {
	if stage == rules.StageArmor {
		return len(knightfight.Armors())
	}
	return 4
}

// menuOf has a cursor from the start only for the arms, so that a second Enter makes no choice.
func (g *game) menuOf(now app.Snapshot) menu {
	switch {
	case now.Shared():
		return menu{}
	case owed(now) == rules.StageChoice:
		return menu{g.cursor, g.choose}
	}
	return menu{max(g.cursor, 1), g.choose}
}

func (g *game) choose(number int) {
	stage, move := owed(g.Seat.Snapshot()), fmt.Sprint(number)
	if stage != rules.StageChoice {
		move, g.cursor = string(stage)+" "+move, 0
	}
	if g.complaint = ""; g.cursor != 0 && number <= entriesOf(stage) {
		g.cursor = number
	}
	if err := g.Seat.Play(move); err != nil {
		g.complaint = phrase.Reason(err)
	}
	g.Tick()
}

func (g *game) offerResigning(now app.Snapshot) {
	g.stage.Push(&stage.Question{
		Stage: g.stage, Title: "Melee", Yes: "resign", No: "fight on",
		Text: g.names[now.Seat-1] + ", resign and lose the fight? To go on another day, leave with q instead.",
		Answered: func(yes bool) {
			if yes {
				g.stage.Complain(g.Seat.Play(kinds.Resign))
			}
		},
	})
}

// Draw shows the knights, and under them the choices or the result.
func (g *game) Draw(f *stage.Frame) {
	now := g.Seat.Snapshot()
	stage, menu := owed(now), g.menuOf(now)
	f.Title, f.Aside = narrate.Title(now.Record), g.asideOf(now)
	if !g.fight.Armed && !now.Shared() {
		g.preview(now, menu.cursor)
	}
	c := g.draw(f)
	f.Keys = keysOf(now)
	switch {
	case now.Ended != nil:
		c.CentreWrap(1, phrase.Reason(now.Ended), f.Bad)
	case now.Over:
		g.drawEnd(f, c, now)
	case stage == "":
		g.drawWait(c, f.Theme, now)
	case stage == rules.StageChoice:
		g.drawPrompt(c.Row(0), f.Theme, now, "")
		knights := g.knights()
		menu.drawChoices(c.Below(1), f.Theme, knights[now.Seat-1], knights[2-now.Seat])
	default:
		g.drawArming(c, f.Theme, now, menu)
	}
}

func keysOf(now app.Snapshot) []stage.Hint {
	choose := fmt.Sprintf("1-%d choose", entriesOf(owed(now)))
	switch {
	case now.Ended != nil:
		return stage.Hints("q leave")
	case owed(now) == "":
		return stage.Hints("r resign", "? rules", "q leave for now")
	case now.Shared():
		return stage.Hints(choose, "r resign", "? rules", "q leave")
	}
	return stage.Hints(choose, "↑↓ move", "Enter choose", "r resign", "? rules", "q leave")
}

func (g *game) asideOf(now app.Snapshot) string {
	var parts []string
	if now.Watchers > 0 {
		parts = append(parts, fmt.Sprint(now.Watchers, " watching"))
	}
	if g.fight.Armed {
		parts = append(parts, fmt.Sprintf("Round %d of %d", len(g.fight.Rounds)+1, rules.MaxRounds))
	}
	return strings.Join(parts, " · ")
}

// preview dresses the player's knight in what is chosen, and what is under the cursor.
func (g *game) preview(now app.Snapshot, cursor int) {
	look, arms := &g.looks[now.Seat-1], fightOf(now).Arms
	look.Weapon, look.Armor = arms.Weapon, arms.Armor
	switch owed(now) {
	case rules.StageWeapon:
		look.Weapon = knightfight.Weapon(cursor)
	case rules.StageArmor:
		look.Armor = knightfight.Armor(cursor)
	}
}

// drawPrompt says who is to choose what, or why the last key was refused.
func (g *game) drawPrompt(row canvas.Canvas, theme stage.Theme, now app.Snapshot, what string) {
	own, other := g.names[now.Seat-1], g.names[2-now.Seat]
	switch {
	case g.complaint != "":
		row.Centre(0, g.complaint, theme.Bad.Strong())
	case now.Shared():
		row.Centre(0, fmt.Sprintf("%s, choose%s while %s looks away.", own, what, other), theme.Seat(now.Seat).Strong())
	case what != "":
		row.Centre(0, "Choose"+what+".", theme.Strong)
	case g.fight.Owes[2-now.Seat] == "":
		row.Centre(0, other+" has chosen, and waits for you.", theme.Seat(3-now.Seat))
	}
}

func (g *game) drawArming(c canvas.Canvas, theme stage.Theme, now app.Snapshot, menu menu) {
	c.Centre(0, narrate.MeleeInBrief, theme.Plain)
	if rung, onLadder := narrate.RungOf(now.Record); onLadder {
		c.Centre(1, fmt.Sprintf("%s: \"%s\"", rung.Name, rung.Boast), theme.Seat(2))
	}
	g.drawPrompt(c.Row(3), theme, now, " your "+string(owed(now)))
	if owed(now) == rules.StageWeapon {
		menu.drawWeapons(c.Below(4), theme)
	} else {
		menu.drawArmors(c.Below(4), theme)
	}
}

func (g *game) drawWait(c canvas.Canvas, theme stage.Theme, now app.Snapshot) {
	chosen := narrate.Arms(fightOf(now).Arms)
	if g.fight.Armed {
		chosen = fightOf(now).Choice.String()
	}
	c.Centre(1, "You chose: "+chosen+". It stays hidden until both are in.", theme.Strong)
	c.CentreWrap(2, stage.Brief(narrate.AwaitingChoice(now), now), theme.Muted)
}
