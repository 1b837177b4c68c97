package kinds

import (
	"strings"

	"tmge/cmd/tmge/internal/catalog/tactics"
	"tmge/cmd/tmge/internal/fault"
	"tmge/games"
	"tmge/games/knightfight"
	"tmge/games/melee"
	"tmge/players"
)

// Melee is the family of that game. Its view is a [Fight].
const Melee Family = "melee"

// Fight is what a seat sees of a Melee.
type Fight struct {
	melee.View
	Seat int
	// Arms and Choice are the seat's own, as far as it has chosen them, also while they are hidden.
	Arms   melee.Arms
	Choice melee.Choice
}

// Progress is zero: a level of the ladder is an opponent, not a stage of the game.
func (Fight) Progress() Progress { return Progress{} }

func meleeKind() *Kind {
	kind := &Kind{
		Game: melee.Game(), Blurb: "Outguess them", Family: Melee, NormalizeMove: normalizeMeleeMove,
		Can: func(int) Traits { return Traits{Resumable: true, Turns: true, Solved: true, Bots: players.Bots()} },
		View: func(state games.State, seat int, _ games.Event) View {
			fight := state.(*melee.Fight)
			arms, choice := fight.Chosen(seat)
			return Fight{fight.View(), seat, arms, choice}
		},
		Unseen:      func(state games.State, seat int) int { return state.(*melee.Fight).Unseen(seat) },
		NewComputer: func(b ComputerSetup) Computer { return fighter{tactics.NewComputer(b.Bot)} },
	}
	for _, rung := range tactics.Ladder() {
		kind.Ladder = append(kind.Ladder, rung.Bot)
	}
	return kind
}

func normalizeMeleeMove(move string) string {
	stage, answer, _ := strings.Cut(move, " ")
	if choice, err := melee.ParseChoice(move); err == nil {
		return choice.String()
	}
	if weapon, err := knightfight.ParseWeapon(answer); err == nil && melee.Stage(stage) == melee.StageWeapon {
		return stage + " " + weapon.String()
	}
	if armor, err := knightfight.ParseArmor(answer); err == nil && melee.Stage(stage) == melee.StageArmor {
		return stage + " " + armor.String()
	}
	return move
}

// FightOf returns a recorded Melee as its last frame leaves it.
func FightOf(recording Recording) melee.View {
	if len(recording.Frames) == 0 {
		return melee.Game().New(recording.Record.Setup).(*melee.Fight).View()
	}
	return recording.Frames[len(recording.Frames)-1].Event.(melee.Event).Fight
}

type fighter struct{ *tactics.Computer }

func (f fighter) Move(view View, random *games.Stream) games.Move {
	return games.Move{Seat: 2, Text: f.Computer.Move(view.(Fight).View, 2, random)}
}

// Observe solves the pairing of arms in the background while the person thinks, so that their screen
// need not wait for it. A panic is dropped here, since the computer's next move meets it again.
func (fighter) Observe(event games.Event) {
	go fault.Catch(func() { tactics.Prepare(event.(melee.Event).Fight) })
}
