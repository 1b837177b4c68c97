package ssh

import (
	"slices"
	"strings"
	"testing"
)

func TestCommandsAreSplitAsAShellWould(t *testing.T) {
	for line, want := range map[string][]string{
		"":                             nil,
		" tmge  report\tplayer Ann\n":  {"report", "player", "Ann"},
		`versus 'Mary Ann' "O'Brien"`:  {"versus", "Mary Ann", "O'Brien"},
		`O\'Brien a\ b '' x""y`:        {"O'Brien", "a b", "", "xy"},
		`"a\"b\\c\d" 'e\f'`:            {`a"b\c\d`, `e\f`},
		"report; ls $HOME `id` * | #x": {"report;", "ls", "$HOME", "`id`", "*", "|", "#x"},
	} {
		if got, err := splitCommand(line); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q gives %q, %v; want %q", line, got, err, want)
		}
	}
	for _, line := range []string{`player O'Brien --format json`, `"a`, `a\`, "\xff", strings.Repeat("a", maxCommandBytes+1)} {
		if got, err := splitCommand(line); err == nil {
			t.Errorf("%.40q gives %q", line, got)
		}
	}
}

// FuzzCommand holds that splitting loses and invents nothing: quoted again, the words split the same.
func FuzzCommand(f *testing.F) {
	for _, seed := range []string{`report player 'Mary Ann'`, `"a\"b" c\ d ''`, "O'Brien", "tmge tmge", "a\x00\u00a0b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		words, err := splitCommand("x " + line)
		if err != nil {
			return
		}
		if bare := strings.FieldsFunc("x "+line, func(r rune) bool { return strings.ContainsRune(" \t\r\n", r) }); !strings.ContainsAny(line, `'"\`) && !slices.Equal(words, bare) {
			t.Fatalf("%q gives %q", line, words)
		}
		quoted := ""
		for _, word := range words {
			quoted += "'" + strings.ReplaceAll(word, "'", `'\''`) + "' "
		}
		if again, err := splitCommand(quoted); len(quoted) <= maxCommandBytes && !slices.Equal(again, words) {
			t.Fatalf("%q gives %q, and quoted again %q, %v", line, words, again, err)
		}
	})
}
