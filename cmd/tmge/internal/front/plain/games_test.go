package plain

import (
	"testing"

	"tmge/cmd/tmge/internal/catalog/kinds"
)

func TestEveryKindHasItsScreens(t *testing.T) {
	for _, kind := range kinds.All() {
		if screens := screensByFamily()[kind.Family]; screens.play == nil || screens.watch == nil || screens.replay == nil {
			t.Errorf("%s lacks plain screens", kind.Title)
		}
	}
}
