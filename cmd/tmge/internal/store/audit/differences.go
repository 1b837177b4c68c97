package audit

import (
	"fmt"
	"slices"

	"tmge/games"
	"tmge/repo"
)

// differences words each way in which a stored result is not the replayed one.
func differences(record repo.Record, replayed games.Result) (wrong []string) {
	stored := record.Result
	if stored.Over && !replayed.Over {
		wrong = append(wrong, "it is stored as finished, but its moves do not finish it")
	} else if replayed.Over && !stored.Over {
		wrong = append(wrong, "it is stored as unfinished, but its moves finish it")
	}
	if stored.Unrated != replayed.Unrated {
		wrong = append(wrong, "whether it is rated does not follow from its moves")
	}
	for i, want := range replayed.Seats {
		got, name := stored.Seats[i], record.Players[i]
		wrong = compare(wrong, name+"'s score", got.Score, want.Score)
		wrong = compare(wrong, name+"'s outcome", got.Outcome, want.Outcome)
		wrong = compare(wrong, name+"'s throw", got.Throw, want.Throw)
		wrong = compare(wrong, name+"'s run", got.Run, want.Run)
		if got.Knight != want.Knight {
			wrong = append(wrong, name+"'s knight is not the one that the moves give")
		}
	}
	if !slices.Equal(stored.Rounds, replayed.Rounds) {
		wrong = append(wrong, "its rounds are not those that the moves give")
	}
	for _, want := range replayed.Levels {
		what := fmt.Sprintf("%s's level %d", record.Players[want.Seat-1], want.Level)
		switch i := indexOfLevel(stored.Levels, want); {
		case i < 0:
			wrong = append(wrong, what+" is missing")
		case stored.Levels[i].Score != want.Score:
			wrong = compare(wrong, what+" score", stored.Levels[i].Score, want.Score)
		case stored.Levels[i] != want:
			wrong = append(wrong, what+" has figures that the moves do not give")
		}
	}
	for _, got := range stored.Levels {
		if indexOfLevel(replayed.Levels, got) < 0 {
			wrong = append(wrong, fmt.Sprintf("level %d of seat %d is stored, but was not played", got.Level, got.Seat))
		}
	}
	return wrong
}

func compare[Value comparable](wrong []string, what string, stored, replayed Value) []string {
	if stored == replayed {
		return wrong
	}
	return append(wrong, fmt.Sprintf("%s is stored as %#v, but the moves give %#v", what, stored, replayed))
}
