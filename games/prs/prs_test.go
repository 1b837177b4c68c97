package prs_test

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"tmge/games"
	"tmge/games/prs"
)

func Example() {
	computer := prs.NewChooser(14).Next()
	fmt.Println(computer, prs.AnalyzeRound(prs.Rock, computer) == prs.PlayerWins)
	// Output: scissors true
}

func TestChooserThrowsAsJavaDoes(t *testing.T) {
	content, err := os.ReadFile("testdata/prs-seeds.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(content)), "\n")[1:] {
		seedText, throws, _ := strings.Cut(line, ":")
		seed, err := strconv.ParseInt(seedText, 10, 64)
		if err != nil {
			t.Fatal(err)
		}
		chooser := prs.NewChooser(seed)
		for i, want := range strings.Fields(throws) {
			if got := chooser.Next().String(); got != want {
				t.Errorf("seed %d, throw %d: got %s, want %s", seed, i+1, got, want)
			}
		}
	}
}

func TestAnalyzeRoundReturnsTheClassicNumbers(t *testing.T) {
	want := [3][3]prs.Verdict{prs.Paper: {3, 1, 2}, prs.Rock: {2, 3, 1}, prs.Scissors: {1, 2, 3}}
	for player := prs.Paper; player <= prs.Scissors; player++ {
		for computer := prs.Paper; computer <= prs.Scissors; computer++ {
			if got := prs.AnalyzeRound(player, computer); got != want[player][computer] {
				t.Errorf("%s against %s: got %d", player, computer, got)
			}
		}
	}
}

func TestTheFirstThrowStaysHidden(t *testing.T) {
	seen := map[string]bool{}
	for _, throw := range []string{"paper", "rock", "scissors"} {
		contest, err := prs.Game().Start(games.Setup{Rules: 1, Seats: 2})
		if err != nil {
			t.Fatal(err)
		}
		event, err := contest.Apply(games.Move{Seat: 1, Text: throw})
		seen[fmt.Sprintf("%#v %v %v %v", event, err, contest.State().Result(), contest.State().Legal())] = true
	}
	if len(seen) != 1 {
		t.Errorf("the throws can be told apart: %v", seen)
	}
}
