package duel

import (
	"time"

	"tmge/cmd/tmge/internal/tui/stage"
)

// typingPause is the silence after which a key no longer belongs to the word before it.
const typingPause = time.Second

// word lets y and n be typed as "yes" and "no" with an Enter, without the rest answering the
// next question. It takes nothing else, since the next question may be a name.
type word struct {
	rest    []string
	typedAt time.Time
}

func (w *word) begin(key stage.Key, now time.Time) {
	switch {
	case key.Is("y"):
		*w = word{[]string{"e", "s", "enter"}, now}
	case key.Is("n"):
		*w = word{[]string{"o", "enter"}, now}
	}
}

func (w *word) swallows(key stage.Key, now time.Time) bool {
	if len(w.rest) == 0 || key.Name != w.rest[0] || now.Sub(w.typedAt) >= typingPause {
		*w = word{}
		return false
	}
	*w = word{w.rest[1:], now}
	return true
}
