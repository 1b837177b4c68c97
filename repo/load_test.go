package repo

import (
	"reflect"
	"slices"
	"testing"
	"time"
	"unicode/utf8"

	"tmge/games"
)

func FuzzMovesReadBackAsStored(f *testing.F) {
	for _, text := range []string{"rock", "", "2,3,D", `say "no"`, `a\`, `],[1,`, `x",0],[2,"y`, "<Zoë>\n"} {
		f.Add(text, int64(1)<<60+1)
	}
	f.Fuzz(func(t *testing.T, text string, millis int64) {
		decodeMoves(text)
		want := []games.Move{{Seat: 1, Text: "hint"}, {Seat: 2, Text: text, Millis: millis}}
		if got, err := decodeMoves(encodeMoves(want)); utf8.ValidString(text) && (err != nil || !slices.Equal(got, want)) {
			t.Errorf("got %v, want %v: %v", got, want, err)
		}
	})
}

func TestStreamedGamesAreThoseReadOneByOne(t *testing.T) {
	ledger := openAt(t, releasedLedger(t, "2"))
	// The shell leaves the seats and levels of a deleted game behind.
	execOutside(t, ledger.Path(), `DELETE FROM games WHERE id = (SELECT min(game_id) FROM levels); DELETE FROM seats WHERE game_id = 50`)
	for _, scope := range []Scope{{}, {Game: "candycrush"}, {Players: []int64{4, 5}}, {Since: noon().Add(-72 * time.Hour)}} {
		streamed := 0
		ok(t, ledger.View(t.Context(), func(r *Reader) error {
			return r.EachGameIn(scope, func(got Record, flaw error) error {
				streamed++
				if want, err := r.Game(got.ID); !reflect.DeepEqual(got, want) || (flaw != nil) != (got.ID == 50) {
					t.Errorf("%+v:\n got %+v, %v\nwant %+v, %v", scope, got, flaw, want, err)
				}
				return nil
			})
		}))
		if streamed == 0 {
			t.Errorf("%+v has no games", scope)
		}
	}
}
