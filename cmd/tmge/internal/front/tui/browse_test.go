package tui

import (
	"testing"

	"tmge/cmd/tmge/internal/app/simulate"
)

func TestTheArrowsReachEveryReportUnderFourTabs(t *testing.T) {
	r := newRig(t)
	plan := simulate.Plan{Games: 150, Players: 2, Days: 3, Seed: 1, Also: []string{"quest"}, Until: r.time}
	if err := simulate.Run(t.Context(), r.ledger, plan, func(_, _ int64) {}); err != nil {
		t.Fatal(err)
	}
	r.open(Config{NoAnimation: true}, fullColour()).keys("b 1")
	for _, text := range []string{
		"Latest and next", "Clear level 10 of Quest", "Record ", "week by week", "v against", "Enter replay", "Number of games played",
		"Win rate", "daily, ", "season", "Furthest", "Played", "Clear rate", "Held", "Latest and next",
	} {
		r.shows("1 Me", "4 Records", text)
		r.keys("right")
	}
	r.keys("tab")
	r.shows("Enter replay")
	r.keys("shift+tab shift+tab")
	r.shows("Summary  Levels")
	r.click("Rankings")
	r.click("Stars")
	r.shows("Furthest")
}
