package players

import (
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the name that a mistyped one most likely means, if any is close: within
// half its letters, or beginning with it.
func Nearest(typed string, names []string) (nearest string, ok bool) {
	key := Key(typed)
	length := utf8.RuneCountInString(key)
	if length == 0 || length > 2*maxNameLength {
		return "", false
	}
	best := (length+1)/2 + 1
	for _, name := range names {
		distance := levenshtein.ComputeDistance(key, Key(name))
		if strings.HasPrefix(Key(name), key) {
			distance = min(distance, 1)
		}
		if 2*distance > length && !strings.HasPrefix(Key(name), string([]rune(key)[0])) {
			continue // "chess" is no slip for "quest"
		}
		if distance < best {
			nearest, ok, best = name, true, distance
		}
	}
	return nearest, ok
}
