package saving

import (
	"context"
	"errors"
	"slices"
	"time"

	"tmge/repo"
)

// isLedgerWide reports whether an error lies with the ledger, and not with one save.
func isLedgerWide(err error) bool {
	return errors.Is(err, repo.ErrUnwritable) || errors.Is(err, repo.ErrLocked) || errors.Is(err, repo.ErrNewer)
}

// isFinal reports whether this run will never write the ledger again.
func isFinal(err error) bool { return errors.Is(err, repo.ErrMoved) || errors.Is(err, repo.ErrNewer) }

// saveBatch commits the waiting jobs and then the new ones, writes those that fail to a rescue file, and sends the
// receipts. A waiting job that failed for a reason of its own is retried only when there is no new job.
func (w *Writer) saveBatch(fresh []*job, timeout time.Duration) {
	var tried, resting, replaced []*job
	for _, j := range w.waiting {
		switch {
		case slices.ContainsFunc(fresh, j.sameGame):
			replaced = append(replaced, j)
		case len(fresh) > 0 && !isLedgerWide(j.failure):
			resting = append(resting, j)
		default:
			tried = append(tried, j)
		}
	}
	tried = append(tried, fresh...)
	w.commitAfterProbe(tried, timeout)
	w.checkBlocked(tried)
	for _, j := range replaced {
		// If the later save of the game was refused, the earlier one must still be saved.
		if slices.ContainsFunc(fresh, func(later *job) bool { return j.sameGame(later) && isRefusal(later.failure) }) {
			resting = append(resting, j)
		}
	}

	caughtUp := false
	for _, j := range tried {
		if j.failure == nil && j.change == nil {
			w.recent.add(j)
		}
		caughtUp = caughtUp || j.isRescued() && !j.needsRescue()
	}
	waiting := slices.Concat(w.requeueIfMoved(), resting, tried)
	waiting = slices.DeleteFunc(waiting, func(j *job) bool { return !j.needsRescue() })
	w.rescueWaiting(waiting, caughtUp)
	w.setWaiting(waiting)
	for _, j := range tried {
		j.answerIfChanged()
	}
	if len(fresh) > 0 && len(waiting) > w.maxWaiting {
		w.releaseRescueFiles()
	}
}

// commitAfterProbe first tries a single job if the ledger was blocked, since a full disk fails only at the commit,
// after all the work is done.
func (w *Writer) commitAfterProbe(batch []*job, timeout time.Duration) {
	if w.blockedBy == nil || len(batch) < 2 {
		w.commit(batch, timeout)
		return
	}
	w.commit(batch[:1], timeout)
	if w.blockedBy == nil {
		w.commit(batch[1:], timeout)
		return
	}
	for _, j := range batch {
		j.failure = w.blockedBy
	}
}

// commit runs jobs in one transaction. One that fails for a reason of its own is left out,
// and the others are run again without it.
func (w *Writer) commit(batch []*job, timeout time.Duration) {
	for batch = slices.Clone(batch); len(batch) > 0; {
		failed := -1
		runAll := func(tx *repo.Writer) error {
			facts := Facts{tx.Reader, w, w.backlog}
			for i, j := range batch {
				failed = i
				if err := j.run(tx, facts); err != nil {
					return err
				}
			}
			failed = -1
			return nil
		}
		// Saving must go on after Ctrl-C, so it takes no context.
		err := catchPanic(func() error { return w.ledger.UpdateWithin(context.Background(), timeout, runAll) })
		w.blockedBy = nil
		switch {
		case err == nil || isLedgerWide(err):
			w.blockedBy = err
			for _, j := range batch {
				j.failure = err
			}
			return
		case failed < 0 && len(batch) > 1: // updating the totals failed; bisect to find the job that caused it
			w.commit(batch[:len(batch)/2], timeout)
			batch = batch[len(batch)/2:]
		default:
			failed = max(failed, 0)
			batch[failed].failure = err
			batch = slices.Delete(batch, failed, failed+1)
		}
	}
}
