package duel

import (
	"slices"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/games/knightfight"
)

// rematch returns the screen of the next duel, with the same knights and no questions.
func (g *Game) rematch(seat *app.Seat) stage.Screen {
	next := g.again(seat).(*Game)
	next.rematchKnights, next.defined = &g.knights, g.defined
	if next.names[0] != g.names[0] {
		next.rematchKnights = &[2]knightfight.Knight{g.knights[1], g.knights[0]}
	}
	return next
}

// answerAsBefore gives each knight of a rematch its name and weapon again, and the safest armor.
func (g *Game) answerAsBefore() {
	for game := g.Seat.Snapshot(); g.rematchKnights != nil && isOwnTurn(game) && g.errorText == ""; game = g.Seat.Snapshot() {
		switch arming := armingOf(game); arming.Stage {
		case knightfight.StageName:
			g.answer(g.rematchKnights[arming.Knight-1].Name)
		case knightfight.StageWeapon:
			g.answer(g.rematchKnights[arming.Knight-1].Weapon.String())
		case knightfight.StageArmor:
			threat := arming.Knights[2-arming.Knight].Weapon
			g.answer(slices.MinFunc(knightfight.Armors(), func(a, b knightfight.Armor) int { return threat.Percent(a) - threat.Percent(b) }).String())
		case knightfight.StageOpponent:
			g.answerOpponent(!g.defined)
		default:
			g.answer("")
		}
	}
}

func (g *Game) answerOpponent(generated bool) {
	if g.defined = !generated; generated {
		g.answer(knightfight.Generated)
	} else {
		g.answer(knightfight.Defined)
	}
}

// again returns the next duel, which asks for everything.
func (g *Game) again(seat *app.Seat) stage.Screen {
	next := newGame(g.stage, seat)
	next.word = g.word
	for i, knight := range g.knights {
		if side := seat.Snapshot().Sides[i]; !side.Computer && side.Name == g.names[i] {
			next.usualNames[i] = knight.Name
		}
	}
	return next
}
