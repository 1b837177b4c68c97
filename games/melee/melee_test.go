package melee

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"tmge/games"
	"tmge/games/knightfight"
)

// Every number of the rules is here, so that a change to one cannot pass unnoticed.
func TestWhatEachPairOfChoicesDoes(t *testing.T) {
	// By the knight's own choice and then the other's: the damage that it does, and its stamina from 3.
	damage := [4][4]int{{3, 3, 0, 3}, {0, 6, 6, 6}, {2, 0, 0, 0}, {0, 0, 0, 0}}
	stamina := [4][4]int{{2, 2, 2, 2}, {1, 1, 1, 1}, {4, 2, 2, 2}, {5, 5, 5, 5}}
	// The damage that differs, by the armor that it meets.
	changed := map[knightfight.Weapon]map[[2]Choice][3]int{
		knightfight.LongSword: {{Guard, Strike}: {5, 3, 4}, {Smash, Guard}: {6, 6, 4}},
		knightfight.BattleAxe: {{Guard, Strike}: {2, 1, 2}, {Smash, Guard}: {6, 6, 4}, {Smash, Rest}: {8, 7, 7}},
		knightfight.Spear:     {{Guard, Strike}: {2, 1, 2}, {Smash, Guard}: {6, 6, 4}, {Strike, Smash}: {5, 6, 5}},
		knightfight.Warhammer: {{Guard, Strike}: {2, 1, 2}, {Smash, Guard}: {8, 8, 8}},
	}
	for weapon, blows := range changed {
		for i, armor := range knightfight.Armors() {
			for pair := range 16 {
				choices, want := [2]Choice{Choice(pair/4 + 1), Choice(pair%4 + 1)}, damage[pair/4][pair%4]
				if byArmor, differs := blows[choices]; differs {
					want = byArmor[i]
				}
				knight := Knight{Arms{weapon, armor}, 20, 3}
				after := Clash([2]Knight{knight, knight}, choices).After
				if after[1].Hitpoints != 20-want || after[0].Stamina != stamina[pair/4][pair%4] {
					t.Errorf("%v with %v: %+v", choices, knight.Arms, after)
				}
			}
		}
	}
}

// played makes moves such as "1 strike", which are parted by commas.
func played(t *testing.T, moves string) (*games.Contest, games.Event) {
	t.Helper()
	contest, err := Game().Start(games.Setup{Rules: 1, Seats: 2})
	var event games.Event
	for move := range strings.SplitSeq(moves, ",") {
		if err == nil {
			event, err = contest.Apply(games.Move{Seat: int(move[0] - '0'), Text: move[2:]})
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return contest, event
}

const armed = "2 weapon Spear,1 weapon Spear,1 armor Plate,2 armor Plate"

func TestNothingShowsAChoiceUntilBothAreIn(t *testing.T) {
	for _, c := range []struct {
		one, another string
		unseen       int
	}{
		{"2 weapon Spear", "2 weapon Warhammer", 1},
		{"2 weapon Spear,2 armor Leather,1 weapon Spear", "2 weapon Axe,2 armor Plate,1 weapon Sword", 2},
		{armed + ",2 smash", armed + ",2 rest", 1},
	} {
		shown := func(moves string) string {
			contest, event := played(t, moves)
			fight := contest.State().(*Fight)
			if fight.Unseen(2) != c.unseen {
				t.Errorf("after %q, %d moves are unseen", moves, fight.Unseen(2))
			}
			text, _ := json.Marshal([]any{event, event.String(), fight.View(), fight.Result(), fight.Legal()})
			return string(text)
		}
		if one, another := shown(c.one), shown(c.another); one != another {
			t.Errorf("these differ:\n%s\n%s", one, another)
		}
	}
}

func TestARefusalHasItsReasonAndCostsNothing(t *testing.T) {
	for _, c := range []struct{ before, move, reason string }{
		{"2 weapon 1", "strike", "choose your weapon first"},
		{"1 weapon 1", "weapon 2", "choose your armor first"},
		{"1 weapon 1", "armor Silk", "choose an armor by its name"},
		{armed, "kick", "choose strike, smash, guard or rest"},
		{armed + ",1 smash,2 rest", "smash", "a smash takes 2 stamina, and you have 1"},
		{armed + ",1 smash,2 rest,1 guard,2 guard", "guard", "you must rest"},
		{armed + ",1 rest,2 rest", "rest", "your stamina is full"},
		{armed + ",1 rest", "strike", "seat 2's turn"},
	} {
		contest, _ := played(t, c.before)
		twin, _ := played(t, c.before)
		if _, err := contest.Apply(games.Move{Seat: 1, Text: c.move}); err == nil || !strings.Contains(err.Error(), c.reason) || !reflect.DeepEqual(contest, twin) {
			t.Errorf("%q after %q: %v", c.move, c.before, err)
		}
	}
}

func TestHowAFightEnds(t *testing.T) {
	const trade, idle = ",1 smash,2 smash,1 rest,2 rest", ",1 guard,2 guard,1 rest,2 rest"
	for _, c := range []struct {
		moves   string
		outcome games.Outcome
		scores  [2]int
	}{
		{armed + strings.Repeat(trade, 3) + ",1 smash,2 smash", games.Tie, [2]int{0, 0}},
		{armed + strings.Repeat(trade, 3) + ",1 strike,2 smash", games.Win, [2]int{2, 0}},
		{armed + ",1 guard,2 strike,1 rest,2 rest" + strings.Repeat(idle, 9), games.Win, [2]int{20, 18}},
		{armed + strings.Repeat(idle, 10), games.Tie, [2]int{20, 20}},
		{"2 resign", games.Win, [2]int{20, 0}},
		{armed + ",1 smash,2 rest,1 strike,1 resign", games.Loss, [2]int{0, 14}},
	} {
		contest, _ := played(t, c.moves)
		r := contest.State().Result()
		if !r.Over || r.Seats[0].Outcome != c.outcome || [2]int{r.Seats[0].Score, r.Seats[1].Score} != c.scores {
			t.Errorf("%q gives %+v", c.moves, r)
		}
	}
}
