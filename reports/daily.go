package reports

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"tmge/repo"
)

// Challenge is one day's challenge in one game.
type Challenge struct {
	// Date is the challenge's calendar day, as midnight UTC.
	Date time.Time
	Game string
	// Ranking has each player's first attempt, finished or not, the highest score first.
	Ranking []Attempt
	// Waiting has the players who played the day before and have yet to play this one.
	// Only the last day of a report has them.
	Waiting []Run
}

// Run is a player's run of consecutive days with an attempt, up to a challenge.
type Run struct {
	Player        string
	Days, Longest int
}

// Attempt is a player's ranked game in a [Challenge].
type Attempt struct {
	// Rank is shared by equal scores.
	Rank int
	Run
	ID                   int64
	Score, LevelsCleared int
	Finished, Relaxed    bool
}

// Daily returns the challenges from the calendar day of first to that of last, the latest
// first. A zero first means from the beginning. The filter's dates do not apply, and its
// players keep the rank that they have among everyone.
func Daily(ctx context.Context, ledger *repo.Ledger, filter Filter, first, last time.Time) ([]Challenge, error) {
	return compute(ctx, ledger, filter, func(s *snapshot) ([]Challenge, error) {
		challenges, err := s.challenges(dayNumber(first), dayNumber(last))
		for i := range challenges {
			c := &challenges[i]
			c.Ranking = slices.DeleteFunc(c.Ranking, func(a Attempt) bool { return !s.selected(a.Player) })
			c.Waiting = slices.DeleteFunc(c.Waiting, func(r Run) bool { return !s.selected(r.Player) })
		}
		return slices.DeleteFunc(challenges, func(c Challenge) bool { return len(c.Ranking)+len(c.Waiting) == 0 }), err
	})
}

// Placing is where a player stands in a challenge.
type Placing struct {
	// Ranked says that the game asked about is the Attempt. If not, it was a later try.
	Ranked bool
	Attempt
	// Entrants is the number of players in the ranking.
	Entrants int
}

// DailyPlacing returns where the player of a daily game stands in its challenge.
func DailyPlacing(ctx context.Context, ledger *repo.Ledger, id int64) (Placing, error) {
	return compute(ctx, ledger, Filter{}, func(s *snapshot) (Placing, error) {
		game, err := s.Game(id)
		if err != nil {
			return Placing{}, err
		}
		if !game.Setup.Daily || game.Void {
			return Placing{}, fmt.Errorf("game %d is not part of a daily challenge", id)
		}
		player, err := s.Player(game.Players[0])
		if err != nil {
			return Placing{}, err
		}
		s.scope.Game, s.scope.Players = game.Game, []int64{player.ID}
		challenges, err := s.challenges(game.Setup.Seed, game.Setup.Seed)
		for _, challenge := range challenges {
			for _, attempt := range challenge.Ranking {
				if attempt.Player == game.Players[0] {
					return Placing{attempt.ID == id, attempt, len(challenge.Ranking)}, err
				}
			}
		}
		return Placing{}, err
	})
}

// dayNumber and dayOf convert a date to and from the ledger's form, 20260301.
func dayNumber(t time.Time) int64 { return int64(t.Year()*10000 + int(t.Month())*100 + t.Day()) }

func dayOf(number int64) time.Time {
	return time.Date(int(number/10000), time.Month(number/100%100), int(number%100), 0, 0, 0, 0, time.UTC)
}

func dayBefore(number int64) int64 { return dayNumber(dayOf(number).AddDate(0, 0, -1)) }

// progress is a run as it stood after an attempt on a day.
type progress struct {
	Run
	day int64
}

func (p *progress) add(day int64) {
	if p.day != dayBefore(day) {
		p.Days = 0
	}
	p.Days, p.Longest, p.day = p.Days+1, max(p.Longest, p.Days+1), day
}

// progressBefore returns a player's run before an attempt. It is left at 0 if the filter leaves the player out.
func (s *snapshot) progressBefore(a repo.Attempt) (progress, error) {
	run := progress{Run: Run{Player: s.name(a.Player)}}
	if !s.selected(run.Player) {
		return run, nil
	}
	days, err := s.DaysAttempted(a.Player, a.Game, a.Day)
	for _, day := range days {
		run.add(day)
	}
	return run, err
}

func (s *snapshot) challenges(first, last int64) ([]Challenge, error) {
	type entrant struct {
		game   string
		player int64
	}
	var challenges []Challenge
	of := func(day int64, game string) *Challenge {
		for i := len(challenges) - 1; i >= 0 && dayNumber(challenges[i].Date) == day; i-- {
			if challenges[i].Game == game {
				return &challenges[i]
			}
		}
		challenges = append(challenges, Challenge{Date: dayOf(day), Game: game})
		return &challenges[len(challenges)-1]
	}
	runs := map[entrant]progress{}
	// The day before the last tells who is yet to play.
	err := s.EachRankedAttempt(s.scope, min(first, dayBefore(last)), last, func(a repo.Attempt) (err error) {
		run, known := runs[entrant{a.Game, a.Player}]
		if !known {
			if run, err = s.progressBefore(a); err != nil {
				return err
			}
		}
		run.add(a.Day)
		runs[entrant{a.Game, a.Player}] = run
		if a.Day >= first {
			c := of(a.Day, a.Game)
			c.Ranking = append(c.Ranking, Attempt{0, run.Run, a.ID, a.Score, a.LevelsCleared, a.Finished, a.Relaxed})
		}
		return nil
	})
	for who, run := range runs {
		if run.day == dayBefore(last) {
			c := of(last, who.game)
			c.Waiting = append(c.Waiting, run.Run)
		}
	}
	for _, c := range challenges {
		s.rankChallenge(c)
	}
	slices.SortFunc(challenges, func(a, b Challenge) int { return cmp.Or(b.Date.Compare(a.Date), cmp.Compare(a.Game, b.Game)) })
	return challenges, err
}

func (s *snapshot) rankChallenge(c Challenge) {
	byScore := func(a, b Attempt) int { return cmp.Compare(b.Score, a.Score) }
	slices.SortFunc(c.Ranking, func(a, b Attempt) int { return cmp.Or(byScore(a, b), s.compareNames(a.Player, b.Player)) })
	shareRanks(c.Ranking, byScore, func(a *Attempt) *int { return &a.Rank })
	slices.SortFunc(c.Waiting, func(a, b Run) int { return cmp.Or(cmp.Compare(b.Days, a.Days), s.compareNames(a.Player, b.Player)) })
}
