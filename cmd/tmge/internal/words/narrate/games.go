package narrate

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/repo"
)

// Title returns a stored game's title, marked if it is a daily challenge or a race.
func Title(record repo.Record) string {
	title := kinds.Title(record.Game)
	if record.Setup.Daily {
		title += " daily " + dailyDate(record)
	}
	if record.Setup.Race {
		title += " race"
	}
	if play.InSprint(record) {
		title += " sprint"
	}
	if record.Setup.Level > 0 {
		title += " " + LevelName(record.Game, record.Setup.Level)
	}
	return title
}

// LevelName is "level 3", or on a ladder "knight 3".
func LevelName(game string, level int) string {
	if kind, err := kinds.Find(game); err == nil && kind.Ladder != nil {
		return fmt.Sprint("knight ", level)
	}
	return fmt.Sprint("level ", level)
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
	title := openTitle(open)
	if kind, err := kinds.Find(record.Game); err == nil && kind.Family == kinds.Tiles {
		title += fmt.Sprint(", level ", open.Level())
	}
	return fmt.Sprintf("%s, %s, last played %s", title, who, record.PlayedAt.In(zone).Format("2006-01-02 15:04"))
}

// UnfinishedBriefly is [Unfinished] for the player's own list: what, and against whom.
func UnfinishedBriefly(open play.OpenGame, player string) string {
	text := openTitle(open)
	for _, name := range open.Record.Players {
		if name != player {
			text += " v " + name
		}
	}
	if level := open.Level(); level > 1 && open.Record.Setup.Level == 0 {
		text += fmt.Sprint(", level ", level)
	}
	if open.Record.Relaxed {
		text += ", relaxed"
	}
	return text
}

// openTitle is [Title] with the game's event, if it has one.
func openTitle(open play.OpenGame) string {
	if open.Event != "" {
		return phrase.Sanitize(open.Event) + ", " + Title(open.Record)
	}
	return Title(open.Record)
}

// Departure is a game as its player left it.
type Departure struct {
	Game play.Snapshot
	// FixtureClosed is true if the game was begun for a fixture which can no longer be played.
	FixtureClosed bool
}

// Resumable reports whether the game was left before its end, and is kept for going on with.
func (d Departure) Resumable() bool {
	game := d.Game
	if !d.leftEarly() || game.Record.Setup.Race && !game.Own().MayMove {
		return false
	}
	return game.Can.Resumable && (game.Record.ID != 0 || game.Begun)
}

// leftEarly reports whether a player chose to leave before the end.
func (d Departure) leftEarly() bool {
	game := d.Game
	return !game.Over && game.Seat != 0 && (game.Ended == nil || errors.Is(game.Ended, play.ErrLeft))
}

// Summary describes what was kept of a game that was left before its end. It is "" if nothing was.
func (d Departure) Summary() string {
	switch record := d.Game.Record; {
	case d.Resumable() && record.ID != 0:
		return fmt.Sprintf("Game %d is unfinished.", record.ID)
	case d.Resumable():
		return "The game is unfinished."
	case !d.leftEarly() || record.Wins == 0:
		return ""
	case record.Fixture != "" && !d.FixtureClosed:
		return "The fixture stays open, at " + matchWins(d.Game) + "."
	case record.Setup.Computer || record.Number == 1:
		return ""
	case d.FixtureClosed:
		return "The match no longer counts for its event. It stands at " + matchWins(d.Game) + ", and goes on when the two play each other again."
	}
	return "The match stands at " + matchWins(d.Game) + ". It goes on when the two play each other again."
}

// ForShell is [Departure.Summary] with the command that goes on with the game.
func (d Departure) ForShell() phrase.Advice {
	switch id := d.Game.Record.ID; {
	case !d.Resumable():
		return phrase.Advice{Cause: d.Summary()}
	case id != 0:
		return phrase.Advise(d.Summary(), " %s goes on with it.", fmt.Sprint("resume ", id))
	}
	return phrase.Advise(d.Summary(), " %s goes on with it once it is in the ledger.", "resume")
}

// OfferRankedDaily asks a player who starts the daily challenge again, with the ranked attempt unfinished.
const OfferRankedDaily = "Today's ranked attempt is unfinished, and practising would close its score. Go on with it"

// PracticeWarning warns, as a daily game starts, if it is not the day's first attempt. Otherwise it is "".
func PracticeWarning(game play.Snapshot) string {
	switch practice := game.Practice; {
	case practice == nil:
		return ""
	case !practice.RankedOver && !game.Begun:
		return fmt.Sprintf("Practice only: game %d is your ranked attempt, and unfinished. "+
			"Leave now and resume it, since a move here closes its score.", practice.RankedID)
	}
	return "Practice only: the day's first attempt counts."
}

// ShareText is a finished daily challenge in a few lines to paste to friends. It shows no board and no swap.
func ShareText(game play.Snapshot, asciiOnly bool) []string {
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
