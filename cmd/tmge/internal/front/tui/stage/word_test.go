package stage

import (
	"testing"
	"time"
)

func TestWhatGoesOnWithAWord(t *testing.T) {
	var start time.Time
	for _, test := range []struct {
		first, second string
		after         time.Duration
		want          bool
	}{
		{"y", "e", TypingPause - 1, true},
		{"y", "e", TypingPause, false},
		{"n", "o", 0, true},
		{"q", "enter", 0, false},
		{"Y", "E", 0, true},
		{"y", "E", 0, false}, // which begins a knight's name
		{"x", "e", 0, false},
	} {
		word := NewWordFilter(Key{Name: test.first}, start)
		got := word.Swallows(Key{Name: test.second}, start.Add(test.after))
		if got != test.want {
			t.Errorf("%s and then %s, after %v: got %t", test.first, test.second, test.after, got)
		}
	}
}
