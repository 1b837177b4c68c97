package knightfight_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"tmge/games"
	"tmge/games/knightfight"
)

func Example() {
	random := games.Setup{Seed: 1}.Stream(0)
	bob := knightfight.NewKnight("Bob", knightfight.Spear, knightfight.Leather, &random)
	bob.Hitpoints = 84
	rival := knightfight.RandomKnight(bob.Name, &random)
	rival.Armor = knightfight.ChainMail
	damage := bob.Fight(rival, &random)
	fmt.Println(bob)
	fmt.Println(11 <= damage && damage <= 16)
	// Output:
	// Bob: Spear, Leather armor, 84 hitpoints
	// true
}

func TestDamageCoversExactlyTheTable(t *testing.T) {
	table := map[knightfight.Weapon]struct {
		least, most int
		percents    [3]int
	}{
		knightfight.LongSword: {8, 14, [3]int{125, 95, 80}},
		knightfight.BattleAxe: {4, 18, [3]int{125, 80, 95}},
		knightfight.Spear:     {9, 13, [3]int{80, 125, 95}},
		knightfight.Warhammer: {6, 16, [3]int{80, 95, 125}},
	}
	random := games.Setup{Seed: 2}.Stream(0)
	for weapon, row := range table {
		for i, armor := range knightfight.Armors() {
			got, want := map[int]bool{}, map[int]bool{}
			for roll := row.least; roll <= row.most; roll++ {
				want[(roll*row.percents[i]+50)/100] = true
			}
			for range 1000 {
				got[knightfight.Knight{Weapon: weapon}.Fight(knightfight.Knight{Armor: armor}, &random)] = true
			}
			if !maps.Equal(got, want) {
				t.Errorf("%s on %s: got %v", weapon, armor, slices.Sorted(maps.Keys(got)))
			}
		}
	}
}

func TestAPastedNameLosesItsDirectionMarks(t *testing.T) {
	if got := knightfight.StageName.Move("\u202aSir\u200e Kay\u202c"); got != "name Sir Kay" {
		t.Errorf("got %+q", got)
	}
}

func TestRandomKnightsAvoidTheNameAndSpanTheHitpoints(t *testing.T) {
	random := games.Setup{Seed: 3}.Stream(0)
	var hitpoints []int
	for range 2000 {
		knight := knightfight.RandomKnight("sir KAY", &random)
		if knight.Name == "Sir Kay" {
			t.Fatal("the opponent has the first knight's name")
		}
		hitpoints = append(hitpoints, knight.Hitpoints)
	}
	if least, most := slices.Min(hitpoints), slices.Max(hitpoints); least != 60 || most != 100 {
		t.Errorf("hitpoints run from %d to %d", least, most)
	}
}

func TestDuelsAskInOrderAndFightInTurns(t *testing.T) {
	for _, c := range []struct {
		computer, unrated bool
		moves             string
	}{
		{true, false, "1 name Bob,1 weapon spear,1 opponent generated,1 armor 1,1 begin"},
		{true, true, "1 name Bob,1 weapon 3,1 opponent defined,1 name Mordred,1 weapon axe,1 armor chainmail,1 armor Plate,1 begin"},
		{false, false, "1 name Bob,1 weapon Long Sword,2 name Bob,2 weapon hammer,1 armor mail,2 armor 3,1 begin"},
	} {
		firstStrikers := map[int]bool{}
		for seed := range int64(20) {
			contest, _ := knightfight.Game().Start(games.Setup{Rules: 1, Seed: seed, Seats: 2, Computer: c.computer})
			var fight knightfight.Event
			for move := range strings.SplitSeq(c.moves, ",") {
				if duel := contest.State().(*knightfight.Duel); strings.Contains(move, "armor") && duel.Knight(2).Armor != 0 {
					t.Fatal("an armor shows before both are chosen")
				}
				event, err := contest.Apply(games.Move{Seat: int(move[0] - '0'), Text: move[2:]})
				if err != nil {
					t.Fatalf("%s: %v", move, err)
				}
				fight = event.(knightfight.Event)
			}
			left := []int{fight.Knights[0].Hitpoints, fight.Knights[1].Hitpoints}
			for i, strike := range fight.Strikes {
				if i > 0 && strike.Seat == fight.Strikes[i-1].Seat || slices.Contains(left, 0) {
					t.Fatalf("round %d is out of turn", strike.Round)
				}
				left[2-strike.Seat] = max(0, left[2-strike.Seat]-strike.Damage)
			}
			result := contest.State().Result()
			if result.Seats[0].Score != left[0] || result.Seats[1].Score != left[1] || !slices.Contains(left, 0) || result.Unrated != c.unrated {
				t.Fatalf("%s: left %v, result %+v", c.moves, left, result)
			}
			firstStrikers[fight.Strikes[0].Seat] = true
		}
		if len(firstStrikers) != 2 {
			t.Errorf("only seat %v ever strikes first", firstStrikers)
		}
	}
}
