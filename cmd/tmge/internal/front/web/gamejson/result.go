package gamejson

import (
	"fmt"
	"slices"
	"strings"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games"
	"tmge/players"
)

// Ending is what the ledger adds to a finished game.
type Ending struct {
	// Lines tell what it meant: ratings, records, stars.
	Lines []string
	// NextLevel is the one to offer, in a game of levels.
	NextLevel int
}

// Result is how a game ended, or one's run of a race.
type Result struct {
	Headline string `json:"headline"`
	// Success says that there is something to celebrate.
	Success bool          `json:"success"`
	Stars   *int          `json:"stars,omitzero"`
	Lines   []string      `json:"lines,omitzero"`
	Levels  []levelResult `json:"levels,omitzero"`
	Share   string        `json:"share,omitzero"`
	// Next labels the game's Again.
	Next string `json:"next,omitzero"`
}

type levelResult struct {
	Level   int  `json:"level"`
	Seat    int  `json:"seat"`
	Score   int  `json:"score"`
	Cleared bool `json:"cleared"`
}

// Endless says that a game is one round of a sitting that has no end, and so has no result of its own.
func Endless(game app.Snapshot) bool { return game.Kind.Unscored && game.Record.Wins == 0 }

func resultOf(game app.Snapshot, ending *Ending) *Result {
	record, result := game.Record, &Result{Next: "Play again"}
	for _, level := range record.Result.Levels {
		result.Levels = append(result.Levels, levelResult{level.Level, level.Seat, level.Score, level.Cleared})
	}
	switch {
	case !game.Over && record.Setup.Race && game.Seat != 0 && !game.Own().MayMove:
		result.Headline, result.Lines = narrate.RunOver(game), []string{narrate.RivalRun(game), narrate.RaceGoesOn(game)}
		return result
	case !game.Over, Endless(game):
		return nil
	}
	own := record.Result.Seats[max(game.Seat, 1)-1]
	result.Headline, result.Lines = narrate.Verdict(record.Players, record.Result), ending.Lines
	result.Success = own.Outcome == games.Win || own.Outcome == games.Solo && slices.ContainsFunc(result.Levels, func(l levelResult) bool { return l.Cleared })
	share := []string{"tmge " + narrate.Title(record), narrate.Scores(record.Players, record.Result)}
	switch {
	case record.Wins > 0:
		result.Headline = narrate.MatchVerdict(game)
		share[1] = result.Headline
	case record.Setup.Level > 0 && own.Outcome == games.Solo:
		level := record.Result.Levels[0]
		result.Stars, result.Headline = &level.Stars, fmt.Sprintf("Level %d %s", level.Level, map[bool]string{true: "cleared!", false: "failed"}[level.Cleared])
		share[1] = strings.TrimSpace(strings.Repeat("⭐", level.Stars) + " " + phrase.Count(level.Score, "point"))
	case own.Outcome == games.Solo:
		result.Headline = narrate.TileVerdict(record)
	}
	if reword := familyOf(game.Kind).reword; reword != nil {
		reword(game, result)
		share[1] = result.Headline
	}
	if record.Setup.Daily {
		share = narrate.Share(game, false)
	}
	switch {
	case ending.NextLevel != record.Setup.Level:
		result.Next = fmt.Sprint("On to level ", ending.NextLevel)
	case record.Setup.Level > 0:
		result.Next = "Try again"
	case len(game.Sides) == 2 && !record.Setup.Computer:
		result.Next = "Rematch"
	}
	if game.Seat != 0 {
		result.Share = strings.Join(share, "\n")
	} else {
		result.Success = false
	}
	return result
}

// againOf returns what starts the next such game. An event's game has none.
func againOf(game app.Snapshot, ending *Ending) *Options {
	record := game.Record
	if !game.Over || !app.OffersAgain(game) {
		return nil
	}
	again := &Options{Game: record.Game, Level: ending.NextLevel, Wins: record.Wins, Relaxed: record.Relaxed}
	if len(game.Sides) == 1 || record.Setup.Level > 0 {
		return again
	}
	if bot, isBot := players.BotNamed(game.Rival().Name); isBot {
		again.Bot, again.Race = string(bot), record.Setup.Race
	} else {
		again.Against = game.Rival().Name
	}
	return again
}
