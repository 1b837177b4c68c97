package play

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"tmge/cmd/tmge/internal/kinds"
	"tmge/games"
	"tmge/repo"
)

// sight is how much of a game's play a viewer may see. Where they have the same boards still to
// play, they see others only in the levels that they have ended themselves.
type sight struct {
	// own is the viewer's seat in the game, or 0.
	own int
	// anyone says that the viewer is at a keyboard, and so could be either player.
	anyone bool
	// dailyLevels is how far the viewer may see into the daily challenge of dailySeed.
	dailySeed   int64
	dailyLevels int
}

func (v sight) allows(record repo.Record, seat, level int) bool {
	switch openRace := record.Setup.Race && !record.Result.Over; {
	case v.anyone:
		return !openRace || level <= levelsEnded(record.Result, 3-seat) || record.Result.Seats[2-seat].Run != games.RunOpen
	case seat == v.own:
		return true
	case openRace && v.own != 0:
		return level <= levelsEnded(record.Result, v.own)
	case record.Setup.Daily:
		return record.Setup.Seed == v.dailySeed && level <= v.dailyLevels
	}
	return true
}

func (s *Session) sightOf(r *repo.Reader, record repo.Record) (sight, error) {
	if s.member == nil {
		return sight{anyone: true}, nil
	}
	member, err := r.PlayerByID(s.member.ID)
	if err != nil {
		return sight{}, err
	}
	v := sight{own: slices.Index(record.Players, member.Name) + 1, dailySeed: record.Setup.Seed}
	if !record.Setup.Daily {
		return v, nil
	}
	var attempt repo.Record
	id, err := r.FirstAttempt(member.Name, record.Game, record.Setup.Seed)
	if id != 0 {
		attempt, err = r.Game(id)
	}
	v.dailyLevels = levelsEnded(attempt.Result, 1)
	if past := record.Setup.Seed < DailySeed(s.Now()); past && (id == 0 || attempt.Result.Over) {
		v.dailyLevels = math.MaxInt
	}
	return v, err
}

// Recording returns a stored game as this session's screens may show it.
func (s *Session) Recording(id int64) (kinds.Recording, error) {
	recording, v, err := s.load(id)
	if err != nil {
		return kinds.Recording{}, err
	}
	return s.withhold(recording, v), nil
}

// WholeRecording is [Session.Recording] for output that programs read. At a keyboard, where the
// ledger's file is in reach anyway, nothing is withheld.
func (s *Session) WholeRecording(id int64) (kinds.Recording, error) {
	if s.member != nil {
		return s.Recording(id)
	}
	recording, _, err := s.load(id)
	return recording, err
}

func (s *Session) load(id int64) (recording kinds.Recording, v sight, err error) {
	var record repo.Record
	err = s.hall.Ledger().View(s.ctx, func(r *repo.Reader) (err error) {
		if record, err = r.Game(id); err == nil {
			v, err = s.sightOf(r, record)
		}
		return err
	})
	if err == nil {
		recording, err = kinds.RecordingOf(record)
	}
	return recording, v, err
}

func (s *Session) withhold(recording kinds.Recording, v sight) kinds.Recording {
	record := recording.Record
	recording.Frames = slices.DeleteFunc(recording.Frames, func(frame kinds.Frame) bool {
		seat, progress := frame.Move.Seat, frame.Before.Progress()
		switch {
		case !v.allows(record, seat, progress.Level) && v.anyone:
			recording.Withheld = "A level of a race is shown once both players have ended it."
		case !v.allows(record, seat, progress.Level):
			recording.Withheld = "Another's play in a level is shown once you have ended that level yourself."
		case !record.Result.Over && progress.Timed && progress.Level > levelsEnded(record.Result, seat):
			recording.Withheld = fmt.Sprintf("Level %d is hidden while its clock stands.", progress.Level)
		default:
			return false
		}
		return true
	})
	if s.member != nil && !record.Result.Over {
		recording.Record, recording.SeedHidden = withoutSecrets(record), !record.Setup.Daily
	}
	if recording.Withheld != "" || recording.Record.Moves == nil {
		recording.Record.Moves = nil
		for _, frame := range recording.Frames {
			recording.Record.Moves = append(recording.Record.Moves, frame.Move)
		}
	}
	return recording
}

// Watch takes a watcher's seat at the table where a player is playing.
func (s *Session) Watch(player int64) (*Seat, error) {
	s.Leave()
	t := s.hall.findTable(func(t *table) bool {
		i := slices.IndexFunc(t.players, func(seated Person) bool { return seated.ID == player })
		return i >= 0 && t.holder(i+1) != nil
	})
	if t == nil {
		return nil, errors.New("that game is not being played any more")
	}
	t.moving.Lock()
	defer t.moving.Unlock()
	var v sight
	err := s.hall.view(func(r *repo.Reader) (err error) {
		v, err = s.sightOf(r, t.game.record)
		return err
	})
	if err != nil {
		return nil, err
	}
	if s.member != nil { // by ID, since the names at a table may be out of date
		v.own = IndexOf(t.seated(), *s.member) + 1
	}
	return t.attach(s, [2]bool{}, v), nil
}

// Glance returns what anyone may know of the game that a session is playing, if it is: no view and no move.
func (s *Session) Glance() (game Snapshot, playing bool) {
	seat := s.Current()
	if seat == nil || seat.watching() {
		return Snapshot{}, false
	}
	game = seat.Snapshot()
	game.Record = withoutSecrets(game.Record)
	for i := range game.Sides {
		game.Sides[i].View = nil
	}
	return game, game.Ended == nil && game.Own().Present
}
