package narrate

import (
	"fmt"
	"strings"

	"tmge/cmd/tmge/internal/catalog/tactics"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games/melee"
)

// ChanceScale says what a Melee's review measures.
const ChanceScale = "A chance is that of winning if both play perfectly from there; a tie is half."

// NoRounds is the review of a Melee that was resigned before any.
const NoRounds = "No round was fought, so there is nothing to review."

// BestMix describes how often the solution makes each choice, as "strike 60%, guard 40%".
func BestMix(best tactics.Mix) string {
	var parts []string
	for choice := melee.Strike; choice <= melee.Rest; choice++ {
		if share := best.Of(choice); share >= 0.005 {
			parts = append(parts, fmt.Sprintf("%v %.0f%%", choice, 100*share))
		}
	}
	return strings.Join(parts, ", ")
}

// Mistake describes a choice that the solution never makes there, with the plainest reason that applies.
func Mistake(review tactics.Review, seat, round int) string {
	verdict, knights := review.Rounds[round][seat-1], review.Fight.Before(round)
	own, other := knights[seat-1], knights[2-seat]
	why := ""
	switch choice := verdict.Choice; {
	case review.Won(seat, round):
		return fmt.Sprintf("The fight was won with best play, but a %v gave the rival a way back. It risked %s of winning chance.", choice, percent(verdict.Cost))
	case other.Stamina == 0 && choice != melee.Smash && own.Can(melee.Smash):
		why = ": the rival had to rest, so a smash was free"
	case other.Stamina == 0 && choice == melee.Guard:
		why = ": the rival had no stamina to strike with"
	case choice == melee.Rest && own.Stamina > 2:
		why = ": with " + fmt.Sprint(own.Stamina) + " stamina, part of it is wasted"
	case choice != melee.Rest && own.Stamina == choice.Cost():
		why = ": it spends the last stamina"
	}
	return fmt.Sprintf("Perfect play never chooses %v here%s. It cost %s of winning chance.", verdict.Choice, why, percent(verdict.Cost))
}

func percent(chance float64) string { return fmt.Sprintf("%d%%", int(100*chance+0.5)) }

// Mistakes sums up a seat's choices.
func Mistakes(review tactics.Review, seat int, name string) string {
	count, cost := 0, 0.0
	for _, verdicts := range review.Rounds {
		if verdict := verdicts[seat-1]; verdict.Mistake() {
			count, cost = count+1, cost+verdict.Cost
		}
	}
	if count == 0 {
		return name + " made no mistake."
	}
	return fmt.Sprintf("%s made %s, worth %s of winning chance.", name, phrase.Count(count, "mistake"), percent(cost))
}

// Habit describes what the hard computer would have punished in a player.
func Habit(habit *tactics.Habit, name string) string {
	if habit == nil {
		return "Hard would have found no habit in " + name + "'s choices."
	}
	punishment := "seen it coming"
	if habit.Answer != 0 {
		punishment = "met it with a " + habit.Answer.String()
	}
	seen := strings.TrimSpace(fmt.Sprintf("%s %s %d of %d times %s", name, habit.Does, habit.Times, habit.Of, habit.When))
	return fmt.Sprintf("%s, where good play gives about %.0f. Hard would have %s.", seen, habit.Expected, punishment)
}
