package bots

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tmge/games/prs"
	"tmge/players"
)

type score struct{ wins, losses int }

func (s score) net() int { return s.wins - s.losses }

func (s score) share() float64 { return float64(s.wins) / float64(s.wins+s.losses) }

// spar plays a sitting against a fresh partner, and returns the computer's score and the rounds.
func spar(thrower *Thrower, p partner, seed int64, throws int) (s score, rounds []Round) {
	play, b := p.fresh(), &bout{dice: rand.New(rand.NewPCG(uint64(seed), 1))}
	for range throws {
		round := Round{Computer: thrower.Next(), Player: prs.Throw(play(b))}
		switch prs.AnalyzeRound(round.Player, round.Computer) {
		case prs.ComputerWins:
			s.wins++
		case prs.PlayerWins:
			s.losses++
		}
		thrower.Observe(round)
		rounds = append(rounds, round)
		b.mine, b.theirs = append(b.mine, int(round.Player)), append(b.theirs, int(round.Computer))
	}
	return s, rounds
}

// noise is three standard deviations of the net wins in 1,000 random rounds.
const noise = 77

func partnerNamed(t testing.TB, name string) partner {
	all := field()
	i := slices.IndexFunc(all, func(p partner) bool { return p.name == name })
	if i < 0 {
		t.Fatalf("no partner is named %q", name)
	}
	return all[i]
}

func TestHardAgainstTheField(t *testing.T) {
	t.Parallel()
	for _, p := range field() {
		s, _ := spar(NewThrower(players.Hard, 1, nil), p, 1, 1000)
		if p.simple && s.share() < 0.85 || s.net() < -noise {
			t.Errorf("against %s, hard wins %d and loses %d", p.name, s.wins, s.losses)
		}
	}
}

func TestHardCannotBeFarmedByItsOwnCopy(t *testing.T) {
	mindReader := partner{fresh: func() strategy {
		twin := newMixture(nil)
		return func(b *bout) int {
			if len(b.mine) > 0 {
				twin.learn(Round{prs.Throw(ago(b.mine, 1)), prs.Throw(ago(b.theirs, 1))})
			}
			gains := twin.forecast().gains()
			return beats(b.top([3]float64{gains.paper, gains.rock, gains.scissors}))
		}
	}}
	total := 0
	for seed := range int64(5) {
		s, _ := spar(NewThrower(players.Hard, seed, nil), mindReader, seed, 1000)
		total += s.net()
	}
	if mean := total / 5; mean < -noise || mean >= 0 {
		t.Errorf("against a player who knows its every thought, hard nets %d", mean)
	}
}

func TestMediumCountsHabits(t *testing.T) {
	for _, name := range []string{"constant", "cycle of 3", "win-stay lose-shift", "biased 60-20-20", "never repeats"} {
		if s, _ := spar(NewThrower(players.Medium, 1, nil), partnerNamed(t, name), 1, 1000); s.net() < 250 {
			t.Errorf("against %s, medium nets %d", name, s.net())
		}
	}
}

func TestEasyIsTheClassicChooser(t *testing.T) {
	_, rounds := spar(NewThrower(players.Easy, 14, []Round{{prs.Rock, prs.Paper}}), partnerNamed(t, "constant"), 1, 100)
	chooser := prs.NewChooser(14)
	for i, round := range rounds {
		if want := chooser.Next(); round.Computer != want {
			t.Fatalf("throw %d is %v, want %v", i+1, round.Computer, want)
		}
	}
}

func TestHardKnowsAPlayerFromThePast(t *testing.T) {
	p := partnerNamed(t, "cycle of 12")
	_, past := spar(NewThrower(players.Easy, 1, nil), p, 1, 120)
	known, _ := spar(NewThrower(players.Hard, 2, past), p, 2, 12)
	stranger, _ := spar(NewThrower(players.Hard, 2, nil), p, 2, 12)
	if known.wins < 11 || stranger.wins > 8 {
		t.Errorf("of 12 rounds, hard wins %d with the past and %d without", known.wins, stranger.wins)
	}
}

func TestNoBotSeesTheThrowBeingMade(t *testing.T) {
	for _, bot := range players.Bots() {
		// A player at random can be beaten only by seeing the throw.
		if s, _ := spar(NewThrower(bot, 1, nil), partnerNamed(t, "random"), 1, 1000); s.net() > noise {
			t.Errorf("%s nets %d against random throws", bot, s.net())
		}

		// Two sittings that differ only in the last throw get the same answer to it.
		var answers []prs.Throw
		for _, throws := range []string{"0112010", "0112011", "0112012"} {
			_, rounds := spar(NewThrower(bot, 1, nil), partner{fresh: cycle(throws)}, 1, len(throws))
			answers = append(answers, rounds[len(rounds)-1].Computer)
		}
		if len(slices.Compact(answers)) != 1 {
			t.Errorf("%s answers by the throw being made", bot)
		}
	}
}

func TestHardKeepsItsEdgeAndItsSizeInALongSitting(t *testing.T) {
	thrower := NewThrower(players.Hard, 1, nil)
	if s, _ := spar(thrower, partnerNamed(t, "cycle of 64"), 1, 5000); s.share() < 0.98 {
		t.Errorf("hard wins %d and loses %d", s.wins, s.losses)
	}
	if kept := len(thrower.forecaster.(*mixture).predictors.matchers[0].rounds); kept > matchWindow {
		t.Errorf("hard keeps %d rounds", kept)
	}
}

// BenchmarkThrowers reports the net wins in 1,000 throws against each partner, as a mean of ten sittings.
func BenchmarkThrowers(b *testing.B) {
	const sittings = 10
	measure := func(b *testing.B, partners []partner) {
		for b.Loop() {
			for _, bot := range []players.Bot{players.Medium, players.Hard} {
				var sum score
				for _, p := range partners {
					for seed := range int64(sittings) {
						s, _ := spar(NewThrower(bot, 100+seed, nil), p, 100+seed, 1000)
						sum = score{sum.wins + s.wins, sum.losses + s.losses}
					}
				}
				b.ReportMetric(float64(sum.net())/float64(sittings*len(partners)), string(bot)+"-net")
				if bot == players.Hard {
					b.ReportMetric(100*sum.share(), "hard-%won")
				}
			}
		}
		b.ReportMetric(0, "ns/op")
	}
	for _, p := range field() {
		b.Run(strings.ReplaceAll(p.name, ",", ""), func(b *testing.B) { measure(b, []partner{p}) })
	}
	b.Run("whole field", func(b *testing.B) { measure(b, field()) })
}

// BenchmarkWarmUp times hard's study of a player's past rounds, which comes before its first throw.
func BenchmarkWarmUp(b *testing.B) {
	_, past := spar(NewThrower(players.Easy, 1, nil), partnerNamed(b, "careless win-stay"), 1, PastRounds)
	for b.Loop() {
		NewThrower(players.Hard, 1, past)
	}
}
