package plain

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games/knightfight"
	"tmge/games/match3"
	"tmge/games/prs"
)

// commentator prints a game in progress for a watcher. Each family of games has one.
type commentator interface {
	// printState prints the game's state if it has changed, and returns false once there is nothing more to watch.
	printState(game app.Snapshot) (goesOn bool)
	// printStep prints a move.
	printStep(step app.Step)
}

// watch describes a player's game as it is played, until it ends or the watcher enters a line. A
// pipe's lines are kept for the prompts to come.
func (s *Screens) watch(player app.Person) error {
	seat, err := s.Client.Watch(player)
	if err != nil {
		s.println(s.reason(err))
		return nil
	}
	defer seat.Leave()
	game := seat.Snapshot()
	s.print("Watching %s: %s.\n", strings.Join(game.Record.Players, " v "), narrate.Title(game.Record))
	if s.Terminal {
		s.println("Press Enter to stop.")
	}
	voice := screensByFamily()[game.Kind.Family].watch(s)
	tell := func() error { return s.printNewSteps(seat, voice) }
	var typed line
	if !voice.printState(game) {
		return nil
	}
	if err = tell(); err == nil {
		typed, err = s.await(s.Terminal, tell)
	}
	switch {
	case errors.Is(err, errWaitOver):
		return nil
	case typed.isQuit():
		return errQuit
	}
	return err
}

// printNewSteps describes what has happened since it was last called.
func (s *Screens) printNewSteps(seat *app.Seat, voice commentator) error {
	s.showNotes()
	game := seat.Snapshot() // taken before the steps, so that it cannot be newer than a step that is still to be printed
	for step, ok := seat.Next(); ok; step, ok = seat.Next() {
		voice.printStep(step)
		if !voice.printState(step.After) {
			return errWaitOver
		}
		game = seat.Snapshot()
	}
	if !voice.printState(game) {
		return errWaitOver
	}
	if farewell := narrate.NothingToWatch(game); farewell != "" {
		s.println("", farewell)
		return errWaitOver
	}
	return nil
}

// tilesCommentator shows each board that changes.
type tilesCommentator struct {
	*Screens
	// printed is what was last said of each seat.
	printed [2]string
}

func watchTiles(s *Screens) commentator { return &tilesCommentator{Screens: s} }

func (c *tilesCommentator) printStep(step app.Step) {
	c.println()
	c.printOthersMove(step.After.Side(step.Seat).Name, step.Event.(match3.Event))
}

func (c *tilesCommentator) printState(game app.Snapshot) bool {
	record := game.Record
	if game.Over {
		c.println("", narrate.FinalScore(record.Players, record.Result), narrate.TileVerdict(record))
		return false
	}
	for i, side := range game.Sides {
		if game.Ended == nil && (side.MayMove || record.Setup.Race) {
			c.showSide(game, i+1)
		}
	}
	return true
}

func (c *tilesCommentator) showSide(game app.Snapshot, seat int) {
	side := game.Side(seat)
	heading := fmt.Sprintf("%s, level %d", side.Name, side.Level)
	seen, _ := side.View.(kinds.Board)
	idle, board := narrate.IdleReason(game, seat), ""
	switch {
	case idle != "":
		heading = idle
	case side.WhyHidden != "":
		heading += fmt.Sprintf(", has %s. %s", narrate.PointsOf(side.Points, side.Target), side.WhyHidden)
	case side.Target > 0:
		heading, board = heading+fmt.Sprintf(", target %d:", side.Target), narrate.Board(seen.Board)
	default:
		heading, board = heading+":", narrate.Board(seen.Board)
	}
	if c.printed[seat-1] == heading+board {
		return
	}
	c.printed[seat-1] = heading + board
	c.println("", heading)
	if board != "" {
		c.showBoard(seen.View, side.TimeLeft)
	}
}

// throwsCommentator prints each round once both throws are in.
type throwsCommentator struct {
	*Screens
	score string
}

func watchThrows(s *Screens) commentator { return &throwsCommentator{Screens: s} }

func (c *throwsCommentator) printStep(step app.Step) {
	if round := step.Event.(prs.Event); round.Verdict != 0 {
		c.println()
		c.println(narrate.Round(round, step.After.Record.Players, false))
	}
}

func (c *throwsCommentator) printState(game app.Snapshot) bool {
	if game.Record.Wins == 0 {
		return true // single rounds go on until their player leaves
	}
	if score := narrate.MatchScore(game); score != c.score {
		c.score = score
		c.println(score)
	}
	if game.Over {
		c.println("", narrate.MatchVerdict(game))
	}
	return !game.Over
}

// duelCommentator describes the arming and the fight.
type duelCommentator struct {
	*Screens
	printed [2]string
	fought  bool
}

func watchDuel(s *Screens) commentator { return &duelCommentator{Screens: s} }

func (c *duelCommentator) printStep(step app.Step) {
	if event := step.Event.(knightfight.Event); event.Stage == knightfight.StageBegin {
		c.fought = true
		c.printDuel(event)
	}
}

func (c *duelCommentator) printState(game app.Snapshot) bool {
	if game.Over {
		if !c.fought {
			c.println(narrate.Verdict(game.Record.Players, game.Record.Result))
		}
		return false
	}
	for i, knight := range game.Side(1).View.(kinds.DuelView).Knights {
		news := cmp.Or(knight.Name, game.Side(i+1).Name) + " is arming."
		if knight.Weapon != 0 {
			news = knight.Carries()
		}
		if news != c.printed[i] && (knight.Weapon != 0 || c.printed[i] == "") {
			c.printed[i] = news
			c.println(news)
		}
	}
	return true
}
