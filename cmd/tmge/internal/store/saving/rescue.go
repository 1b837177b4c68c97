package saving

import (
	"bytes"
	"context"
	"slices"

	"tmge/cmd/tmge/internal/store/archive"
	"tmge/players"
	"tmge/repo"
)

// rescue adds jobs to the rescue file, and reports whether it could.
func (w *Writer) rescue(jobs []*job) bool {
	if len(jobs) == 0 {
		return true
	}
	var content bytes.Buffer
	profiles, records := w.contents(jobs)
	if archive.Write(&content, profiles, records) != nil {
		return false
	}
	file, err := w.own.append(content.Bytes())
	if err != nil {
		return false
	}
	for _, j := range jobs {
		j.rescuedTo = file
	}
	return true
}

// rescueWaiting makes this process's rescue files hold the waiting jobs. With anew, after the ledger has taken some, it
// rewrites the files, or those games could be imported again after a removal.
func (w *Writer) rescueWaiting(waiting []*job, anew bool) {
	lost := w.own.forgetLost()
	for _, j := range waiting {
		if slices.Contains(lost, j.rescuedTo) {
			j.rescuedTo = nil
		}
	}
	if !anew && len(waiting) > 0 {
		w.rescue(slices.DeleteFunc(slices.Clone(waiting), (*job).isRescued))
		return
	}
	old := w.own.take()
	if rescued := w.rescue(waiting); !rescued {
		w.own.files = old
		return
	}
	for _, file := range old {
		file.remove()
	}
}

// releaseRescueFiles closes this process's rescue files, which are then imported like any other's, and drops their jobs from
// memory. So a failure that lasts for months does not fill the memory.
func (w *Writer) releaseRescueFiles() {
	files := w.own.take()
	for _, file := range files {
		file.close()
		w.lastReleasedFile = file.Name()
	}
	for _, j := range w.waiting {
		if j.isRescued() {
			trouble := j.delay()
			trouble.OnlyInRescueFile = true
			j.answer(Receipt{Delay: trouble})
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.waiting = slices.DeleteFunc(slices.Clone(w.waiting), (*job).isRescued)
	w.backlog.files = nil
	w.rescuePending = w.rescuePending || len(files) > 0
}

// contents returns jobs as an export has them. If the ledger can still be read, the players
// come with all their names, so that a rename before the import misleads nobody.
func (w *Writer) contents(jobs []*job) (profiles []repo.Profile, records []repo.Record) {
	var everyone []repo.Profile
	byID := map[int64]string{}
	w.ledger.View(context.Background(), func(r *repo.Reader) (err error) {
		everyone, err = r.Profiles()
		for _, j := range jobs {
			for _, id := range j.playerIDs() {
				if player, err := r.PlayerByID(id); err == nil {
					byID[id] = player.Name
				}
			}
		}
		return err
	})
	seated := map[string]bool{}
	for _, j := range jobs {
		if j.game == nil {
			profiles = append(profiles, repo.Profile{Name: j.person})
			continue
		}
		record := j.game.Record
		record.Players = slices.Clone(record.Players)
		for seat, id := range j.game.PlayerIDs {
			// In a file that has overwritten the ledger, the ID may be a stranger's.
			i := slices.IndexFunc(everyone, func(profile repo.Profile) bool { return profile.Name == byID[id] })
			if i >= 0 && hasOrHadName(everyone[i], record.Players[seat]) {
				record.Players[seat], seated[everyone[i].Name] = everyone[i].Name, true
			}
		}
		records = append(records, record)
	}
	return append(profiles, slices.DeleteFunc(everyone, func(profile repo.Profile) bool { return !seated[profile.Name] })...), records
}

func hasOrHadName(profile repo.Profile, name string) bool {
	return slices.ContainsFunc(profile.Names, func(given repo.GivenName) bool {
		return given.Name == name || players.Key(given.Name) == players.Key(name)
	})
}
