package narrate

import (
	"fmt"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/phrase"
	"tmge/cmd/tmge/internal/play"
	"tmge/repo"
)

// Title returns a stored game's title, marked if it is a daily challenge.
func Title(record repo.Record) string {
	title := record.Game
	if game, err := play.Find(record.Game); err == nil {
		title = game.Title
	}
	if record.Setup.Daily {
		title += " daily " + dailyDate(record)
	}
	return title
}

func dailyDate(record repo.Record) string {
	seed := record.Setup.Seed
	return fmt.Sprintf("%04d-%02d-%02d", seed/10000, seed/100%100, seed%100)
}

// Unfinished describes a game that can be resumed: what, who, how far and when.
func Unfinished(record repo.Record, zone *time.Location) string {
	level := len(record.Result.Levels)/len(record.Players) + 1
	return fmt.Sprintf("%s, level %d, %s, last played %s", Title(record), level,
		strings.Join(record.Players, " and "), record.PlayedAt.In(zone).Format("2006-01-02 15:04"))
}

// Left tells what became of a match that was left before its end, or "" if nothing was kept.
func Left(match *play.Match) string {
	switch record := match.Record(); {
	case match.Over() || play.FamilyOf(match.Game()) != play.Tiles || match.Lost():
		return ""
	case record.ID != 0:
		return fmt.Sprintf("Game %d is unfinished. `tmge resume %[1]d` goes on with it.", record.ID)
	case len(record.Moves) > 0:
		return "The game is unfinished. `tmge resume` goes on with it once it is in the ledger."
	}
	return ""
}

// Practice warns, as a daily game starts, if it is not the day's first attempt. Otherwise it is "".
func Practice(match *play.Match) string {
	switch ranked, isPractice := match.Practice(); {
	case !isPractice:
		return ""
	case !ranked.Result.Over && len(match.Record().Moves) == 0:
		return fmt.Sprintf("Practice only: game %d is your ranked attempt, and unfinished. "+
			"Leave now and resume it, since a move here closes its score.", ranked.ID)
	}
	return "Practice only: the day's first attempt counts."
}

// Share is a finished daily challenge in a few lines to paste to friends. It shows no board and no swap.
func Share(match *play.Match, asciiOnly bool) []string {
	record := match.Record()
	cleared, failed := "🟩", "🟥"
	if asciiOnly {
		cleared, failed = "[+]", "[-]"
	}
	marks, hints := "", 0
	for _, level := range record.Result.Levels {
		hints += level.HintsUsed
		if level.Cleared {
			marks += cleared
		} else {
			marks += failed
		}
	}
	result := marks + " " + phrase.Count(record.Result.Seats[0].Score, "point")
	if hints > 0 {
		result += ", " + phrase.Count(hints, "hint")
	}
	if record.Relaxed {
		result += ", relaxed"
	}
	if _, isPractice := match.Practice(); isPractice {
		result += ", practice"
	}
	return []string{"tmge " + Title(record), result}
}
