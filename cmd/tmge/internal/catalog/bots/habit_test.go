package bots

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"tmge/games/prs"
	"tmge/players"
)

func TestHardNamesKnownHabits(t *testing.T) {
	const throws = 150
	repeats := func(b *bout) int { return ago(b.mine, 1) }
	afterWin := partner{name: "stays after a win", fresh: stateless(func(b *bout) int {
		if b.lastPayoff() > 0 {
			return repeats(b)
		}
		return b.any()
	})}
	afterRock := partner{name: "paper after rock", fresh: stateless(func(b *bout) int {
		if ago(b.mine, 1) == int(prs.Rock) {
			return int(prs.Paper)
		}
		return b.any()
	})}
	// Each case recounts its rule from the rounds: whether it applied to round i, and whether it held.
	for _, c := range []struct {
		partner partner
		rule    string
		recount func(r []Round, i int) (applies, holds bool)
	}{
		{partnerNamed(t, "constant"), "you threw rock", func(r []Round, i int) (bool, bool) { return true, r[i].Player == prs.Rock }},
		{partnerNamed(t, "biased 60-20-20"), "you threw paper", func(r []Round, i int) (bool, bool) { return true, r[i].Player == prs.Paper }},
		{partnerNamed(t, "never repeats"), "you threw the same again", func(r []Round, i int) (bool, bool) { return i > 0, i > 0 && r[i].Player == r[i-1].Player }},
		{partnerNamed(t, "copy"), "you copied my last throw", func(r []Round, i int) (bool, bool) { return i > 0, i > 0 && r[i].Player == r[i-1].Computer }},
		{partnerNamed(t, "beat last"), "you threw what beats my last throw", func(r []Round, i int) (bool, bool) {
			return i > 0, i > 0 && prs.AnalyzeRound(r[i].Player, r[i-1].Computer) == prs.PlayerWins
		}},
		{partnerNamed(t, "cycle of 3"), "you threw what loses to your own last throw", func(r []Round, i int) (bool, bool) {
			return i > 0, i > 0 && prs.AnalyzeRound(r[i].Player, r[i-1].Player) == prs.ComputerWins
		}},
		{partnerNamed(t, "cycle of 5"), "you repeated your throw of 5 rounds before", func(r []Round, i int) (bool, bool) {
			return i >= 5, i >= 5 && r[i].Player == r[i-5].Player
		}},
		{afterWin, "after a win, you threw the same again", func(r []Round, i int) (bool, bool) {
			applies := i > 0 && prs.AnalyzeRound(r[i-1].Player, r[i-1].Computer) == prs.PlayerWins
			return applies, applies && r[i].Player == r[i-1].Player
		}},
		{afterRock, "after your rock, you threw paper", func(r []Round, i int) (bool, bool) {
			applies := i > 0 && r[i-1].Player == prs.Rock
			return applies, applies && r[i].Player == prs.Paper
		}},
	} {
		thrower := NewThrower(players.Hard, 1, nil)
		_, rounds := spar(thrower, c.partner, 1, throws)
		want := Habit{Rule: c.rule}
		for i := range rounds {
			applies, holds := c.recount(rounds, i)
			if applies {
				want.Of++
			}
			if holds {
				want.Times++
			}
		}
		if got, _ := thrower.Habit(); got != want {
			t.Errorf("against %s, hard finds %+v, want %+v", c.partner.name, got, want)
		}
		if said := thrower.HabitReport(); !strings.Contains(said, c.rule) || !strings.Contains(said, fmt.Sprint(want.Times, " of ", want.Of)) {
			t.Errorf("against %s, hard says %q", c.partner.name, said)
		}
	}
}

// falseClaimShare is the share of random sittings that show a habit after any of their rounds,
// which is the most that a player could get by choosing when to stop.
func falseClaimShare(sittings, rounds int) float64 {
	dice, claims := rand.New(rand.NewPCG(1, 1)), 0
	for range sittings {
		d := newHabitFinder()
		for range rounds {
			d.observe(Round{prs.Throw(dice.IntN(3)), prs.Throw(dice.IntN(3))})
			if _, found := d.clearest(); found {
				claims++
				break
			}
		}
	}
	return float64(claims) / float64(sittings)
}

func TestRandomThrowsSeldomShowAHabit(t *testing.T) {
	if share := falseClaimShare(300, 80); share > 0.05 {
		t.Errorf("%.1f%% of random sittings show a habit", 100*share)
	}
}

func TestOnlyHardShowsItsHand(t *testing.T) {
	for _, c := range []struct {
		bot     players.Bot
		partner string
		throws  int
		want    string
	}{
		{players.Medium, "constant", 50, ""},
		{players.Hard, "constant", 3, ""},
		{players.Hard, "constant", 9, "I found a habit: you threw rock 9 of 9 times, where chance gives about 3."},
		{players.Hard, "random", 30, "I could not read you: nothing in your 30 throws stood out from chance."},
	} {
		thrower := NewThrower(c.bot, 1, nil)
		spar(thrower, partnerNamed(t, c.partner), 1, c.throws)
		if got := thrower.HabitReport(); got != c.want {
			t.Errorf("after %d throws of %s, %s says %q", c.throws, c.partner, c.bot, got)
		}
	}
}

// BenchmarkFalseHabits has the target of at most 5%.
func BenchmarkFalseHabits(b *testing.B) {
	for b.Loop() {
		b.ReportMetric(100*falseClaimShare(4000, 300), "%claimed")
	}
	b.ReportMetric(0, "ns/op")
}
