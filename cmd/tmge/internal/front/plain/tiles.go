package plain

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/bots"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games/match3"
)

const swapHelp = "Type a whole swap in one line, as row, column and direction: 2 3 left, or 2 3 l."

func boardOf(game app.Snapshot) match3.View { return game.Own().View.(kinds.Board).View }

// playTiles plays a new or resumed match-3 game, or one run of a race, to its end.
func (s *Screens) playTiles(seat *app.Seat) error {
	game := seat.Snapshot()
	if warning := narrate.PracticeWarning(game); warning != "" {
		s.println(warning, "")
	}
	s.noteBests(game)
	for first := true; game.Own().MayMove || game.ComputerToMove(); first = false {
		if !first {
			s.println()
		}
		turn := s.personsTurn
		if game.ComputerToMove() {
			turn = s.computersTurn
		}
		if err := turn(seat); err != nil {
			return err
		}
		game = seat.Snapshot()
	}
	record := game.Record
	if !game.Over {
		s.println("", narrate.RunOver(game), narrate.RivalRun(game), narrate.RacePending(game))
		return nil
	}
	s.println("", narrate.FinalScore(record.Players, record.Result), narrate.TileVerdict(record))
	if record.Setup.Daily {
		s.println("", strings.Join(narrate.ShareText(game, s.Printer.ASCII), "\n"))
		if daily, err := s.Client.CompareDaily(s.ctx, record); err == nil { // the comparison is optional
			s.note(daily.Lines()...)
		}
	}
	return nil
}

// noteBests describes the scores that a Blitz has to beat.
func (s *Screens) noteBests(game app.Snapshot) {
	bests := s.Client.BestScores(s.ctx, game)
	if own := bests.Of(game.Own().Name); own > 0 {
		s.note(fmt.Sprintf("The best of %s: %d.", game.Own().Name, own))
	}
	if len(bests) > 0 {
		s.note(fmt.Sprintf("The record: %d, by %s.", bests[0].Score, bests[0].Player))
	}
}

func (s *Screens) heading(view match3.View, name string) {
	s.println(narrate.LevelHeading(view))
	if len(view.Rules.Campaign) > 0 {
		s.introduceLevel(view)
	}
	s.println(narrate.LevelTerms(view)...)
	s.println("", narrate.PlayerTurn+name)
}

func (s *Screens) computersTurn(seat *app.Seat) error {
	game := seat.Snapshot()
	name := game.Rival().Name
	s.heading(boardOf(game), name)
	swaps, best := 0, 0
	for s.ctx.Err() == nil {
		step, err := s.awaitStep(seat)
		if err != nil {
			return err
		}
		move := step.Event.(match3.Event)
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

func (s *Screens) personsTurn(seat *app.Seat) error {
	game := seat.Snapshot()
	view, name := boardOf(game), game.Own().Name
	if s.Terminal && view.MillisAllowed > 0 && !game.Own().Running && !isBlitzRestart(game, seat) {
		if err := s.awaitReady(view, name); err != nil {
			return err
		}
	}
	s.heading(view, name)
	for {
		s.println()
		seat.StartClock()
		game = seat.Snapshot()
		s.noteRival(game)
		s.showBoard(boardOf(game), game.Own().TimeLeft)
		event, err := s.askMove(seat)
		if err != nil {
			return err
		}
		s.printMove(name, event)
		if event.Ended != nil {
			return nil
		}
	}
}

// isBlitzRestart reports whether the player has just asked for another Blitz, which starts at once.
func isBlitzRestart(game app.Snapshot, seat *app.Seat) bool {
	_, _, playedOne := seat.Finished()
	return boardOf(game).Rules.Blitz && playedOne && !game.Begun
}

// noteRival prints the rival's progress in a race whenever it changes. It goes to Notes, so that Out is the same as in a solo
// game.
func (s *Screens) noteRival(game app.Snapshot) {
	if !game.Record.Setup.Race {
		return
	}
	news := narrate.RivalRun(game)
	if narrate.RivalResigned(game) {
		news += " Play on, or type stop to take the win."
	}
	if news != s.rivalNews {
		s.rivalNews = news
		s.note(news)
	}
}

// awaitReady takes nothing but an empty line, so that an answer which came too late for
// one player cannot start the next one's clock.
func (s *Screens) awaitReady(view match3.View, name string) error {
	if !s.explainedSwaps {
		s.explainedSwaps = true
		if view.Rules.Blitz {
			s.println(narrate.TileRules(view.Rules)...)
		}
		s.println("The clock is short, so be ready.", swapHelp, "")
	}
	prompt := fmt.Sprintf("%s, press Enter to start level %d.", name, view.Level)
	if view.Rules.Blitz {
		prompt = name + ", press Enter to start the clock."
	}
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
	if left := narrate.GoalsLeft(view.Board); left != "" {
		s.println("Goals left: " + left)
	}
	s.print("Current Score: %d\n", view.Points)
	if view.Rules.Blitz {
		s.println(narrate.Multiplier(view, view.MillisLeft-timeLeft.Milliseconds()))
	}
	if view.Rules.Hints > 0 {
		s.print("Hint:%d\n", view.HintsLeft)
	}
	s.println(narrate.Board(view.Board))
}

func (s *Screens) printMove(name string, event match3.Event) {
	switch event.Kind {
	case match3.KindSwap:
		s.println(narrate.Swap(event))
	case match3.KindHint:
		s.println(narrate.Hint(event.Swap))
	case match3.KindTimeout:
		s.println("Time is up!")
	case match3.KindResign, match3.KindStop:
		s.println(narrate.WatchedMove(name, event))
	}
	if event.Redealt != nil {
		s.println(narrate.Redealt)
	}
	if finale := narrate.Finale(event); finale != "" {
		s.println(finale)
	}
	if event.Ended != nil {
		s.println(narrate.LevelEnd(name, *event.Ended))
	}
	if left := narrate.GoalsLeft(event.After); event.Ended != nil && left != "" {
		s.println("Goals left: " + left + ".")
	}
}

func (s *Screens) help(view match3.View) error {
	s.printRules(view)
	s.println(swapHelp, "Type resign to give the game up, or quit to leave it and resume later.")
	return errAskAgain
}

func (s *Screens) printRules(view match3.View) {
	s.println(narrate.TileRules(view.Rules)...)
	s.printTiles(view)
}

// printTiles explains the special tiles, and the elements of a level with goals.
func (s *Screens) printTiles(view match3.View) {
	if view.Rules.Specials {
		for _, special := range narrate.Specials() {
			s.print("%s make a %s (%s), which clears %s.\n", special.MadeBy, bots.TileName(special.Tile), special.Tile, special.Clears)
		}
	}
	for _, element := range narrate.Elements(view.Puzzle) {
		s.println(explainElement(element))
	}
}
