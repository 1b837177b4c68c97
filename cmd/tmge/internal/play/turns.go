package play

import (
	"cmp"
	"slices"

	"tmge/games"
)

// Turns returns the races and correspondence games in which one of these people has a move to make. Run is that
// person's seat.
func (h *Hall) Turns(people ...Person) (turns []OpenGame, err error) {
	var open []OpenGame
	names := Names(people)
	isAsked := func(name string) bool { return slices.Contains(names, name) }
	err = h.view(func(f facts) error {
		records, err := f.OpenGamesOfTwo(names)
		for _, record := range records {
			if IsAsync(record) {
				open = append(open, OpenGame{Record: withoutSecrets(record), Event: f.eventName(record)})
			}
		}
		return err
	})
	for _, turn := range open {
		var g *game
		record := turn.Record
		if !record.Setup.Race {
			if g, _, _ = h.loadOpen(record.ID); g == nil {
				continue // it has ended meanwhile, or is damaged
			}
		}
		for i, name := range record.Players {
			switch turn.Run = i + 1; {
			case !isAsked(name):
			case g == nil && record.Result.Seats[i].Run == games.RunOpen:
				turn.OwedSince = cmp.Or(record.RunsPlayedAt[i], record.StartedAt)
				turns = append(turns, turn)
			case g != nil && g.contest.MayMove(turn.Run):
				turn.OwedSince = g.owedSince(turn.Run)
				turns = append(turns, turn)
			}
		}
	}
	return turns, err
}
