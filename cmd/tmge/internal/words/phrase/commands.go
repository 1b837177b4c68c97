package phrase

import (
	"regexp"
	"strings"
)

// Commands says how a reader runs tmge with some arguments, or that they cannot. It is nil
// for a reader with a shell beside the ledger, for whom messages are written.
type Commands func(args string) (line string, open bool)

var quotedCommand = regexp.MustCompile("`tmge( [^`]*)?`")

// Reword puts the commands that a message quotes, as in "run `tmge db check`", in the reader's
// form. Advice that the reader cannot follow gives way to whom to turn to, and so does the rest
// of the message. A clause that speaks of the organiser is about their commands, and stays.
func (c Commands) Reword(message string) string {
	if c == nil {
		return message
	}
	var reworded strings.Builder
	done := 0
	for _, found := range quotedCommand.FindAllStringIndex(message, -1) {
		from, to := found[0], found[1]
		start, end := clauseAround(message, from, to)
		if strings.Contains(message[start:from]+message[to:end], "organiser") {
			continue
		}
		line, open := c(strings.TrimSpace(message[from+len("`tmge") : to-1]))
		if !open {
			reworded.WriteString(message[done:max(start, done)])
			return withOrganiser(reworded.String(), strings.HasSuffix(message, "."))
		}
		reworded.WriteString(message[done:from] + "`" + line + "`")
		done = to
	}
	return reworded.String() + message[done:]
}

var clauseBreak = regexp.MustCompile(`[;.] `)

// clauseAround returns the bounds of the clause that holds a part of a message.
func clauseAround(message string, from, to int) (start, end int) {
	if breaks := clauseBreak.FindAllStringIndex(message[:from], -1); breaks != nil {
		start = breaks[len(breaks)-1][1]
	}
	if next := clauseBreak.FindStringIndex(message[to:]); next != nil {
		return start, to + next[0]
	}
	return start, len(message)
}

func withOrganiser(cause string, isSentence bool) string {
	text := "tell the club's organiser"
	cause = strings.TrimRight(cause, ";. ")
	if cause != "" {
		text = cause + "; " + text
	}
	if isSentence {
		return Capital(text) + "."
	}
	return text
}
