package play

import (
	"errors"
	"fmt"
	"slices"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games"
	"tmge/repo"
)

// OpenGame is an unfinished game, or one open run of a race.
type OpenGame struct {
	// Record has no seed and no moves.
	Record repo.Record
	// Run is the seat whose run it is, or 0 outside a race.
	Run int
}

// Level returns the level that it has come to.
func (o OpenGame) Level() int {
	if o.Run != 0 {
		return levelsEnded(o.Record.Result, o.Run) + 1
	}
	return max(len(o.Record.Result.Levels)/len(o.Record.Players)+1, o.Record.Setup.Level)
}

// Unfinished returns what this session can resume, the last played first. With people, it
// returns only the games in which they all sit, and only their runs.
func (s *Session) Unfinished(people ...Person) (open []OpenGame) {
	var records []repo.Record
	s.read(func(r *repo.Reader) (err error) {
		records, err = r.OpenGames(s.MemberID())
		return err
	})
	if member, isMember := s.Member(); isMember {
		people = []Person{member}
		records = slices.DeleteFunc(records, takesTurns)
	}
	names := Names(people)
	for _, record := range records {
		if slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(record.Players, name) }) {
			continue
		}
		if !record.Setup.Race {
			open = append(open, OpenGame{Record: withoutSecrets(record)})
		}
		for i, seat := range record.Result.Seats {
			if seat.Run == games.RunOpen && (len(names) == 0 || slices.Contains(names, record.Players[i])) {
				open = append(open, OpenGame{withoutSecrets(record), i + 1})
			}
		}
	}
	return open
}

// takesTurns says that two people play a game at one keyboard.
func takesTurns(record repo.Record) bool {
	return record.Setup.Seats == 2 && !record.Setup.Computer && !record.Setup.Race
}

// Resume takes up an unfinished game. In a race, run is the seat to play; 0 is a member's own, or
// the first that is open. It fails if the game is over or void, or is being played elsewhere.
func (s *Session) Resume(id int64, run int) (*Seat, error) {
	s.Leave()
	return s.resume(id, run, false)
}

// resume is [Session.Resume]. With daily, playing again means the daily challenge again.
func (s *Session) resume(id int64, run int, daily bool) (*Seat, error) {
	s.hall.seating.Lock()
	defer s.hall.seating.Unlock()
	return s.takeUp(id, run, daily)
}

// takeUp needs the hall's seating lock.
func (s *Session) takeUp(id int64, run int, daily bool) (*Seat, error) {
	record, seated, err := s.hall.loadOpen(id)
	if record.Void && s.member != nil {
		err = fmt.Errorf("game %d is void; only the club's organiser can bring it back", id)
	}
	if err != nil {
		return nil, err
	}
	number, err := s.seatIn(record, seated, run)
	if err != nil {
		return nil, err
	}
	if t := s.hall.tableOf(id); t != nil {
		if seat, err := t.join(s, number); !errors.Is(err, errGone) {
			return seat, err
		}
	}
	t, err := s.hall.restoreTable(record, seated, s.member != nil, daily)
	if err != nil {
		return nil, err
	}
	seat, err := t.join(s, number)
	if err == nil {
		s.last = s.last.After(seat.Options())
	}
	return seat, err
}

// seatIn returns the seat that the session would play in a stored game, or 0 for all its people's.
func (s *Session) seatIn(record repo.Record, seated []Person, run int) (int, error) {
	switch {
	case s.member != nil && IndexOf(seated, *s.member) < 0:
		return 0, fmt.Errorf("game %d is not yours", record.ID)
	case s.member != nil && takesTurns(record):
		return 0, fmt.Errorf("game %d is for two players at one keyboard", record.ID)
	case s.member != nil:
		return IndexOf(seated, *s.member) + 1, nil
	case record.Setup.Race && run == 0:
		return slices.IndexFunc(record.Result.Seats, func(seat games.SeatResult) bool { return seat.Run == games.RunOpen }) + 1, nil
	case record.Setup.Race && (run < 1 || run > 2):
		return 0, fmt.Errorf("game %d has no seat %d", record.ID, run)
	case record.Setup.Race:
		return run, nil
	}
	return 0, nil
}

func (h *Hall) tableOf(id int64) *table {
	return h.findTable(func(t *table) bool { return t.shown.saved.id == id })
}

// loadSeated returns a stored game with its players.
func (h *Hall) loadSeated(id int64) (record repo.Record, seated []Person, err error) {
	err = h.view(func(r *repo.Reader) (err error) {
		record, err = r.Game(id)
		seated = make([]Person, len(record.Players))
		for i := 0; i < len(seated) && err == nil; i++ {
			seated[i], err = r.Player(record.Players[i])
		}
		return err
	})
	return record, seated, err
}

func (h *Hall) loadOpen(id int64) (repo.Record, []Person, error) {
	record, seated, err := h.loadSeated(id)
	switch {
	case err != nil:
	case record.Result.Over:
		err = errFinished(id)
	case record.Void:
		err = phrase.Advise(fmt.Sprintf("game %d is void", id), "; %s brings it back", fmt.Sprintf("void %d --undo", id))
	}
	return record, seated, err
}

func errFinished(id int64) error {
	return phrase.Advise(fmt.Sprintf("game %d is finished", id), "; %s shows it", fmt.Sprint("replay ", id))
}

// restore plays a stored game up to where it stands.
func restore(record repo.Record) (*game, error) {
	_, contest, err := kinds.Rerun(record)
	if err == nil {
		if result := contest.State().Result(); result.Over != record.Result.Over || len(result.Levels) != len(record.LevelsEndedAt) {
			err = errors.New("its results do not follow from its moves")
		}
	}
	if err != nil {
		return nil, kinds.Damaged(record, err)
	}
	kind, _ := kinds.Find(record.Game)
	g, err := newGame(kind, record)
	if err == nil {
		g.catchUp(record)
	}
	return g, err
}

// restoreTable sets up a table for an unfinished game, with any moves that are still waiting
// for the ledger. Its sitting is a new one, for playing again.
func (h *Hall) restoreTable(record repo.Record, seated []Person, served, daily bool) (*table, error) {
	g, err := restore(record)
	if err != nil {
		return nil, err
	}
	for _, waiting := range h.writer.Copies(record) {
		if moved := g.catchUp(waiting); moved {
			g.saved.inLedger = false
		}
	}
	if g.record.Result.Over {
		return nil, errFinished(record.ID)
	}
	t := h.newTable(Options{
		Kind: g.kind, Lineup: lineupOf(seated), Against: record.Setup.Race, Fixture: Fixture{Key: record.Fixture},
		Level: record.Setup.Level, Relaxed: record.Relaxed && g.kind.Newest().Timed, Daily: daily,
	}, served)
	t.moving.Lock()
	defer t.moving.Unlock()
	t.players, t.sitting.latest = seated, g.record.PlayedAt
	t.begin(g)
	h.list(t)
	if record.Setup.Race {
		go t.catchFault(t.followRival)
	}
	return t, nil
}
