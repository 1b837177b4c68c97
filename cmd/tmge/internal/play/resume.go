package play

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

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
	// Event names the event for which it counts, if any.
	Event string
	// OwedSince is, with a Run, when its player could first have moved.
	OwedSince time.Time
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
	eventOf := map[int64]string{}
	s.read(func(f facts) (err error) {
		records, err = f.OpenGames(s.MemberID())
		for _, record := range records {
			eventOf[record.ID] = f.eventName(record)
		}
		return err
	})
	if member, isMember := s.Member(); isMember {
		people = []Person{member}
		records = slices.DeleteFunc(records, isSharedKeyboard)
	}
	names := Names(people)
	for _, record := range records {
		if slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(record.Players, name) }) {
			continue
		}
		if !record.Setup.Race {
			open = append(open, OpenGame{Record: withoutSecrets(record), Event: eventOf[record.ID]})
		}
		for i, seat := range record.Result.Seats {
			computers := record.Setup.Computer && i == 1
			if seat.Run == games.RunOpen && !computers && (len(names) == 0 || slices.Contains(names, record.Players[i])) {
				open = append(open, OpenGame{withoutSecrets(record), i + 1, eventOf[record.ID], cmp.Or(record.RunsPlayedAt[i], record.StartedAt)})
			}
		}
	}
	return open
}

// isSharedKeyboard reports whether two people play a game at one keyboard.
func isSharedKeyboard(record repo.Record) bool {
	return record.Setup.Seats == 2 && !record.Setup.Computer && !IsAsync(record)
}

// IsAsync reports whether a stored game is a race or a correspondence game between two people, who need not be present
// together.
func IsAsync(record repo.Record) bool {
	kind, err := kinds.Find(record.Game)
	twoPeople := record.Setup.Seats == 2 && !record.Setup.Computer
	return twoPeople && (record.Setup.Race || err == nil && kind.Can(record.Setup.Rules).Correspondence())
}

// Resume takes up an unfinished game. In a race, run is the seat to play; 0 is a member's own, or
// the first that is open. It fails if the game is over or void, or is being played elsewhere.
func (s *Session) Resume(id int64, run int) (*Seat, error) {
	s.Leave()
	g, seated, unlock, err := s.hall.lockOpen(id)
	if err != nil {
		return nil, err
	}
	defer unlock()
	return s.sitAtStored(g, seated, run, false)
}

// sitAtStored seats the session at a stored game. With daily, "play again" starts another daily challenge. The caller
// holds Hall.seatingLocks for the game's people.
func (s *Session) sitAtStored(g *game, seated []Person, run int, daily bool) (*Seat, error) {
	record := g.record
	record.ID = g.saved.id
	number, err := s.seatIn(record, seated, run)
	if err != nil {
		return nil, err
	}
	seat, err := s.hall.tableFor(g, seated, s.member != nil, daily).join(s, number)
	if errors.Is(err, errTableEnded) { // its table has just been given up
		seat, err = s.hall.tableFor(g, seated, s.member != nil, daily).join(s, number)
	}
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
	case s.member != nil && isSharedKeyboard(record):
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

func (h *Hall) tableOf(record repo.Record) *table {
	return h.findTable(func(t *table) bool { return sameGame(t.shown.record, record) })
}

// loadOpen returns an unfinished game as far as it has come, with its players.
func (h *Hall) loadOpen(id int64) (g *game, seated []Person, err error) {
	err = h.view(func(f facts) error {
		record, err := f.Game(id)
		switch {
		case err != nil:
			return err
		case record.Result.Over:
			return errFinished(id)
		case record.Void:
			return phrase.Advise(fmt.Sprintf("game %d is void", id), "; %s brings it back", fmt.Sprintf("void %d --undo", id))
		}
		if g, err = f.latest(record); err != nil {
			return err
		} else if g.record.Result.Over {
			return errFinished(id)
		}
		seated, err = f.seated(record)
		return err
	})
	return g, seated, err
}

// lockOpen locks Hall.seatingLocks for a game's people, and returns the game as loadOpen finds it under that lock.
func (h *Hall) lockOpen(id int64) (g *game, seated []Person, unlock func(), err error) {
	if _, seated, err = h.loadOpen(id); err != nil {
		return nil, nil, nil, err
	}
	unlock = h.seatingLocks.Lock(seated...)
	if g, seated, err = h.loadOpen(id); err != nil {
		unlock()
	}
	return g, seated, unlock, err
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
		g.persisted = true
		g.catchUp(record)
	}
	return g, err
}

// tableFor returns the live table of an unfinished game, or else sets one up, with a new sitting for playing again.
func (h *Hall) tableFor(g *game, seated []Person, remote, daily bool) *table {
	if t := h.tableOf(g.record); t != nil {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.players = seated // one may have been merged into another since its last save
		return t
	}
	record := g.record
	options := Options{
		Kind: g.kind, Lineup: lineupOf(seated), Against: IsAsync(record) && (record.Setup.Race || remote || record.Fixture != ""),
		RaceComputer: g.racesComputer(), Level: record.Setup.Level, Relaxed: record.Relaxed && g.kind.Newest().Timed, Daily: daily,
	}
	h.view(func(f facts) (err error) { // without the ledger, the saves and the reports sort these out
		if !f.countsFor(record, "") {
			options.Fixture, options.Event = record.Fixture, f.eventName(record)
		}
		if record.Setup.Daily {
			var first repo.Record
			first, err = f.firstAttempt(seated[0], record.Game, record.Setup.Seed)
			g.practice = practiceOf(first, record)
		}
		return err
	})
	t := h.newTable(options, remote)
	t.moving.Lock()
	defer t.moving.Unlock()
	t.players, t.sitting.latest = seated, record.PlayedAt
	t.begin(g)
	h.addTable(t)
	return t
}
