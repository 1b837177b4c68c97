package plain

import (
	"tmge/cmd/tmge/internal/kinds"
	"tmge/cmd/tmge/internal/play"
)

// gameScreens are the screens of one family of games.
type gameScreens struct {
	// play plays a sitting from wherever it stands.
	play func(*Screens, *play.Seat) error
	// replay tells a stored game's moves and its end.
	replay func(*Screens, kinds.Recording)
	// watch returns what tells a watcher of a game in progress.
	watch func(*Screens) commentator
}

// screensByFamily is the plain front end's one table of screens.
func screensByFamily() map[kinds.Family]gameScreens {
	return map[kinds.Family]gameScreens{
		kinds.Tiles:    {gameByGame((*Screens).tiles), (*Screens).replayTiles, watchTiles},
		kinds.Campaign: {(*Screens).attempts, (*Screens).replayTiles, watchTiles},
		kinds.Throws:   {(*Screens).throws, (*Screens).replayRound, watchThrows},
		kinds.Duel:     {gameByGame((*Screens).duel), (*Screens).replayDuel, watchDuel},
	}
}
