package tui

import (
	"testing"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/launch"
	"tmge/games/knightfight"
	"tmge/games/melee"
)

func (r *rig) fight() kinds.Fight { return r.game().Own().View.(kinds.Fight) }

func TestAMeleeAtOneKeyboardShowsNoChoiceEarly(t *testing.T) {
	r := newRig(t)
	r.open(Config{Options: r.options(melee.Game(), "Ann", "Kit")}, fullColour()).keys("4 1")
	r.shows("Kit, choose your weapon while Ann looks away.")
	r.lacks("Warhammer, Leather")
	r.keys("3 1")
	r.shows("if they strike", "deal 8", "can't rest", "your stamina is full")
	r.keys("4")
	r.shows("Your stamina is full, so you cannot rest.")
	r.keys("2")
	r.lacks("SMASH")
	r.keys("3")
	r.lacks("12/20") // not before the blow has landed
	r.pass(time.Second)
	r.shows("SMASH", "GUARD", "12/20", "Ann's smash goes through the guard, for 8.")

	r.keys("4 2 1 2 2 4") // no scene makes a key wait
	r.pass(time.Second)
	r.shows("YOU WIN")
	r.keys("2 2 1 2")
	r.pass(time.Second)
	r.shows("Ann wins!")
	r.keys("r")
	r.shows("Ann made no mistake.", "Perfect play chooses:")
	r.keys("q v end")
	r.shows("Both smash, and each takes 6.", "Ann wins!")
	r.keys("q y e s enter")
	if fight := r.fight(); len(fight.Rounds) != 0 || fight.Knights[0].Weapon != knightfight.Warhammer || fight.Knights[1].Weapon != knightfight.Spear {
		t.Errorf("the rematch is at %+v", fight)
	}
}

func TestTheLadderHintsAfterALossAndLocksWhatIsAhead(t *testing.T) {
	r := newRig(t)
	r.open(Config{Options: r.options(melee.Game(), "Ann"), NoAnimation: true}, fullColour())
	r.shows("Ann has beaten 0 of 12", "Dame Tortoise", "hard computer")
	r.lacks("behind her shield")
	r.keys("enter enter enter r y")
	r.shows("Ann resigns. Dame Tortoise wins!", "behind her shield")
	r.keys("n")
	r.shows("1 fight, and no win yet", "behind her shield")
	r.keys("down enter")
	r.shows("Level 2 is locked for Ann")
	for range 13 { // every opponent can be drawn
		r.keys("down")
	}
	r.keys("enter")
	if players := r.game().Record.Players; players[1] != "Computer (hard)" {
		t.Errorf("the fight is between %q", players)
	}
}

func TestAMemberWaitsForTheRivalAndMayResignMeanwhile(t *testing.T) {
	g := newGallery(t)
	g.pair(melee.Game())
	g.watchAnnAs(2, fullColour())
	g.stage.Replace(launch.Seat(g.stage, g.ann))
	g.keys("3 3")
	g.shows("You chose: Spear, Plate.", "Waiting for Kit to choose.")
	g.play(g.kit, "weapon 1", "armor 1", "smash")
	g.send(nil)
	g.shows("Kit has chosen, and waits for you.")
	g.keys("1 3")
	g.kit.Leave()
	g.send(nil)
	g.shows("You chose: guard.", "Kit is away.")
	g.keys("r y")
	g.pass(time.Second)
	g.shows("Ann resigns. Kit wins!")
}

func TestAWatcherOfAMeleeSeesEachRoundOnlyWhenBothHaveChosen(t *testing.T) {
	g := newGallery(t)
	g.pair(melee.Game())
	g.play(g.ann, "weapon Warhammer", "armor Plate")
	g.watchAnnAs(2, fullColour())
	g.shows("Ann has chosen.", "Kit is choosing")
	g.lacks("Warhammer")
	g.play(g.kit, "weapon Spear", "armor Plate", "smash")
	g.send(nil)
	g.pass(time.Second)
	g.shows("Warhammer, Plate", "Kit has chosen.")
	g.lacks("SMASH")
	g.play(g.ann, "rest")
	g.send(nil)
	g.pass(time.Second)
	g.shows("Kit's smash catches a knight at rest, for 6.")
}
