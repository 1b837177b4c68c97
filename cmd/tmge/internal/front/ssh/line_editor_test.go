package ssh

import (
	"bytes"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/vt"
)

// typeAtPrompt sends each piece as one packet, and returns the lines that are read.
func typeAtPrompt(terminal *Terminal, pieces ...string) (lines string) {
	for _, piece := range pieces {
		for unread := terminal.keys.add([]byte(piece)); unread > 0; unread = terminal.keys.add(nil) {
			if terminal.edit() == io.EOF {
				lines += "<EOF>"
			}
			lines, terminal.line = lines+string(terminal.line), nil
		}
	}
	return lines
}

func TestLinesAreEdited(t *testing.T) {
	for sent, want := range map[string]string{
		"rocx\x7fk\r":                     "rock\n",
		"a\r\nb\n\nc\r|\nd\r":             "a\nb\n\nc\nd\n",
		"\b\x17junk\x15a1 b2  \x17c\td\r": "a1 c d\n",
		"世界\x7fe\u0301\x7f👨‍👩‍👧\x7f🇩🇪🇫🇷\x7f\r":                     "世🇩🇪\n",
		"ock\x1b[D\x1bOD\x02\x02r\r":                               "rock\n",
		"a世🎲b\x01\x1b[3~\x1b[C\x04é\x1b[Fc\x02\x02\x0b\r\x1b[3~\r": "世é\n\n",
		"one\rtwo\r\r\x1b[A\x1b[A\x1b[As\r\x10\x10\x0e\x0e\x0ex\r": "one\ntwo\n\nones\nx\n",
		"\xe4|\xb8|\x96\r":                                "世\n",
		"Jos\xe9\r\xff\u009b\r":                           "Jos\ufffd\n\ufffd\n",
		"a\x04\x1a\x00\r\x04":                             "a\n<EOF>",
		"\x1b[Ar\x1bOBo\x1b[1;5Cc\x1b[[Ak\r":              "rock\n",
		"\x1b[200~rock\x1b[201~\x1b[<0;3;4M\x1b[?62;4c\r": "rock\n",
		"\x1brock\x1b\r":                                  "rock\n",
		"\x1bOtto\x1b|OP\r":                               "OttoOP\n",
		"\x1b[12\r":                                       "[12\n",
		"\x1b[200~never ended\r":                          "never ended\n",
		strings.Repeat("\x1b|", 300) + "rock\r":           "rock\n",
		strings.Repeat("x", 5000) + "\rrock\r":            strings.Repeat("x", maxLineBytes) + "\nrock\n",
	} {
		if got := typeAtPrompt(newTerminal(io.Discard, 80, 24), strings.Split(sent, "|")...); got != want {
			t.Errorf("%.80q gives %.80q, want %.80q", sent, got, want)
		}
	}
}

// screenAfter shows a prompt on a narrow emulated screen, and marks where the cursor ends with #.
func screenAfter(width int, act func(*Terminal)) string {
	screen := vt.NewEmulator(width, 12)
	terminal := newTerminal(screen, uint32(width), 12)
	io.WriteString(terminal, "Welcome\nName")
	io.WriteString(terminal, ": ")
	act(terminal)
	screen.WriteString("#")
	return strings.TrimSpace(screen.String())
}

func TestErasingLeavesTheScreenAsIfNeverTyped(t *testing.T) {
	// The emulator does not wrap wide characters as terminals do, so those get room.
	for width, line := range map[int]string{4: "aébcñdeßfghij", 6: "abcdéfghijklm", 9: "abcdéfghijklm", 40: "a世é界🎲b"} {
		characters := strings.Split(line, "")
		for kept := range characters {
			want := screenAfter(width, func(terminal *Terminal) { typeAtPrompt(terminal, characters[:kept]...) })
			got := screenAfter(width, func(terminal *Terminal) {
				typeAtPrompt(terminal, characters...)
				typeAtPrompt(terminal, strings.Split(strings.Repeat("\x7f", len(characters)-kept), "")...)
			})
			if got != want {
				t.Fatalf("%d columns, %d characters kept:\n%s\nwant:\n%s", width, kept, got, want)
			}
		}
	}
}

func TestEditingInsideALineLeavesTheScreenAsIfTypedSo(t *testing.T) {
	for width := 4; width < 16; width++ {
		got := screenAfter(width, func(terminal *Terminal) {
			typeAtPrompt(terminal, strings.Split("ary-Lou\x01M\x06\x06\x06\x04 é\x02\x02\x7fie\r", "")...)
		})
		if want := screenAfter(width, func(terminal *Terminal) { typeAtPrompt(terminal, "Marie éLou\r") }); got != want {
			t.Errorf("%d columns:\n%s\nwant:\n%s", width, got, want)
		}
	}
}

func TestAWideCharacterAtTheEdgeCountsOnTheNextRow(t *testing.T) {
	for line, want := range map[string][2]int{"ab世": {0, 4}, "abc世": {1, 2}, "a世世世b": {2, 1}, "e\u0301👨‍👩‍👧": {0, 3}} {
		terminal := newTerminal(io.Discard, 4, 24)
		typeAtPrompt(terminal, line)
		if row, column := terminal.editor.position(terminal.editor.characters, 4); [2]int{row, column} != want {
			t.Errorf("%q ends at %d, %d; want %v", line, row, column, want)
		}
	}
}

func TestAHalfTypedLineFollowsNews(t *testing.T) {
	got := screenAfter(10, func(terminal *Terminal) {
		typeAtPrompt(terminal, "Mary Ann")
		io.WriteString(terminal, "\nNews\n> ")
		typeAtPrompt(terminal, "\x17", "Lou")
	})
	if want := "Welcome\nName:\nNews\n> Mary Lou\n#"; strings.ReplaceAll(got, " \n", "\n") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// FuzzPrompt holds that no bytes stop a prompt, swallow the next line, or steer the terminal by their echo.
func FuzzPrompt(f *testing.F) {
	for _, seed := range []string{"\x1b\x1b[", "a\x1b[200~", "\x1b]11;x", "世\x7f\xe4", "e\u0301\u200d\x17\x1bO", "\x04\r"} {
		f.Add([]byte(seed), uint8(2), uint8(7))
	}
	f.Fuzz(func(t *testing.T, junk []byte, packet, width uint8) {
		var echo bytes.Buffer
		terminal, lines := newTerminal(&echo, uint32(width), 24), ""
		for piece := range slices.Chunk(junk, int(packet)+1) {
			lines += typeAtPrompt(terminal, string(piece))
		}
		if got := typeAtPrompt(terminal, "\x05\x15", "rock\r"); got != "rock\n" {
			t.Errorf("the next line is %q", got)
		}
		shown := regexp.MustCompile(`\x1b\[\d*[AJ]|[\r\n\x08]`).ReplaceAllString(echo.String()+lines, "")
		if !utf8.ValidString(shown) || strings.ContainsFunc(shown, unicode.IsControl) {
			t.Errorf("the echo and the lines are %q", shown)
		}
	})
}

// BenchmarkPrompt compares the dearest key, a Backspace that redraws a full line, with a plain one.
func BenchmarkPrompt(b *testing.B) {
	for name, line := range map[string]string{"short": "a", "full": strings.Repeat("é", maxLineBytes/2-1)} {
		b.Run(name, func(b *testing.B) {
			terminal := newTerminal(io.Discard, 80, 24)
			typeAtPrompt(terminal, line)
			for b.Loop() {
				typeAtPrompt(terminal, "x", "\x7f")
			}
		})
	}
}
