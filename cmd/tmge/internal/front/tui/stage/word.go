package stage

import (
	"strings"
	"time"
)

// TypingPause is the silence after which a key no longer belongs to the word before it.
const TypingPause = time.Second

// Word is a "yes", "no" or "quit" whose first letter has acted already. Its other letters and
// its Enter are not meant for whatever comes next. The zero value is no word.
type Word struct {
	// rest is what may still come, with a line feed for the Enter.
	rest    string
	typedAt time.Time
	// capitals lets capital letters go on with it. Otherwise they may begin a name.
	capitals bool
}

// WordBegunBy returns the word that a key may be the first letter of.
func WordBegunBy(key Key, now time.Time) Word {
	for _, answer := range [...]string{"quit", "yes", "no"} {
		if key.Is(answer[:1]) {
			return Word{rest: answer[1:] + "\n", typedAt: now, capitals: key.Shifted()}
		}
	}
	return Word{}
}

// Unfinished says that more of the word may come.
func (w *Word) Unfinished() bool { return w.rest != "" }

// Swallows takes a key that goes on with the word, and says whether it has. Any other key ends the word.
func (w *Word) Swallows(key Key, now time.Time) bool {
	letter := key.Name
	if key.Is("enter") {
		letter = "\n"
	} else if w.capitals {
		letter = strings.ToLower(letter)
	}
	if w.rest == "" || letter != w.rest[:1] || now.Sub(w.typedAt) >= TypingPause {
		*w = Word{}
		return false
	}
	w.rest, w.typedAt = w.rest[1:], now
	return true
}
