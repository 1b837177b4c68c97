package stage

import (
	"slices"
	"strings"
	"time"
)

// typingPause is the silence after which a word is taken to be abandoned.
const typingPause = time.Second

// Words lets an answer that takes one key be typed in full as well. The first letter acts
// at once; the rest of the word, slips in it, and the Enter after it do nothing.
type Words struct {
	known   []string
	typed   string
	typedAt time.Time
}

// NewWords returns a filter for these lower-case answers.
func NewWords(answers ...string) Words { return Words{known: answers} }

// Swallows says that a key is part of a word whose first letter has acted. It turns a paste
// into the first letter of the answer pasted, if it is one.
func (w *Words) Swallows(key *Key, now time.Time) bool {
	if key.Name == Paste {
		w.typed, w.typedAt = strings.ToLower(strings.TrimSpace(key.Text)), now
		if w.typed == "" || !w.begins(w.typed) {
			return true
		}
		*key = Key{Name: w.typed[:1]}
		return false
	}
	letter, before, prompt := strings.ToLower(key.Name), w.typed, now.Sub(w.typedAt) < typingPause
	w.typed, w.typedAt = "", now
	midWord := before != "" && !slices.Contains(w.known, before)
	switch {
	case key.Confirms():
		return len(before) > 1 || before != "" && prompt
	case key.Is("backspace") && before != "":
		w.typed = before
		return true
	case len(letter) != 1 || letter < "a" || letter > "z":
		return false
	case midWord && (w.begins(before+letter) || prompt && (len(before) > 1 || !w.begins(letter))):
		w.typed = before + letter
		return true
	case w.begins(letter):
		w.typed = letter
	}
	return false
}

func (w *Words) begins(start string) bool {
	return slices.ContainsFunc(w.known, func(word string) bool { return strings.HasPrefix(word, start) })
}
