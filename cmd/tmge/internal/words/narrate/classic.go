// Package narrate has the sentences that all front ends share, about games, challenges and news.
package narrate

import (
	"fmt"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/play"
	"tmge/games/knightfight"
	"tmge/games/match3"
)

// The classic titles and questions. Scripts answer them on the plain screens, so they never change.
const (
	MenuTitle = "Make a Selection"
	PlayAgain = "Play again (Y or N)?"

	ThrowsTitle       = "The Game of Paper, Rock, Scissors"
	OfferInstructions = "Do you need instructions (Y or N)?"
	EnterThrow        = "Enter your choice:"

	DuelTitle        = "Welcome to KnightFight!"
	OfferOpponent    = "Would you like to auto generate your opponent? (y|n)"
	OfferBegin       = "Are you ready to begin? (y|n)"
	DuelChoicePrompt = "Your choice my liege?"

	// PlayerTurn is followed by a name.
	PlayerTurn = "PLAYER TURN: "
)

// DuelQuestion asks for the name, the weapon or the armor that a duel wants next.
func DuelQuestion(game play.Snapshot) string {
	arming := game.Own().View.(kinds.DuelView)
	stage, whose := arming.Stage, "your"
	if arming.Knight == 2 && game.Record.Setup.Computer {
		whose = "your opponent's"
	}
	if stage == knightfight.StageName {
		return fmt.Sprintf("Enter the name of %s Knight:", whose)
	}
	return fmt.Sprintf("Now select %s %s! (Choose number)", whose, stage)
}

// DuelRules explains KnightFight, a paragraph a line.
func DuelRules() []string {
	return []string{
		"Name your knight and pick a weapon. Once both weapons are known, pick the armor that best stops your opponent's. " +
			"Each knight has 60 to 100 hitpoints.",
		"A knight chosen by lot strikes first, and then they take turns. A strike is the weapon's roll, " +
			"times its percentage against the armor. The knight left standing wins, and scores the hitpoints left.",
	}
}

// LevelTerms states a level's moves, target and time, as far as it has them.
func LevelTerms(view match3.View) (lines []string) {
	if view.Spec.Moves > 0 {
		lines = append(lines, fmt.Sprint("NUMBER OF MOVES AVAILABLE: ", view.Spec.Moves))
	}
	for _, goal := range view.Board.Goals() {
		lines = append(lines, "GOAL: "+Goal(goal))
	}
	if len(view.Rules.Campaign) > 0 {
		return append(lines, "STARS: "+StarThresholds(view.Puzzle))
	}
	if view.Spec.Target > 0 {
		lines = append(lines, fmt.Sprint("TARGET SCORE: ", view.Spec.Target))
	}
	if view.MillisAllowed > 0 {
		lines = append(lines, fmt.Sprint("TIMER STARTED AT: ", view.MillisAllowed/1000))
	}
	return lines
}

// Hint names the swap that a hint found.
func Hint(swap match3.Swap) string { return "Try: " + swap.String() }

// ArmingKnights is shown to someone who waits while a duel or a Melee is set up.
const ArmingKnights = "The knights are arming."
