package tui

import (
	"testing"

	"tmge/games"
)

func TestTheHomeOpensOnThePlayersDay(t *testing.T) {
	r := newRig(t)
	r.options(games.Game{}, "Ann")
	home := func() { r.open(Config{NoAnimation: true}, fullColour()) }
	home()
	r.shows("Play a daily to start a run", "○ Blitz  ○ Candy Crush  ○ Bejeweled", "level 1", "★ 0/", "1 Blitz", "or Bejeweled")
	r.keys("enter")
	r.shows("Ann · ★ 0 of 180")

	r.keys("q c down enter")
	r.swap(r.legalSwap())
	r.playUntil(func() bool { return r.game().Begun })
	r.keys("enter r y")
	r.shows("Ann has earned an achievement!", "Today's the Day", "Next: ")
	r.keys("n")
	r.lacks("has earned")
	r.shows("Day 1 of a run", "✓ Candy Crush", "★ 1/")

	r.time = r.time.AddDate(0, 0, 1)
	home()
	r.shows("Play a daily to make it 2 days in a row", "○ Candy Crush")
	r.keys("enter")
	r.shows("Ann plays Candy Crush. Against whom?")
	r.keys("q up enter")
	r.shows("1 of 32 achievements")
}

func TestASistersCardKeepsTheGameThatWasPlayed(t *testing.T) {
	r := newRig(t)
	r.options(games.Game{}, "Ann")
	r.open(Config{NoAnimation: true}, fullColour()).click("or Bejeweled")
	r.shows("Ann plays Bejeweled", "g Blitz instead")
	r.keys("enter enter r y n")
	r.open(Config{NoAnimation: true}, fullColour())
	r.shows("1 Bejeweled", "or Blitz", "Tab Blitz")
}

func TestARaceAgainstTheComputerIsOfferedFirst(t *testing.T) {
	r := newRig(t)
	r.options(games.Game{}, "Ann")
	r.open(Config{NoAnimation: true}, fullColour()).keys("2")
	r.shows("▸ Computer (easy)", "[x] Race")
	r.keys("down enter")
	if record := r.game().Record; !record.Setup.Race || record.Players[1] != "Computer (medium)" {
		t.Errorf("the game is %+v among %q", record.Setup, record.Players)
	}
	r.keys("q 2 down down")
	r.lacks("Race, not turns")
	r.keys("enter q 1")
	r.shows("▸ Nobody: play alone")
}
