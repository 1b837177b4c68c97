package ssh

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"tmge/cmd/tmge/internal/words/phrase"

	"github.com/charmbracelet/x/ansi"
)

const (
	maxSequenceBytes = 32
	maxPromptBytes   = 1024
	maxHistory       = 16
	// maxRecalledBytes keeps long lines out of the history, or Up and Enter would resend kilobytes for two keys.
	maxRecalledBytes = 128
)

// ctrl is what turns a letter into its control key, as in ctrl&'c'.
const ctrl = 0x1f

// keySequence matches the escape sequence of an arrow, a function key, the mouse or a bracketed paste.
var keySequence = phrase.LazyRegexp(`^\x1b(\[\[[A-E]|\[[0-?]*[$@-~]|O[A-DFHP-S])`)

// lineEditor is a terminal's line discipline: it collects a line, and says what to echo.
// It does no input or output itself, and the screen shows its line between any two calls.
type lineEditor struct {
	line
	// prompt is what was written since the last line break.
	prompt []byte
	// partial is the start of a rune whose other bytes have not come.
	partial []byte
	afterCR bool
	// history has earlier lines, the latest first. recalled counts how far back the line is from.
	history  []line
	recalled int
}

// editResult is the result of [lineEditor.edit]. used counts the bytes that it consumed.
type editResult struct {
	used int
	echo string
	// entered is a whole line with its \n, or nil.
	entered []byte
	// ended is true if Ctrl-D was pressed on an empty line.
	ended bool
}

// edit takes keys up to the end of a line, for a window of this width.
//
// It never waits for the rest of an escape sequence, so Esc cannot swallow a later key. A terminal
// sends a sequence in one piece; the rest of one that comes apart shows as text, and can be erased.
func (e *lineEditor) edit(keys []byte, width int) (result editResult) {
	before, entered := e.clone(), false
	for result.used < len(keys) && !entered && !result.ended {
		rest := keys[result.used:]
		key, afterCR := rest[0], e.afterCR
		e.afterCR = key == '\r'
		result.used++
		if len(e.partial) > 0 && utf8.RuneStart(key) {
			e.partial = nil
			e.insert(utf8.RuneError)
		}
		switch {
		case key == '\r', key == '\n' && !afterCR:
			entered = true
			e.toEnd()
		case key == ctrl&'d' && len(e.text) == 0:
			result.ended = true
		case key == ansi.ESC:
			if sequence := keySequence().Find(rest[:min(len(rest), maxSequenceBytes)]); sequence != nil {
				result.used += len(sequence) - 1
				e.press(controlKeyFor(string(sequence[2:])))
			}
		default:
			e.press(key)
		}
	}
	result.echo = e.echo(before, width)
	if entered {
		result.entered, result.echo = e.enter(), result.echo+"\r\n"
	}
	return result
}

// controlKeyFor returns the control key that does what a sequence's key does, or 0.
func controlKeyFor(sequence string) byte {
	switch sequence {
	case "A":
		return ctrl & 'p'
	case "B":
		return ctrl & 'n'
	case "C":
		return ctrl & 'f'
	case "D":
		return ctrl & 'b'
	case "H", "1~", "7~":
		return ctrl & 'a'
	case "F", "4~", "8~":
		return ctrl & 'e'
	case "3~":
		return ctrl & 'd'
	}
	return 0
}

func (e *lineEditor) press(key byte) {
	switch key {
	case ctrl & 'b':
		e.left()
	case ctrl & 'f':
		e.right()
	case ctrl & 'a':
		e.toStart()
	case ctrl & 'e':
		e.toEnd()
	case ansi.DEL, ansi.BS:
		e.erase(e.left)
	case ctrl & 'd':
		e.erase(e.right)
	case ctrl & 'w':
		e.erase(e.wordLeft)
	case ctrl & 'u':
		e.erase(e.toStart)
	case ctrl & 'k':
		e.erase(e.toEnd)
	case ctrl & 'p':
		e.recall(e.recalled + 1)
	case ctrl & 'n':
		e.recall(e.recalled - 1)
	case '\t':
		e.insert(' ')
	default:
		if e.partial = append(e.partial, key); utf8.FullRune(e.partial) {
			r, _ := utf8.DecodeRune(e.partial)
			e.partial = e.partial[:0]
			e.insert(r)
		}
	}
}

// recall replaces the line with an entry of the history: 1 is the latest, and 0 an empty line.
func (e *lineEditor) recall(back int) {
	switch {
	case back == 0:
		e.line, e.recalled = line{}, 0
	case 0 < back && back <= len(e.history):
		e.line, e.recalled = e.history[back-1].clone(), back
	}
}

// enter returns the line, and begins the next on a new row.
func (e *lineEditor) enter() []byte {
	entered := slices.Concat(e.text, []byte("\n"))
	if 0 < len(e.text) && len(e.text) <= maxRecalledBytes {
		e.history = slices.Insert(e.history[:min(len(e.history), maxHistory-1)], 0, e.line)
	}
	e.line, e.recalled, e.prompt = line{}, 0, nil
	return entered
}

// echo returns what turns an earlier line on the screen into the present one.
func (e *lineEditor) echo(before line, width int) string {
	if before.atEnd() && e.atEnd() {
		if added, grown := bytes.CutPrefix(e.text, before.text); grown {
			return string(added)
		}
		// Backspaces are quieter for a screen reader, but stop at the edge, and terminals agree only on ASCII's widths.
		erased, shortened := bytes.CutPrefix(before.text, e.text)
		row, column := e.position(before.characters, width)
		if shortened && row == 0 && column < width && !slices.ContainsFunc(erased, func(b byte) bool { return b >= utf8.RuneSelf }) {
			return strings.Repeat("\b \b", len(erased))
		}
	}
	return e.clear(before, width) + e.draw(width)
}

// clear returns what takes a line off the screen, and leaves the cursor after the prompt.
func (e *lineEditor) clear(shown line, width int) string {
	return e.backToPrompt(shown.characters[:shown.cursor], width) + ansi.EraseScreenBelow + string(e.prompt)
}

// draw returns the line as it follows the prompt. It reaches the cursor's place by writing up to
// it again, which is right however wide the terminal takes each character to be.
func (e *lineEditor) draw(width int) string {
	if e.atEnd() {
		return string(e.text)
	}
	return string(e.text) + e.backToPrompt(e.characters, width) + string(e.prompt) + string(e.text[:e.offset])
}

// backToPrompt returns the move from the end of these characters to where the prompt begins.
func (e *lineEditor) backToPrompt(characters []character, width int) string {
	if row, _ := e.position(characters, width); row > 0 {
		return "\r" + ansi.CursorUp(row)
	}
	return "\r"
}

// position returns where these characters end, after the prompt. At the right edge the column
// is the width, since a terminal wraps only for the next character.
func (e *lineEditor) position(characters []character, width int) (row, column int) {
	column = ansi.StringWidth(string(e.prompt))
	row = max(column-1, 0) / width
	column -= row * width
	for _, c := range characters {
		if column += int(c.columns); column > width {
			row, column = row+1, int(c.columns)
		}
	}
	return row, column
}

// withOutput returns the bytes that erase the half-typed line, print output, and draw the line again after it.
func (e *lineEditor) withOutput(output []byte, width int) []byte {
	var cleared string
	if len(e.text) > 0 {
		cleared = e.clear(e.line, width)
	}
	lineBreak := bytes.LastIndexAny(output, "\r\n")
	if lineBreak >= 0 {
		e.prompt = e.prompt[:0]
	}
	lastRow := output[lineBreak+1:]
	e.prompt = append(e.prompt, lastRow[:min(len(lastRow), maxPromptBytes-len(e.prompt))]...)
	return slices.Concat([]byte(cleared), output, []byte(e.draw(width)))
}
