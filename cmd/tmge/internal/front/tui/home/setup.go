package home

import (
	"cmp"
	"slices"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/tui/launch"
	"tmge/cmd/tmge/internal/front/tui/stage"
)

// Play returns the first screen of a game that was named on the command line. Rival is whom it
// is against, if that is all that was said of its players.
func Play(s *stage.Stage, options app.Options, rival app.Person) (stage.Screen, error) {
	if len(options.People) > 0 {
		return launch.Start(s, options)
	}
	recalled := withLastPlayers(s, options)
	if options.Kind.Ladder != nil {
		recalled.Bot = options.Bot
	} else if options.Bot == "" && !options.Against {
		recalled = withRace(recalled)
	}
	if options.Against {
		recalled.Lineup = app.Lineup{People: []app.Person{{}, rival}}
		for _, person := range slices.Backward(s.Client.LastLineup().People) {
			if !app.Same(person, rival) {
				recalled.People[0] = person
			}
		}
	}
	return setUp(s, recalled, false, func(app.Options) {})
}

// withRace makes a race against the computer the default for a single player, in a game that has races.
func withRace(options app.Options) app.Options {
	if can := options.Kind.Newest(); can.Race && len(can.Bots) > 0 && len(options.People) < 2 && !options.Daily {
		options.Bot, options.RaceComputer = cmp.Or(options.Bot, can.Bots[0]), true
	}
	return options
}

// setUp returns the screen that asks what is still open about a game, or the game's own if nothing is. Who plays is
// not asked where it is known: a member, the only saved person, or the one whom the options confirm.
func setUp(s *stage.Stage, options app.Options, confirmed bool, started func(app.Options)) (stage.Screen, error) {
	if saved := s.Client.People(); len(saved) == 1 && len(options.People) == 0 {
		options.People = saved
	}
	screen := seating(s, options, started)
	seats, asks := screen.(*seatingScreen)
	if !asks || len(options.People) != 1 || !confirmed && len(seats.people) > 1 {
		return screen, nil
	}
	seats.firstSeatKnown, seats.focus = true, 1
	if seats.shownSeats() == 2 {
		return screen, nil
	} else if seats.options.Relaxed { // it may be left over from another game
		seats.firstSeatKnown = false
		return screen, nil
	}
	return seats.gameScreen()
}

// withLastPlayers fills in the players of the last game, if the options name none.
func withLastPlayers(s *stage.Stage, options app.Options) app.Options {
	if len(options.People) == 0 {
		options = options.WithLineup(s.Client.LastLineup())
	}
	if options.Bot != "" {
		options.People = options.People[:min(len(options.People), 1)]
	}
	return options
}
