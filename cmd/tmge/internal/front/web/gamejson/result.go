package gamejson

import (
	"fmt"
	"slices"
	"strings"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/games"
	"tmge/players"
)

// Ending is what the ledger adds to a finished game.
type Ending struct {
	// Lines describe rating changes, records and stars.
	Lines []string
	// NextLevel is the one to offer, in a game of levels.
	NextLevel int
	// ToBeat is what the score is set against.
	ToBeat []narrate.ScoreToBeat
	// Earned has the achievements of the seat's player.
	Earned []app.Celebration
}

// Result is how a game ended, or one's run of a race.
type Result struct {
	Headline string `json:"headline"`
	// Success is true if there is something to celebrate.
	Success bool          `json:"success"`
	Stars   *int          `json:"stars,omitzero"`
	Lines   []string      `json:"lines,omitzero"`
	Levels  []levelResult `json:"levels,omitzero"`
	// Ranking sets the score among others, the highest first.
	Ranking      []Score       `json:"ranking,omitzero"`
	Achievements []achievement `json:"achievements,omitzero"`
	WithinReach  string        `json:"within_reach,omitzero"`
	Share        string        `json:"share,omitzero"`
	// Next is the label of the button that starts [Game.Again].
	Next string `json:"next,omitzero"`
}

// Score is a named score. Seat is set if it was made in this game.
type Score struct {
	Name  string `json:"name"`
	Score int    `json:"score"`
	Seat  int    `json:"seat,omitzero"`
}

// ScoresOf returns scores that were made in other games.
func ScoresOf(toBeat []narrate.ScoreToBeat) (scores []Score) {
	for _, other := range toBeat {
		scores = append(scores, Score{Name: other.Name, Score: other.Score})
	}
	return scores
}

type achievement struct {
	Title string `json:"title"`
	Task  string `json:"task"`
	Medal string `json:"medal"`
}

type levelResult struct {
	Level   int  `json:"level"`
	Seat    int  `json:"seat"`
	Score   int  `json:"score"`
	Cleared bool `json:"cleared"`
}

// IsOpenEndedRound reports whether a game is one round of an open-ended sitting, and so shows no result of its own.
func IsOpenEndedRound(game app.Snapshot) bool { return game.Kind.Unscored && game.Record.Wins == 0 }

func resultOf(game app.Snapshot, ending *Ending) *Result {
	record, result := game.Record, &Result{Next: "Play again"}
	for _, level := range record.Result.Levels {
		result.Levels = append(result.Levels, levelResult{level.Level, level.Seat, level.Score, level.Cleared})
	}
	switch {
	case !game.Over && record.Setup.Race && game.Seat != 0 && !game.Own().MayMove:
		result.Headline, result.Lines = narrate.RunOver(game), []string{narrate.RivalRun(game), narrate.RacePending(game)}
		return result
	case !game.Over, IsOpenEndedRound(game):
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
	case own.Outcome == games.Solo && record.Result.Levels[0].Target == 0 && own.Run != games.RunResigned:
		result.Headline = "Time’s up!" //  the verdict would only repeat the score
	case own.Outcome == games.Solo:
		result.Headline = narrate.TileVerdict(record)
	}
	result.add(game, ending)
	if reword := familyOf(game.Kind).reword; reword != nil {
		reword(game, result)
		share[1] = result.Headline
	}
	if record.Setup.Daily {
		share = narrate.ShareText(game, false)
	}
	switch {
	case ending.NextLevel != record.Setup.Level:
		result.Next = "On to " + narrate.LevelName(record.Game, ending.NextLevel)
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

// add takes in the scores to beat and the achievements.
func (r *Result) add(game app.Snapshot, ending *Ending) {
	if r.Ranking = ScoresOf(ending.ToBeat); r.Ranking != nil {
		for i, seat := range game.Record.Result.Seats {
			r.Ranking = append(r.Ranking, Score{game.Sides[i].Name, seat.Score, i + 1})
		}
		slices.SortStableFunc(r.Ranking, func(a, b Score) int { return b.Score - a.Score })
	}
	for _, celebration := range ending.Earned {
		for _, earned := range celebration.Earned {
			r.Achievements = append(r.Achievements, achievement{earned.Title, earned.Description, render.Medal(earned.Achievement)})
		}
		if celebration.Next != nil {
			r.WithinReach = render.NextWithinReach(*celebration.Next)
		}
	}
}

// againOf returns what starts the next such game. An event's game has none.
func againOf(game app.Snapshot, ending *Ending) *Options {
	record := game.Record
	if !game.Over || !app.OffersAgain(game) {
		return nil
	}
	again := &Options{Game: record.Game, Level: ending.NextLevel, Daily: record.Setup.Daily, Wins: record.Wins, Relaxed: record.Relaxed}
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
