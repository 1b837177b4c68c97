package players_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"tmge/players"
)

func Example() {
	name, _ := players.CleanName("  José   Luis ")
	fmt.Println(name, players.Key(name) == players.Key("JOSÉ LUIS"))

	rating := players.NewRating().After(players.Encounter{Opponent: players.NewRating(), Score: 1})
	fmt.Printf("%.0f %v\n", rating.Value, rating.Provisional())
	// Output:
	// José Luis true
	// 1662 true
}

func TestSpellingsOfOneName(t *testing.T) {
	owner := map[string]int{}
	for i, spellings := range [][]string{
		{"José", "JOSÉ", "Jose\u0301", " josé\u00a0"},
		{"Jose"},
		{"ΝΙΚΟΣ", "Νικος"},
		{"Mary Ann", "mary   ann", "Ｍａｒｙ\u3000Ａｎｎ"},
		{"O'Brien", "o’brien"},
		{"Straße", "STRASSE"},
		{"世蓮"}, {"R2D2"}, {"=1+1"}, {"<b>"}, {"👩‍🚀"}, {"می\u200cخواهم"},
		{strings.Repeat("é", 32), strings.Repeat("e\u0301", 32)},
	} {
		for _, spelling := range spellings {
			if _, err := players.CleanName(spelling); err != nil {
				t.Errorf("%q: %v", spelling, err)
			}
			owner[players.Key(spelling)] = i
		}
		if len(owner) != i+1 {
			t.Fatalf("%q are not exactly one new player", spellings)
		}
	}
}

func TestRefusedNamesSayWhy(t *testing.T) {
	for reason, names := range map[string][]string{
		"visible":  {"", "   ", "\u2800", "\u3164", "\u200d", "\u0301", "\u200e\ufeff"},
		"control":  {"a\x1b[2Jb", "a\tb", "a\nb", "a\u009bb", "a\u2028b"},
		"digits":   {"7", "12 34", "４２", "٣"},
		"computer": {"Computer", "COMPUTER  (Hard)", "computer (medium)", "Computer (easy)"},
		"at most":  {strings.Repeat("x", 33)},
		"UTF-8":    {"Jos\xe9"},
	} {
		for _, name := range names {
			if _, err := players.CleanName(name); err == nil || !strings.Contains(err.Error(), reason) {
				t.Errorf("%q: got %v, want a reason with %q", name, err, reason)
			}
		}
	}
}

func TestInvisibleMarksAreDroppedUnlessTheySpellTheName(t *testing.T) {
	for typed, want := range map[string]string{
		"\u202aMary Ann\u202c": "Mary Ann", "\ufeff\tBob\r\n\u200e": "Bob", "An\u00addres": "Andres", "a\u202eb": "ab",
		"Mary \u200b Ann": "Mary Ann", "\u200dJosé\u200d": "José", "\u200fשרה\u200f": "שרה",
		"\u2068" + strings.Repeat("x", 32) + "\u2069": strings.Repeat("x", 32),
	} {
		if got, err := players.CleanName(typed); got != want || err != nil {
			t.Errorf("%+q: got %+q, %v", typed, got, err)
		}
	}
	for _, name := range []string{"👩\u200d🚀", "❤\ufe0f\u200d🔥", "علی\u200cرضا", "ශ්\u200dරී", "രാമന്\u200d"} {
		if got, err := players.CleanName(name); got != name || err != nil {
			t.Errorf("%+q: got %+q, %v", name, got, err)
		}
	}
}

func TestLookAlike(t *testing.T) {
	saved := []string{"Işık", "José", "Łukasz", "Søren", "Alice", "Bob", "Ian", "Νίκος", "Алёна", "राम", "かき", "محمد", "Nguyễn", "ΖΟΕ"}
	for name, want := range map[string]string{
		"IŞIK": "Işık", "isik": "Işık", "İŞİK": "Işık", "JOSE": "José", "Josè": "José", "lukasz": "Łukasz", "Soren": "Søren",
		"\u0410lice": "Alice", "AIice": "Alice", "\u0412\u043eb": "Bob", "B0b": "Bob", "\u0456an": "Ian", "ΝΙΚΟΣ": "Νίκος",
		"Алена": "Алёна", "مُحَمَّد": "محمد", "Nguyen": "Nguyễn", "Zoe": "ΖΟΕ",
		"JOSÉ": "", "Josef": "", "Rob": "", "Lan": "", "रम": "", "かぎ": "", "": "",
	} {
		if got, ok := players.LookAlike(name, saved); got != want || ok != (want != "") {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}

func TestNearest(t *testing.T) {
	for typed, want := range map[string]string{"itzle": "Itzel", "And": "Andres", "Bbo": "Bob", "Jose": "José", "Quentin": "", "": ""} {
		if got, _ := players.Nearest(typed, []string{"Andres", "Itzel", "Bob", "José"}); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}

func TestTheExampleInGlickmansPaper(t *testing.T) {
	got := players.Rating{Value: 1500, Deviation: 200, Volatility: 0.06}.After(
		players.Encounter{Opponent: players.Rating{Value: 1400, Deviation: 30}, Score: 1},
		players.Encounter{Opponent: players.Rating{Value: 1550, Deviation: 100}},
		players.Encounter{Opponent: players.Rating{Value: 1700, Deviation: 300}})
	if text := fmt.Sprintf("%.2f %.2f %.6f", got.Value, got.Deviation, got.Volatility); text != "1464.05 151.52 0.059996" {
		t.Errorf("got %s", text)
	}
}

func TestRatingsStayBoundedOverManyEvenGames(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	a, b := players.NewRating(), players.NewRating()
	for game := range 400_000 {
		score := float64(random.IntN(2))
		a, b = a.After(players.Encounter{Opponent: b, Score: score}), b.After(players.Encounter{Opponent: a, Score: 1 - score})
		if !(math.Abs(a.Value-1500) < 600) || a.Volatility > 0.1 || a.Deviation > 350 {
			t.Fatalf("after %d games: %+v", game, a)
		}
	}
}
