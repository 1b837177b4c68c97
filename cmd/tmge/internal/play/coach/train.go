package coach

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/catalog/bots"
	"tmge/players"
	"tmge/repo"
)

const (
	// setSize is how many positions make one training.
	setSize = 10
	// maxFromOneGame bounds the new positions that one game gives to a set.
	maxFromOneGame = 2
	// maxReviewsBeforeTraining is how many of a player's latest unreviewed games are reviewed while they wait for a training.
	maxReviewsBeforeTraining = 3
	// longestStreak caps the days until a position is set again at 3^5, which is 243.
	longestStreak = 5
)

// Training is a set of positions for one player: those that are due again today or earlier, then the misses with a
// clear lesson, then the rest, each the costliest first.
type Training struct {
	Player    string
	Exercises []Exercise
	// More counts the positions that are due besides these, and Unreviewed the games not searched for any.
	More, Unreviewed int
	// NextOn is the first later day on which a position comes back, as 2026-03-01, or "".
	NextOn string
}

// Exercise is a position that a player got wrong in a game.
type Exercise struct {
	// Miss has the position, and the review of the swap that was played then.
	Miss     bots.SwapReview
	GameID   int64
	PlayedAt time.Time
	lesson   repo.Lesson
}

// sameAnswer reports whether one swap was overlooked in both, in the same level of a game. The first one's answer would give
// the second away.
func (e Exercise) sameAnswer(other Exercise) bool {
	return e.GameID == other.GameID && e.Miss.View.Level == other.Miss.View.Level && bots.SameTiles(e.Miss.Best, other.Miss.Best)
}

// Grade is the search's verdict on an answer.
type Grade struct {
	bots.SwapReview
	// BackIn is the number of days until the position is set again, or 0 outside training.
	BackIn int
	// SaveError says why that day could not be stored, or is nil.
	SaveError error
}

// Right reports whether the answer lost too little to count as a miss.
func (g Grade) Right() bool { return !g.IsMiss() }

// train returns the positions that are due for a player on the day of now.
func (c *Coach) train(ctx context.Context, player players.Player, now time.Time, progress Progress) (Training, error) {
	backlog, err := c.catchUp(ctx, player.ID, maxReviewsBeforeTraining, progress)
	training := Training{Player: player.Name, Unreviewed: backlog.Total - backlog.Reviewed - len(backlog.Skipped)}
	if err != nil {
		return training, err
	}
	var lessons []repo.Lesson
	err = c.hall.Ledger().View(ctx, func(r *repo.Reader) (err error) {
		lessons, err = r.Lessons(player.ID, bots.InaccurateLoss)
		return err
	})
	if err != nil {
		return training, err
	}
	slices.SortStableFunc(lessons, compareLessons)
	for _, lesson := range lessons {
		switch {
		case lesson.DueOn > now.Format(time.DateOnly):
			if training.NextOn == "" || lesson.DueOn < training.NextOn {
				training.NextOn = lesson.DueOn
			}
		case len(training.Exercises) == setSize, lesson.DueOn == "" && training.countFrom(lesson.GameID) >= maxFromOneGame:
			training.More++
		default:
			exercise, found := c.exercise(ctx, lesson)
			if found && lesson.DueOn == "" && slices.ContainsFunc(training.Exercises, exercise.sameAnswer) {
				training.More++
			} else if found {
				training.Exercises = append(training.Exercises, exercise)
			}
		}
	}
	return training, ctx.Err()
}

// compareLessons puts the latest due date first, so that a backlog cannot crowd out today's lessons, and new lessons
// last. Among equals, a miss with a clear cause comes before one that is a matter of odds.
func compareLessons(a, b repo.Lesson) int {
	vague := func(lesson repo.Lesson) int {
		if bots.Miss(lesson.Miss).Clear() {
			return 0
		}
		return 1
	}
	return cmp.Or(cmp.Compare(b.DueOn, a.DueOn), a.Streak-b.Streak, vague(a)-vague(b))
}

func (t Training) countFrom(game int64) (count int) {
	for _, exercise := range t.Exercises {
		if exercise.GameID == game {
			count++
		}
	}
	return count
}

// exercise finds a lesson's position. A game that has gone or is damaged has none.
func (c *Coach) exercise(ctx context.Context, lesson repo.Lesson) (exercise Exercise, found bool) {
	record, err := c.load(ctx, lesson.GameID)
	if err != nil {
		return exercise, false
	}
	positions, err := positionsOf(record)
	i := slices.IndexFunc(positions, func(p bots.Position) bool { return keyOf(p) == swapKey{lesson.Seat, lesson.Level, lesson.Number} })
	if err != nil || i < 0 {
		return exercise, false
	}
	// The stored review may be an earlier search's, and answers are graded by the present one.
	reviews, err := c.reviewer.Review(ctx, positions[i:i+1], nil)
	if err != nil || !reviews[0].IsMiss() {
		return exercise, false
	}
	return Exercise{reviews[0], record.ID, record.PlayedAt, lesson}, true
}

// reschedule brings a lesson back on the next day after a wrong answer, and after three times
// as long with each right one in a row.
func reschedule(lesson repo.Lesson, right bool, now time.Time) (next repo.Lesson, days int) {
	if right {
		lesson.Streak = min(lesson.Streak+1, longestStreak)
	} else {
		lesson.Streak = 0
	}
	days = int(math.Pow(3, float64(lesson.Streak)))
	lesson.DueOn = time.Date(now.Year(), now.Month(), now.Day()+days, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
	return lesson, days
}
