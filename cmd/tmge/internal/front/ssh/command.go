package ssh

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

const maxCommandBytes = 4096

// splitCommand splits the line that ssh sends into words, by a shell's rules for quotes and
// backslashes. Nothing else is special: there are no variables, patterns, pipes or comments.
// A leading "tmge" is dropped, so that the commands which messages suggest work as they stand.
func splitCommand(line string) ([]string, error) {
	if len(line) > maxCommandBytes {
		return nil, fmt.Errorf("a command has at most %d bytes, and this one has %d", maxCommandBytes, len(line))
	}
	if !utf8.ValidString(line) {
		return nil, errors.New("a command must be valid UTF-8 text")
	}
	var (
		words           []string
		word            strings.Builder
		quote           rune // the one that is open, or 0
		inWord, escaped bool
	)
	for _, r := range line + " " {
		switch {
		case escaped:
			if quote == '"' && !strings.ContainsRune("\"\\$`", r) {
				word.WriteByte('\\')
			}
			word.WriteRune(r)
			escaped = false
		case r == quote && quote != 0:
			quote = 0
		case r == '\\' && quote != '\'':
			inWord, escaped = true, true
		case quote != 0:
			word.WriteRune(r)
		case r == '\'' || r == '"':
			inWord, quote = true, r
		case !strings.ContainsRune(" \t\r\n", r):
			inWord = true
			word.WriteRune(r)
		case inWord:
			words, inWord = append(words, word.String()), false
			word.Reset()
		}
	}
	if inWord {
		return nil, errors.New(`the command has a quote that is never closed, or ends in a backslash. ` +
			`Your shell takes one layer of quotes before ssh sends it, so write "O\'Brien" and "'Mary Ann'"`)
	}
	if len(words) > 0 && words[0] == "tmge" {
		words = words[1:]
	}
	return words, nil
}
