package tiles

import (
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/board"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/games/match3"
)

// DrawIcon draws some of a game's tiles.
func DrawIcon(c canvas.Canvas, kind *kinds.Kind) {
	rules := kinds.TileRules(kind.Game, kind.Rules)
	colours := rules.Levels[0].Colours
	tiles := []match3.Tile{match3.Tile(colours[0]), match3.Tile(colours[2]), match3.Tile(colours[1]), match3.Tile(colours[len(colours)-1])}
	if rules.Specials {
		tiles[2], tiles[3] = match3.Rocket, match3.Sprinkle
	}
	if rules.Blitz {
		tiles[1], tiles[3] = match3.Bomb, match3.Tile(colours[3])
	}
	if c.H < 9 {
		board.DrawSamples(c, colours, tiles[:2])
	} else {
		board.DrawSamples(c, colours, tiles[:2], tiles[2:])
	}
}
