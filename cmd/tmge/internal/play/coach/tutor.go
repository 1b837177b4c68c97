package coach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"tmge/cmd/tmge/internal/catalog/bots"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games/match3"
	"tmge/repo"
	"tmge/reports"
)

// Tutor is the coach as one session may use it. Its methods may be called from any goroutine.
type Tutor struct {
	coach   *Coach
	session *play.Session
}

// For returns a session's tutor.
func (c *Coach) For(session *play.Session) Tutor { return Tutor{c, session} }

func (t Tutor) servesMember() bool { return t.session.MemberID() != 0 }

// CheckReviewable says why a recording can have no review, or is nil.
func (t Tutor) CheckReviewable(recording kinds.Recording) error {
	switch record := recording.Record; {
	case !recording.Kind.Can(record.Setup.Rules).Reviewable():
		return phrase.Advise(fmt.Sprintf("game %d is %s, and only match-3 games and Melee have a review", record.ID, recording.Kind.Title),
			"; %s shows it", fmt.Sprint("replay ", record.ID))
	case recording.SeedHidden, recording.Kind.Can(record.Setup.Rules).Solved && !record.Result.Over:
		return fmt.Errorf("game %d can be reviewed once it is over", record.ID)
	case recording.Withheld != "" && t.servesMember():
		return fmt.Errorf("game %d has levels that you have yet to end yourself, so its review must wait", record.ID)
	}
	return nil
}

// Review returns the review of a game's swaps, as far as the session's recording of it goes.
func (t Tutor) Review(ctx context.Context, recording kinds.Recording, progress Progress) (bots.Report, error) {
	if err := t.CheckReviewable(recording); err != nil {
		return bots.Report{}, err
	} else if !recording.Kind.Can(recording.Record.Setup.Rules).Review {
		return bots.Report{}, fmt.Errorf("game %d has no swaps", recording.Record.ID)
	}
	return t.coach.review(ctx, recording.Record, progress)
}

// Latest returns the ID of the last game with a swap or a round to review: a member's own
// finished one, or anyone's at a keyboard.
func (t Tutor) Latest(ctx context.Context) (int64, error) {
	const lookedAt = 20 // of each kind
	var filter reports.Filter
	if member, isMember := t.session.Member(); isMember {
		filter.Players = []string{member.Name}
	}
	var entries []reports.Entry
	for _, kind := range kinds.All() {
		if !kind.Newest().Reviewable() {
			continue
		}
		filter.Game = kind.ID
		_, err := reports.History(ctx, t.coach.hall.Ledger(), filter, reports.Listing{Limit: lookedAt}, func(entry reports.Entry) error {
			if !entry.Future && (entry.Finished || !t.servesMember()) {
				entries = append(entries, entry)
			}
			return nil
		})
		if err != nil {
			return 0, err
		}
	}
	slices.SortFunc(entries, func(a, b reports.Entry) int { return cmp.Or(b.At.Compare(a.At), cmp.Compare(b.ID, a.ID)) })
	withheld := ""
	for _, entry := range entries {
		recording, err := t.session.Recording(entry.ID)
		if err == nil && hasChoices(recording) {
			return entry.ID, nil
		}
		if withheld == "" && recording.Withheld != "" {
			withheld = fmt.Sprintf("Game %d: %s", entry.ID, recording.Withheld)
		}
	}
	if withheld != "" {
		return 0, errors.New("there is no swap to review yet. " + withheld)
	}
	return 0, phrase.Advise("there is no game to review yet; finish a match-3 game first", ", as with %s", "play candy")
}

// hasChoices reports whether a review would have something to judge.
func hasChoices(recording kinds.Recording) bool {
	return len(recording.Record.Result.Rounds) > 0 || slices.ContainsFunc(recording.Frames, func(frame kinds.Frame) bool {
		event, isTiles := frame.Event.(match3.Event)
		return isTiles && event.Kind == match3.KindSwap
	})
}

// Train returns the positions that are due for a person today.
func (t Tutor) Train(ctx context.Context, person play.Person, progress Progress) (Training, error) {
	if err := t.mayTrain(person); err != nil || person.ID == 0 {
		return Training{Player: person.Name}, err
	}
	return t.coach.train(ctx, person, t.session.Now(), progress)
}

func (t Tutor) mayTrain(person play.Person) error {
	switch {
	case t.servesMember() && person.ID != t.session.MemberID():
		return errors.New("you can train only as yourself")
	case person.IsBot:
		return fmt.Errorf("%s is a computer player, and does not train", person.Name)
	}
	return nil
}

// Try grades another swap in a position, and stores nothing. A swap that is not legal is refused with the reason.
func (t Tutor) Try(ctx context.Context, position bots.Position, swap match3.Swap) (Grade, error) {
	review, err := t.coach.reviewer.Grade(ctx, position, swap)
	return Grade{SwapReview: review}, err
}

// Answer is [Tutor.Try] for an exercise. It also sets the day on which that comes back.
func (t Tutor) Answer(ctx context.Context, exercise Exercise, swap match3.Swap) (Grade, error) {
	grade, err := t.Try(ctx, exercise.Miss.Position, swap)
	if err != nil {
		return grade, err
	}
	return t.schedule(exercise, grade), nil
}

// GiveUp counts an exercise as answered wrongly, with the swap of the game.
func (t Tutor) GiveUp(exercise Exercise) Grade {
	return t.schedule(exercise, Grade{SwapReview: exercise.Miss})
}

func (t Tutor) schedule(exercise Exercise, grade Grade) Grade {
	var lesson repo.Lesson
	lesson, grade.BackIn = reschedule(exercise.lesson, grade.Right(), t.session.Now())
	grade.SaveError = t.coach.hall.Change(func(w *repo.Writer) error { return w.SaveLesson(lesson) })
	return grade
}

// Trainees returns whom the session may train, given who is playing: the member, or the one
// person who plays, or else everyone.
func (t Tutor) Trainees(playing []play.Person) []play.Person {
	if member, isMember := t.session.Member(); isMember {
		return []play.Person{member}
	}
	if len(playing) == 1 {
		return playing
	}
	return t.session.People()
}
