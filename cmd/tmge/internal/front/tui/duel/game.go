// Package duel has the screens of KnightFight.
package duel

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games/knightfight"
)

// Game is the screen of one duel.
type Game struct {
	arena
	stage.PlayerBase

	// word keeps the rest of a "yes" or "no" from answering the next question.
	word stage.WordFilter
	name stage.Field
	// usualNames are what an empty name means: the last duel's, or else the player's own.
	usualNames [2]string
	choice     int
	// rematchKnights holds the last duel's knights if this is a rematch, which reuses them without asking.
	rematchKnights *[2]knightfight.Knight
	// defined is true if the player has defined the computer's knight.
	defined     bool
	errorText   string
	declined    bool
	resultNotes stage.ResultNotes
}

// Play returns the screen of a duel.
func Play(s *stage.Stage, seat *app.Seat) stage.Screen { return newGame(s, seat) }

func newGame(s *stage.Stage, seat *app.Seat) *Game {
	game := seat.Snapshot()
	names := game.Record.Players
	return &Game{arena: arena{stage: s, names: names, knights: armingOf(game).Knights}, PlayerBase: s.NewPlayerBase(seat), usualNames: [2]string(names)}
}

func armingOf(game app.Snapshot) kinds.DuelView {
	return game.Side(max(game.Seat, 1)).View.(kinds.DuelView)
}

// isOwnTurn reports whether it is this player's turn to answer.
func isOwnTurn(game app.Snapshot) bool {
	return game.Own().MayMove && game.Ended == nil
}

func (g *Game) answer(text string) {
	if err := g.Seat.Play(armingOf(g.Seat.Snapshot()).Stage.Move(text)); err != nil {
		g.errorText = phrase.Reason(err)
		return
	}
	g.name, g.choice, g.errorText = stage.Field{}, 0, ""
	g.collect()
}

// collect takes in the answers that have been given, here or by the other player.
func (g *Game) collect() {
	for step, ok := g.Seat.Next(); ok; step, ok = g.Seat.Next() {
		g.setEvent(step.Event.(knightfight.Event))
	}
}

// Tick shows the next strike once the last is over.
func (g *Game) Tick() time.Duration {
	g.collect()
	g.answerAsBefore()
	if !g.stage.Animate {
		g.skipFight()
	}
	if g.Seat.Snapshot().Awaited != 0 {
		return time.Second
	}
	if !g.fighting() {
		return stage.NoTick
	}
	g.nextStrike()
	return stage.NextFrame
}

// Key answers the question on the screen, or skips the fight.
func (g *Game) Key(key stage.Key) {
	inWord := g.word.Swallows(key, g.stage.Now)
	if inWord {
		return
	}
	game := g.Seat.Snapshot()
	arming := armingOf(game)
	asked := arming.Stage
	if asked == knightfight.StageName && isOwnTurn(game) && !key.Is("esc") {
		g.typeName(key, arming.Knight)
		return
	}
	g.word = stage.NewWordFilter(key, g.stage.Now)
	yes, no := key.Is("y", "enter"), key.Is("n")
	switch {
	case key.Leaves():
		g.stage.Pop()
	case key.Is("?"):
		g.stage.Push(Rules(g.stage, nil))
	case g.fighting():
		g.skipFight()
	case g.declined || asked == knightfight.StageOver:
		switch {
		case key.Is("y") && !g.declined:
			g.Again(g.rematch)
		case key.Is("y", "c"):
			g.Again(g.again)
		case no:
			g.stage.Pop()
		}
	case !isOwnTurn(game):
	case asked == knightfight.StageWeapon:
		pick(g, key, knightfight.Weapons())
	case asked == knightfight.StageArmor:
		pick(g, key, knightfight.Armors())
	case asked == knightfight.StageOpponent && (yes || no):
		g.answerOpponent(yes)
	case asked == knightfight.StageBegin && yes:
		g.answer("")
	case asked == knightfight.StageBegin && no:
		g.declined = true
	}
}

func (g *Game) typeName(key stage.Key, seat int) {
	if key.Is("enter") {
		g.answer(cmp.Or(g.name.Text(), g.usualNames[seat-1]))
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
		g.choice = min(max(g.choice+key.DY()+key.DX(), 0), len(choices)-1)
	}
}

// Point skips the fight at a click.
func (g *Game) Point(mouse stage.Mouse) {
	if mouse.Action == stage.Press {
		g.skipFight()
	}
}

// Draw shows the knights, and under them the question or the fight's log.
func (g *Game) Draw(f *stage.Frame) {
	game := g.Seat.Snapshot()
	arming := armingOf(game)
	asked, seat := arming.Stage, arming.Knight
	f.Title, f.Subtitle = narrate.DuelTitle, narrate.PlayersAndWatchers(game)
	f.Keys = stage.Hints("y yes", "n no", "? rules", "q leave")
	c := g.draw(f)
	if game.Shared() && seat != 0 && asked != knightfight.StageBegin {
		c.Right(0, narrate.PlayerTurn+canvas.Fit(g.names[seat-1], 16), f.Seat(seat).Strong())
	}
	if isOwnTurn(game) {
		c.Right(0, stage.ShortenNames(narrate.WaitingText(game), game), f.Muted)
	}
	switch {
	case game.Ended != nil:
		f.Keys = stage.Hints("q leave")
		c.CentreWrap(1, phrase.Reason(game.Ended), f.Bad)
	case asked != knightfight.StageOver && !isOwnTurn(game):
		f.Keys = stage.Hints("? rules", "q leave")
		c.Centre(1, stage.ShortenNames(cmp.Or(narrate.WaitingText(game), narrate.ArmingKnights), game), f.Muted)
	case g.declined:
		c.Centre(1, "No fight, and nothing is recorded.", f.Muted)
		if game.Record.Rated() {
			c.Centre(2, "These hitpoints come back in the next rated duel.", f.Muted)
		}
		g.AskAgain(c.Row(4), f.Theme, g)
	case asked == knightfight.StageName:
		f.Keys = stage.Hints("Enter take this name", "Esc leave")
		c = c.Middle(50, c.H)
		c.Text(1, 1, narrate.DuelQuestion(game), f.Seat(seat).Strong())
		g.name.Draw(c.Below(2), f.Theme, g.usualNames[seat-1])
		c.Wrap(5, g.errorText, f.Bad)
	case asked == knightfight.StageWeapon:
		g.drawPicker(f, c, seat, len(knightfight.Weapons()))
		drawWeapons(c.Below(2), f.Theme, g.choice, g.choose)
	case asked == knightfight.StageArmor:
		threat := arming.Knights[2-seat]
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
	c.Text(0, 1, narrate.DuelQuestion(g.Seat.Snapshot()), f.Seat(seat).Strong())
	c.Text(0, choices+3, narrate.DuelChoicePrompt, f.Muted)
}

func (g *Game) drawFight(f *stage.Frame, c canvas.Canvas) {
	if g.fighting() {
		f.Keys = stage.Hints("Space skip", "? rules", "q leave")
		g.drawLog(c.Below(1), f.Theme)
		return
	}
	game := g.Seat.Snapshot()
	f.Subtitle, f.Keys = stage.GameOver, g.EndKeys()
	if g.OffersAgain() {
		f.Keys = slices.Insert(f.Keys, 1, stage.Hints("c change knights")...)
	}
	f.Keys = append(f.Keys, stage.Hints("? rules")...)
	news := g.resultNotes.Lines(g.stage, game)
	y := g.drawLog(c.Sub(0, 0, c.W, c.H-len(news)-3), f.Theme)
	c.Centre(y, g.fight.String(), f.Accent.Strong())
	for i, line := range news {
		c.Centre(y+1+i, line, f.Gold)
	}
	g.AskAgain(c.Row(y+len(news)+2), f.Theme, g)
}
