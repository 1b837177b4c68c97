package narrate

import (
	"fmt"
	"time"

	"tmge/cmd/tmge/internal/catalog/bots"
	"tmge/cmd/tmge/internal/play/coach"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games/match3"
)

// NothingToTrain says why a training has no positions, and how to get some.
func NothingToTrain(training coach.Training) string {
	text := "There is nothing to train yet."
	if training.Player != "" {
		text = training.Player + " has nothing to train yet."
	}
	if training.NextOn != "" {
		text = fmt.Sprintf("%s has nothing more to train today; a position comes back on %s.", training.Player, training.NextOn)
	}
	if training.Unreviewed > 0 {
		return text + " Train again to search more of the games that have no review."
	}
	return text + " Play a match-3 game such as Candy Crush to its end, and the swaps that you miss will be set here."
}

// ExerciseSource says where an exercise comes from.
func ExerciseSource(exercise coach.Exercise, zone *time.Location) string {
	view := exercise.Miss.View
	return fmt.Sprintf("%s level %d, from game %d on %s.", view.Rules.Title, view.Level, exercise.GameID, exercise.PlayedAt.In(zone).Format(time.DateOnly))
}

// Judgement describes in a few words how good an answer was.
func Judgement(grade coach.Grade) string {
	switch {
	case grade.FollowsTip():
		return "Right! " + WhyBetter(grade.SwapReview)
	case grade.Verdict == bots.Best:
		return fmt.Sprintf("Right! No swap beats %v.", grade.Played)
	case grade.Right():
		return fmt.Sprintf("Right! %v is nearly as good as the best.", grade.Played)
	}
	return fmt.Sprintf("No: %v is %s.", grade.Played, VerdictName(grade.Verdict))
}

// JudgementInPoints is [Judgement] with the points that the answer lost.
func JudgementInPoints(grade coach.Grade) string {
	switch {
	case grade.Verdict == bots.Best:
		return Judgement(grade)
	case grade.Right():
		return fmt.Sprintf("Right! %v is within %.1f of the best.", grade.Played, grade.Loss)
	}
	return fmt.Sprintf("No: %v gives away %.1f points.", grade.Played, grade.Loss)
}

// Lesson explains why the best swap beats the player's answer or, if that was the best, the swap of the original game.
func Lesson(grade coach.Grade, miss bots.SwapReview) string {
	switch {
	case grade.Verdict != bots.Best:
		return WhyBetter(grade.SwapReview)
	case miss.Verdict == bots.Best:
		return ""
	case grade.FollowsTip(): // the search's own choice would seem to contradict the praise
		return fmt.Sprintf("The game had %v.", miss.Played)
	}
	return fmt.Sprintf("The game had %v. %s", miss.Played, WhyBetter(miss))
}

// NextDue says when an exercise comes back, or why the ledger does not know.
func NextDue(grade coach.Grade) string {
	switch {
	case grade.SaveError != nil:
		return "This answer was not kept. " + phrase.Reason(grade.SaveError)
	case grade.BackIn == 1:
		return "It comes back tomorrow."
	}
	return fmt.Sprintf("It comes back in %d days.", grade.BackIn)
}

// TrainingScore says how many positions of a training were answered rightly, and how many are left.
func TrainingScore(training coach.Training, right, answered int) string {
	text := fmt.Sprintf("%s got %d of %d right.", training.Player, right, answered)
	switch left := training.More + len(training.Exercises) - answered; left {
	case 0:
		return text + " That is all for today."
	case 1:
		return text + " 1 more position is waiting."
	default:
		return fmt.Sprintf("%s %d more positions are waiting.", text, left)
	}
}

// LevelStatus describes a level's points or goals, and the moves or time left.
func LevelStatus(view match3.View) string {
	if goals := GoalsLeft(view.Board); goals != "" {
		return fmt.Sprintf("%s left. Goals left: %s.", phrase.Count(view.MovesLeft, "move"), goals)
	}
	text := fmt.Sprintf("%d of %s", view.Points, phrase.Count(view.Spec.Target, "point"))
	if view.Rules.Blitz {
		text = phrase.Count(view.Points, "point")
	}
	if view.Spec.Moves > 0 {
		text += ", " + phrase.Count(view.MovesLeft, "move") + " left"
	}
	if view.MillisAllowed > 0 {
		text += ", " + phrase.Count(int(view.MillisLeft/1000), "second") + " left"
	}
	return text + "."
}
