package reports

import "testing"

func TestADigestHasWhatStoodOutWithinItsDates(t *testing.T) {
	void := game("candycrush", 12, side{"Cy", 999}, side{"Ann", 0})
	void.Void = true
	ledger := ledgerOf(t,
		game("bejeweled", 1, side{"Ann", 500}),
		game("candycrush", 2, side{"Ann", 100}),
		game("candycrush", 10, side{"Bob", 200}, side{"Ann", 50}),
		game("bejeweled", 11, side{"Bob", 500}, side{"Computer", 900}), // which only equals the record
		void,
		game("candycrush", 20, side{"Ann", 300}, side{"Bob", 10}),
	)
	got, err := Digest(t.Context(), ledger, Filter{Since: minute(10), Until: minute(20)})
	ok(t, err)
	same(t, "the digest", got, Highlights{
		Games: 2, Players: 2, MostWins: []PlayerFigure{{"Bob", "", 1}},
		Climbers: []PlayerFigure{{"Bob", "candycrush", 162}}, // from 1500, after one win against a newcomer
		Records:  []PlayerFigure{{"Bob", "candycrush", 200}},
	})
}
