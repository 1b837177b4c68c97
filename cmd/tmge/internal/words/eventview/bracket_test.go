package eventview

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"tmge/players/events"
	"tmge/reports"
)

// playedOut is a knock-out that the better seeds have won, with long names that differ at the end.
func playedOut(size int, name string) reports.Event {
	e := reports.Event{Event: events.Event{Kind: events.Knockout}}
	for i := range size {
		e.Entrants = append(e.Entrants, events.Entrant{Player: int64(i + 1), Name: fmt.Sprint(name, i+1)})
	}
	var played []events.Game
	for range e.Rounds() + 1 {
		e.Fixtures = e.FixturesFrom(played)
		for _, f := range Playable(e) {
			played = append(played, events.Game{Pair: f.Pair(), Winner: f.Pair()[0], Scores: [2]int{1234, 56}, FinishedAt: time.Unix(1, 0)})
		}
	}
	return e
}

func TestEveryBracketFitsEightyColumnsAndTellsItsEntrantsApart(t *testing.T) {
	for _, name := range []string{"P", "Maximiliana Featherstonehaugh", "山田太郎山田太郎山田太郎"} {
		for _, size := range []int{2, 3, 5, 12, 16, 17, 33, 64, 100, 128} {
			e, shown := playedOut(size, name), map[int]int{}
			for _, part := range Parts(e, 80) {
				b := Layout(e, part, 80, true)
				ends, names := make([]int, b.Height), map[string]bool{}
				for _, span := range b.Spans {
					if span.Text == "" {
						continue
					}
					if span.X < ends[span.Y] || span.X+ansi.StringWidth(span.Text) > 80 {
						t.Fatalf("of %d, %+v overlaps or runs off", size, span)
					}
					ends[span.Y] = span.X + ansi.StringWidth(span.Text)
					if name == "P" && strings.ContainsFunc(span.Text, func(r rune) bool { return r > '~' }) {
						t.Fatalf("%q is not ASCII", span.Text)
					}
					if span.Role == Lost && span.Text != "56" {
						if names[span.Text] {
							t.Fatalf("of %d, two read %s", size, span.Text)
						}
						names[span.Text] = true
						shown[span.Fixture]++
					}
				}
			}
			if len(shown) != size-1 {
				t.Errorf("of %d, the parts show %d losers", size, len(shown))
			}
		}
	}
}
