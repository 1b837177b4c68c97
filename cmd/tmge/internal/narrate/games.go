package narrate

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/kinds"
	"tmge/cmd/tmge/internal/phrase"
	"tmge/cmd/tmge/internal/play"
	"tmge/repo"
)

// Title returns a stored game's title, marked if it is a daily challenge or a race.
func Title(record repo.Record) string {
	title := record.Game
	if game, err := kinds.Find(record.Game); err == nil {
		title = game.Title
	}
	if record.Setup.Daily {
		title += " daily " + dailyDate(record)
	}
	if record.Setup.Race {
		title += " race"
	}
	if record.Setup.Level > 0 {
		title += fmt.Sprint(" level ", record.Setup.Level)
	}
	return title
}

func dailyDate(record repo.Record) string {
	seed := record.Setup.Seed
	return fmt.Sprintf("%04d-%02d-%02d", seed/10000, seed/100%100, seed%100)
}

// Unfinished describes a game that can be resumed: what, who, how far and when.
func Unfinished(open play.OpenGame, zone *time.Location) string {
	record := open.Record
	who := strings.Join(record.Players, " and ")
	if open.Run != 0 {
		who = record.Players[open.Run-1] + " against " + record.Players[2-open.Run]
	}
	title := Title(record)
	if record.Setup.Level == 0 {
		title += fmt.Sprint(", level ", open.Level())
	}
	return fmt.Sprintf("%s, %s, last played %s", title, who, record.PlayedAt.In(zone).Format("2006-01-02 15:04"))
}

// Left tells what became of a game that was left before its end, or "" if nothing was kept.
func Left(game play.Snapshot) string {
	switch record := game.Record; {
	case game.Over || game.Seat == 0 || game.Ended != nil && !errors.Is(game.Ended, play.ErrLeft):
		return ""
	case record.Wins > 0 && record.Fixture != "":
		return "The fixture stays open, at " + matchWins(game) + "."
	case record.Wins > 0 && !record.Setup.Computer && record.Number > 1:
		return "The match stands at " + matchWins(game) + ". It goes on when the two play each other again."
	case !game.Can.Resumable || record.Setup.Race && !game.Own().MayMove:
		return ""
	case record.ID != 0:
		return fmt.Sprintf("Game %d is unfinished. `tmge resume %[1]d` goes on with it.", record.ID)
	case game.Begun:
		return "The game is unfinished. `tmge resume` goes on with it once it is in the ledger."
	}
	return ""
}

// OfferRankedDaily asks a player who starts the daily challenge again, with the ranked attempt unfinished.
const OfferRankedDaily = "Today's ranked attempt is unfinished, and practising would close its score. Go on with it"

// Practice warns, as a daily game starts, if it is not the day's first attempt. Otherwise it is "".
func Practice(game play.Snapshot) string {
	switch practice := game.Practice; {
	case practice == nil:
		return ""
	case !practice.RankedOver && !game.Begun:
		return fmt.Sprintf("Practice only: game %d is your ranked attempt, and unfinished. "+
			"Leave now and resume it, since a move here closes its score.", practice.RankedID)
	}
	return "Practice only: the day's first attempt counts."
}

// Share is a finished daily challenge in a few lines to paste to friends. It shows no board and no swap.
func Share(game play.Snapshot, asciiOnly bool) []string {
	record := game.Record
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
	if game.Practice != nil {
		result += ", practice"
	}
	return []string{"tmge " + Title(record), result}
}
