package melee

import (
	"fmt"

	"tmge/games/knightfight"
)

// Stage is the kind of move that a seat must make next. It is empty while the seat waits, and after the end.
type Stage string

// The stages of a fight.
const (
	StageWeapon Stage = "weapon"
	StageArmor  Stage = "armor"
	StageChoice Stage = "choice"
)

// View is what anyone may see of a fight: it has no choice that is still hidden. Each array has seat 1 first.
type View struct {
	// Level is the knight of the ladder in seat 2, or 0.
	Level int
	Owes  [2]Stage
	// Armed is true if both have chosen their arms. Until then the Knights show none.
	Armed   bool
	Knights [2]Knight
	Rounds  []Round
	Over    bool
	// Resigned is the seat that gave up, or 0.
	Resigned int
}

// Before returns the knights as they entered a round, counting from 0.
func (v View) Before(round int) [2]Knight {
	if round == 0 {
		return [2]Knight{v.Knights[0].Arms.Knight(), v.Knights[1].Arms.Knight()}
	}
	return v.Rounds[round-1].After
}

// Legal lists a seat's moves, without "resign".
func (v View) Legal(seat int) (moves []string) {
	switch v.Owes[seat-1] {
	case StageWeapon:
		for _, weapon := range knightfight.Weapons() {
			moves = append(moves, "weapon "+weapon.String())
		}
	case StageArmor:
		for _, armor := range knightfight.Armors() {
			moves = append(moves, "armor "+armor.String())
		}
	case StageChoice:
		for choice := Strike; choice <= Rest; choice++ {
			if v.Knights[seat-1].Can(choice) {
				moves = append(moves, choice.String())
			}
		}
	}
	return moves
}

// Event is what a move did. Like a [View], it has no choice that is still hidden.
type Event struct {
	// Seat made the move, which answered Stage. That is empty if it resigned.
	Seat  int
	Stage Stage
	// Revealed is true if the move was the second of the two, so that Fight now shows both.
	Revealed bool
	Fight    View
}

// String describes the event in one line.
func (e Event) String() string {
	first, second := e.Fight.Knights[0], e.Fight.Knights[1]
	switch {
	case e.Stage == "":
		return fmt.Sprintf("Seat %d resigns.", e.Seat)
	case !e.Revealed:
		return fmt.Sprintf("Seat %d has chosen.", e.Seat)
	case e.Stage == StageArmor:
		return fmt.Sprintf("%v and %v against %v and %v.", first.Weapon, first.Armor, second.Weapon, second.Armor)
	}
	choices := e.Fight.Rounds[len(e.Fight.Rounds)-1].Choices
	return fmt.Sprintf("Round %d: %v against %v leaves %d and %d hitpoints.", len(e.Fight.Rounds), choices[0], choices[1], first.Hitpoints, second.Hitpoints)
}
