package plain

import (
	"fmt"
	"io"
	"time"

	"tmge/cmd/tmge/internal/narrate"
	"tmge/cmd/tmge/internal/play"
	"tmge/games/knightfight"
	"tmge/games/match3"
	"tmge/games/prs"
	"tmge/repo"
)

// Replay tells a stored game from start to end, in the words of the plain screens.
func Replay(out io.Writer, recording play.Recording, zone *time.Location) error {
	s, record := &Screens{Config: Config{Out: out}}, recording.Record
	s.print("Game %d: %s, %s, seed %d\n", record.ID, narrate.Title(record)+voidRemark(record),
		record.PlayedAt.In(zone).Format("2006-01-02 15:04"), record.Setup.Seed)
	for _, frame := range recording.Frames {
		switch event := frame.Event.(type) {
		case prs.Event:
			if event.Verdict != 0 {
				s.println("", fmt.Sprint(record.Players[0], " entered: ", event.Player), fmt.Sprint(record.Players[1], " chose: ", event.Computer))
			}
		case knightfight.Event:
			if event.Stage == knightfight.StageBegin {
				s.println("", event.Knights[0].String(), event.Knights[1].String(), "")
				s.tellFight(event)
			}
		case match3.Event:
			s.replayTileMove(record.Players[event.Seat-1], frame.Before, event)
		}
	}
	switch {
	case !record.Result.Over:
		s.println("", "Unfinished, at: "+narrate.Scores(record.Players, record.Result))
	case play.FamilyOf(recording.Game) == play.Duel:
		s.println("", narrate.FinalScore(record.Players, record.Result))
	case play.FamilyOf(recording.Game) == play.Throws:
		s.println(narrate.Verdict(record.Players, record.Result))
	default:
		s.println("", narrate.FinalScore(record.Players, record.Result), narrate.Verdict(record.Players, record.Result))
	}
	return s.outputErr
}

func voidRemark(record repo.Record) string {
	if record.Void {
		return " (void)"
	}
	return ""
}

func (s *Screens) replayTileMove(name string, before match3.View, event match3.Event) {
	if before.Fresh {
		s.println()
		s.heading(before, name)
	}
	if event.Kind == match3.KindSwap {
		s.println()
		s.showBoard(before, time.Duration(before.MillisLeft)*time.Millisecond)
		s.print("%s swaps %s. ", name, event.Swap)
	} else if event.Kind == match3.KindHint {
		s.print("%s takes a hint. ", name)
	}
	s.tellMove(name, event)
}
