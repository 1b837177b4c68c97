package play

import (
	"fmt"
	"slices"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/repo"
)

// Discard gets rid of an unfinished game, and says what became of it. A member's is resigned, and
// so is one with a result at stake; any other is made void.
func (s *Session) Discard(open OpenGame) (done string, err error) {
	id, resigns := open.Record.ID, s.member != nil
	if !resigns {
		err = s.hall.Change(func(w *repo.Writer) (err error) {
			if resigns, err = hasResultAtStake(w.Reader, id); err == nil && !resigns {
				_, err = w.SetVoid(id, id, true, s.Now())
			}
			return err
		})
	}
	if resigns || err != nil && s.DiscardResigns(open) { // a resignation does not wait for a locked ledger
		return fmt.Sprintf("Game %d is resigned.", id), s.resign(open)
	}
	return fmt.Sprintf("Game %d is discarded. `tmge void %[1]d --undo` brings it back.", id), err
}

// DiscardResigns reports whether [Session.Discard] would resign the game, which cannot be undone.
func (s *Session) DiscardResigns(open OpenGame) (resigns bool) {
	s.read(func(r facts) (err error) {
		resigns, err = hasResultAtStake(r.Reader, open.Record.ID)
		return err
	})
	return resigns || s.member != nil
}

// hasResultAtStake reports whether voiding an unfinished game would let its player escape a result. That holds for a sprint,
// for a rated game against the computer and, once points are made, for a rated race and a ranked daily attempt.
func hasResultAtStake(r *repo.Reader, id int64) (bool, error) {
	record, err := r.Game(id)
	if err != nil {
		return false, err
	}
	g, err := restore(record)
	if err != nil {
		return false, nil // a damaged game cannot be resigned
	}
	switch {
	case InSprint(record): // a void would lose its points, and give no second attempt
		return true, nil
	case IsAsync(record):
		return record.Rated() && g.hasPoints(), nil
	case record.Setup.Daily:
		ranked, err := r.FirstAttempt(record.Players[0], record.Game, record.Setup.Seed)
		return ranked == id && g.hasPoints(), err
	}
	player, err := r.Player(record.Players[0])
	if err != nil {
		return false, err
	}
	owed, err := r.OwedGames(player.ID)
	return slices.Contains(owed, id), err
}

func (s *Session) resign(open OpenGame) error {
	seat, err := s.Resume(open.Record.ID, open.Run)
	if err != nil {
		return err
	}
	defer seat.Leave()
	for more := true; more; {
		_, more = seat.Next() // the computer ends its turn first
	}
	if seat.Snapshot().Over {
		return nil
	}
	return seat.Play(kinds.Resign)
}
