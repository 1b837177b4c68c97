package tui

import (
	"strings"
	"testing"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/games/candycrush"
	"tmge/games/knightfight"
	"tmge/games/prs"
)

func TestAWholeYesOrNoIsOneAnswerInADuel(t *testing.T) {
	r := newRig(t)
	r.open(Config{Options: r.options(knightfight.Game(), "Ann"), NoAnimation: true}, fullColour())
	r.keys("enter 1 y e s enter")
	r.shows("Now select your armor!")
	r.keys("3 y c enter 2 n o enter K a y enter")
	if arming := r.game().Own().View.(kinds.DuelView); arming.Knights[0].Weapon != knightfight.BattleAxe || arming.Knights[1].Name != "Kay" {
		t.Errorf("the second duel has %+v", arming)
	}
}

func TestADuelsRematchIsOneKey(t *testing.T) {
	r := newRig(t)
	r.open(Config{Options: r.options(knightfight.Game(), "Ann"), NoAnimation: true}, fullColour())
	r.keys("K a y enter 3 y 1 y y e s enter")
	game := r.game()
	own, other := game.Record.Result.Seats[0].Knight, game.Own().View.(kinds.DuelView).Knights[1]
	if game.Record.Number != 2 || own.Name != "Kay" || own.Weapon != "Spear" || other.Weapon.Percent(game.Own().View.(kinds.DuelView).Knights[0].Armor) != 80 {
		t.Errorf("duel %d was fought by %+v against %+v", game.Record.Number, own, other)
	}
}

func TestALongNameDoesNotPushOutTheResult(t *testing.T) {
	long := strings.Repeat("世蓮", 16)
	r := newRig(t)
	options := r.options(prs.Game(), long)
	options.Seed = nil
	r.open(Config{Options: options, NoAnimation: true}, fullColour()).keys("r")
	if text := r.text(); !strings.Contains(text, "(+162") && !strings.Contains(text, "(-162") && !strings.Contains(text, "(+0") {
		t.Errorf("the change of rating is cut:\n%s", text)
	}

	r = newRig(t)
	r.open(Config{Options: r.options(candycrush.Game(), "Ann", long), NoAnimation: true}, fullColour()).keys("r y")
	r.shows("… wins!", "Game over")
}

func TestAHintOutlastsLeavingAndAGameCanBeDiscarded(t *testing.T) {
	r := candy(t, false, "Ann")
	r.keys("i")
	r.open(Config{NoAnimation: true}, fullColour()).keys("r enter i")
	r.shows("The hint is on the board")
	if moves := r.moves(); len(moves) != 1 {
		t.Errorf("the moves are %q", moves)
	}
	r.keys("q r x")
	r.shows("Game 1 is discarded")
	r.lacks("Resume (")
}
