package play

import (
	"slices"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/store/saving"
	"tmge/games"
	"tmge/repo"
)

// Callers in this file hold table.moving, unless a comment says otherwise.

// sessionsToAuthorize returns the sessions whose keys must still be valid for this move to be saved.
func (t *table) sessionsToAuthorize(move games.Move, forced bool) []*Session {
	if t.format == Live {
		return t.playingSessions()
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if seat := t.occupant(move.Seat); seat != nil && !forced && move.Text != kinds.Pause {
		return []*Session{seat.session}
	}
	return nil
}

// save returns once the ledger or a rescue file has the game. It fails only if the ledger never will.
func (t *table) save(movers []*Session) error {
	g, seated, sessions := t.game, t.seated(), t.playingSessions()
	game := saving.Game{Record: g.record}
	t.mu.Lock()
	game.Record.ID, game.Record.Players = g.saved.id, Names(seated)
	t.mu.Unlock()
	for _, player := range seated {
		game.PlayerIDs = append(game.PlayerIDs, player.ID)
	}
	found, checked := findings{practice: g.practice}, game.Record
	game.Check = func(f saving.Facts, record *repo.Record) (err error) {
		for _, session := range movers {
			if err := session.checkKey(f.Reader); err != nil {
				return err
			}
		}
		found, err = t.check(facts{f}, record)
		checked = *record
		return err
	}
	t.hall.writer.Save(game, func(receipt saving.Receipt) {
		t.onReceipt(checked, g.saved, receipt)
		t.hall.deliverReceipt(saveKey{checked.Sitting, checked.Number}, receipt, sessions)
	})
	t.mu.Lock()
	refusal := g.saved.refusal
	t.mu.Unlock()
	if refusal != nil {
		t.releaseIfEnded()
		return refusal
	}
	if !g.persisted {
		g.persisted, g.record = true, checked
		t.sitting.latest = checked.PlayedAt
	}
	t.applyFindings(found)
	t.lockHeldSeats()
	return nil
}

// onReceipt runs on the writer's goroutine, and so does not take the moving lock.
func (t *table) onReceipt(record repo.Record, status *saveStatus, receipt saving.Receipt) {
	t.mu.Lock()
	status.inLedger = receipt.Delay == nil && receipt.Refusal == nil
	if receipt.Refusal != nil {
		status.refusal = receipt.Refusal
		t.end(receipt.Refusal)
	}
	if !status.inLedger {
		t.mu.Unlock()
		return
	}
	before := t.players
	status.id, t.players = receipt.ID, receipt.Players
	record.ID, record.Players = receipt.ID, Names(receipt.Players)
	if record.Result.Over {
		t.last = record
		if t.first.ID == 0 {
			t.first = record
		}
	}
	t.mu.Unlock()
	for i, now := range receipt.Players {
		if was := before[i]; was.ID != 0 && was.ID != now.ID && !slices.Contains(receipt.Added, now.Name) {
			for _, session := range t.playingSessions() {
				session.Tell(Note{Text: was.Name + " was merged into " + now.Name + ", for whom this game now counts."})
			}
		}
	}
	t.hall.finished(record)
}
