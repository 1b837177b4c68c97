package plain

import (
	"fmt"
	"io"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games/match3"
	"tmge/repo"
)

// Replay describes a stored game from start to end, in the words of the plain screens.
func Replay(out io.Writer, recording kinds.Recording, zone *time.Location) error {
	s, record := &Screens{Config: Config{Out: out}}, recording.Record
	seed := fmt.Sprint(", seed ", record.Setup.Seed)
	// With its seed, the boards of a rated race could be rehearsed in a solo game.
	if recording.SeedHidden || record.Setup.Race && record.Rated() && !record.Result.Over {
		seed = ""
	}
	s.print("Game %d: %s, %s%s\n", record.ID, narrate.Title(record)+voidRemark(record), record.PlayedAt.In(zone).Format("2006-01-02 15:04"), seed)
	screensByFamily()[recording.Kind.Family].replay(s, recording)
	if recording.Withheld != "" {
		s.println("", recording.Withheld)
	}
	if !record.Result.Over {
		s.println("", "Unfinished, at: "+narrate.Scores(record.Players, record.Result))
	}
	return s.outputErr
}

func voidRemark(record repo.Record) string {
	if record.Void {
		return " (void)"
	}
	return ""
}

func (s *Screens) replayTiles(recording kinds.Recording) {
	record := recording.Record
	for _, frame := range recording.Frames {
		s.replayTileMove(record.Players[frame.Move.Seat-1], frame.Before.(kinds.Board).View, frame.Event.(match3.Event))
	}
	if record.Result.Over {
		s.println("", narrate.FinalScore(record.Players, record.Result), narrate.TileVerdict(record))
	}
}

func (s *Screens) replayTileMove(name string, before match3.View, event match3.Event) {
	if before.Fresh {
		s.println()
		s.heading(before, name)
	}
	if event.Kind == match3.KindSwap {
		s.println()
		s.showBoard(before, time.Duration(before.MillisLeft)*time.Millisecond)
	}
	s.printOthersMove(name, event)
}

// printOthersMove prints a move and its result, for a watcher or a replay.
func (s *Screens) printOthersMove(name string, event match3.Event) {
	if event.Kind == match3.KindSwap {
		s.print("%s swaps %s. ", name, event.Swap)
	} else if event.Kind == match3.KindHint {
		s.print("%s takes a hint. ", name)
	}
	s.printMove(name, event)
}
