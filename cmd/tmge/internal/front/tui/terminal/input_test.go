package terminal

import (
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
)

// names empties a queue into the names of its keys, with a star after those that are held.
func names(in *input) string {
	var all []string
	for event, ok := in.next(); ok; event, ok = in.next() {
		switch event := event.(type) {
		case Key:
			all = append(all, event.Name+map[bool]string{true: "*"}[event.Held])
		case uv.PasteEvent:
			all = append(all, fmt.Sprintf("paste(%s)", event.Content))
		default:
			all = append(all, fmt.Sprintf("%T", event))
		}
	}
	return strings.Join(all, " ")
}

// typed returns the names for what comes in pieces. A duration among them is a silence.
func typed(t *testing.T, pieces ...string) (got string) {
	synctest.Test(t, func(*testing.T) {
		in := newInput(new(atomic.Int64))
		r, w := io.Pipe()
		defer w.Close()
		go in.read(r)
		for _, piece := range pieces {
			if silence, err := time.ParseDuration(piece); err == nil && silence > 0 {
				time.Sleep(silence)
			} else {
				io.WriteString(w, piece)
			}
			synctest.Wait()
		}
		got = names(in)
	})
	return got
}

func TestKeysAreNamedAlikeOnEveryKeyboard(t *testing.T) {
	for sent, want := range map[string]string{
		"wW \r\n\x7f\x03\x1b[1;2C\x1bb":       "w W space enter enter backspace ctrl+c shift+right alt+b",
		"цЦйкзі":                              "w W q r p s",
		"ςΑσ שד ضس؟ ㅈ ไ ｗＷ１":                  "w A s space a s space q s ? space w space w space w W 1",
		"éÉ世":                                 "é É 世",
		"\x1b[1089::99;5u\x1b[1089;5u":        "ctrl+c ctrl+c",
		"\x1b[1074::119;;1074u":               "w",   // a phonetic layout, as the terminal reports it
		"\x1b[97::113;;97u":                   "a",   // on a Latin layout the letter counts, not its place
		"\x1b[100;65;68u\x1b[97:65;66;97u":    "d A", // Caps Lock, then with shift
		"\x1b[1;65D\x1b[99;69u":               "left ctrl+c",
		"\x1b[57441;2u\x1b[47:63;2;63u":       "?", // shift by itself is no key
		"\x1b[57400;129;49u\x1b[57414u":       "1 enter",
		"\x1b[114u\x1b[114;1:2u\x1b[114;1:3u": "r r*",
		"\x1b[[Ax":                            "x",
		"\x1b[O\x1b[I\x1b[<0;3;4M\x1b[?62;4c": "uv.BlurEvent uv.FocusEvent uv.MouseClickEvent",
		"a\x1b[200~q\x03\x1b[Aя\x1b[201~b":    "a paste(q\x03\x1b[Aя) b",
		"\x1b]11;never ended\x03":             "ctrl+c",
	} {
		if got := typed(t, sent); got != want {
			t.Errorf("%q gives %q, want %q", sent, got, want)
		}
		in := newInput(new(atomic.Int64))
		in.read(iotest.OneByteReader(strings.NewReader(sent)))
		if got := names(in); got != want {
			t.Errorf("%q byte by byte gives %q, want %q", sent, got, want)
		}
	}
	for _, layout := range layouts() {
		if len([]rune(layout)) != len(latinLayout) {
			t.Errorf("%s is not one character a key", layout)
		}
	}
}

func TestSilenceAndRhythmAreRead(t *testing.T) {
	for sent, want := range map[string]string{
		"\x1b 60ms q":           "esc q",
		"\x1b 10ms [A":          "up",
		"\x1b[1; 300ms 2C":      "shift+right",
		"\x1b[200~lost 3s \x03": "paste(lost) ctrl+c",
		"r 500ms r 33ms r 33ms r 150ms rr 300ms r":  "r r r* r* r* r* r",
		"r 33ms r 33ms r 33ms r 33ms p":             "r r r r* p",
		"r 140ms r 140ms r 120ms r 250ms r 130ms r": "r r r r r r",
		"rrrr":                                "r r r r",
		"\r 500ms \r 30ms \r 30ms \r 30ms \r": "enter enter enter enter enter*",
		"r 300ms r \x1b[114;1:3u 40ms r":      "r r r",
	} {
		if got := typed(t, strings.Split(sent, " ")...); got != want {
			t.Errorf("%q gives %q, want %q", sent, got, want)
		}
	}
}

func TestCtrlCOvertakesAFlood(t *testing.T) {
	flood := strings.Repeat("rock paper ", 5000)
	if got := typed(t, flood, "\x03"); got != "ctrl+c" {
		t.Errorf("%d bytes of events come first", len(got))
	}
	if got := strings.Fields(typed(t, flood)); len(got) != queueLimit {
		t.Errorf("%d events wait", len(got))
	}
	if got := typed(t, "\x1b[200~"+flood+"\x1b[201~\x03"); got != "paste("+flood[:longestPaste]+") ctrl+c" {
		t.Errorf("a long paste gives %d bytes", len(got))
	}
}

func FuzzScanner(f *testing.F) {
	for _, seed := range []string{"a\x1b[1;2Cя", "\x1b[200~x\x1b[201~", "\x1b]11;rgb:0/0/0\a", "\x1bP>|x\x1b\\", "\x1b[M !!", "\x1b[2$", "\xff\x9bM_\x9bM", "\x1b\x9bM_\x9bM"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var s scanner
		in, now := newInput(new(atomic.Int64)), time.Now()
		put := func(event uv.Event) { in.put(event, now) }
		s.scan(data, now, put)
		if len(s.rest) > longestSequence || len(s.paste) > longestPaste {
			t.Errorf("%d and %d bytes are kept", len(s.rest), len(s.paste))
		}
		s.scan(nil, now.Add(time.Hour), put)
		s.scan([]byte{3}, now.Add(time.Hour), put)
		if got := names(in); !strings.Contains(got, "ctrl+c") {
			t.Errorf("Ctrl-C is lost after %q", got)
		}
	})
}
