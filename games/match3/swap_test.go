package match3

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"tmge/games"
)

func TestParseSwap(t *testing.T) {
	for text, want := range map[string]Swap{
		"2 3 left":        {Cell{2, 3}, Left},
		"2,3,l":           {Cell{2, 3}, Left},
		" 0 , 7\tDOWN\r":  {Cell{0, 7}, Down},
		"07 1 U":          {Cell{7, 1}, Up},
		"12 34 Right \n ": {Cell{12, 34}, Right},
	} {
		if got, err := ParseSwap(text); got != want || err != nil {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "2 3", "2 3 left now", "-1 0 up", "+1 0 up", "a b up", "1.5 2 up", "2 3 le", "99999999999999999999 0 up"} {
		if got, err := ParseSwap(text); err == nil {
			t.Errorf("%q gives %v", text, got)
		}
	}
}

func FuzzParseSwap(f *testing.F) {
	for _, text := range []string{"2 3 left", "2,3,L", "65535 0 d", "-1 0 up", "\xff 1 r", "", "/ 1 up", "1 : down", "9 0 right"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		swap, err := ParseSwap(text)
		if stored, ok := storedSwap(text); ok && (stored != swap || err != nil) {
			t.Errorf("%q is read as %v, %v, but as %v when stored", text, swap, err, stored)
		}
		if err != nil {
			checkReason(t, err)
		} else if again, err := ParseSwap(swap.String()); again != swap || err != nil {
			t.Errorf("%q is read as %v, and that as %v, %v", text, swap, again, err)
		}
	})
}

// checkReason holds a refusal to one plain line, which never repeats what was typed.
func checkReason(t *testing.T, err error) {
	t.Helper()
	if strings.Trim(err.Error(), "abcdefghijklmnopqrstuvwxyz0123456789 ,'()") != "" {
		t.Errorf("the reason is %q", err)
	}
}

// FuzzApply plays a script of moves, apart by semicolons. An empty one is a legal swap.
func FuzzApply(f *testing.F) {
	f.Add(int64(1), false, uint16(0), ";;hint;0 0 left;;8 8 up;;;;pause;timeout;;;;;;;resign;")
	f.Add(int64(2), true, uint16(4000), ";;HINT;;pause;1,1,r;;;;;;;;;timeout;;;;timeout")
	f.Fuzz(func(t *testing.T, seed int64, timed bool, millis uint16, script string) {
		rules := countedRules()
		if timed {
			rules = timedRules()
		}
		state := newState(rules, setupOf(seed, 2))
		for text := range strings.SplitSeq(script, ";") {
			if state.Turn() == 0 {
				return
			}
			if text == "" {
				text = best(state)
			}
			before := *state
			before.levels = slices.Clone(state.levels)
			if _, err := state.Apply(games.Move{Seat: state.Turn(), Text: text, Millis: int64(millis)}); err != nil {
				checkReason(t, err)
				if !reflect.DeepEqual(*state, before) {
					t.Fatalf("the refused %q changes the state", text)
				}
			}
			view := state.View()
			oracle := referenceOf(view.Board, rules.Specials)
			if len(oracle.findLines(nil)) > 0 || state.Turn() != 0 && len(oracle.legal(nil)) == 0 ||
				view.MovesLeft < 0 || view.HintsLeft < 0 || view.MillisLeft < 0 {
				t.Fatalf("%q leaves %+v on %v", text, view, view.Board.Rows())
			}
		}
	})
}
