package ssh

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

const (
	// maxLineBytes is more than a prompt takes, so that a line which was cut here is refused there.
	maxLineBytes = 4096 + 2*utf8.UTFMax
	// maxCharacterBytes ends a character to which marks are added for ever. The longest emoji has 35.
	maxCharacterBytes = 64
	maxSequenceBytes  = 32
	maxPromptBytes    = 1024
)

const (
	ctrlC = 'C' - '@'
	ctrlD = 'D' - '@'
	ctrlU = 'U' - '@'
	ctrlW = 'W' - '@'
)

// keySequence is what an arrow, a function key, the mouse or a paste's bracket sends.
var keySequence = regexp.MustCompile(`^\x1b(\[\[[A-E]|\[[0-?]*[$@-~]|O[A-DFHP-S])`)

// lineEditor is a line discipline, like the kernel's: it collects a line that Backspace, Ctrl-W
// and Ctrl-U shorten, and says what to echo. It does no input or output itself.
type lineEditor struct {
	text       []byte
	characters []character
	// partial is the start of a rune whose other bytes have not come.
	partial []byte
	afterCR bool

	// prompt is what was written since the last line break.
	prompt []byte
	// echoed is the part of the line that is on the screen.
	echoed           []byte
	echoedCharacters []character
}

// character is what a reader takes for one: a letter with its accents, or a whole emoji.
type character struct{ bytes, columns uint8 }

// lineEnd says why [lineEditor.feed] stopped.
type lineEnd int

const (
	lineOpen lineEnd = iota
	lineEntered
	inputEnded
)

// feed takes keys up to the end of a line, and returns how many bytes that was.
//
// It never waits for the rest of an escape sequence, so Esc cannot swallow a later key. A terminal
// sends a sequence in one piece; the rest of one that comes apart shows as text, and can be erased.
func (e *lineEditor) feed(keys []byte) (used int, end lineEnd) {
	for used < len(keys) && end == lineOpen {
		key := keys[used]
		if key == ansi.ESC && used+1 < len(keys) && keys[used+1] != ansi.ESC {
			used += max(len(keySequence.Find(keys[used:min(len(keys), used+maxSequenceBytes)]))-1, 0)
		}
		used++
		end = e.press(key)
	}
	return used, end
}

func (e *lineEditor) press(key byte) lineEnd {
	if len(e.partial) > 0 && utf8.RuneStart(key) {
		e.partial = e.partial[:0]
		e.insert(utf8.RuneError)
	}
	afterCR := e.afterCR
	e.afterCR = key == '\r'
	switch {
	case key == '\r', key == '\n' && !afterCR:
		return lineEntered
	case key == ctrlD && len(e.text) == 0:
		return inputEnded
	case key == ansi.DEL, key == ansi.BS:
		e.eraseCharacter()
	case key == ctrlW:
		e.eraseWord()
	case key == ctrlU:
		e.text, e.characters = e.text[:0], e.characters[:0]
	case key == '\t':
		e.insert(' ')
	default:
		if e.partial = append(e.partial, key); utf8.FullRune(e.partial) {
			r, _ := utf8.DecodeRune(e.partial)
			e.partial = e.partial[:0]
			e.insert(r)
		}
	}
	return lineOpen
}

func (e *lineEditor) insert(r rune) {
	if unicode.IsControl(r) || len(e.text)+utf8.RuneLen(r) > maxLineBytes {
		return
	}
	start := len(e.text)
	e.text = utf8.AppendRune(e.text, r)
	if last := len(e.characters) - 1; last >= 0 {
		joined := e.text[start-int(e.characters[last].bytes):]
		if first, _ := ansi.FirstGraphemeCluster(joined, ansi.GraphemeWidth); len(first) == len(joined) && len(joined) <= maxCharacterBytes {
			start, e.characters = len(e.text)-len(joined), e.characters[:last]
		}
	}
	_, columns := ansi.FirstGraphemeCluster(e.text[start:], ansi.GraphemeWidth)
	e.characters = append(e.characters, character{uint8(len(e.text) - start), uint8(columns)})
}

func (e *lineEditor) eraseCharacter() {
	if last := len(e.characters) - 1; last >= 0 {
		e.text, e.characters = e.text[:len(e.text)-int(e.characters[last].bytes)], e.characters[:last]
	}
}

func (e *lineEditor) eraseWord() {
	for _, spaces := range []bool{true, false} {
		for last, size := utf8.DecodeLastRune(e.text); size > 0 && unicode.IsSpace(last) == spaces; last, size = utf8.DecodeLastRune(e.text) {
			e.eraseCharacter()
		}
	}
}

// echo returns what brings a screen of this width up to date with the line.
func (e *lineEditor) echo(width int) string {
	var update string
	if added, grown := bytes.CutPrefix(e.text, e.echoed); grown {
		update = string(added)
	} else {
		update = e.unecho(width) + string(e.text)
		// Backspaces are quieter for a screen reader, but stop at the edge, and terminals agree only on ASCII's widths.
		erased, shortened := bytes.CutPrefix(e.echoed, e.text)
		if row, column := e.cursor(width); shortened && row == 0 && column < width && !bytes.ContainsFunc(erased, beyondASCII) {
			update = strings.Repeat("\b \b", len(erased))
		}
	}
	e.echoed, e.echoedCharacters = append(e.echoed[:0], e.text...), append(e.echoedCharacters[:0], e.characters...)
	return update
}

func beyondASCII(r rune) bool { return r >= utf8.RuneSelf }

// unecho returns what takes the echoed line off the screen, and leaves the cursor after the prompt.
func (e *lineEditor) unecho(width int) string {
	if len(e.echoed) == 0 {
		return ""
	}
	up := ""
	if row, _ := e.cursor(width); row > 0 {
		up = ansi.CursorUp(row)
	}
	return "\r" + up + ansi.EraseScreenBelow + string(e.prompt)
}

// cursor returns where the prompt and the echo end. At the right edge the column is the width,
// since a terminal wraps only for the next character.
func (e *lineEditor) cursor(width int) (row, column int) {
	column = ansi.StringWidth(string(e.prompt))
	row = max(column-1, 0) / width
	column -= row * width
	for _, c := range e.echoedCharacters {
		if column += int(c.columns); column > width {
			row, column = row+1, int(c.columns)
		}
	}
	return row, column
}

// withOutput returns output as it is to be sent, so that a half-typed line follows it.
func (e *lineEditor) withOutput(output []byte, width int) []byte {
	before := e.unecho(width)
	if lineBreak := bytes.LastIndexAny(output, "\r\n"); lineBreak >= 0 {
		e.prompt = append(e.prompt[:0], output[lineBreak+1:]...)
	} else {
		e.prompt = append(e.prompt, output...)
	}
	e.prompt = e.prompt[:min(len(e.prompt), maxPromptBytes)]
	if len(e.echoed) == 0 {
		return output
	}
	return slices.Concat([]byte(before), output, e.echoed)
}

// take returns the entered line, and begins the next on a new row.
func (e *lineEditor) take() []byte {
	line := append(e.text, '\n')
	*e = lineEditor{afterCR: e.afterCR}
	return line
}
