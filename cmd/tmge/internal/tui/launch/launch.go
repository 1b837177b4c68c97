// Package launch chooses the screens of a game by its family.
package launch

import (
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/tui/canvas"
	"tmge/cmd/tmge/internal/tui/duel"
	"tmge/cmd/tmge/internal/tui/replay"
	"tmge/cmd/tmge/internal/tui/stage"
	"tmge/cmd/tmge/internal/tui/throws"
	"tmge/cmd/tmge/internal/tui/tiles"
	"tmge/games"
)

// Sitting starts a sitting and returns its screen. It fails if the options do not go together.
func Sitting(s *stage.Stage, options play.Options) (stage.Screen, error) {
	sitting, err := s.Host.Sit(options)
	if err != nil {
		return nil, err
	}
	switch play.FamilyOf(options.Game) {
	case play.Throws:
		return throws.Play(s, sitting), nil
	case play.Duel:
		return duel.Play(s, sitting.Next()), nil
	}
	return tiles.Play(s, sitting.Next()), nil
}

// Replay returns the viewer of one game, or of several rounds of Paper, Rock, Scissors.
func Replay(s *stage.Stage, recordings ...play.Recording) stage.Screen {
	first := recordings[0]
	switch play.FamilyOf(first.Game) {
	case play.Throws:
		return replay.New(s, first.Record, throws.NewReel(s, recordings...))
	case play.Duel:
		return replay.New(s, first.Record, duel.NewReel(s, first))
	}
	return replay.New(s, first.Record, tiles.NewReel(s, first))
}

// Rules returns the page that explains a game.
func Rules(s *stage.Stage, game games.Game) stage.Screen {
	switch play.FamilyOf(game) {
	case play.Throws:
		return throws.Rules(s)
	case play.Duel:
		return duel.Rules(s)
	}
	return tiles.Rules(s, play.TileRules(game))
}

// DrawEmblem fills c with a picture that stands for a game.
func DrawEmblem(c canvas.Canvas, game games.Game) {
	c.Picture(0, 0, stage.Backdrop(c))
	switch play.FamilyOf(game) {
	case play.Throws:
		throws.DrawEmblem(c)
	case play.Duel:
		duel.DrawEmblem(c)
	default:
		tiles.DrawEmblem(c, play.TileRules(game))
	}
}
