package narrate

import (
	"fmt"
	"slices"
	"strings"

	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games"
	"tmge/games/match3"
)

// PlayersAndWatchers returns a line such as "Ann v Kit · 2 watching".
func PlayersAndWatchers(game play.Snapshot) string {
	players := strings.Join(game.Record.Players, " v ")
	if game.Event != "" {
		players = phrase.Sanitize(game.Event) + " · " + players
	}
	if game.Watchers == 0 {
		return players
	}
	return fmt.Sprintf("%s · %d watching", players, game.Watchers)
}

// NothingToWatch returns the reason why a watched game will have no more moves, or "".
func NothingToWatch(game play.Snapshot) string {
	switch present := slices.ContainsFunc(game.Sides, func(side play.Side) bool { return side.Present }); {
	case !present && (game.Over || game.Ended != nil) && (game.Record.Setup.Computer || len(game.Sides) == 1):
		return game.Side(1).Name + " has left."
	case game.Ended != nil:
		return phrase.Reason(game.Ended)
	case game.Over && !present:
		return "The players have left."
	}
	return ""
}

// IdleReason tells a watcher why a seat of an unfinished match-3 game makes no moves, or is "".
func IdleReason(game play.Snapshot, seat int) string {
	side, result := game.Side(seat), game.Record.Result.Seats[seat-1]
	switch {
	case game.Over:
	case result.Run == games.RunResigned:
		return side.Name + " has resigned."
	case result.Run == games.RunEnded:
		return fmt.Sprintf("%s has finished with %s.", side.Name, phrase.Count(result.Score, "point"))
	case !side.Present && !side.Computer:
		return side.Name + " is away."
	}
	return ""
}

// WatchedMove describes in one line what a move in a match-3 game did.
func WatchedMove(name string, event match3.Event) string {
	switch {
	case event.Kind == match3.KindResign:
		return name + " resigns."
	case event.Kind == match3.KindStop:
		return name + " stops here."
	case event.Ended != nil:
		return LevelEnd(name, *event.Ended)
	case event.Kind == match3.KindHint:
		return name + " takes a hint."
	case event.Redealt != nil:
		return Redealt
	}
	return event.Swap.String() + ": " + Swap(event)
}
