package ssh

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/kballard/go-shellquote"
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
	words, err := shellquote.Split(strings.ReplaceAll(line, "\r", " "))
	if err != nil {
		return nil, errors.New(`the command has a quote that is never closed, or ends in a backslash. ` +
			`Your shell takes one layer of quotes before ssh sends it, so write "O\'Brien" and "'Mary Ann'"`)
	}
	if len(words) > 0 && words[0] == "tmge" {
		words = words[1:]
	}
	return words, nil
}
