package saving

import (
	"container/list"
	"context"
	"errors"
	"slices"

	"tmge/repo"
)

// maxRecentWeight bounds the memory of recent saves to about 10 MB: 20,000 rounds, or 3,000 match-3 games.
const maxRecentWeight = 240_000

// recentSaves are the latest saves that the ledger took from this run, each game once. They
// are kept in case the ledger is taken away. The zero value is empty.
type recentSaves struct {
	order  list.List // of *job, the oldest first
	byKey  map[gameKey]*list.Element
	weight int
}

// weight is about a job's size, counted in moves.
func (j *job) weight() int {
	const ofAnyJob = 10
	if j.game == nil {
		return ofAnyJob
	}
	return ofAnyJob + len(j.game.Record.Moves)
}

// add keeps a copy of the job that holds on to nothing of whoever asked for it.
func (r *recentSaves) add(saved *job) {
	j := &job{person: saved.person}
	if saved.game != nil {
		j.game = &Game{Record: saved.game.Record}
		j.game.Record.ID = saved.receipt.ID
		for _, player := range saved.receipt.Players {
			j.game.PlayerIDs = append(j.game.PlayerIDs, player.ID)
		}
	}
	if earlier, ok := r.byKey[j.key()]; ok {
		r.drop(earlier)
	}
	if r.byKey == nil {
		r.byKey = map[gameKey]*list.Element{}
	}
	r.byKey[j.key()] = r.order.PushBack(j)
	r.weight += j.weight()
	for r.weight > maxRecentWeight {
		r.drop(r.order.Front())
	}
}

func (r *recentSaves) drop(element *list.Element) {
	j := r.order.Remove(element).(*job)
	delete(r.byKey, j.key())
	r.weight -= j.weight()
}

func (r *recentSaves) take() (jobs []*job) {
	for element := r.order.Front(); element != nil; element = element.Next() {
		jobs = append(jobs, element.Value.(*job))
	}
	*r = recentSaves{}
	return jobs
}

// requeueIfMoved queues this process's recent saves again if the ledger's file was moved or replaced. They then reach a
// rescue file, and whichever ledger is at that path next.
func (w *Writer) requeueIfMoved() (recalled []*job) {
	if w.recent.order.Len() == 0 {
		return nil
	}
	moved := w.ledger.Moved()
	if moved == nil {
		return nil
	}
	w.blockedBy, recalled = moved, w.withCorrections(w.recent.take())
	for _, j := range recalled {
		j.failure, j.receive = moved, func(Receipt) {}
	}
	return recalled
}

// withCorrections applies the voids and removals made since the saves, if the ledger can still be read. Removals count
// only if it has a later save too, since it could otherwise be an older backup.
func (w *Writer) withCorrections(jobs []*job) []*job {
	w.ledger.View(context.Background(), func(r *repo.Reader) error {
		asItWas := false
		for i, j := range slices.Backward(jobs) {
			if j.game == nil {
				continue
			}
			stored, err := r.Game(j.game.Record.ID)
			if err == nil && keyOf(stored) == j.key() {
				asItWas = true
				j.game.Record.Void, j.game.Record.VoidSetAt = stored.Void, stored.VoidSetAt
			} else if asItWas && isRemoved(r, j.game) {
				jobs[i] = nil
			}
		}
		return nil
	})
	return slices.DeleteFunc(jobs, func(j *job) bool { return j == nil })
}

func isRemoved(r *repo.Reader, game *Game) bool {
	return slices.ContainsFunc(game.PlayerIDs, func(id int64) bool {
		_, err := r.PlayerByID(id)
		return errors.Is(err, repo.ErrNotFound)
	})
}
