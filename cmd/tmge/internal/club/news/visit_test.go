package news

import (
	"testing"

	"tmge/players/events"
)

func TestOnlyAnEventWithoutASignUpIsNewsAtTheNextVisit(t *testing.T) {
	for kind, wantKept := range map[events.Kind]bool{events.League: false, events.Knockout: false, events.Sprint: true} {
		if kept := !(Item{Happening: EventOpened{Kind: kind}}).OnlyWhileHere(); kept != wantKept {
			t.Errorf("the opening of a %s is kept: %t, want %t", kind, kept, wantKept)
		}
	}
}
