package terminal

import (
	"bytes"
	"strings"
	"time"
	"unicode/utf8"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

const (
	// An Esc that nothing follows within escapeTime is the Esc key. The start of a longer sequence cannot be a key, so its rest
	// gets sequenceTime, which allows for a slow link.
	escapeTime   = 50 * time.Millisecond
	sequenceTime = 500 * time.Millisecond
	pasteTime    = 2 * time.Second

	longestSequence = 256
	longestPaste    = 1024
)

// scanner cuts a stream into events. Ultraviolet has a reader that does, but it keeps all of
// a paste or a sequence that never ends, and is deaf to Ctrl-C meanwhile.
type scanner struct {
	decoder uv.EventDecoder
	// rest is what has come of an event that is not whole, which is waited for until due.
	rest    []byte
	due     time.Time
	pasting bool
	paste   []byte
}

// scan emits the events that data completes. If it returns a wait, it wants to be called
// without data once that has passed in silence.
func (s *scanner) scan(data []byte, now time.Time, emit func(uv.Event)) (wait time.Duration) {
	expired := len(data) == 0
	if expired && now.Before(s.due) {
		return s.due.Sub(now)
	}
	all := append(s.rest, data...)
	for n := s.step(all, expired, emit); n > 0; n = s.step(all, expired, emit) {
		all = all[n:]
	}
	s.rest = append(s.rest[:0], all...)
	switch {
	case s.pasting:
		wait = pasteTime
	case len(s.rest) > 2 || len(s.rest) > 0 && s.rest[0] != ansi.ESC:
		wait = sequenceTime
	case len(s.rest) > 0:
		wait = escapeTime
	}
	s.due = now.Add(wait)
	return wait
}

// step returns the length of the first event, or 0 if that is not whole.
func (s *scanner) step(data []byte, expired bool, emit func(uv.Event)) int {
	if s.pasting {
		return s.stepPaste(data, expired, emit)
	}
	if len(data) == 0 {
		return 0
	}
	// Ctrl-C is never part of a sequence.
	start := data[:min(len(data), longestSequence)]
	if i := bytes.IndexByte(start, ansi.ETX); i >= 0 {
		start = start[:max(i, 1)]
	}
	growing := len(start) == len(data) && !expired
	if n := misreadLength(start); n > len(start) && growing {
		return 0
	} else if n > 0 {
		return min(n, len(start))
	}
	n, event := s.decoder.Decode(start)
	_, unknown := event.(uv.UnknownEvent)
	unfinished := unknown && n == len(start) || opensSequence(start) || !utf8.FullRune(start)
	if unfinished && growing {
		return 0
	}
	_, s.pasting = event.(uv.PasteStartEvent)
	if !s.pasting {
		emit(event)
	}
	return max(n, 1)
}

// misreadLength returns the length of what the decoder would misread at the start of data, or 0.
func misreadLength(data []byte) int {
	if bytes.HasPrefix(data, []byte("\x1b[[")) {
		return 4 // F1 to F5 on the Linux console, whose last letter would be read as a key of its own
	}
	if rest := bytes.TrimLeft(data, "\x1b"); len(rest) > 0 && !utf8.RuneStart(rest[0]) {
		return len(data) - len(rest) + 1 // a stray byte of UTF-8, which would open an 8-bit sequence
	}
	return 0
}

// opensSequence reports whether what would do for Esc, or for Alt and a key, is also how a sequence begins.
func opensSequence(data []byte) bool {
	return len(data) <= 2 && data[0] == ansi.ESC && bytes.Contains([]byte("\x1b[]OPX^_"), data[1:])
}

func (s *scanner) stepPaste(data []byte, expired bool, emit func(uv.Event)) int {
	text, rest, ended := bytes.Cut(data, []byte(ansi.BracketedPasteEnd))
	taken := len(data) - len(rest)
	if !ended && !expired {
		taken = max(0, len(data)-len(ansi.BracketedPasteEnd)) // hold back what may be the start of the end-of-paste marker
		text = data[:taken]
	}
	s.paste = append(s.paste, text[:min(len(text), longestPaste-len(s.paste))]...)
	if ended || expired {
		emit(uv.PasteEvent{Content: strings.ToValidUTF8(string(s.paste), "")})
		s.pasting, s.paste = false, nil
	}
	return taken
}
