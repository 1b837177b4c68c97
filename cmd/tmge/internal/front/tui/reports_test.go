package tui

import (
	"testing"

	"tmge/cmd/tmge/internal/app/simulate"
	"tmge/games/candycrush"
)

func TestTheDailyScreenShowsTodayAndTheSeason(t *testing.T) {
	r := newRig(t)
	r.options(candycrush.Game(), "Ann")
	r.open(Config{NoAnimation: true}, fullColour()).keys("c")
	r.shows("Nobody has played yet", "Season: March", "No points yet")
	r.keys("down enter r y n c down")
	r.shows("1 Ann                            0", "1 Ann                           10")
	r.keys("up")
	r.lacks("1 Ann")
	r.keys("b")
	r.shows("Candy Crush season, March 2026")
}

func TestPlayerStatsAreReadOnAsTheyAreScrolled(t *testing.T) {
	r := newRig(t)
	plan := simulate.Plan{Games: 900, Players: 2, Days: 30, Seed: 1, Also: []string{"quest"}, Until: r.time}
	if err := simulate.Run(t.Context(), r.ledger, plan, func(_, _ int64) {}); err != nil {
		t.Fatal(err)
	}
	r.open(Config{NoAnimation: true}, fullColour()).keys("b right end end end")
	r.shows("'s Score:")
	r.lacks("Showing only")
}
