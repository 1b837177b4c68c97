package ssh

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

const (
	// maxLineBytes is above the plain screens' limit, so that they refuse a truncated line and do not act on it.
	maxLineBytes = 4096 + 2*utf8.UTFMax
	// maxCharacterBytes bounds a character with endless combining marks. The longest emoji has 35 bytes.
	maxCharacterBytes = 64
)

// line is text that is being typed, with a cursor that moves by whole characters.
type line struct {
	text       []byte
	characters []character
	// The cursor's position: cursor in characters, and offset in bytes.
	cursor, offset int
}

// character is the size of a grapheme cluster: a letter with its accents, or a whole emoji.
type character struct{ bytes, columns uint8 }

func (l line) clone() line {
	return line{slices.Clone(l.text), slices.Clone(l.characters), l.cursor, l.offset}
}

func (l *line) atEnd() bool { return l.offset == len(l.text) }

func (l *line) toStart() { l.cursor, l.offset = 0, 0 }

func (l *line) toEnd() { l.cursor, l.offset = len(l.characters), len(l.text) }

func (l *line) left() {
	if l.cursor > 0 {
		l.cursor--
		l.offset -= int(l.characters[l.cursor].bytes)
	}
}

func (l *line) right() {
	if !l.atEnd() {
		l.offset += int(l.characters[l.cursor].bytes)
		l.cursor++
	}
}

func (l *line) wordLeft() {
	afterSpace := func() bool {
		last, _ := utf8.DecodeLastRune(l.text[:l.offset])
		return unicode.IsSpace(last)
	}
	for afterSpace() {
		l.left()
	}
	for l.cursor > 0 && !afterSpace() {
		l.left()
	}
}

// erase calls move, and deletes the text between the cursor's old and new positions.
func (l *line) erase(move func()) {
	cursor, offset := l.cursor, l.offset
	move()
	l.characters = slices.Delete(l.characters, min(cursor, l.cursor), max(cursor, l.cursor))
	l.text = slices.Delete(l.text, min(offset, l.offset), max(offset, l.offset))
	l.cursor, l.offset = min(cursor, l.cursor), min(offset, l.offset)
}

// insert adds a rune at the cursor, as a new character or as part of the one before.
func (l *line) insert(r rune) {
	if unicode.IsControl(r) || len(l.text)+utf8.RuneLen(r) > maxLineBytes {
		return
	}
	added := []byte(string(r))
	if l.cursor > 0 {
		joined := slices.Concat(l.text[l.offset-int(l.characters[l.cursor-1].bytes):l.offset], added)
		if first, _ := ansi.FirstGraphemeCluster(joined, ansi.GraphemeWidth); len(first) == len(joined) && len(joined) <= maxCharacterBytes {
			l.erase(l.left)
			added = joined
		}
	}
	_, columns := ansi.FirstGraphemeCluster(added, ansi.GraphemeWidth)
	l.text = slices.Insert(l.text, l.offset, added...)
	l.characters = slices.Insert(l.characters, l.cursor, character{uint8(len(added)), uint8(columns)})
	l.right()
}
