// Package archive is the export format: JSON Lines that carry players and games from one
// ledger to another, and from a rescue file back into its ledger.
package archive

import (
	"time"

	"tmge/games"
	"tmge/repo"
)

const (
	formatName   = "tmge-export"
	maxLineBytes = 1 << 20

	typeHeader = "header"
	typePlayer = "player"
	typeEvent  = "event"
	typeGame   = "game"

	statusFinished   = "finished"
	statusUnfinished = "unfinished"
)

// Rules makes a record's moves. It fails unless tmge itself could have played and kept such a game.
type Rules func(repo.Record) (games.Game, *games.Contest, error)

// line is any one line of a file. Type says which of its parts is set.
type line struct {
	Type string `json:"type"`
	*Header
	*Player
	*Game
	// Event is nested, because it shares keys with the others.
	Event *Event `json:"event,omitempty"`
}

// Header opens a file.
type Header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	// Lines counts those that follow, so that a file cut at the end of a line is noticed.
	// A rescue file, which grows, and an export of the first release have no count.
	Lines int `json:"lines,omitzero"`
}

// Player is a person with all their names.
type Player struct {
	Name  string      `json:"name"`
	Names []givenName `json:"names,omitempty"`
}

type givenName struct {
	Name       string    `json:"name"`
	Generation int       `json:"generation,omitzero"`
	GivenAt    time.Time `json:"given_at,omitzero"`
}

// Game is a game with its moves, and the results that those must lead to.
type Game struct {
	Sitting    string    `json:"sitting"`
	Number     int       `json:"number"`
	Game       string    `json:"game"`
	Rules      int       `json:"rules"`
	Seed       int64     `json:"seed"`
	Daily      bool      `json:"daily"`
	SeedChosen bool      `json:"seed_chosen"`
	Relaxed    bool      `json:"relaxed"`
	Unrated    bool      `json:"unrated,omitzero"`
	Race       bool      `json:"race,omitzero"`
	Level      int       `json:"level,omitzero"`
	Wins       int       `json:"wins,omitzero"`
	Fixture    string    `json:"fixture,omitzero"`
	Status     string    `json:"status"`
	StartedAt  time.Time `json:"started_at"`
	PlayedAt   time.Time `json:"played_at"`
	Void       bool      `json:"void"`
	VoidSetAt  time.Time `json:"void_set_at,omitzero"`
	Players    []seat    `json:"players"`
	Levels     []level   `json:"levels,omitempty"`
	Moves      []move    `json:"moves"`
}

type seat struct {
	Name    string        `json:"name"`
	Score   int           `json:"score"`
	Outcome games.Outcome `json:"outcome,omitempty"`
	// PlayedAt is the last move of a race's run.
	PlayedAt time.Time `json:"played_at,omitzero"`
}

type level struct {
	Level      int       `json:"level"`
	Seat       int       `json:"seat"`
	Score      int       `json:"score"`
	FinishedAt time.Time `json:"finished_at"`
}

type move struct {
	Seat   int    `json:"seat"`
	Text   string `json:"move"`
	Millis int64  `json:"ms,omitzero"`
}

func playerLine(profile repo.Profile) line {
	player := &Player{Name: profile.Name}
	for _, name := range profile.Names {
		player.Names = append(player.Names, givenName(name))
	}
	return line{Type: typePlayer, Player: player}
}

func gameLine(r repo.Record) line {
	game := &Game{
		Sitting: r.Sitting, Number: r.Number, Game: r.Game, Rules: r.Setup.Rules, Seed: r.Setup.Seed,
		Daily: r.Setup.Daily, SeedChosen: r.SeedChosen, Relaxed: r.Relaxed, Status: status(r.Result),
		StartedAt: r.StartedAt.UTC(), PlayedAt: r.PlayedAt.UTC(), Void: r.Void, VoidSetAt: r.VoidSetAt.UTC(),
		Unrated: r.Unrated, Race: r.Setup.Race, Level: r.Setup.Level, Wins: r.Wins, Fixture: r.Fixture,
		Moves: make([]move, len(r.Moves)),
	}
	for i, result := range r.Result.Seats {
		game.Players = append(game.Players, seat{r.Players[i], result.Score, result.Outcome, r.RunsPlayedAt[min(i, 1)].UTC()})
	}
	for i, result := range r.Result.Levels {
		game.Levels = append(game.Levels, level{result.Level, result.Seat, result.Score, r.LevelsEndedAt[i].UTC()})
	}
	for i, made := range r.Moves {
		game.Moves[i] = move(made)
	}
	return line{Type: typeGame, Game: game}
}

func status(result games.Result) string {
	if result.Over {
		return statusFinished
	}
	return statusUnfinished
}
