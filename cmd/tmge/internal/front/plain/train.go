package plain

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games/match3"
)

const trainingHelp = `Find the best swap. Type it as "2 3 left", or "give up" to see it, or "quit".`

// Train has a player retry the positions that they got wrong. It asks who plays if there are several.
func (s *Screens) Train(playing []app.Person) error { return s.end(s.train(playing)) }

func (s *Screens) train(playing []app.Person) error {
	pupil, err := s.askTrainee(s.Client.Tutor.Trainees(playing))
	if err != nil {
		return err
	}
	announced := false
	training, err := s.Client.Tutor.Train(s.ctx, pupil, func(int, int) {
		if !announced {
			announced = true
			s.note("Reviewing the latest games first.")
		}
	})
	if err != nil {
		return err
	}
	if len(training.Exercises) == 0 {
		s.printWrapped("", narrate.NothingToTrain(training))
		s.note(s.reason(phrase.Advise("there are always puzzles", "; try %s", "train --puzzles")))
		return nil
	}
	s.println(trainingHelp)
	right, answered := 0, 0
	for i, exercise := range training.Exercises {
		s.print("\nPosition %d of %d: %s\n", i+1, len(training.Exercises), narrate.ExerciseSource(exercise, s.Printer.Zone))
		var grade app.Grade
		if grade, err = s.exercise(exercise); err != nil {
			break
		}
		answered++
		if grade.Right() {
			right++
		}
	}
	if answered > 0 {
		s.println("", narrate.TrainingScore(training, right, answered))
	}
	return err
}

func (s *Screens) askTrainee(people []app.Person) (app.Person, error) {
	switch len(people) {
	case 0:
		return app.Person{}, nil
	case 1:
		return people[0], nil
	}
	s.println("Who is training? Type a number or a name.")
	i, err := s.askOneOf(people)
	if err != nil {
		return app.Person{}, err
	}
	return people[i], nil
}

func givesUp(answer string) bool {
	return slices.Contains([]string{"give up", "g", "show", "skip"}, answer)
}

func (s *Screens) exercise(exercise app.Exercise) (grade app.Grade, err error) {
	view := exercise.Miss.View
	s.println(narrate.LevelStatus(view), narrate.Board(view.Board))
	gaveUp := false
	err = s.ask("Your swap:", func(answer string) error {
		switch answer = strings.ToLower(answer); {
		case givesUp(answer):
			grade, gaveUp = s.Client.Tutor.GiveUp(exercise), true
			return nil
		case answer == "help" || answer == "?":
			s.printRules(view)
			s.println(trainingHelp)
			return errAskAgain
		case answer == match3.MoveHint:
			return errors.New(`training has no hints; "give up" shows the answer`)
		}
		swap, err := match3.ParseSwap(answer)
		if err == nil {
			grade, err = s.Client.Tutor.Answer(s.ctx, exercise, swap)
		}
		return err
	})
	if err != nil {
		return grade, err
	}
	played := "The game had"
	if !gaveUp {
		played = "Played"
		s.println(narrate.JudgementInPoints(grade))
	}
	if grade.Best != grade.Played {
		s.println(fmt.Sprintf("%s (%v), but best was [%v].", played, grade.Played, grade.Best), boardOfMiss(grade.SwapReview))
	}
	s.printWrapped("", narrate.Lesson(grade, exercise.Miss))
	s.println(narrate.NextDue(grade))
	return grade, nil
}
