package throws

import (
	"slices"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/front/tui/stage"
)

func answers() []string { return []string{"paper", "rock", "scissors", "yes", "no", "quit"} }

func beginsAnswer(start string) bool {
	return slices.ContainsFunc(answers(), func(word string) bool { return strings.HasPrefix(word, start) })
}

// answerFilter lets an answer that takes one key be typed in full as well. The first letter acts
// at once; the rest of the word, slips in it, and the Enter after it do nothing. It is more lenient
// than [stage.Word], because here a stray letter would be a rated throw.
type answerFilter struct {
	typed   string
	typedAt time.Time
}

// swallows reports whether a key is part of a word whose first letter has acted. It turns a pasted
// answer into its first letter.
func (w *answerFilter) swallows(key *stage.Key, now time.Time) bool {
	if key.Name == stage.Paste {
		pasted := strings.ToLower(strings.TrimSpace(key.Text))
		if pasted == "" || !beginsAnswer(pasted) {
			return true
		}
		*w, *key = answerFilter{pasted, now}, stage.Key{Name: pasted[:1]}
		return false
	}
	letter, before := strings.ToLower(key.Name), w.typed
	isSlip := now.Sub(w.typedAt) < stage.TypingPause && (len(before) > 1 || !beginsAnswer(letter))
	*w = answerFilter{"", now}
	midWord := before != "" && !slices.Contains(answers(), before)
	switch {
	case key.Confirms():
		return len(before) > 1
	case key.Is("backspace") && before != "":
		w.typed = before[:len(before)-1]
		return true
	case len(letter) != 1 || letter < "a" || letter > "z":
		return false
	case midWord && (beginsAnswer(before+letter) || isSlip):
		w.typed = before + letter
		return true
	}
	w.typed = letter
	return false
}
