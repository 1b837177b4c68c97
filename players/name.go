// Package players holds what tmge knows of a player apart from storage: the rules for
// names, the computer players, and Glicko-2 rating arithmetic.
package players

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

const (
	maxNameLength = 32
	brailleBlank  = '\u2800'
	nonJoiner     = '\u200c'
	joiner        = '\u200d'
)

// Player is a profile in a ledger.
type Player struct {
	// ID is a small number, local to one ledger.
	ID int64
	// Name is the current name, as first typed.
	Name string
	// IsBot says that this is a computer player.
	IsBot bool
}

// CleanName returns a typed name as it is kept: without extra spaces and the invisible
// marks that come with pasted text, otherwise as typed. Its error says why a name is refused.
func CleanName(typed string) (string, error) {
	if !utf8.ValidString(typed) {
		return "", errors.New("a name must be valid UTF-8 text")
	}
	typed = dropInvisible(typed)
	if strings.ContainsFunc(strings.TrimSpace(typed), isControl) {
		return "", errors.New("a name cannot contain control characters")
	}
	name := strings.Join(strings.Fields(typed), " ")
	key := Key(name)
	if !strings.ContainsFunc(key, func(r rune) bool { return r != ' ' && !unicode.IsMark(r) }) {
		return "", errors.New("a name needs at least one visible character")
	}
	if length := utf8.RuneCountInString(norm.NFC.String(name)); length > maxNameLength {
		return "", fmt.Errorf("a name has at most %d characters, and this one has %d", maxNameLength, length)
	}
	if !strings.ContainsFunc(key, func(r rune) bool { return r != ' ' && !unicode.IsDigit(r) }) {
		return "", errors.New("a name cannot be digits alone, because numbers pick players from a list")
	}
	if _, isBot := BotNamed(name); isBot {
		return "", fmt.Errorf("%s is the name of a computer player; choose another", name)
	}
	return name, nil
}

// Key returns the form in which names are compared. Names that differ only in letter
// case, Unicode form, spacing or invisible characters have the same key.
func Key(name string) string {
	// A large club's lobby asks for thousands of keys a second, and ASCII needs none of the tables.
	if !strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII }) {
		return strings.Join(strings.Fields(strings.ToLower(name)), " ")
	}
	visible := strings.Map(func(r rune) rune {
		switch {
		case r == brailleBlank:
			return ' '
		case r == '’': // what phones and word processors make of an apostrophe
			return '\''
		case unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point):
			return -1
		}
		return r
	}, name)
	folded := norm.NFKC.String(cases.Fold().String(norm.NFKC.String(visible)))
	return strings.Join(strings.Fields(folded), " ")
}

// dropInvisible takes out format characters, such as direction marks and soft hyphens. Persian,
// Indic scripts and emoji are spelled with joiners, so those stay where they can join anything.
func dropInvisible(text string) string {
	var kept strings.Builder
	joinable := false
	for _, r := range text {
		if !unicode.Is(unicode.Cf, r) || joinable && (r == joiner || r == nonJoiner) {
			kept.WriteRune(r)
			joinable = r > unicode.MaxASCII && !unicode.In(r, unicode.Latin, unicode.White_Space)
		}
	}
	return kept.String()
}

// isControl reports characters that steer a terminal or end a line.
func isControl(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) }
