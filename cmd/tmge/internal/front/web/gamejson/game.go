// Package gamejson has the JSON in which the API and the browser get games. docs/api.md describes it.
package gamejson

import (
	"cmp"
	"slices"
	"strings"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games"
)

// Options is the body of a request to start a game.
type Options struct {
	Game    string `json:"game"`
	Bot     string `json:"bot,omitzero"`
	Against string `json:"against,omitzero"`
	Level   int    `json:"level,omitzero"`
	Daily   bool   `json:"daily,omitzero"`
	Wins    int    `json:"wins,omitzero"`
	Race    bool   `json:"race,omitzero"`
	Relaxed bool   `json:"relaxed,omitzero"`
	Event   string `json:"event,omitzero"`
}

// Game is a game as one seat, or a watcher, may see it.
type Game struct {
	Key     string   `json:"key"`
	Version int64    `json:"version"`
	ID      int64    `json:"id,omitzero"`
	Game    string   `json:"game"`
	Family  string   `json:"family"`
	Title   string   `json:"title"`
	Seat    int      `json:"seat"`
	Over    bool     `json:"over"`
	Moves   int      `json:"moves"`
	Legal   []string `json:"legal"`
	View    View     `json:"view"`
	Steps   []Step   `json:"steps,omitzero"`
	Players []Player `json:"players"`

	Race      bool `json:"race,omitzero"`
	Wins      int  `json:"wins,omitzero"`
	Slowdown  int  `json:"slowdown,omitzero"`
	Watchers  int  `json:"watchers,omitzero"`
	CanPause  bool `json:"can_pause,omitzero"`
	CanResign bool `json:"can_resign,omitzero"`

	// Event is the one that the game counts for.
	Event  *eventLink `json:"event,omitzero"`
	ToBeat []Score    `json:"to_beat,omitzero"`

	Notice  string   `json:"notice,omitzero"`
	Stopped string   `json:"stopped,omitzero"`
	Rules   []string `json:"rules,omitzero"`
	Result  *Result  `json:"result,omitzero"`
	Again   *Options `json:"again,omitzero"`
}

type eventLink struct {
	Key  string `json:"key"`
	Name string `json:"name"`
}

// Player is one side of a game.
type Player struct {
	Name     string        `json:"name"`
	Computer bool          `json:"computer,omitzero"`
	MayMove  bool          `json:"may_move"`
	Score    int           `json:"score"`
	Outcome  games.Outcome `json:"outcome,omitzero"`
	Wins     int           `json:"wins,omitzero"`
	Level    int           `json:"level,omitzero"`
	Points   int           `json:"points,omitzero"`
	Target   int           `json:"target,omitzero"`
	MsLeft   int64         `json:"ms_left,omitzero"`
	Running  bool          `json:"running,omitzero"`
	Status   string        `json:"status,omitzero"`
	// View is set for the watcher of a race, in which each side has a board.
	View View `json:"view,omitzero"`
}

// Step is one move, with the view that it leads to.
type Step struct {
	Seat  int    `json:"seat"`
	Text  string `json:"text"`
	Event Event  `json:"event"`
	View  View   `json:"view,omitzero"`
}

// View and Event have a type for each family of games.
type (
	View  interface{ isView() }
	Event interface{ isEvent() }
)

// Of returns a game with the steps that led to it. Ending is needed once it is over.
func Of(now app.Snapshot, steps []app.Step, ending *Ending) Game {
	record, family := now.Record, familyOf(now.Kind)
	game := Game{
		Key: app.KeyOf(record), ID: record.ID, Game: record.Game, Family: string(now.Kind.Family), Title: narrate.Title(record),
		Seat: now.Seat, Over: now.Over, Legal: app.LegalMoves(now), View: viewOf(now, 0), Players: playersOf(now),
		Race: record.Setup.Race, Wins: record.Wins, Watchers: now.Watchers, Notice: cmp.Or(narrate.WaitingText(now), narrate.PracticeWarning(now)),
	}
	if key, _, _ := strings.Cut(record.Fixture, "/"); now.Event != "" {
		game.Event = &eventLink{key, now.Event}
	}
	if record.Relaxed {
		game.Slowdown = app.RelaxedSlowdown
	}
	for _, step := range steps {
		event, text := family.event(step.After, step.Seat, step.Event)
		game.Steps = append(game.Steps, Step{step.Seat, text, event, viewOf(step.After, step.Seat)})
	}
	if now.Seat != 0 {
		own := now.Own()
		game.Moves = own.Moves
		game.CanPause = own.Timed && own.Running && !now.NoPause
		game.CanResign = now.Can.Resumable && !now.Over && now.Ended == nil && (own.MayMove || !own.Timed && own.Level == 0)
	} else if !now.Over {
		game.Stopped = narrate.NothingToWatch(now)
	}
	game.Result, game.Again = resultOf(now, ending), againOf(now, ending)
	return game
}

// viewOf returns a player's own view. A watcher gets the one that the seats share or, in a race, the mover's.
func viewOf(game app.Snapshot, mover int) View {
	seat := game.Seat
	switch {
	case seat != 0:
	case game.Record.Setup.Race:
		seat = mover
	default:
		seat = 1 + slices.IndexFunc(game.Sides, func(side app.Side) bool { return side.View != nil })
	}
	if seat == 0 || game.Side(seat).View == nil {
		return nil
	}
	return familyOf(game.Kind).view(game, seat)
}

func playersOf(game app.Snapshot) []Player {
	all := make([]Player, len(game.Sides))
	for i, side := range game.Sides {
		result := game.Record.Result.Seats[i]
		player := Player{
			Name: side.Name, Computer: side.Computer, MayMove: side.MayMove, Score: result.Score, Wins: side.Wins,
			Level: side.Level, MsLeft: side.TimeLeft.Milliseconds(), Running: side.Running,
		}
		if side.MayMove {
			player.Points, player.Target, player.Score = side.Points, side.Target, result.Score+side.Points
		}
		if game.Over {
			player.Outcome = result.Outcome
		}
		if game.Record.Setup.Race || game.Seat == 0 {
			player.Status = cmp.Or(side.WhyHidden, narrate.IdleReason(game, i+1))
		}
		if game.Record.Setup.Race && game.Seat == 0 {
			player.View = viewOf(game, i+1)
		}
		all[i] = player
	}
	return all
}

// Rules explains a game, a sentence or two a line.
func Rules(game app.Snapshot) []string {
	return familyOf(game.Kind).rules(game.Kind, game.Record.Setup.Rules)
}

// family has what differs between the families of games.
type family struct {
	view func(game app.Snapshot, seat int) View
	// event also returns a sentence about the move, which may be empty.
	event func(game app.Snapshot, seat int, event games.Event) (Event, string)
	// after applies a stored move to the view before it. It never advances to the next level.
	after func(before kinds.View, event games.Event) kinds.View
	rules func(kind *kinds.Kind, version int) []string
	// levels is needed by a game of levels.
	levels func(*kinds.Kind) []Level
	// reword, if set, puts a finished game's result into the family's own words.
	reword func(app.Snapshot, *Result)
}
