package render

import (
	"strings"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/club/members"
	"tmge/players"
	"tmge/repo"
)

func TestANarrowListOfMembersKeepsADevicesLabel(t *testing.T) {
	var out strings.Builder
	key, device := "SHA256:"+strings.Repeat("k", 43), "device:"+strings.Repeat("d", 22)
	keys := []repo.ClubKey{{Fingerprint: key, Comment: "mary@her-computer"}, {Fingerprint: device, Comment: "Safari on iPhone"}}
	printer := Printer{Out: &out, Format: Table, Width: 80, Zone: time.UTC}
	err := printer.Members(t.Context(), []members.Member{{Player: players.Player{Name: "Mary Ann"}, Keys: keys}})
	if got := out.String(); err != nil || !strings.Contains(got, key) || !strings.Contains(got, device+" Safari on iPhone") {
		t.Errorf("got %v:\n%s", err, got)
	}
}
