package main

import (
	"math"

	"tmge/cmd/tmge/internal/catalog/tactics"
	"tmge/games"
	"tmge/games/melee"
	"tmge/players"
)

// mover returns the move that a seat owes in a Melee.
type mover func(fight melee.View, seat int, random *games.Stream) string

// fighter returns a mover that remembers no earlier fight.
type fighter func() mover

// strategy returns a seat's choices for the round to come.
type strategy func(fight melee.View, seat int) tactics.Mix

func computer(bot players.Bot) fighter {
	return func() mover { return tactics.NewComputer(bot).Move }
}

// learner is the hard player, kept from becoming the knight of the level that it is to fight.
func learner() mover {
	hard := tactics.NewComputer(players.Hard)
	return func(fight melee.View, seat int, random *games.Stream) string {
		fight.Level = 0
		return hard.Move(fight, seat, random)
	}
}

// following returns a fighter that takes any arms.
func following(mix strategy) fighter {
	return armedFrom([]float64{1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}, mix)
}

// armedFrom returns a fighter that takes each pair of arms as often as its weight, at most 1, says.
func armedFrom(weights []float64, mix strategy) fighter {
	return func() mover {
		var arms melee.Arms
		return func(fight melee.View, seat int, random *games.Stream) string {
			for arms == (melee.Arms{}) {
				if i := random.IntN(len(weights)); float64(random.IntN(1000)) < 1000*weights[i] {
					arms = tactics.AllArms()[i]
				}
			}
			switch fight.Owes[seat-1] {
			case melee.StageWeapon:
				return "weapon " + arms.Weapon.String()
			case melee.StageArmor:
				return "armor " + arms.Armor.String()
			}
			return mix(fight, seat).Pick(random).String()
		}
	}
}

// each plays fights from the seeds 1 and up, by the real rules, and hands over each with seat 1's outcome.
func each(count, level int, first, second fighter, ended func(melee.View, games.Outcome)) {
	for seed := range count {
		setup := games.Setup{Rules: 1, Seed: int64(seed + 1), Seats: 2, Computer: true, Level: level}
		state, random, movers := melee.Game().New(setup).(*melee.Fight), setup.Stream(0), [2]mover{first(), second()}
		for seat := state.Turn(); seat != 0; seat = state.Turn() {
			if _, err := state.Apply(games.Move{Seat: seat, Text: movers[seat-1](state.View(), seat, &random)}); err != nil {
				panic(err) // the fighters choose among the legal moves
			}
		}
		ended(state.View(), state.Result().Seats[0].Outcome)
	}
}

// score returns the first fighter's wins in percent. A tie is half of one.
func score(count, level int, first, second fighter) (percent float64) {
	worth := map[games.Outcome]float64{games.Win: 100, games.Tie: 50}
	each(count, level, first, second, func(_ melee.View, outcome games.Outcome) { percent += worth[outcome] })
	return percent / float64(count)
}

// fightAt returns a fight that has come to these knights in so many rounds.
func fightAt(rounds int, knights [2]melee.Knight) melee.View {
	fight := melee.View{Armed: true, Knights: knights, Rounds: make([]melee.Round, rounds)}
	if rounds > 0 {
		fight.Rounds[rounds-1].After = knights
	}
	return fight
}

func randomly(fight melee.View, seat int) tactics.Mix { return tactics.Evenly(fight.Knights[seat-1]) }

// knowing returns the strategy for seat 1 that makes, each round, the best answer to a style.
func knowing(style tactics.Style) strategy {
	return func(fight melee.View, _ int) tactics.Mix {
		theirs := style.Mix(fight, 2)
		best, _ := bestAnswer(fight.Knights, theirs, func(after [2]melee.Knight) float64 {
			return tactics.Chance(fightAt(len(fight.Rounds)+1, after), 1) + 1e-6*float64(after[0].Hitpoints-after[1].Hitpoints)
		})
		return tactics.Only(best)
	}
}

// bestAnswer returns seat 1's best choice against a mix, given what each position after it is worth.
func bestAnswer(knights [2]melee.Knight, theirs tactics.Mix, worth func([2]melee.Knight) float64) (best melee.Choice, most float64) {
	most = math.Inf(-1)
	for own := melee.Strike; own <= melee.Rest; own++ {
		if !knights[0].Can(own) {
			continue
		}
		expected := 0.0
		for other := melee.Strike; other <= melee.Rest; other++ {
			if share := theirs.Of(other); share > 0 {
				expected += share * worth(melee.Clash(knights, [2]melee.Choice{own, other}).After)
			}
		}
		if expected > most {
			best, most = own, expected
		}
	}
	return best, most
}

// solverError returns how far the solver's chance for a pairing is from what the best possible
// play gets against the solver's choices. That is found by plain recursion over the rules, with
// no matrix game and none of the solver's chances.
func solverError(own, other melee.Arms) float64 {
	type key struct{ round, hitpoints, otherHitpoints, stamina, otherStamina int8 }
	known := map[key]float64{}
	var worth func(round int, knights [2]melee.Knight) float64
	worth = func(round int, knights [2]melee.Knight) float64 {
		a, b := knights[0], knights[1]
		if a.Hitpoints == 0 || b.Hitpoints == 0 || round == melee.MaxRounds {
			return 0.5 + 0.5*float64(min(max(a.Hitpoints-b.Hitpoints, -1), 1))
		}
		at := key{int8(round), int8(a.Hitpoints), int8(b.Hitpoints), int8(a.Stamina), int8(b.Stamina)}
		most, seen := known[at]
		if !seen {
			_, most = bestAnswer(knights, tactics.Best(fightAt(round, knights), 2), func(after [2]melee.Knight) float64 { return worth(round+1, after) })
			known[at] = most
		}
		return most
	}
	start := [2]melee.Knight{own.Knight(), other.Knight()}
	return math.Abs(worth(0, start) - tactics.Chance(fightAt(0, start), 1))
}

// simpleStrategy names what it would like to do. If it cannot, it rests, or else strikes.
type simpleStrategy struct {
	name   string
	wishes func(now observation) melee.Choice
}

// observation is what a simple strategy looks at. In the first round, both are taken to have struck.
type observation struct {
	round              int
	own                melee.Knight
	ownLast, otherLast melee.Choice
	hurt               bool
}

func (s simpleStrategy) mix(fight melee.View, seat int) tactics.Mix {
	now := observation{round: len(fight.Rounds), own: fight.Knights[seat-1], ownLast: melee.Strike, otherLast: melee.Strike}
	if now.round > 0 {
		last := fight.Rounds[now.round-1]
		now.ownLast, now.otherLast, now.hurt = last.Choices[seat-1], last.Choices[2-seat], last.Damage[seat-1] > 0
	}
	for _, choice := range []melee.Choice{s.wishes(now), melee.Rest} {
		if now.own.Can(choice) {
			return tactics.Only(choice)
		}
	}
	return tactics.Only(melee.Strike)
}

func simpleStrategies() []simpleStrategy {
	const strike, smash, guard, rest = melee.Strike, melee.Smash, melee.Guard, melee.Rest
	inTurn := func(choices ...melee.Choice) func(observation) melee.Choice {
		return func(now observation) melee.Choice { return choices[now.round%len(choices)] }
	}
	return []simpleStrategy{
		{"always strikes", inTurn(strike)},
		{"always smashes", inTurn(smash)},
		{"always guards", inTurn(guard)},
		{"strikes and smashes in turn", inTurn(strike, smash)},
		{"strikes and guards in turn", inTurn(strike, guard)},
		{"makes all four choices in turn", inTurn(strike, smash, guard, rest)},
		{"smashes at full stamina, and else rests", func(now observation) melee.Choice {
			if now.own.Can(rest) {
				return rest
			}
			return smash
		}},
		{"copies the last choice", func(now observation) melee.Choice { return now.otherLast }},
		{"answers the last choice", func(now observation) melee.Choice {
			return map[melee.Choice]melee.Choice{strike: guard, smash: strike, guard: smash, rest: smash}[now.otherLast]
		}},
		{"changes only when hit", func(now observation) melee.Choice {
			if now.hurt {
				return now.ownLast%rest + 1
			}
			return now.ownLast
		}},
	}
}
