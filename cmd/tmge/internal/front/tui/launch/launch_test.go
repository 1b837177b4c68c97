package launch

import (
	"testing"

	"tmge/cmd/tmge/internal/catalog/kinds"
)

func TestEveryKindHasItsScreens(t *testing.T) {
	for _, kind := range kinds.All() {
		s := screensByFamily[kind.Family]
		if s.play == nil || s.watch == nil || s.newPlayback == nil || s.rules == nil || s.drawIcon == nil || kind.Newest().Review && s.review == nil {
			t.Errorf("%s lacks full screens", kind.Title)
		}
	}
}
