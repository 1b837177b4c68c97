package kinds

import (
	"slices"
	"time"

	"tmge/cmd/tmge/internal/catalog/bots"
	"tmge/games"
	"tmge/games/match3"
	"tmge/players"
)

// Tiles is the family of the match-3 games. Its view is a [Board].
const Tiles Family = "tiles"

// No animation of a swap, or of one step of its cascade, takes longer.
const animationPerStep = 400 * time.Millisecond

// Board is what a seat sees of a match-3 game.
type Board struct {
	match3.View
	// Hint is the one taken on this board, if any.
	Hint  *match3.Swap
	steps int
}

// Progress tells the level, its points and its clock.
func (b Board) Progress() Progress {
	return Progress{
		Level: b.Level, Points: b.Points, Target: b.Spec.Target, Timed: b.MillisAllowed > 0,
		TimeLeft: time.Duration(b.MillisLeft) * time.Millisecond, MaxAnimation: time.Duration(1+b.steps) * animationPerStep,
	}
}

// TileRules returns a tile game's level table under one version of its rules.
func TileRules(game games.Game, version int) match3.Rules {
	return game.New(games.Setup{Rules: version, Seats: 1}).(*match3.State).View().Rules
}

func tiles(game games.Game, aliases ...string) *Kind {
	traits := make([]Traits, game.Rules+1)
	for version := 1; version <= game.Rules; version++ {
		rules := TileRules(game, version)
		timed := slices.ContainsFunc(rules.Levels, func(level match3.Level) bool { return level.Seconds > 0 })
		traits[version] = Traits{
			Resumable: true, Timed: timed, NoPause: rules.Blitz, Daily: true, Review: true, Turns: true, Race: true, Bots: players.Bots(),
		}
	}
	kind := &Kind{
		Game: game, Aliases: aliases, Blurb: "Plan each move", Family: Tiles,
		Can:         func(rules int) Traits { return traits[rules] },
		View:        viewBoard,
		NewComputer: func(b ComputerSetup) Computer { return swapper{b.Bot} },
	}
	if TileRules(game, game.Rules).Blitz {
		kind.Blurb = "One wild minute"
	} else if kind.Newest().Timed {
		kind.Blurb = "Beat the clock"
	}
	return kind
}

func viewBoard(state games.State, seat int, last games.Event) View {
	board := Board{View: state.(*match3.State).ViewOf(seat)}
	if event, ok := last.(match3.Event); ok {
		board.steps = len(event.Steps)
		if event.Kind == match3.KindHint {
			board.Hint = &event.Swap
		}
	}
	return board
}

type swapper struct{ bot players.Bot }

func (s swapper) Move(view View, random *games.Stream) games.Move {
	return bots.Swap(s.bot, view.(Board).View, random)
}

func (swapper) Observe(games.Event) {}

// ViewAfter returns a match-3 view as a move leaves it. Unlike the game's own view, it stays in a level that the move ended.
func ViewAfter(view match3.View, event match3.Event) match3.View {
	if event.Kind == match3.KindHint {
		view.HintsLeft--
	}
	if event.Kind == match3.KindSwap {
		view.MovesLeft = max(view.MovesLeft-1, 0)
	}
	if event.Ended != nil {
		view.Points += event.Ended.FinalePoints
	}
	view.Points, view.Board = view.Points+event.Points, event.After
	return view
}
