// Package launch maps each family of games to its screens, and opens them.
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
	// newPlayback makes the replay of one game or, with replaysWholeSitting, of all the games of one sitting.
	newPlayback         func(*stage.Stage, ...kinds.Recording) replay.Playback
	rules               func(*stage.Stage, *kinds.Kind) stage.Screen
	drawIcon            func(canvas.Canvas, *kinds.Kind)
	replaysWholeSitting bool
	// review is needed by the games that can be reviewed.
	review func(*stage.Stage, kinds.Recording) stage.Screen
	// chooseLevel is the screen that picks and starts a level. Only a campaign or a ladder has one.
	chooseLevel func(*stage.Stage, app.Options) stage.Screen
}

var screensByFamily = map[kinds.Family]screens{
	kinds.Tiles: {
		play: tiles.Play, watch: tiles.Watch, newPlayback: tiles.NewPlayback, rules: tiles.Rules, drawIcon: tiles.DrawIcon,
		review: tiles.Review,
	},
	kinds.Campaign: {
		play: questmap.Play, watch: tiles.Watch, newPlayback: tiles.NewPlayback, rules: tiles.Rules, drawIcon: questmap.DrawIcon,
		review: tiles.Review, chooseLevel: questmap.New,
	},
	kinds.Throws: {
		play: throws.Play, watch: throws.Watch, newPlayback: throws.NewPlayback, rules: throws.Rules, drawIcon: throws.DrawIcon,
		replaysWholeSitting: true,
	},
	kinds.Duel: {play: duel.Play, watch: duel.Watch, newPlayback: duel.NewPlayback, rules: duel.Rules, drawIcon: knightart.DrawIcon},
	kinds.Melee: {
		play: melee.Play, watch: melee.Watch, newPlayback: melee.NewPlayback, rules: melee.Rules, drawIcon: knightart.DrawIcon,
		review: melee.Review, chooseLevel: melee.Ladder,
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

// Start starts a sitting and returns its screen. It fails if the options do not go together.
func Start(s *stage.Stage, options app.Options) (stage.Screen, error) {
	undecided := options.Level == 0 && options.Bot == "" && !options.Against && len(options.People) == 1
	if choose := screensByFamily[options.Kind.Family].chooseLevel; choose != nil && undecided {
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
				resume(s, ranked, 0)
				return
			}
			s.PushOrShowError(start())
		},
	}, nil
}

// Open shows the game at a seat, or else the error with which taking the seat failed.
func Open(s *stage.Stage, seat *app.Seat, err error) {
	if err != nil {
		s.ShowError(err)
		return
	}
	s.Push(Seat(s, seat))
}

// resume goes on with an unfinished game, or with one run of a race.
func resume(s *stage.Stage, id int64, run int) {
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
	var reels []replay.Playback
	for rest := recordings; len(rest) > 0; {
		screens, count := screensByFamily[rest[0].Kind.Family], 1
		for screens.replaysWholeSitting && count < len(rest) && rest[count].Record.Sitting == rest[0].Record.Sitting {
			count++
		}
		reels, rest = append(reels, screens.newPlayback(s, rest[:count]...)), rest[count:]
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

// DrawIcon fills c with a picture that stands for a game.
func DrawIcon(c canvas.Canvas, kind *kinds.Kind) {
	c.Picture(0, 0, stage.Backdrop(c))
	screensByFamily[kind.Family].drawIcon(c, kind)
}
