package plain

import (
	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
)

// gameScreens are the screens of one family of games.
type gameScreens struct {
	// play plays a new or resumed sitting.
	play func(*Screens, *app.Seat) error
	// replay prints a stored game's moves and its result.
	replay func(*Screens, kinds.Recording)
	// watch returns the commentator for a game in progress.
	watch func(*Screens) commentator
}

// screensByFamily is the plain front end's one table of screens.
func screensByFamily() map[kinds.Family]gameScreens {
	return map[kinds.Family]gameScreens{
		kinds.Tiles:    {play: repeatGame((*Screens).playTiles), replay: (*Screens).replayTiles, watch: watchTiles},
		kinds.Campaign: {play: (*Screens).playCampaign, replay: (*Screens).replayTiles, watch: watchTiles},
		kinds.Throws:   {play: (*Screens).playThrows, replay: (*Screens).replayRound, watch: watchThrows},
		kinds.Duel:     {play: repeatGame((*Screens).playDuel), replay: (*Screens).replayDuel, watch: watchDuel},
		kinds.Melee:    {play: (*Screens).playMelees, replay: (*Screens).replayMelee, watch: watchMelee},
	}
}
