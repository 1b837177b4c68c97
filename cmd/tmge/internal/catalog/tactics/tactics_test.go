package tactics

import (
	"math"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"tmge/games"
	"tmge/games/knightfight"
	"tmge/games/melee"
	"tmge/players"
)

// Each side's mix must hold the other to the value, which proves both right.
func TestBothSidesOfAMatrixGameGuaranteeItsValue(t *testing.T) {
	random := games.Setup{Seed: 1}.Stream(0)
	for range 20_000 {
		m, steps := matrix{rows: 1 + random.IntN(choices), columns: 1 + random.IntN(choices)}, []int{2, 4, chanceScale}[random.IntN(3)]
		other := matrix{rows: m.columns, columns: m.rows}
		for i := range m.rows {
			for j := range m.columns {
				m.payoff[i][j] = float64(random.IntN(steps+1)) / float64(steps)
				other.payoff[j][i] = 1 - m.payoff[i][j]
			}
		}
		if own, others := guaranteed(m), guaranteed(other); math.Abs(own-m.value()) > 1e-9 || math.Abs(own+others-1) > 1e-9 {
			t.Fatalf("%+v has the value %v, but its sides guarantee %v and %v", m, m.value(), own, others)
		}
	}
}

func guaranteed(m matrix) float64 {
	_, mix := m.solve()
	least := math.Inf(1)
	for j := range m.columns {
		sum := 0.0
		for i := range m.rows {
			sum += mix[i] * m.payoff[i][j]
		}
		least = min(least, sum)
	}
	return least
}

func TestAllSolutionsTogetherTakeUnder100MB(t *testing.T) {
	if bytes := len(solutions()) * int(unsafe.Sizeof(solution{})); bytes > 100e6 {
		t.Errorf("they take %d bytes", bytes)
	}
}

// fought returns a fight between two Long Swords in Leather after these rounds, such as "strike/guard".
func fought(t *testing.T, rounds string) melee.View {
	state := melee.Game().New(games.Setup{}).(*melee.Fight)
	for _, pair := range append([]string{"weapon 1/weapon 1", "armor 1/armor 1"}, strings.Fields(rounds)...) {
		for i, text := range strings.Split(pair, "/") {
			if _, err := state.Apply(games.Move{Seat: i + 1, Text: text}); err != nil {
				t.Fatal(pair, err)
			}
		}
	}
	return state.View()
}

func TestAReviewNamesMistakesAndHabits(t *testing.T) {
	// Seat 2 has no stamina in round 4, so guarding against it is thrown away.
	review := ReviewOf(fought(t, "guard/smash guard/guard guard/smash guard/rest"))
	if wasted := review.Rounds[3][0]; !wasted.Mistake() || review.Rounds[3][1].Mistake() || review.Rounds[0][0].Mistake() {
		t.Errorf("the verdicts are %+v", review.Rounds)
	}
	if review.Chances[0] != 0.5 || review.Chance(2, 4) < 0.9 {
		t.Errorf("the chances are %v", review.Chances)
	}
	if habit := review.Habits[0]; habit == nil || habit.Does != "chose guard" || habit.Times != 4 || habit.Of != 4 || habit.Answer != melee.Smash {
		t.Errorf("the habit is %+v", habit)
	}
	if unarmed := ReviewOf(melee.View{Over: true, Resigned: 1}); unarmed.Chances != nil {
		t.Errorf("a fight that never began has the chances %v", unarmed.Chances)
	}
}

func TestOnlyAChoiceThatRisksAWonFightIsAMistakeInIt(t *testing.T) {
	own := melee.Arms{Weapon: knightfight.LongSword, Armor: knightfight.Leather}.Knight()
	other := melee.Arms{Weapon: knightfight.LongSword, Armor: knightfight.Plate}.Knight()
	own.Hitpoints, own.Stamina, other.Hitpoints, other.Stamina = 14, 5, 6, 1
	won := position{5, own, other}
	// The rival's solution strikes here, but has lost anyway; a guard would punish a strike.
	if risky := judge(won, melee.Strike); won.chance() != 1 || !risky.Mistake() || math.Abs(risky.Cost-0.15) > 0.01 {
		t.Errorf("at a chance of %v a strike is judged %+v", won.chance(), risky)
	}
	won.round, won.other.Stamina = melee.MaxRounds-1, 0
	if slow := judge(won, melee.Guard); !slow.Never() || slow.Mistake() {
		t.Errorf("a choice that wins less eagerly is judged %+v", slow)
	}
}

func TestTheSolutionFinishesAFightThatItHasWon(t *testing.T) {
	// Seat 2 must rest, and a smash ends the fight. Anything else would win later too.
	fight := fought(t, "strike/smash strike/smash")
	fight.Rounds[1].After[1].Hitpoints, fight.Rounds[1].After[1].Stamina = 6, 0
	if mix := Best(fight, 1); mix != Only(melee.Smash) {
		t.Errorf("it chooses %v", mix)
	}
}

func TestEveryKnightOfTheLadderFightsWithArmsOfItsOwn(t *testing.T) {
	var seen []melee.Arms
	for i, rung := range Ladder() {
		setup := games.Setup{Rules: 1, Seats: 2, Computer: true, Level: i + 1}
		contest, err := melee.Game().Start(setup)
		if err != nil {
			t.Fatal(err)
		}
		state, random := contest.State().(*melee.Fight), setup.Stream(0)
		for seat := state.Turn(); !state.View().Armed; seat = state.Turn() {
			// A new computer for each move is what resuming gives.
			if _, err := contest.Apply(games.Move{Seat: seat, Text: NewComputer(players.Easy).Move(state.View(), seat, &random)}); err != nil {
				t.Fatal(err)
			}
		}
		if arms := state.View().Knights[1].Arms; arms != rung.Arms || slices.Contains(seen, arms) {
			t.Errorf("%s has %v", rung.Name, arms)
		}
		seen = append(seen, rung.Arms)
	}
	if len(seen) != len(AllArms()) {
		t.Errorf("the ladder has %d knights", len(seen))
	}
}
