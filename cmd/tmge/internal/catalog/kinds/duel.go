package kinds

import (
	"fmt"
	"math/rand/v2"

	"tmge/games"
	"tmge/games/knightfight"
	"tmge/players"
)

// Duel is the family of KnightFight. Its view is an [DuelView].
const Duel Family = "duel"

// DuelView is what both seats see of a duel.
type DuelView struct {
	// Stage is what is asked next, and Knight the seat of the knight that it is about.
	Stage   knightfight.Stage
	Knight  int
	Knights [2]knightfight.Knight
	legal   []string
}

// Progress is zero: a duel has no levels.
func (DuelView) Progress() Progress { return Progress{} }

func duel() *Kind {
	return &Kind{
		Game: knightfight.Game(), Aliases: []string{"duel", "knight"}, Blurb: "Pick your arms", Family: Duel,
		Can:  func(int) Traits { return Traits{Turns: true, Bots: []players.Bot{players.Easy}} },
		View: func(state games.State, _ int, _ games.Event) View { return duelViewOf(state) },
		Odds: duelOdds{},
	}
}

func duelViewOf(state games.State) DuelView {
	duel := state.(*knightfight.Duel)
	stage, knight := duel.Stage()
	return DuelView{stage, knight, [2]knightfight.Knight{duel.Knight(1), duel.Knight(2)}, duel.Legal()}
}

// duelOdds are the two knights' hitpoints and, since the computer's armor is luck as well, how
// much of the player's weapon that lets through.
type duelOdds struct{}

func oddsText(own, other knightfight.Knight, computer bool) string {
	if computer {
		return fmt.Sprintf("%d against %d, at %d%%", own.Hitpoints, other.Hitpoints, own.Weapon.Percent(other.Armor))
	}
	return fmt.Sprintf("%d against %d", own.Hitpoints, other.Hitpoints)
}

func (duelOdds) Shown(setup games.Setup, state games.State, seat int) string {
	arming := duelViewOf(state)
	if arming.Stage != knightfight.StageBegin {
		return ""
	}
	return oddsText(arming.Knights[seat-1], arming.Knights[2-seat], setup.Computer)
}

func (duelOdds) Accept() string { return knightfight.StageBegin.Move("") }

func (duelOdds) SeedFor(odds string, setup games.Setup, state games.State, next string) (int64, bool) {
	// One seed in 5,000 fits. The limit only matters for odds that were edited into nonsense.
	const tries = 200_000
	arming := duelViewOf(state)
	generating := next == knightfight.StageOpponent.Move(knightfight.Generated)
	lastArmor := !setup.Computer && arming.Stage == knightfight.StageArmor && arming.Knight == 2
	if !generating && !lastArmor {
		return 0, false
	}
	dealt := setup.Seed
	for try := 0; try < tries && odds != ""; try++ {
		setup.Seed = RandomSeed()
		first, second := setup.Stream(1), setup.Stream(2)
		own := knightfight.NewKnight("", arming.Knights[0].Weapon, 0, &first)
		var other knightfight.Knight
		if generating {
			other = knightfight.RandomKnight(arming.Knights[0].Name, &second)
		} else {
			other = knightfight.NewKnight("", 0, 0, &second)
		}
		if oddsText(own, other, setup.Computer) == odds {
			return setup.Seed, true
		}
	}
	return dealt, true
}

// RandomSeed returns an unpredictable seed. It stays below 2^53, which JSON readers keep exact.
// It is a variable so that the tests of the whole program can deal the same games in each run.
var RandomSeed = func() int64 { return rand.Int64N(1 << 53) }
