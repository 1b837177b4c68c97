package app

import (
	"cmp"
	"context"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/play"
	"tmge/repo"
	"tmge/reports"
)

// Today is what a home screen shows of one person: what they have done today, and what to try next.
type Today struct {
	Player string
	// LastGame is the one that they played last, or nil for a newcomer.
	LastGame *kinds.Kind
	// Dailies has the newest game first.
	Dailies []TodaysChallenge
	// Run counts the days in a row with an attempt at any daily challenge, up to today or else yesterday.
	Run       int
	Campaigns []NextLevel
	Puzzles   PuzzleStanding
	// Earned is how many of the total Achievements the person has. Next is the one to try for, or nil.
	Earned, Achievements int
	Next                 *Achievement
}

// TodaysChallenge is how a person stands in one game's daily challenge. Score and Rank are those of their first attempt.
type TodaysChallenge struct {
	Kind            *kinds.Kind
	Begun, Finished bool
	Score, Rank     int
}

// NextLevel is how far a person has come in a campaign, or on a ladder. Name is that of the Level to play next.
type NextLevel struct {
	Kind                  *kinds.Kind
	Name                  string
	Level, Stars, Cleared int
}

// PlayedDaily reports whether the person has begun one of today's daily challenges.
func (t Today) PlayedDaily() bool {
	return slices.ContainsFunc(t.Dailies, func(c TodaysChallenge) bool { return c.Begun })
}

// Today returns a person's [Today]. The zero Person, one without games, and a failed read all give a newcomer's. It
// reads only the last two days' challenges, so it is quick in a large ledger.
func (c *Client) Today(ctx context.Context, person Person) (Today, error) {
	day := Today{Player: person.Name, Achievements: len(repo.Achievements())}
	for _, kind := range kinds.All() {
		if kind.Newest().Daily {
			day.Dailies = slices.Insert(day.Dailies, 0, TodaysChallenge{Kind: kind})
		}
		if kind.LastLevel() > 0 {
			progress := c.Progress(kind, person)
			stars, cleared := progress.Totals()
			day.Campaigns = append(day.Campaigns, NextLevel{kind, kind.LevelName(progress.Next()), progress.Next(), stars, cleared})
		}
	}
	if person.ID == 0 {
		day.Next = &Achievement{Achievement: &repo.Achievements()[0]}
		return day, nil
	}
	var err error
	day.Puzzles, err = c.Tutor.PuzzleStanding(ctx, person)
	ledger, now := c.process.Ledger(), c.Now()
	err = cmp.Or(err, day.readLastGame(ctx, ledger), day.readStreak(ctx, ledger, person, now), day.readAchievements(ctx, ledger))
	if err == nil && day.PlayedDaily() {
		err = day.readScores(ctx, ledger, now)
	}
	return day, err
}

func (t *Today) readLastGame(ctx context.Context, ledger *repo.Ledger) error {
	_, err := reports.History(ctx, ledger, reports.Filter{Players: []string{t.Player}}, reports.Listing{Limit: 1}, func(entry reports.Entry) error {
		t.LastGame, _ = kinds.Find(entry.Game)
		return nil
	})
	return err
}

func (t *Today) readStreak(ctx context.Context, ledger *repo.Ledger, person Person, now time.Time) error {
	today, attempted := play.DailySeed(now), map[int64]bool{}
	err := ledger.View(ctx, func(r *repo.Reader) error {
		for i, challenge := range t.Dailies {
			days, err := r.DaysAttempted(person.ID, challenge.Kind.ID, today+1)
			if err != nil {
				return err
			}
			for _, day := range days {
				attempted[day] = true
			}
			t.Dailies[i].Begun = slices.Contains(days, today)
		}
		return nil
	})
	// Days are counted at noon UTC, so that daylight saving cannot skip one.
	day := time.Date(now.Year(), now.Month(), now.Day(), 12, 0, 0, 0, time.UTC)
	if !attempted[today] {
		day = day.AddDate(0, 0, -1)
	}
	for attempted[play.DailySeed(day.AddDate(0, 0, -t.Run))] {
		t.Run++
	}
	return err
}

func (t *Today) readScores(ctx context.Context, ledger *repo.Ledger, now time.Time) error {
	challenges, err := reports.Daily(ctx, ledger, reports.Filter{Players: []string{t.Player}}, now, now)
	for _, challenge := range challenges {
		i := slices.IndexFunc(t.Dailies, func(c TodaysChallenge) bool { return c.Kind.ID == challenge.Game })
		if i >= 0 && len(challenge.Ranking) > 0 {
			own, attempt := &t.Dailies[i], challenge.Ranking[0]
			own.Finished, own.Score, own.Rank = attempt.Finished, attempt.Score, attempt.Rank
		}
	}
	return err
}

func (t *Today) readAchievements(ctx context.Context, ledger *repo.Ledger) error {
	all, err := reports.AchievementsOf(ctx, ledger, t.Player, "")
	for _, a := range all {
		if a.Earned() {
			t.Earned++
		}
	}
	t.Next = nextAchievement(all, "")
	return err
}
