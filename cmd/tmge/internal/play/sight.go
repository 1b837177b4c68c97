package play

import (
	"math"
	"slices"

	"tmge/games"
	"tmge/repo"
)

// sight is how much of a game's play a viewer may see. Where they have the same boards still to
// play, they see others only in the levels that they have ended themselves.
type sight struct {
	// own is the viewer's seat in the game, or 0.
	own int
	// atKeyboard says that the viewer is at a keyboard, and so could be either player.
	atKeyboard bool
	// levels is how far the viewer may see into the boards of seed, which they may meet in another game.
	seed   int64
	levels int
	// secretSeed says that the seed is that of an unfinished game: this one or another.
	secretSeed bool
}

const allLevels = math.MaxInt

func (v sight) allows(record repo.Record, seat, level int) bool {
	switch openRace := record.Setup.Race && !record.Result.Over; {
	case v.atKeyboard:
		return !openRace || level <= levelsEnded(record.Result, 3-seat) || record.Result.Seats[2-seat].Run != games.RunOpen
	case seat == v.own:
		return true
	case openRace && v.own != 0 && level > levelsEnded(record.Result, v.own):
		return false
	case record.Setup.Seed == v.seed:
		return level <= v.levels
	}
	return !record.Setup.Daily // a watched sitting has gone on to its next game
}

func (s *Session) sightOf(r *repo.Reader, record repo.Record) (sight, error) {
	if s.member == nil {
		return sight{atKeyboard: true}, nil
	}
	member, err := r.PlayerByID(s.member.ID)
	if err != nil {
		return sight{}, err
	}
	v := sight{own: slices.Index(record.Players, member.Name) + 1, seed: record.Setup.Seed}
	if v.levels, err = visibleLevels(r, member, record); err != nil {
		return sight{}, err
	}
	if record.Setup.Daily {
		v.levels, err = s.visibleDailyLevels(r, member, record, v.levels != allLevels)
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
