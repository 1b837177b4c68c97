package saving

import (
	"errors"
	"fmt"
	"slices"

	"tmge/cmd/tmge/internal/fault"
	"tmge/players"
	"tmge/repo"
)

// Game is a game to be saved.
type Game struct {
	Record repo.Record
	// PlayerIDs says who sat down, whatever has become of their names. A seat with 0 goes by its name.
	PlayerIDs []int64
	// Check, if set, validates the save against the ledger. It runs in the transaction that saves or, if the ledger
	// cannot be written, before the save is rescued. It may amend the record, or return a [Refusal]. It may run more
	// than once, but never after [Writer.Save] has returned.
	Check func(Facts, *repo.Record) error
}

// Refusal is a check's reason why a save must not count.
type Refusal struct{ error }

// Refuse returns a [Refusal].
func Refuse(reason error) error { return Refusal{reason} }

func (r Refusal) Unwrap() error { return r.error }

func isRefusal(err error) bool {
	return errors.As(err, new(Refusal)) || errors.Is(err, repo.ErrConflict)
}

// Receipt says what became of a save.
type Receipt struct {
	// ID is the game's, and Players are who sit in it, as they are called now.
	ID      int64
	Players []players.Player
	// Added lists the profiles that the save created.
	Added []string
	// Delay is nil once the ledger has the save.
	Delay *Delay
	// Refusal says why the ledger never will, such as a [repo.ErrConflict].
	Refusal error
}

// Delay is why a save is not in the ledger yet, and where it is instead.
type Delay struct {
	Cause error
	// RescueFile is "" if none could be written either.
	RescueFile string
	// Final says that this run will never write the ledger again. [Writer.Notes] has the cause too.
	Final bool
	// OnlyInRescueFile says that the rescue file alone has the save now, and that no further receipt will come.
	OnlyInRescueFile bool
}

// job is one game, person or change on its way into the ledger.
type job struct {
	game    *Game
	person  string
	change  func(*repo.Writer) error
	receive func(Receipt)
	// answered is closed at the first receipt, and nil from then on.
	answered chan struct{}

	// unchecked is the game's record before any check amended it.
	unchecked repo.Record
	// receipt and failure are the outcome of the latest attempt.
	receipt   Receipt
	failure   error
	rescuedTo *rescueFile
}

func (j *job) answer(receipt Receipt) {
	j.receive(receipt)
	if j.answered != nil {
		close(j.answered)
		j.answered = nil
	}
}

// answerIfChanged sends the receipt of a finished job, or the first receipt of one that has to wait.
func (j *job) answerIfChanged() {
	switch {
	case !j.needsRescue():
		j.receipt.Refusal = j.failure
		j.answer(j.receipt)
	case j.answered != nil:
		j.answer(Receipt{Delay: j.delay()})
	}
}

func (j *job) delay() *Delay {
	trouble := &Delay{Cause: j.failure, Final: isFinal(j.failure)}
	if j.isRescued() {
		trouble.RescueFile = j.rescuedTo.Name()
	}
	return trouble
}

func (j *job) isRescued() bool { return j.rescuedTo != nil }

func (j *job) needsRescue() bool {
	return j.failure != nil && j.change == nil && !isRefusal(j.failure)
}

func (j *job) sameGame(other *job) bool {
	return j.game != nil && other.game != nil && j.key() == other.key()
}

// gameKey names a game in every ledger. With a number of 0, it is a person's name.
type gameKey struct {
	sitting string
	number  int
}

func keyOf(record repo.Record) gameKey { return gameKey{record.Sitting, record.Number} }

func (j *job) key() gameKey {
	if j.game == nil {
		return gameKey{sitting: j.person}
	}
	return keyOf(j.game.Record)
}

func (j *job) playerIDs() []int64 {
	if j.game == nil {
		return nil
	}
	return j.game.PlayerIDs
}

// catchPanic returns a panic as an error, so that one save cannot stop the writer for everyone.
func catchPanic(work func() error) (err error) {
	if caught := fault.Catch(func() { err = work() }); caught != nil {
		return fmt.Errorf("saving met a fault in tmge (%w)", caught)
	}
	return err
}

// needsCheck is false once a save has had a receipt, since a move that was shown must be stored as it was shown.
func (j *job) needsCheck() bool { return j.game != nil && j.game.Check != nil && j.answered != nil }

func (j *job) check(facts Facts) error {
	j.game.Record = j.unchecked
	return j.game.Check(facts, &j.game.Record)
}

func (j *job) run(tx *repo.Writer, facts Facts) (err error) {
	j.receipt = Receipt{}
	switch {
	case j.change != nil:
		return j.change(tx)
	case j.game == nil:
		return j.receipt.addPlayer(tx, 0, j.person)
	case j.needsCheck():
		if err := j.check(facts); err != nil {
			return err
		}
	}
	j.receipt, err = store(tx, *j.game)
	return err
}

// store saves a game for the players who sat down.
func store(tx *repo.Writer, game Game) (receipt Receipt, err error) {
	record := game.Record
	for i, name := range record.Players {
		if err := receipt.addPlayer(tx, game.PlayerIDs[i], name); err != nil {
			return receipt, err
		}
	}
	record.Players = slices.Clone(record.Players)
	for i, player := range receipt.Players {
		record.Players[i] = player.Name
	}
	if len(receipt.Players) == 2 && receipt.Players[0].ID == receipt.Players[1].ID {
		record.Players = game.Record.Players // the refusal names both, as they sat down
	}
	receipt.ID, err = tx.Save(record)
	return receipt, err
}

// addPlayer adds the player with this ID, or else this name, to the receipt. One who was removed
// meanwhile gets a new profile, since a result never passes to a namesake.
func (r *Receipt) addPlayer(tx *repo.Writer, id int64, name string) (err error) {
	var player players.Player
	if id == 0 {
		player, err = tx.Player(name)
	} else {
		player, err = tx.PlayerByID(id)
	}
	if errors.Is(err, repo.ErrNotFound) {
		if id != 0 {
			name = unusedName(tx.Reader, name)
		}
		player, err = tx.AddPlayer(name)
		r.Added = append(r.Added, player.Name)
	}
	r.Players = append(r.Players, player)
	return err
}

// unusedName returns the name itself if nobody has or had it, and otherwise "Bob (2)" or the like.
func unusedName(r *repo.Reader, name string) string {
	const roomForNumber = 26
	stem := []rune(name)
	for n := 2; ; n++ {
		if _, err := r.Player(name); err != nil {
			return name
		}
		name = fmt.Sprintf("%s (%d)", string(stem[:min(len(stem), roomForNumber)]), n)
	}
}
