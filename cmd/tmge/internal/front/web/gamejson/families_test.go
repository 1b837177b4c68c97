package gamejson

import (
	"testing"

	"tmge/cmd/tmge/internal/catalog/kinds"
)

func TestEveryGameHasAFamily(t *testing.T) {
	for _, kind := range kinds.All() {
		if family := familyOf(kind); len(family.rules(kind, kind.Rules)) == 0 || kind.LastLevel() > 0 && len(Levels(kind)) != kind.LastLevel() {
			t.Errorf("%s lacks its rules or its levels", kind.ID)
		}
	}
	defer func() {
		if recover() == nil {
			t.Error("an unknown family passes for a known one")
		}
	}()
	familyOf(&kinds.Kind{Family: "cards"})
}
