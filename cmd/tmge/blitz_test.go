package main

import (
	"strings"
	"testing"
)

func TestABlitzIsResumedCheckedReportedAndMoved(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.tmge("0 2 right\n1 2 down\n", "play", "blitz", "--player", "Ann", "--seed", "5", "--relaxed")
	wantText(t, h.tmge("7 3 right\nresign\nn\n", "resume"), "Ann resigns.", "3 swaps")
	wantText(t, h.tmge("", "db", "check"), "The ledger is sound")
	replay, elsewhere := h.tmge("", "replay", "1", "--format", "json"), newHome(t)
	wantText(t, replay, `"multiplier"`)
	elsewhere.tmge(h.tmge("", "db", "export"), "db", "import", "-")
	wantEqual(t, "the replay after an import", elsewhere.tmge("", "replay", "1", "--format", "json"), replay)

	h.tmge("resign\nn\n", "play", "blitz", "--player", "Ann")
	if career := h.tmge("", "report", "player", "Ann"); !strings.Contains(career, "Blitz") || strings.Contains(career, "Clear rate") {
		t.Errorf("a career must have Blitz, without levels:\n%s", career)
	}
}
