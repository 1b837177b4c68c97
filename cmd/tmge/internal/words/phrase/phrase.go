// Package phrase has the small pieces of every message: counts, reasons and safe text.
package phrase

import (
	"fmt"
	"strings"
	"unicode"
)

// Count returns a number with its noun, such as "1 move" or "8 moves".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// List joins names in a sentence. Of many it gives the first few.
func List(names []string) string {
	const most = 4
	if len(names) > most {
		names = append(names[:most-1:most-1], fmt.Sprint(len(names)-most+1, " others"))
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}

// Capital begins one of tmge's own texts with a capital letter.
func Capital(text string) string {
	if text == "" || text[0] < 'a' || text[0] > 'z' {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// Reason formats an error as a sentence for a player.
func Reason(err error) string { return Commands(nil).Reason(err) }

// Sanitize replaces control and bidirectional characters with "?", so that text cannot inject escape sequences.
func Sanitize(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			return '?'
		}
		return r
	}, text)
}
