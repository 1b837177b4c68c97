package phrase

import (
	"fmt"
	"strings"
	"unicode"
)

// LookAlike points out that a new player's name is easily taken for a saved one.
func LookAlike(name, saved string) string {
	return fmt.Sprintf("%s looks like %s, but is another player. If they are one person, run `%s`.",
		name, saved, MergeCommand(name, saved))
}

// MergeCommand returns the command that makes two players one, ready to be pasted.
func MergeCommand(from, into string) string {
	command := "tmge players merge "
	if strings.HasPrefix(from, "-") || strings.HasPrefix(into, "-") {
		command += "-- "
	}
	return command + ShellWord(from) + " " + ShellWord(into)
}

// ShellWord quotes text, where needed, so that a shell passes it on as one argument.
func ShellWord(text string) string {
	special := func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && !strings.ContainsRune("-_./", r)
	}
	switch {
	case text != "" && !strings.ContainsFunc(text, special):
		return text
	case !strings.ContainsAny(text, "\"$`\\!"):
		return `"` + text + `"` // which Windows understands too
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
