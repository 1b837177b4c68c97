package kinds

import (
	"sync"

	"tmge/cmd/tmge/internal/catalog/tactics"
	"tmge/games"
)

// Campaign is the family of the match-3 games that are played a level at a time. Its view is a [Board].
const Campaign Family = "campaign"

func campaign(game games.Game) *Kind {
	return &Kind{
		Game: game, Blurb: "Earn the stars", Family: Campaign, View: viewBoard,
		Can:    func(int) Traits { return Traits{Resumable: true, Review: true} },
		Levels: sync.OnceValue(func() int { return len(TileRules(game, game.Rules).Levels) }),
	}
}

// LevelName returns the name of a level of a campaign, or of the opponent at a level of a ladder.
func (k *Kind) LevelName(level int) string {
	if k.Ladder != nil {
		return tactics.Ladder()[level-1].Name
	}
	return TileRules(k.Game, k.Rules).Campaign[level-1].Name
}
