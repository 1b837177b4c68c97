package tui

import (
	"strings"
	"time"

	"tmge/cmd/tmge/internal/tui/stage"
)

// How long the next letter of a word is waited for, once the last screen has closed.
const (
	secondLetter = 400 * time.Millisecond
	laterLetter  = time.Second
)

// word is an answer whose first letter has closed a screen. Its other letters and its Enter
// are not meant for the screen beneath, nor for the shell.
type word struct {
	// rest is what may still come, with a line feed for the Enter.
	rest     string
	patience time.Duration
}

func wordBegunBy(key stage.Key) word {
	for _, answer := range [...]string{"quit", "yes", "no"} {
		if key.Is(answer[:1]) {
			return word{answer[1:] + "\n", secondLetter}
		}
	}
	return word{}
}

// follow says whether a key goes on with the word. Any other key ends it.
func (w *word) follow(key stage.Key) bool {
	letter := strings.ToLower(key.Name)
	if key.Is("enter") {
		letter = "\n"
	}
	if w.rest == "" || letter != w.rest[:1] {
		*w = word{}
		return false
	}
	*w = word{w.rest[1:], laterLetter}
	return true
}
