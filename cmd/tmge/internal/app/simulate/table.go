package simulate

import (
	"math/rand/v2"
	"slices"

	"tmge/cmd/tmge/internal/catalog/bots"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/catalog/tactics"
	"tmge/games"
	"tmge/games/knightfight"
	"tmge/games/match3"
	"tmge/games/melee"
	"tmge/games/prs"
	"tmge/players"
)

// table is the players of one sitting, and the strategies by which they move.
type table struct {
	random  *rand.Rand
	people  []person
	bot     players.Bot
	thrower *bots.Thrower
	last    prs.Event
	choices games.Stream
}

// habits is how simulated people play one family of games.
type habits struct {
	// A sitting has from shortest to longest games, or else one.
	shortest, longest int
	move              func(*table, games.State) games.Move
}

// habitsOf falls back on legal moves at random, so a new game needs nothing here.
func habitsOf(kind *kinds.Kind) habits {
	known, ok := map[kinds.Family]habits{
		kinds.Tiles:    {move: (*table).swap},
		kinds.Campaign: {2, 5, (*table).swap},
		kinds.Throws: {3, 16, func(t *table, round games.State) games.Move {
			return games.Move{Seat: round.Turn(), Text: t.throw(round.Turn()).String()}
		}},
		kinds.Duel: {1, 3, func(t *table, duel games.State) games.Move {
			return games.Move{Seat: duel.Turn(), Text: t.arm(duel.(*knightfight.Duel))}
		}},
		kinds.Melee: {1, 3, (*table).fight},
	}[kind.Family]
	if !ok {
		return habits{move: (*table).anyMove}
	}
	return known
}

func (t *table) anyMove(state games.State) games.Move {
	legal := state.Legal()
	return games.Move{Seat: state.Turn(), Text: legal[t.random.IntN(len(legal))]}
}

func (t *table) names() (names []string) {
	for _, person := range t.people {
		names = append(names, person.name)
	}
	if t.bot != "" {
		names = append(names, t.bot.Name())
	}
	return names
}

func (t *table) play(game *kinds.Kind, setup games.Setup) (*games.Contest, error) {
	contest, err := game.Start(setup)
	if err != nil {
		return nil, err
	}
	habits := habitsOf(game)
	t.choices = games.Setup{Seed: t.random.Int64()}.Stream(0)
	for state := contest.State(); state.Turn() != 0; {
		event, err := contest.Apply(habits.move(t, state))
		if err != nil {
			return nil, err
		}
		if round, ok := event.(prs.Event); ok && round.Verdict != 0 {
			t.last = round
			t.thrower.Observe(bots.Round{Player: round.Player, Computer: round.Computer})
		}
	}
	return contest, nil
}

func (t *table) skilful(seat int) bool { return t.random.Float64() < t.people[seat-1].skill }

func (t *table) swap(state games.State) games.Move {
	view, choices := state.(*match3.State).View(), &t.choices
	switch {
	case view.Seat > len(t.people):
		return bots.Swap(t.bot, view, choices)
	case view.HintsLeft > 0 && t.random.IntN(12) == 0 && !t.skilful(view.Seat):
		return games.Move{Seat: view.Seat, Text: match3.MoveHint, Millis: 2000}
	case t.skilful(view.Seat):
		return bots.Swap(players.Medium, view, choices)
	}
	return bots.Swap(players.Easy, view, choices)
}

func (t *table) arm(duel *knightfight.Duel) string {
	switch stage, knight := duel.Stage(); {
	case stage == knightfight.StageName:
		return stage.Move("Sir " + t.people[knight-1].name)
	case stage == knightfight.StageOpponent:
		return stage.Move(knightfight.Generated)
	case stage == knightfight.StageArmor && t.skilful(knight):
		threat := duel.Knight(3 - knight).Weapon
		best := slices.MinFunc(knightfight.Armors(), func(a, b knightfight.Armor) int { return threat.Percent(a) - threat.Percent(b) })
		return stage.Move(best.String())
	}
	return t.anyMove(duel).Text
}

// fight has a person choose as medium does as often as their skill says, and otherwise by easy's habits.
func (t *table) fight(state games.State) games.Move {
	fight, seat, bot := state.(*melee.Fight), state.Turn(), t.bot
	switch arms, _ := fight.Chosen(seat); fight.View().Owes[seat-1] {
	case melee.StageWeapon:
		return t.anyMove(state)
	case melee.StageArmor: // one for each weapon, which leaves 10 pairings of arms to solve and not 78
		return games.Move{Seat: seat, Text: state.Legal()[int(arms.Weapon)%len(knightfight.Armors())]}
	}
	if seat <= len(t.people) {
		if bot = players.Easy; t.skilful(seat) {
			bot = players.Medium
		}
	}
	return games.Move{Seat: seat, Text: tactics.NewComputer(bot).Move(fight.View(), seat, &t.choices)}
}

// throw has people's habits: the less skilled repeat a winning throw, and otherwise go back
// to their favourite.
func (t *table) throw(seat int) prs.Throw {
	if t.thrower == nil {
		t.thrower = bots.NewThrower(t.bot, t.random.Int64(), nil)
	}
	switch {
	case seat == 2:
		return t.thrower.Next()
	case t.skilful(seat):
		return prs.Throw(t.random.IntN(3))
	case t.last.Verdict == prs.PlayerWins:
		return t.last.Player
	}
	return t.people[0].favourite
}
