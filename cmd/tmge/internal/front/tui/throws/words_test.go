package throws

import (
	"strings"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/front/tui/stage"
)

func TestAWordActsOnce(t *testing.T) {
	// A full stop is Enter, < is backspace, _ is a long pause, and brackets hold a paste.
	for typed, want := range map[string]string{
		"paper.":                "p",
		"SCISSORS.rock.":        "sr",
		"rockpaperscissors":     "rps",
		"pprrss":                "pprrss",
		"s_c_i_s_s_o_r_s_.":     "s",
		"sissors.papper.r":      "spr",
		"pao<per.":              "p",
		"yes.paper.no.":         "ypn",
		"yrypys":                "yrypys",
		"lizard.":               "l",
		"ro_s":                  "rs",
		"[ Paper\n].[rock]s":    "prs",
		"[some spare words]p":   "p",
		"quit.":                 "q",
		"n.":                    "nenter",
		"[]paper_[scissors]_.r": "psr",
	} {
		var w answerFilter
		acted, now := "", time.Now()
		for rest := typed; rest != ""; rest = rest[1:] {
			key := stage.Key{Name: rest[:1]}
			now = now.Add(80 * time.Millisecond)
			switch rest[0] {
			case '_':
				now = now.Add(5 * time.Second)
				continue
			case '.':
				key.Name = "enter"
			case '<':
				key.Name = "backspace"
			case '[':
				end := strings.Index(rest, "]")
				key, rest = stage.Key{Name: stage.Paste, Text: rest[1:end]}, rest[end:]
			}
			if !w.swallows(&key, now) {
				acted += strings.ToLower(key.Name)
			}
		}
		if acted != want {
			t.Errorf("%q acts as %q, want %q", typed, acted, want)
		}
	}
}
