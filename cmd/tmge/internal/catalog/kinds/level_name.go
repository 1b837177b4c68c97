package kinds

import "tmge/cmd/tmge/internal/catalog/tactics"

// LevelName returns the name of a level of a campaign, or of the opponent at a level of a ladder.
func (k *Kind) LevelName(level int) string {
	if k.Ladder != nil {
		return tactics.Ladder()[level-1].Name
	}
	return TileRules(k.Game, k.Rules).Campaign[level-1].Name
}
