package play

import (
	"math"
	"slices"

	"tmge/games"
	"tmge/repo"
)

// visibility is how much of a game a viewer may see. A viewer who has yet to play the same boards sees others' moves
// only in the levels that the viewer has finished.
type visibility struct {
	// own has the seats that are the viewer's.
	own [2]bool
	// atKeyboard says that the viewer is at a keyboard, and so could be either player.
	atKeyboard bool
	// Of others' games with this seed, the viewer sees only the first maxLevel levels, so as not to learn boards
	// that they have yet to play.
	seed     int64
	maxLevel int
	// anyBoards lifts that limit, for a game's own players.
	anyBoards bool
	// secretSeed says that the seed must be hidden, because this game or another with that seed is unfinished.
	secretSeed bool
	// sprintAhead says that the game is in a sprint which the viewer may have yet to play.
	sprintAhead bool
}

const allLevels = math.MaxInt

// moveInfo is the facts about a move that decide who may see it.
type moveInfo struct {
	seat, level int
	// unseen says that the rules have yet to reveal it.
	unseen bool
}

// playersVisibility returns the visibility of whoever plays these seats.
func playersVisibility(own [2]bool) visibility { return visibility{own: own, anyBoards: true} }

// whyHidden says why the viewer may not see a move of a game, or returns "". It decides for
// screens, steps, replays and reviews alike.
func (v visibility) whyHidden(record repo.Record, move moveInfo) string {
	const notEnded = "Another's play in a level is shown once you have ended that level yourself."
	other := 3 - move.seat
	switch openRace := record.Setup.Race && !record.Result.Over; {
	case v.own[move.seat-1]:
	case move.unseen:
		return "A choice is shown once both players have made theirs."
	case v.sprintAhead:
		return "Another's attempt in a sprint is shown once your own is over, and at a keyboard once the sprint is."
	case v.atKeyboard:
		if openRace && move.level > levelsEnded(record.Result, other) && record.Result.Seats[other-1].Run == games.RunOpen {
			return "A level of a race is shown once both players have ended it."
		}
	case openRace && v.own[other-1] && move.level > levelsEnded(record.Result, other):
		return notEnded
	case v.anyBoards:
	case record.Setup.Seed == v.seed && move.level > v.maxLevel:
		return notEnded
	case record.Setup.Seed != v.seed && record.Setup.Daily: // a watched sitting has gone on to its next game
		return notEnded
	}
	return ""
}

// ownSeats marks one seat, or with 0 none.
func ownSeats(seat int) [2]bool { return [2]bool{seat == 1, seat == 2} }

func (s *Session) visibilityOf(r *repo.Reader, record repo.Record) (visibility, error) {
	if InSprint(record) {
		return s.sprintVisibility(r, record)
	}
	if s.member == nil {
		return visibility{atKeyboard: true}, nil
	}
	member, err := r.PlayerByID(s.member.ID)
	if err != nil {
		return visibility{}, err
	}
	v := visibility{own: ownSeats(seatOf(record, member)), seed: record.Setup.Seed}
	if v.maxLevel, err = visibleLevels(r, member, record); err != nil {
		return visibility{}, err
	}
	if record.Setup.Daily {
		v.maxLevel, err = s.visibleDailyLevels(r, member, record, v.maxLevel != allLevels)
		return v, err
	}
	givenAway, err := r.OpenGamesSharingSeed(record, 0)
	v.secretSeed = !record.Result.Over || len(givenAway) > 0
	return v, err
}

// visibleLevels counts the levels that a member has ended in all their other unfinished games on a game's boards.
func visibleLevels(r *repo.Reader, member Person, record repo.Record) (int, error) {
	ids, err := r.OpenGamesSharingSeed(record, member.ID)
	levels := allLevels
	for _, id := range ids {
		other, err := r.Game(id)
		if err != nil {
			return 0, err
		}
		if other.Game == record.Game && other.Setup.Seed == record.Setup.Seed {
			levels = min(levels, levelsEnded(other.Result, slices.Index(other.Players, member.Name)+1))
		}
	}
	return levels, err
}

// visibleDailyLevels counts the levels that a member has ended in their ranked attempt at a daily
// challenge. Once its day is past they have nothing left to play, unless an attempt is unfinished.
func (s *Session) visibleDailyLevels(r *repo.Reader, member Person, record repo.Record, unfinished bool) (int, error) {
	if record.Setup.Seed < DailySeed(s.Now()) && !unfinished {
		return allLevels, nil
	}
	id, err := r.FirstAttempt(member.Name, record.Game, record.Setup.Seed)
	if id == 0 {
		return 0, err
	}
	ranked, err := r.Game(id)
	return levelsEnded(ranked.Result, 1), err
}
