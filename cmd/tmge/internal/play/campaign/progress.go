// Package campaign says which levels of a campaign or a ladder are open to a player. That follows from
// their games alone, so it moves with an export and follows a void or a merge.
package campaign

import (
	"fmt"
	"slices"

	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games"
	"tmge/games/match3"
	"tmge/repo"
)

// failuresToUnlock is how many failed attempts at a level unlock the next one anyway. Resigned ones do not count.
const failuresToUnlock = 5

// Progress has one player's attempts at each level, level 1 first.
type Progress []repo.LevelAttempts

// ProgressOf returns the progress that these attempts make in a campaign with this many levels.
func ProgressOf(levels int, attempts []repo.LevelAttempts) Progress {
	progress := make(Progress, levels)
	for _, level := range attempts {
		if level.Level <= levels { // a later tmge may have more
			progress[level.Level-1] = level
		}
	}
	return progress
}

// With returns the progress after one more finished attempt, which the ledger does not hold yet.
func (p Progress) With(attempt repo.Record) Progress {
	p = slices.Clone(p)
	level, result := &p[attempt.Setup.Level-1], resultOf(attempt)
	level.Count++
	switch {
	case attempt.SeedChosen:
	case result.Cleared:
		level.Stars, level.BestScore = max(level.Stars, result.Stars), max(level.BestScore, result.Score)
	case !attempt.Setup.Computer && attempt.Moves[len(attempt.Moves)-1].Text != match3.MoveResign:
		level.Failures++
	}
	return p
}

// resultOf returns how an attempt went. On a ladder, a win clears the level with all its stars.
func resultOf(attempt repo.Record) games.LevelResult {
	if own := attempt.Result.Seats[0]; attempt.Setup.Computer {
		return games.LevelResult{Cleared: own.Outcome == games.Win, Stars: 3, Score: own.Score}
	}
	return attempt.Result.Levels[0]
}

// At returns the attempts at one level.
func (p Progress) At(level int) repo.LevelAttempts { return p[level-1] }

// Open reports whether a level may be played.
func (p Progress) Open(level int) bool {
	switch {
	case level < 1 || level > len(p):
		return false
	case level == 1 || p.At(level).Count > 0:
		return true
	}
	return p.At(level-1).Stars > 0 || p.At(level-1).Failures >= failuresToUnlock
}

// Furthest returns the highest level that is open.
func (p Progress) Furthest() int {
	level := len(p)
	for !p.Open(level) {
		level--
	}
	return level
}

// Next returns the level to offer: the furthest or, once the last is cleared, the first that was skipped, or else the
// first that lacks a star.
func (p Progress) Next() int {
	if furthest := p.Furthest(); p.At(furthest).Stars == 0 {
		return furthest
	}
	for _, wanted := range []int{1, 3} {
		for level := 1; level <= len(p); level++ {
			if p.Open(level) && p.At(level).Stars < wanted {
				return level
			}
		}
	}
	return len(p)
}

// Following returns the level to offer after an attempt: the same again, unless that earned a star.
func (p Progress) Following(attempt repo.Record) int {
	switch level := attempt.Setup.Level; {
	case attempt.SeedChosen || !resultOf(attempt).Cleared:
		return level
	case p.Open(level + 1):
		return level + 1
	}
	return p.Next()
}

// Totals returns the stars earned and the levels cleared.
func (p Progress) Totals() (stars, cleared int) {
	for _, level := range p {
		stars, cleared = stars+level.Stars, cleared+min(level.Stars, 1)
	}
	return stars, cleared
}

// Complete reports whether every level is cleared.
func (p Progress) Complete() bool {
	_, cleared := p.Totals()
	return cleared == len(p)
}

// CheckOpen says why a player may not play a level, or returns nil.
func (p Progress) CheckOpen(name string, level int) error {
	switch {
	case level < 1 || level > len(p):
		return fmt.Errorf("there is no level %d; the levels are 1 to %d", level, len(p))
	case p.Open(level):
		return nil
	case p.Open(level - 1):
		return fmt.Errorf("level %d is locked for %s: %s", level, name, p.UnlockHint(level-1))
	}
	return fmt.Errorf("level %d is locked for %s until level %d is cleared; their next is level %d", level, name, level-1, p.Next())
}

// CheckLadderOpen is [Progress.CheckOpen] on a ladder, where only a win opens the next level.
func (p Progress) CheckLadderOpen(name string, level int) error {
	if level < 1 || level > len(p) || p.Open(level) {
		return p.CheckOpen(name, level)
	}
	return fmt.Errorf("level %d is locked for %s until level %d is won; their next is level %d", level, name, level-1, p.Next())
}

// UnlockHint says what opens the level after one that is not cleared.
func (p Progress) UnlockHint(level int) string {
	return fmt.Sprintf("clear level %d, or play out %s at it", level, phrase.Count(failuresToUnlock-p.At(level).Failures, "more attempt"))
}
