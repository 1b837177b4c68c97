package stage

import (
	"strings"
	"testing"
)

func TestAFieldHasTheUsualKeys(t *testing.T) {
	for keys, want := range map[string]string{
		"ctrl+left":                 "Sir José  |世蓮",
		"alt+b alt+left":            "Sir |José  世蓮",
		"home ctrl+right alt+f":     "Sir José|  世蓮",
		"ctrl+backspace":            "Sir José  |",
		"alt+backspace ctrl+w":      "Sir |",
		"ctrl+a alt+d ctrl+delete":  "|  世蓮",
		"ctrl+b ctrl+k":             "Sir José  世|",
		"left ctrl+u":               "|蓮",
		"home ctrl+f ctrl+d end":    "Sr José  世蓮|",
		"alt+f alt+d delete right":  "Sir José  世蓮|",
		"home alt+b ctrl+w left":    "|Sir José  世蓮",
		"backspace shift+backspace": "Sir José  |",
	} {
		var f Field
		f.Edit(Key{Name: Paste, Text: "Sir José\t\n世蓮"})
		for name := range strings.FieldsSeq(keys) {
			f.Edit(Key{Name: name})
		}
		if got := f.before + "|" + f.after; got != want {
			t.Errorf("%s: %q, want %q", keys, got, want)
		}
	}
}
