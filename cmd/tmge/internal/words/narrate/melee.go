package narrate

import (
	"fmt"

	"tmge/cmd/tmge/internal/catalog/tactics"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/play/campaign"
	"tmge/games"
	"tmge/games/knightfight"
	"tmge/games/melee"
	"tmge/repo"
)

// MeleeInBrief is all that a newcomer needs for a first fight.
const MeleeInBrief = "Both choose unseen. Guard beats strike, strike beats smash, smash beats guard."

// MeleeEnd says how a fight ends.
const MeleeEnd = "Whoever reaches 0 hitpoints loses. After 20 rounds, more hitpoints win."

// ChoiceRule explains a choice, before any arms.
func ChoiceRule(choice melee.Choice) string {
	return [...]string{
		melee.Strike: "costs 1 stamina: 3 damage, and stops a smash",
		melee.Smash:  "costs 2 stamina: 6 damage, also through a guard",
		melee.Guard:  "costs 1 stamina: stops a strike, hits back for 2, gains 2 stamina",
		melee.Rest:   "gains 3 stamina, up to 5, and leaves you open",
	}[choice]
}

// WeaponRule explains what a weapon changes in Melee.
func WeaponRule(weapon knightfight.Weapon) string {
	return [...]string{
		knightfight.LongSword: "Your guard hits back for 4, not 2; for 5 against Leather",
		knightfight.BattleAxe: "Your smash on a rest does 7, not 6; 8 against Leather",
		knightfight.Spear:     "Your strike on a smash does 5, not 3; 6 against Chain Mail",
		knightfight.Warhammer: "Your smash on a guard does 8, not 6; 10 against Plate",
	}[weapon]
}

// ArmorRule explains what an armor changes in Melee.
func ArmorRule(armor knightfight.Armor) string {
	return [...]string{
		knightfight.Leather:   "You start with 5 stamina, not 3",
		knightfight.ChainMail: "A guard hits you back for 1 less",
		knightfight.Plate:     "A smash through your guard does 2 less",
	}[armor]
}

// Arms names a knight's, as "Spear, Plate".
func Arms(arms melee.Arms) string { return fmt.Sprintf("%v, %v", arms.Weapon, arms.Armor) }

// KnightNames returns what a Melee's knights are called: by their players, or on the ladder by its knight.
func KnightNames(record repo.Record) [2]string {
	names := [2]string(record.Players)
	if rung, onLadder := RungOf(record); onLadder {
		names[1] = rung.Name
	}
	return names
}

// RungOf returns the knight of the ladder in a Melee, if it has one.
func RungOf(record repo.Record) (rung tactics.Opponent, onLadder bool) {
	if ladder, level := tactics.Ladder(), record.Setup.Level; level >= 1 && level <= len(ladder) {
		return ladder[level-1], true
	}
	return rung, false
}

// MeleeRound explains the outcome of a Melee's round.
func MeleeRound(round melee.Round, names [2]string) string {
	for i, name := range names {
		damage := round.Damage[1-i]
		switch [2]melee.Choice{round.Choices[i], round.Choices[1-i]} {
		case [2]melee.Choice{melee.Strike, melee.Smash}:
			return fmt.Sprintf("%s's strike lands first, for %d, and stops the smash.", name, damage)
		case [2]melee.Choice{melee.Smash, melee.Guard}:
			return fmt.Sprintf("%s's smash goes through the guard, for %d.", name, damage)
		case [2]melee.Choice{melee.Guard, melee.Strike}:
			return fmt.Sprintf("%s's guard stops the strike, and hits back for %d.", name, damage)
		case [2]melee.Choice{melee.Strike, melee.Rest}, [2]melee.Choice{melee.Smash, melee.Rest}:
			return fmt.Sprintf("%s's %v catches a knight at rest, for %d.", name, round.Choices[i], damage)
		case [2]melee.Choice{melee.Rest, melee.Guard}:
			return name + " rests unharmed: a guard with no strike to stop is wasted."
		}
	}
	switch choice := round.Choices[0]; choice {
	case melee.Guard:
		return "Both guard against nothing, and spend stamina on it."
	case melee.Rest:
		return "Both catch their breath."
	default:
		return fmt.Sprintf("Both %v, and each takes %d.", choice, round.Damage[0])
	}
}

// MeleeVerdict says who won a finished fight, and how.
func MeleeVerdict(fight melee.View, names [2]string) string {
	first, second := fight.Knights[0].Hitpoints, fight.Knights[1].Hitpoints
	winner := names[0]
	if second > first {
		winner = names[1]
	}
	switch {
	case fight.Resigned != 0:
		return fmt.Sprintf("%s resigns. %s wins!", names[fight.Resigned-1], names[2-fight.Resigned])
	case first == 0 && second == 0:
		return "Both knights fall. It is a tie."
	case first == second:
		return fmt.Sprintf("After %d rounds both have %d hitpoints. It is a tie.", melee.MaxRounds, first)
	case first > 0 && second > 0:
		return fmt.Sprintf("After %d rounds %s wins on hitpoints, %d to %d!", melee.MaxRounds, winner, max(first, second), min(first, second))
	}
	return winner + " wins!"
}

// LadderNews describes what a finished fight on the ladder leads to: the next knight, or a hint. It is "" for another fight.
func LadderNews(record repo.Record) string {
	rung, onLadder := RungOf(record)
	switch ladder, level := tactics.Ladder(), record.Setup.Level; {
	case !onLadder:
		return ""
	case record.Result.Seats[0].Outcome != games.Win:
		return rung.Hint
	case record.SeedChosen:
		return "A win with a chosen seed opens no level."
	case level == len(ladder):
		return "You have beaten the whole ladder!"
	default:
		return fmt.Sprintf("Next on the ladder: %s, knight %d of %d.", ladder[level].Name, level+1, len(ladder))
	}
}

// RungStanding returns "beaten, with 8 left", "next" or "locked" for one knight of the ladder.
func RungStanding(progress campaign.Progress, level int) string {
	switch fights := progress.At(level); {
	case fights.Stars > 0:
		return fmt.Sprintf("beaten, with %d left", fights.BestScore)
	case !progress.Open(level):
		return "locked"
	}
	return "next"
}

// AwaitingChoice describes a member whose move is in that the rival's is not.
func AwaitingChoice(game play.Snapshot) string {
	if rival := game.Rival(); !rival.Present {
		return rival.Name + " is away. Your choice is saved, so you can leave and come back."
	}
	return "Waiting for " + game.Rival().Name + " to choose."
}
