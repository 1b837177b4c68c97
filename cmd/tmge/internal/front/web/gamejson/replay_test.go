package gamejson

import (
	"testing"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/games/match3"
)

func TestAReplayedMoveSpendsItsHintAndKeepsItsFinalePoints(t *testing.T) {
	before := kinds.Board{View: match3.View{Points: 100, HintsLeft: 2}}
	if after := tilesAfter(before, match3.Event{Kind: match3.KindHint}).(kinds.Board); after.HintsLeft != 1 {
		t.Errorf("a hint leaves %d of 2", after.HintsLeft)
	}
	timeout := match3.Event{Kind: match3.KindTimeout, Ended: &match3.Ending{FinalePoints: 30}}
	if after := tilesAfter(before, timeout).(kinds.Board); after.Points != 130 {
		t.Errorf("a finale of 30 takes 100 points to %d", after.Points)
	}
}
