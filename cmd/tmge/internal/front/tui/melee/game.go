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
	stage.PlayerBase
	// word keeps the rest of a "yes" or "no" from acting in the next fight.
	word stage.WordFilter
	// cursor is the entry that the arrows have reached, or 0.
	cursor    int
	errorText string
	// sameArms has, by player, the arms to take again without being asked.
	sameArms    map[string]rules.Arms
	resultNotes stage.ResultNotes
}

// Play returns the screen of a new or resumed fight.
func Play(s *stage.Stage, seat *app.Seat) stage.Screen { return newGame(s, seat) }

func newGame(s *stage.Stage, seat *app.Seat) *game {
	state := seat.Snapshot()
	return &game{arena: newArena(s, state.Record, fightOf(state).View), PlayerBase: s.NewPlayerBase(seat)}
}

func fightOf(state app.Snapshot) kinds.Fight {
	return state.Side(max(state.Seat, 1)).View.(kinds.Fight)
}

// dueStage returns the move that is asked for at this keyboard, if any.
func dueStage(state app.Snapshot) rules.Stage {
	if state.Ended != nil {
		return ""
	}
	return fightOf(state).Owes[state.Seat-1]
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
	state := g.Seat.Snapshot()
	switch arms, stage := g.sameArms[state.Own().Name], dueStage(state); {
	case arms.Weapon != 0 && stage == rules.StageWeapon:
		return g.Seat.Play("weapon "+arms.Weapon.String()) == nil
	case arms.Armor != 0 && stage == rules.StageArmor:
		return g.Seat.Play("armor "+arms.Armor.String()) == nil
	}
	return false
}

// Key handles a key at once, even during an animation.
func (g *game) Key(key stage.Key) {
	if g.word.Swallows(key, g.stage.Now) {
		return
	}
	g.word, g.errorText = stage.NewWordFilter(key, g.stage.Now), ""
	switch state := g.Seat.Snapshot(); {
	case key.Leaves():
		g.stage.Pop()
	case key.Is("?"):
		g.stage.Push(Rules(g.stage, nil))
	case state.Over:
		g.keyAtEnd(key, state)
	case key.Is("r") && state.Ended == nil:
		g.offerResigning(state)
	case dueStage(state) == "":
	case key.Digit() > 0:
		g.choose(key.Digit())
	case state.Shared(): // a cursor would show the choice to the other
	case key.Confirms() && g.menuOf(state).cursor > 0:
		g.choose(g.menuOf(state).cursor)
	case key.DY() != 0:
		g.cursor = min(max(g.menuOf(state).cursor+key.DY(), 1), entriesOf(dueStage(state)))
	}
}

func entriesOf(stage rules.Stage) int {
	if stage == rules.StageArmor {
		return len(knightfight.Armors())
	}
	return 4
}

// menuOf has a cursor from the start only for the arms, so that a second Enter makes no choice.
func (g *game) menuOf(state app.Snapshot) menu {
	switch {
	case state.Shared():
		return menu{}
	case dueStage(state) == rules.StageChoice:
		return menu{g.cursor, g.choose}
	}
	return menu{max(g.cursor, 1), g.choose}
}

func (g *game) choose(number int) {
	stage, move := dueStage(g.Seat.Snapshot()), fmt.Sprint(number)
	if stage != rules.StageChoice {
		move, g.cursor = string(stage)+" "+move, 0
	}
	if g.errorText = ""; g.cursor != 0 && number <= entriesOf(stage) {
		g.cursor = number
	}
	if err := g.Seat.Play(move); err != nil {
		g.errorText = phrase.Reason(err)
	}
	g.Tick()
}

func (g *game) offerResigning(state app.Snapshot) {
	g.stage.Push(&stage.Question{
		Stage: g.stage, Title: "Melee", Yes: "resign", No: "fight on",
		Text: g.names[state.Seat-1] + ", resign and lose the fight? To go on another day, leave with q instead.",
		Answered: func(yes bool) {
			if yes {
				g.stage.ShowError(g.Seat.Play(kinds.Resign))
			}
		},
	})
}

// Draw shows the knights, and under them the choices or the result.
func (g *game) Draw(f *stage.Frame) {
	state := g.Seat.Snapshot()
	stage, menu := dueStage(state), g.menuOf(state)
	f.Title, f.Subtitle = narrate.Title(state.Record), g.subtitle(state)
	if !g.fight.Armed && !state.Shared() {
		g.preview(state, menu.cursor)
	}
	c := g.draw(f)
	f.Keys = keysOf(state)
	switch {
	case state.Ended != nil:
		c.CentreWrap(1, phrase.Reason(state.Ended), f.Bad)
	case state.Over:
		g.drawEnd(f, c, state)
	case stage == "":
		g.drawWait(c, f.Theme, state)
	case stage == rules.StageChoice:
		g.drawPrompt(c.Row(0), f.Theme, state, "")
		knights := g.knights()
		menu.drawChoices(c.Below(1), f.Theme, knights[state.Seat-1], knights[2-state.Seat])
	default:
		g.drawArming(c, f.Theme, state, menu)
	}
}

func keysOf(state app.Snapshot) []stage.Hint {
	choose := fmt.Sprintf("1-%d choose", entriesOf(dueStage(state)))
	switch {
	case state.Ended != nil:
		return stage.Hints("q leave")
	case dueStage(state) == "":
		return stage.Hints("r resign", "? rules", "q leave for now")
	case state.Shared():
		return stage.Hints(choose, "r resign", "? rules", "q leave")
	}
	return stage.Hints(choose, "↑↓ move", "Enter choose", "r resign", "? rules", "q leave")
}

func (g *game) subtitle(state app.Snapshot) string {
	var parts []string
	if state.Watchers > 0 {
		parts = append(parts, fmt.Sprint(state.Watchers, " watching"))
	}
	if g.fight.Armed {
		parts = append(parts, fmt.Sprintf("Round %d of %d", len(g.fight.Rounds)+1, rules.MaxRounds))
	}
	return strings.Join(parts, " · ")
}

// preview shows the player's knight with the arms chosen so far, and those under the cursor.
func (g *game) preview(state app.Snapshot, cursor int) {
	look, arms := &g.looks[state.Seat-1], fightOf(state).Arms
	look.Weapon, look.Armor = arms.Weapon, arms.Armor
	switch dueStage(state) {
	case rules.StageWeapon:
		look.Weapon = knightfight.Weapon(cursor)
	case rules.StageArmor:
		look.Armor = knightfight.Armor(cursor)
	}
}

// drawPrompt says who is to choose what, or why the last key was refused.
func (g *game) drawPrompt(row canvas.Canvas, theme stage.Theme, state app.Snapshot, what string) {
	own, other := g.names[state.Seat-1], g.names[2-state.Seat]
	switch {
	case g.errorText != "":
		row.Centre(0, g.errorText, theme.Bad.Strong())
	case state.Shared():
		row.Centre(0, fmt.Sprintf("%s, choose%s while %s looks away.", own, what, other), theme.Seat(state.Seat).Strong())
	case what != "":
		row.Centre(0, "Choose"+what+".", theme.Strong)
	case g.fight.Owes[2-state.Seat] == "":
		row.Centre(0, other+" has chosen, and waits for you.", theme.Seat(3-state.Seat))
	}
}

func (g *game) drawArming(c canvas.Canvas, theme stage.Theme, state app.Snapshot, menu menu) {
	c.Centre(0, narrate.MeleeInBrief, theme.Plain)
	if rung, onLadder := narrate.RungOf(state.Record); onLadder {
		c.Centre(1, fmt.Sprintf("%s: \"%s\"", rung.Name, rung.Boast), theme.Seat(2))
	}
	g.drawPrompt(c.Row(3), theme, state, " your "+string(dueStage(state)))
	if dueStage(state) == rules.StageWeapon {
		menu.drawWeapons(c.Below(4), theme)
	} else {
		menu.drawArmors(c.Below(4), theme)
	}
}

func (g *game) drawWait(c canvas.Canvas, theme stage.Theme, state app.Snapshot) {
	chosen := narrate.Arms(fightOf(state).Arms)
	if g.fight.Armed {
		chosen = fightOf(state).Choice.String()
	}
	c.Centre(1, "You chose: "+chosen+". It stays hidden until both are in.", theme.Strong)
	c.CentreWrap(2, stage.ShortenNames(narrate.AwaitingChoice(state), state), theme.Muted)
}
