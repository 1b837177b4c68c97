package stage

import (
	"strings"
	"time"
)

// TypingPause is the silence after which a key no longer belongs to the word before it.
const TypingPause = time.Second

// WordFilter swallows the rest of a typed "yes", "no" or "quit", and its Enter, after the first letter has acted as a key. Otherwise
// they would reach the next screen. The zero value swallows nothing.
type WordFilter struct {
	// rest is what may still come, with a line feed for the Enter.
	rest    string
	typedAt time.Time
	// capitals is true if the word began with a capital. Otherwise a capital ends it, since that may begin a name.
	capitals bool
}

// NewWordFilter returns the word that a key may be the first letter of.
func NewWordFilter(key Key, now time.Time) WordFilter {
	for _, answer := range [...]string{"quit", "yes", "no"} {
		if key.Is(answer[:1]) {
			return WordFilter{rest: answer[1:] + "\n", typedAt: now, capitals: key.Shifted()}
		}
	}
	return WordFilter{}
}

// Unfinished reports whether more of the word may come.
func (w *WordFilter) Unfinished() bool { return w.rest != "" }

// Swallows takes a key that goes on with the word, and reports whether it has. Any other key ends the word.
func (w *WordFilter) Swallows(key Key, now time.Time) bool {
	letter := key.Name
	if key.Is("enter") {
		letter = "\n"
	} else if w.capitals {
		letter = strings.ToLower(letter)
	}
	if w.rest == "" || letter != w.rest[:1] || now.Sub(w.typedAt) >= TypingPause {
		*w = WordFilter{}
		return false
	}
	w.rest, w.typedAt = w.rest[1:], now
	return true
}
