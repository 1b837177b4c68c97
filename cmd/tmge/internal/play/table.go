package play

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/store/saving"
	"tmge/games"
	"tmge/repo"
)

// table is one sitting, and the game of it that is being played. Arrays are indexed by seat − 1.
type table struct {
	hall *Hall
	kind *kinds.Kind
	// options has the people in the order of their seats.
	options Options
	format  Format
	clocks  ClockPolicy
	// remote says that its people are members, whose links may drop.
	remote bool
	// released is closed when the table leaves the hall.
	released chan struct{}

	// moving is held from a move until it is saved and shown. It guards the next fields.
	moving    sync.Mutex
	sitting   sitting
	game      *game
	computer  kinds.Computer
	fileLocks gameLocks
	// fixture is the key of the game's fixture. It becomes "" if the fixture is closed meanwhile.
	fixture string
	// storedSize is the game's size in the ledger when it was last read.
	storedSize int

	// mu guards the rest, which is all that a redraw needs. It is never held during I/O, and is taken after moving.
	mu          sync.Mutex
	players     []Person
	shown       shown
	seats       []*Seat
	stopwatches [2]stopwatch
	// first and last are the sitting's finished games that the ledger has.
	first, last repo.Record
	deadlines   deadlines
	// ended says why nothing more can be played here.
	ended error
}

// sitting is what lasts from one game of a table to the next.
type sitting struct {
	key string
	// seed is that of its first game, if the later ones follow from it.
	seed   *int64
	number int       // of the latest game
	latest time.Time // keeps the games in order even if the system clock is set back
	wins   [2]int
	// moves counts each seat's moves in a match's earlier rounds.
	moves [2]int
}

// shown is the game as far as it is safe to show: no move is in it before it is saved.
type shown struct {
	// record's ID is not set here. It is in saved.
	record repo.Record
	saved  *saveStatus
	can    kinds.Traits
	// views are what the seats see, and public what others may see of them.
	views, public [2]kinds.View
	moves         [2]int
	// owedSince is when each seat could first have made its next move.
	owedSince [2]time.Time
	mayMove   [2]bool
	wins      [2]int
	practice  *Practice
	// raceLead is [game.raceLead].
	raceLead time.Duration
}

func (h *Hall) newTable(options Options, remote bool) *table {
	t := &table{
		hall: h, kind: options.Kind, options: options, format: options.Format(remote), clocks: options.clockPolicy(remote), remote: remote,
		released: make(chan struct{}), fixture: options.Fixture,
		players: options.seated(), fileLocks: gameLocks{ledgerPath: h.Ledger().Path()},
	}
	t.beginSitting()
	return t
}

func (t *table) clock() Clock { return t.hall.config.Clock }

func (t *table) beginSitting() {
	t.sitting = sitting{key: SittingKey(t.clock().Now(), rand.Uint64()), seed: t.options.Seed, latest: t.sitting.latest}
	if t.options.Wins > 0 && t.sitting.seed == nil {
		// A match uses no randomness, but its rounds' seeds are derived from the first, so that two ledgers that
		// continue it can be merged.
		t.sitting.seed = new(kinds.RandomSeed())
	}
}

// now is in whole milliseconds, as the ledger keeps time.
func (t *table) now() time.Time {
	if now := time.UnixMilli(t.clock().Now().UnixMilli()).UTC(); now.After(t.sitting.latest) {
		t.sitting.latest = now
	}
	return t.sitting.latest
}

// zeroIfFuture returns a stored time, or zero if it is so far ahead that a wrong clock gave it.
// New games must not follow such a one into the future.
func (t *table) zeroIfFuture(stored time.Time) time.Time {
	if stored.Sub(t.clock().Now()) > time.Hour {
		return time.Time{}
	}
	return stored
}

func (t *table) seated() []Person {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.players)
}

// deal starts the sitting's next game.
func (t *table) deal() error {
	if t.sitting.number == 0 { // the table may have begun with a resumed game
		t.sitting.latest = t.zeroIfFuture(t.sitting.latest)
	}
	o, now, seated := t.options, t.now(), t.seated()
	record := repo.Record{
		Sitting: t.sitting.key, Number: t.sitting.number + 1, Game: t.kind.ID, SeedChosen: o.Seed != nil, Relaxed: o.Relaxed,
		Wins: o.Wins, Fixture: o.Fixture, Unrated: o.Sprint(), Players: Names(seated), StartedAt: now, PlayedAt: now,
		Setup: games.Setup{
			Rules: t.kind.Rules, Seed: kinds.RandomSeed(), Seats: len(seated), Computer: o.Bot != "",
			Daily: o.Daily, Race: o.Race(), Level: o.Level,
		},
	}
	switch {
	case o.Daily:
		record.Setup.Seed = DailySeed(t.clock().Now())
	case t.sitting.seed != nil:
		record.Setup.Seed = games.SittingSeed(*t.sitting.seed, record.Number)
	}
	next, err := newGame(t.kind, record)
	if err != nil {
		return err
	}
	if o.Wins > 0 { // every round has one move of each seat
		t.sitting.moves = [2]int{t.sitting.number, t.sitting.number}
	}
	t.sitting.number++
	t.begin(next)
	return nil
}

// dealAndSave deals a game that a player has asked for.
func (t *table) dealAndSave() error {
	if err := t.deal(); err != nil {
		return err
	}
	return t.saveDeal()
}

// saveDeal saves a new game if it must be saved before its first move. It always runs the checks of a first save, so
// that players learn beforehand that a game is unrated or practice.
func (t *table) saveDeal() error {
	if t.fixture != "" || t.game.traits().Resumable {
		var found findings
		err := t.hall.view(func(f facts) (err error) {
			record := t.game.record
			found, err = t.check(f, &record)
			t.game.record.Unrated = record.Unrated
			return err
		})
		if errors.As(err, new(saving.Refusal)) { // any other failure is left to the save
			t.lockAndEnd(err)
			t.releaseIfEnded()
			return err
		}
		t.applyFindings(found)
		t.lockAndPublish()
	}
	if t.mustBeSaved() {
		return t.save(nil)
	}
	return nil
}

// begin makes a new or resumed game the table's.
func (t *table) begin(g *game) {
	t.game = g
	t.fileLocks.releaseAll()
	if t.computer == nil && t.options.Bot != "" && t.kind.NewComputer != nil {
		t.computer = t.newComputer()
		for _, latest := range g.events { // of a game that is resumed
			if latest != nil {
				t.computer.Observe(latest)
			}
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.stopwatches = [2]stopwatch{}
	t.publish()
}

func (t *table) newComputer() (computer kinds.Computer) {
	briefing := kinds.ComputerSetup{Bot: t.options.Bot, Seed: t.options.Seed, Opponent: t.game.record.Players[0]}
	err := t.hall.view(func(f facts) error {
		informed := briefing
		informed.Ledger = f.Reader
		computer = t.kind.NewComputer(informed)
		return nil
	})
	if err != nil {
		return t.kind.NewComputer(briefing)
	}
	return computer
}

// publish makes the present state of the game visible to screens. The caller holds table.moving and table.mu.
func (t *table) publish() {
	g := t.game
	next := shown{record: g.record, saved: g.saved, can: g.traits(), wins: t.sitting.wins, practice: g.practice, raceLead: g.raceLead()}
	for i := range t.players {
		next.views[i], next.mayMove[i], next.owedSince[i] = g.view(i+1), g.contest.MayMove(i+1), g.owedSince(i+1)
		next.public[i], next.moves[i] = next.views[i], t.sitting.moves[i]+g.moves[i]
		if g.unseen(i + 1) {
			next.public[i] = g.lastSeen[i]
		}
	}
	if g.record.Setup.Computer && !g.record.Setup.Race && next.mayMove[0] {
		next.mayMove[1] = false // where both may move, the computer waits for the person
	}
	if t.options.Against && t.oddsShown(1) != "" {
		next.mayMove = [2]bool{} // between members the table accepts a duel's odds itself, so nobody is asked
	}
	t.shown = next // assigned last, so that a panic above leaves the old state whole
	t.changed()
}

// lockAndPublish is publish for a caller without mu. It runs a game's own code, whose panic must not leave mu locked.
func (t *table) lockAndPublish() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.publish()
}

// changed sets the deadlines anew, and wakes everyone at the table. The caller holds table.mu.
func (t *table) changed() {
	t.setDeadlines()
	for _, seat := range t.seats {
		seat.session.Wake()
	}
}

// over reports whether the game has ended and, in a match, that the match has. The caller holds table.mu.
func (t *table) over() bool {
	return t.shown.record.Result.Over && max(t.shown.wins[0], t.shown.wins[1]) >= t.options.Wins
}

// end keeps anything more from being played, unless that has happened already. The caller holds table.mu.
func (t *table) end(reason error) {
	t.ended = cmp.Or(t.ended, reason)
	t.stopwatches = [2]stopwatch{}
	t.changed()
	signal(t.hall.seatsChanged)
}

// lockAndEnd is end for a caller without mu.
func (t *table) lockAndEnd(reason error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.end(reason)
}

// playingSessions returns the sessions of those who sit at the table and do not only watch.
func (t *table) playingSessions() (sessions []*Session) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, seat := range t.seats {
		if !seat.watching() {
			sessions = append(sessions, seat.session)
		}
	}
	return sessions
}

// occupant returns the seat through which a person plays at this table now, or nil. The caller holds table.mu.
func (t *table) occupant(number int) *Seat {
	for _, seat := range t.seats {
		if seat.plays[number-1] {
			return seat
		}
	}
	return nil
}
