package plain

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/narrate"
	"tmge/cmd/tmge/internal/phrase"
	"tmge/cmd/tmge/internal/play"
	"tmge/games/match3"
)

const swapHelp = "Type a whole swap in one line, as row, column and direction: 2 3 left, or 2 3 l."

// tiles plays a match-3 game from wherever it stands to its end.
func (s *Screens) tiles(match *play.Match) error {
	if warning := narrate.Practice(match); warning != "" {
		s.println(warning, "")
	}
	for first := true; !match.Over(); first = false {
		if !first {
			s.println()
		}
		turn := s.personsTurn
		if match.ComputerToMove() {
			turn = s.computersTurn
		}
		if err := turn(match); err != nil {
			return err
		}
	}
	record := match.Record()
	s.println("", narrate.FinalScore(record.Players, record.Result), narrate.Verdict(record.Players, record.Result))
	if record.Setup.Daily {
		s.println("", strings.Join(narrate.Share(match, s.Printer.ASCII), "\n"))
	}
	return nil
}

func (s *Screens) heading(view match3.View, name string) {
	s.println(narrate.LevelHeading(view))
	s.println(narrate.LevelTerms(view)...)
	s.println("", narrate.PlayerTurn+name)
}

func (s *Screens) computersTurn(match *play.Match) error {
	view := match.View()
	name := match.Name(view.Seat)
	s.heading(view, name)
	swaps, best := 0, 0
	for s.ctx.Err() == nil {
		event, err := match.PlayComputer()
		if err != nil {
			return err
		}
		move := event.(match3.Event)
		if move.Kind == match3.KindSwap {
			swaps, best = swaps+1, max(best, move.Points)
		}
		if move.Ended != nil {
			s.print("%s makes %s; the best brings %s.\n", name, phrase.Count(swaps, "swap"), phrase.Count(best, "point"))
			s.println(narrate.LevelEnd(name, *move.Ended))
			return nil
		}
	}
	return s.ctx.Err()
}

func (s *Screens) personsTurn(match *play.Match) error {
	view := match.View()
	name := match.Name(view.Seat)
	if s.Terminal && view.MillisAllowed > 0 {
		if err := s.awaitReady(match); err != nil {
			return err
		}
	}
	s.heading(view, name)
	for {
		s.println()
		match.StartClock()
		s.showBoard(match.View(), match.TimeLeft())
		event, err := s.askMove(match)
		if err != nil {
			return err
		}
		if s.tellMove(name, event); event.Ended != nil {
			return nil
		}
	}
}

// awaitReady takes nothing but an empty line, so that an answer which came too late for
// one player cannot start the next one's clock.
func (s *Screens) awaitReady(match *play.Match) error {
	if !s.explainedSwaps {
		s.explainedSwaps = true
		s.println("The clock is short, so be ready.", swapHelp, "")
	}
	view := match.View()
	prompt := fmt.Sprintf("%s, press Enter to start level %d.", match.Name(view.Seat), view.Level)
	defer s.println()
	return s.ask(prompt, func(answer string) error {
		if strings.EqualFold(answer, "help") {
			return s.help(view)
		} else if answer != "" {
			return errors.New("the clock has not started; press Enter on an empty line")
		}
		return nil
	})
}

func (s *Screens) showBoard(view match3.View, timeLeft time.Duration) {
	if view.Spec.Moves > 0 {
		s.print("Moves left: %d\n", view.MovesLeft)
	}
	if view.MillisAllowed > 0 {
		s.print("Time Left: %d\n", timeLeft/time.Second)
	}
	s.print("Current Score: %d\n", view.Points)
	if view.Rules.Hints > 0 {
		s.print("Hint:%d\n", view.HintsLeft)
	}
	s.println(narrate.Board(view.Board))
}

func (s *Screens) tellMove(name string, event match3.Event) {
	switch event.Kind {
	case match3.KindSwap:
		s.println(narrate.Swap(event))
	case match3.KindHint:
		s.println(narrate.Hint(event.Swap))
	case match3.KindTimeout:
		s.println("Time is up!")
	case match3.KindResign:
		s.println(name + " resigns.")
	}
	if event.Redealt != nil {
		s.println(narrate.Redealt)
	}
	if event.Ended != nil {
		s.println(narrate.LevelEnd(name, *event.Ended))
	}
}

func (s *Screens) help(view match3.View) error {
	s.println(narrate.TileRules(view.Rules)...)
	if view.Rules.Specials {
		for _, special := range narrate.Specials() {
			s.print("%s make a %s (%s), which clears %s.\n", special.MadeBy, narrate.TileName(special.Tile), special.Tile, special.Clears)
		}
	}
	s.println(swapHelp, "Type resign to give the game up, or quit to leave it and resume later.")
	return errAskAgain
}
