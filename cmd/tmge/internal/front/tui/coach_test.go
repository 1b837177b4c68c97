package tui

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/bots"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games/candycrush"
	"tmge/games/match3"
	"tmge/games/quest"
)

// playBadly makes so many swaps, the first from a hint, resigns, and returns the game with its review.
func (r *rig) playBadly(options app.Options, swaps int) (kinds.Recording, bots.Report) {
	r.open(Config{Options: options, NoAnimation: true}, fullColour())
	for i := range swaps {
		if !strings.Contains(r.text(), "Space pick") { // a card hides the board
			r.keys("enter")
		}
		if i == 0 {
			r.keys("i")
		}
		r.swap(*cmp.Or(r.game().Own().View.(kinds.Board).Hint, new(r.legalSwap())))
		r.pass(0)
	}
	if err := r.session.Current().Play(match3.MoveResign); err != nil {
		r.Fatal(err)
	}
	recording, err := r.session.Recording(r.game().Record.ID)
	if err != nil {
		r.Fatal(err)
	}
	report, err := r.session.Tutor.Review(r.Context(), recording, nil)
	if err != nil {
		r.Fatal(err)
	}
	return recording, report
}

// panelSays checks a sentence that is wrapped in the panel, which begins in the column of its heading.
func (r *rig) panelSays(heading, sentence string) {
	r.Helper()
	r.shows(heading)
	before, _, _ := strings.Cut(r.text(), heading)
	column := len([]rune(before[strings.LastIndex(before, "\n")+1:]))
	var words []string
	for line := range strings.Lines(r.text()) {
		runes := []rune(line)
		words = append(words, strings.Fields(string(runes[min(column, len(runes)):]))...)
	}
	if !strings.Contains(strings.Join(words, " "), sentence) {
		r.Fatalf("the panel lacks %q:\n%s", sentence, r.text())
	}
}

func TestTheReviewStepsThroughEverySwapAndSaysWhy(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	recording, report := r.playBadly(r.options(candycrush.Game(), "Ann", "Ben"), 7)
	if !strings.Contains(narrate.WhyBetter(report.Swaps[0]), "followed the hint") {
		t.Errorf("of a hint that was followed, the review says %q", narrate.WhyBetter(report.Swaps[0]))
	}
	for _, look := range looks() {
		r.open(Config{Review: &recording}, look)
		for seat := 1; seat <= 2; seat++ {
			r.keys("home")
			for _, swap := range report.Swaps {
				if swap.View.Seat == seat {
					r.panelSays("Level ", narrate.WhyBetter(swap))
					r.shows("Played " + swap.Played.String())
					if crossed := strings.Contains(r.text(), "× Played") || strings.Contains(r.text(), "x Played"); crossed != swap.IsMiss() {
						t.Errorf("a swap that is %s has a cross: %v", swap.Verdict, crossed)
					}
					r.keys("right")
				}
			}
			r.keys("tab")
		}
	}
}

func TestAMissOfAQuestAttemptIsTriedAgainAndTrained(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	options := r.options(quest.Game(), "Ann")
	options.Level = 1
	recording, report := r.playBadly(options, 3)
	miss := report.Misses[0]
	if miss.Loss < bots.InaccurateLoss {
		t.Fatalf("the game has no miss to train: %+v", miss.Finding)
	}

	loss := fmt.Sprintf("-%.1f", miss.Loss)
	r.open(Config{Review: &recording, NoAnimation: true}, fullColour())
	goalsAreDrawn := func(heading string) {
		r.panelSays(heading, fmt.Sprint(miss.View.MovesLeft, " moves left, to clear:"))
		r.shows("▀P▀ 15", "▀A▀ 15")
		r.lacks("P tiles")
	}
	goalsAreDrawn("Level 1")
	r.panelSays("Ann chose", narrate.ReviewSummary("Ann", report.Seats[0]))
	r.lacks(loss)
	r.keys("n")
	r.shows(loss)
	r.keys("enter")
	r.lacks(miss.Best.String())
	r.swap(miss.Played)
	r.panelSays("Level 1", "No: "+miss.Played.String()+" is a")
	r.keys("r")
	r.swap(miss.Best)
	r.shows("Right!")

	train := func() { r.open(Config{Train: true, Options: options, NoAnimation: true}, fullColour()) }
	train()
	goalsAreDrawn("Quest level 1")
	r.swap(miss.Best)
	r.panelSays("Quest level 1", "It comes back in 3 days.")
	for r.keys("enter"); strings.Contains(r.text(), "give up"); {
		r.keys("g enter")
	}
	r.shows("Ann got 1 of", "1 more position is waiting")
	r.keys("y g enter")
	r.shows("Ann got 0 of 1 right. That is all for today.")
	train()
	r.shows("nothing more to train today")
	r.keys("p")
	r.shows("Puzzle 1")
	r.pass(3 * 24 * time.Hour)
	train()
	goalsAreDrawn("Quest level 1")
}

func TestEveryAttemptInARowOfTheHistoryIsReplayedAndReviewed(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	options := r.options(quest.Game(), "Ann")
	options.Level = 1
	for swaps := 1; swaps <= 3; swaps++ {
		r.playBadly(options, swaps)
		r.session.Leave()
	}
	r.open(Config{NoAnimation: true}, fullColour()).keys("b enter")
	for _, id := range []string{"3", "2", "1"} {
		r.shows("3 attempts", "failed after 2 swaps")
		r.keys("enter")
		r.shows("Replay of game " + id + ":")
		r.keys("q r")
		r.shows("Review: Quest level 1", "/"+id)
		r.keys("q down")
	}
}
