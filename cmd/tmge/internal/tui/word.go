package tui

import (
	"strings"
	"time"

	"tmge/cmd/tmge/internal/tui/stage"
)

const (
	// A key is taken to have stood alone if no more of its word comes within secondLetter.
	secondLetter = 400 * time.Millisecond
	laterLetter  = time.Second
)

// word is an answer whose first letter has closed a screen. Its other letters and its Enter
// are not meant for the screen beneath, nor for the shell.
type word struct {
	// rest is what may still come, with a line feed for the Enter.
	rest  string
	until time.Time
}

func wordBegunBy(key stage.Key, now time.Time) word {
	for _, answer := range [...]string{"quit", "yes", "no"} {
		if key.Is(answer[:1]) {
			return word{rest: answer[1:] + "\n", until: now.Add(secondLetter)}
		}
	}
	return word{}
}

// takes says that a key goes on with the word. Any other key ends it.
func (w *word) takes(key stage.Key, now time.Time) bool {
	letter := strings.ToLower(key.Name)
	if key.Is("enter") {
		letter = "\n"
	}
	rest, follows := strings.CutPrefix(w.rest, letter)
	if !follows || len(letter) != 1 || now.After(w.until) {
		*w = word{}
		return false
	}
	*w = word{rest: rest, until: now.Add(laterLetter)}
	return true
}
