package play

import (
	"errors"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/bots"
	"tmge/cmd/tmge/internal/phrase"
	"tmge/games"
	"tmge/games/match3"
	"tmge/games/prs"
	"tmge/repo"
)

// botStreams is where the computer's random streams start, far above those that deal tiles.
const botStreams = 1 << 31

// Match is one game being played. A match-3 game is saved after every move, the others
// when they end.
type Match struct {
	sitting *Sitting
	contest *games.Contest
	record  repo.Record
	saved   *entry
	watch   stopwatch
	left    bool
	// ranked is the day's first attempt, if this is a later one.
	ranked *repo.Record
}

func (s *Sitting) newMatch(contest *games.Contest, record repo.Record, saved *entry) *Match {
	m := &Match{sitting: s, contest: contest, record: record, saved: saved, watch: stopwatch{clock: s.host.clock, slowdown: 1}}
	if record.Relaxed {
		m.watch.slowdown = relaxedSlowdown
	}
	if record.Setup.Daily {
		s.host.read(func(r *repo.Reader) error {
			id, err := r.FirstAttempt(record.Players[0], record.Game, record.Setup.Seed)
			if id == 0 || id == saved.id {
				return err
			}
			first, err := r.Game(id)
			m.ranked = &first
			return err
		})
	}
	s.current, s.host.current = m, m
	return m
}

// Sitting returns the sitting whose [Sitting.Next] is "Play again".
func (m *Match) Sitting() *Sitting { return m.sitting }

// Game returns the kind of game.
func (m *Match) Game() games.Game { return m.sitting.options.Game }

// State returns the game's state, to be read. Its type follows from the game's [Family].
func (m *Match) State() games.State { return m.contest.State() }

// View returns what the seat to move sees in a match-3 game.
func (m *Match) View() match3.View { return m.State().(*match3.State).View() }

// Over says that the game has ended.
func (m *Match) Over() bool { return m.State().Turn() == 0 }

// Name returns the name of the player in a seat.
func (m *Match) Name(seat int) string { return m.record.Players[seat-1] }

// Record returns the game so far. Its ID is 0 until the ledger has taken the game.
func (m *Match) Record() repo.Record {
	record := m.record
	record.ID = m.sitting.host.status(m.saved).id
	return record
}

// InLedger says that the ledger itself holds every move so far.
func (m *Match) InLedger() bool {
	status := m.sitting.host.status(m.saved)
	return status.id != 0 && !status.waiting && status.conflict == nil
}

// Practice says that this is a later attempt at a daily challenge, and returns the ranked one.
func (m *Match) Practice() (ranked repo.Record, isPractice bool) {
	if m.ranked == nil {
		return repo.Record{}, false
	}
	return *m.ranked, true
}

// StandingHint returns the hint that was taken on the present board, if any.
func (m *Match) StandingHint() (match3.Swap, bool) {
	recording, _ := RecordingOf(m.record) // its moves have all been made once
	for _, frame := range slices.Backward(recording.Frames) {
		if event := frame.Event.(match3.Event); event.Kind != match3.KindPause {
			return event.Swap, event.Kind == match3.KindHint
		}
	}
	return match3.Swap{}, false
}

// Lost says that the game was changed elsewhere, and cannot go on here.
func (m *Match) Lost() bool { return m.sitting.host.status(m.saved).conflict != nil }

// Play makes a person's move, saves it, and stops the clock. In Paper, Rock, Scissors the
// computer throws too, and the event is the round's. If the time had run out, the move does
// not count and the event is the time-out.
//
// An error is the reason why the move was refused, and nothing has changed; or it is
// [repo.ErrConflict], and the game cannot go on here.
func (m *Match) Play(text string) (games.Event, error) {
	if m.ComputerToMove() {
		return nil, errors.New("it is the computer's turn")
	}
	move := games.Move{Seat: m.State().Turn(), Text: text}
	if FamilyOf(m.Game()) == Tiles {
		move.Millis = m.watch.elapsed().Milliseconds()
		if view := m.View(); view.MillisAllowed > 0 && move.Millis >= view.MillisLeft {
			move.Text, move.Millis = match3.MoveTimeout, view.MillisLeft
		}
	}
	event, err := m.contest.Apply(move)
	if err != nil {
		return nil, err
	}
	m.watch.reset()
	if thrower := m.sitting.thrower; thrower != nil {
		if event, err = m.contest.Apply(games.Move{Seat: 2, Text: thrower.Next().String()}); err != nil {
			return nil, err
		}
		round := event.(prs.Event)
		thrower.Observe(bots.Round{Player: round.Player, Computer: round.Computer})
	}
	return event, m.afterMove()
}

// ComputerToMove says that it is the computer's turn in a match-3 game.
func (m *Match) ComputerToMove() bool { return m.record.Setup.Computer && m.State().Turn() == 2 }

// PlayComputer makes one move of the computer's turn and saves it. It fails as [Match.Play] does.
func (m *Match) PlayComputer() (games.Event, error) {
	if !m.ComputerToMove() {
		return nil, errors.New("it is not the computer's turn")
	}
	random := m.record.Setup.Stream(botStreams + uint32(len(m.record.Moves)))
	event, err := m.contest.Apply(bots.Swap(m.sitting.options.Bot, m.View(), &random))
	if err != nil {
		return nil, err
	}
	return event, m.afterMove()
}

// StartClock runs the clock of a match-3 game. Call it whenever the player can see the
// board and move, in untimed levels too, since the ledger keeps the time used.
func (m *Match) StartClock() { m.watch.start() }

// StopClock holds the clock until the next [Match.StartClock].
func (m *Match) StopClock() { m.watch.stop() }

// TimeLeft returns what the clock of a timed match-3 level shows.
func (m *Match) TimeLeft() time.Duration {
	return max(0, time.Duration(m.View().MillisLeft)*time.Millisecond-m.watch.elapsed())
}

// RealTime returns how long a span of the game's clock really lasts. Once the real time of
// [Match.TimeLeft] has passed, play [match3.MoveTimeout].
func (m *Match) RealTime(onClock time.Duration) time.Duration { return onClock * m.watch.slowdown }

// Leave ends this process's part in the game. An unfinished match-3 game keeps its clock
// and can be resumed, unless nothing was played. Leaving twice is harmless.
func (m *Match) Leave() {
	if m.left {
		return
	}
	m.left = true
	begun := len(m.record.Moves) > 0 || m.record.Setup.Daily && m.ranked == nil
	if FamilyOf(m.Game()) == Tiles && begun && !m.Over() && m.View().MillisAllowed > 0 && m.watch.elapsed() >= time.Millisecond {
		if _, err := m.Play(match3.MovePause); err != nil {
			m.sitting.host.noteOnce(phrase.Reason(err))
		}
	}
	m.sitting.host.release(m.saved)
}

func (m *Match) afterMove() error {
	r := &m.record
	r.Moves, r.Result, r.PlayedAt = m.contest.Moves(), m.State().Result(), m.sitting.now()
	for len(r.LevelsEndedAt) < len(r.Result.Levels) {
		r.LevelsEndedAt = append(r.LevelsEndedAt, r.PlayedAt)
	}
	if !r.Result.Over && FamilyOf(m.Game()) != Tiles {
		return nil
	}
	return m.save()
}

func (m *Match) save() error {
	err := m.sitting.host.keep(m.saved, m.record)
	if m.Over() {
		m.sitting.host.release(m.saved)
	}
	return err
}
