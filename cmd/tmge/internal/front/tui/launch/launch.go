// Package launch has the full screen's one table of screens, and opens those of any game through it.
package launch

import (
	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/duel"
	"tmge/cmd/tmge/internal/front/tui/knightart"
	"tmge/cmd/tmge/internal/front/tui/melee"
	"tmge/cmd/tmge/internal/front/tui/questmap"
	"tmge/cmd/tmge/internal/front/tui/replay"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/front/tui/throws"
	"tmge/cmd/tmge/internal/front/tui/tiles"
	"tmge/cmd/tmge/internal/words/narrate"
)

// screens are those of one family of games.
type screens struct {
	play, watch func(*stage.Stage, *app.Seat) stage.Screen
	// reel gets one game or, with manyToAReel, all those of one sitting.
	reel        func(*stage.Stage, ...kinds.Recording) replay.Reel
	rules       func(*stage.Stage, *kinds.Kind) stage.Screen
	emblem      func(canvas.Canvas, *kinds.Kind)
	manyToAReel bool
	// review is needed by the games that can be reviewed.
	review func(*stage.Stage, kinds.Recording) stage.Screen
	// choose is needed by a campaign or a ladder. It lets the player pick a level, and sits down to that.
	choose func(*stage.Stage, app.Options) stage.Screen
}

var screensByFamily = map[kinds.Family]screens{
	kinds.Tiles: {
		play: tiles.Play, watch: tiles.Watch, reel: tiles.NewReel, rules: tiles.Rules, emblem: tiles.DrawEmblem,
		review: tiles.Review,
	},
	kinds.Campaign: {
		play: questmap.Play, watch: tiles.Watch, reel: tiles.NewReel, rules: tiles.Rules, emblem: questmap.DrawEmblem,
		review: tiles.Review, choose: questmap.New,
	},
	kinds.Throws: {
		play: throws.Play, watch: throws.Watch, reel: throws.NewReel, rules: throws.Rules, emblem: throws.DrawEmblem,
		manyToAReel: true,
	},
	kinds.Duel: {play: duel.Play, watch: duel.Watch, reel: duel.NewReel, rules: duel.Rules, emblem: knightart.DrawEmblem},
	kinds.Melee: {
		play: melee.Play, watch: melee.Watch, reel: melee.NewReel, rules: melee.Rules, emblem: knightart.DrawEmblem,
		review: melee.Review, choose: melee.Ladder,
	},
}

// Seat returns the screen of the game at a seat, a player's or a watcher's.
func Seat(s *stage.Stage, seat *app.Seat) stage.Screen {
	game := seat.Snapshot()
	if game.Seat == 0 {
		return screensByFamily[game.Kind.Family].watch(s, seat)
	}
	return screensByFamily[game.Kind.Family].play(s, seat)
}

// Sitting starts a sitting and returns its screen. It fails if the options do not go together.
func Sitting(s *stage.Stage, options app.Options) (stage.Screen, error) {
	undecided := options.Level == 0 && options.Bot == "" && !options.Against && len(options.People) == 1
	if choose := screensByFamily[options.Kind.Family].choose; choose != nil && undecided {
		return choose(s, options), options.Check()
	}
	start := func() (stage.Screen, error) {
		wait, err := s.Client.Start(options)
		if err != nil {
			return nil, err
		}
		return s.Await(wait, func(seat *app.Seat) stage.Screen { return Seat(s, seat) })
	}
	ranked := s.Client.UnfinishedDaily(options)
	if ranked == 0 {
		return start()
	}
	return &stage.Question{
		Stage: s, Title: "Daily challenge", Text: narrate.OfferRankedDaily + "?", Yes: "go on", No: "practise",
		Answered: func(goOn bool) {
			if goOn {
				Resume(s, ranked, 0)
				return
			}
			s.PushOrComplain(start())
		},
	}, nil
}

// Open opens the screen of a seat just taken, or tells why there is none.
func Open(s *stage.Stage, seat *app.Seat, err error) {
	if err != nil {
		s.Complain(err)
		return
	}
	s.Push(Seat(s, seat))
}

// Resume goes on with an unfinished game, or with one run of a race.
func Resume(s *stage.Stage, id int64, run int) {
	seat, err := s.Client.Resume(id, run)
	Open(s, seat, err)
}

// Watch opens the screen on which a player's game is watched.
func Watch(s *stage.Stage, player app.Person) {
	seat, err := s.Client.Watch(player)
	Open(s, seat, err)
}

// Replay returns the viewer of one game, or of several one after another.
func Replay(s *stage.Stage, recordings ...kinds.Recording) stage.Screen {
	var reels []replay.Reel
	for rest := recordings; len(rest) > 0; {
		screens, count := screensByFamily[rest[0].Kind.Family], 1
		for screens.manyToAReel && count < len(rest) && rest[count].Record.Sitting == rest[0].Record.Sitting {
			count++
		}
		reels, rest = append(reels, screens.reel(s, rest[:count]...)), rest[count:]
	}
	return replay.New(s, recordings[0].Record, replay.Join(reels))
}

// Review returns the review of a stored game, or why it can have none.
func Review(s *stage.Stage, recording kinds.Recording) (stage.Screen, error) {
	if err := s.Client.Tutor.CheckReviewable(recording); err != nil {
		return nil, err
	}
	return screensByFamily[recording.Kind.Family].review(s, recording), nil
}

// Rules returns the page that explains a game.
func Rules(s *stage.Stage, kind *kinds.Kind) stage.Screen {
	return screensByFamily[kind.Family].rules(s, kind)
}

// DrawEmblem fills c with a picture that stands for a game.
func DrawEmblem(c canvas.Canvas, kind *kinds.Kind) {
	c.Picture(0, 0, stage.Backdrop(c))
	screensByFamily[kind.Family].emblem(c, kind)
}
