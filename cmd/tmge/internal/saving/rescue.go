package saving

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/archive"
	"tmge/repo"
)

// rescueJobs adds to the rescue file those jobs that it does not have yet.
func (w *Writer) rescueJobs(unsaved []*job) {
	fresh := slices.DeleteFunc(slices.Clone(unsaved), func(j *job) bool { return j.rescuedTo != "" })
	if len(fresh) == 0 {
		return
	}
	var content bytes.Buffer
	profiles, records := w.contents(fresh)
	if archive.Write(&content, profiles, records) != nil {
		return
	}
	if path, err := w.rescue.append(content.Bytes()); err == nil {
		for _, j := range fresh {
			j.rescuedTo = path
		}
	}
}

// contents returns jobs as an export has them. If the ledger can still be read, the players
// come with all their names, so that a rename before the import misleads nobody.
func (w *Writer) contents(jobs []*job) (profiles []repo.Profile, records []repo.Record) {
	var seated []*Game
	for _, j := range jobs {
		if j.game == nil {
			profiles = append(profiles, repo.Profile{Name: j.person})
			continue
		}
		record := j.game.Record
		record.Players = slices.Clone(record.Players)
		records, seated = append(records, record), append(seated, j.game)
	}
	w.ledger.View(context.Background(), func(r *repo.Reader) error {
		everyone, err := r.Profiles()
		named := map[string]bool{}
		for i, game := range seated {
			for seat, id := range game.PlayerIDs {
				if player, err := r.PlayerByID(id); err == nil {
					records[i].Players[seat], named[player.Name] = player.Name, true
				}
			}
		}
		profiles = append(profiles, slices.DeleteFunc(everyone, func(profile repo.Profile) bool { return !named[profile.Name] })...)
		return err
	})
	return profiles, records
}

// bringIn imports the rescue files of other runs, and removes those whose runs have ended.
func (w *Writer) bringIn(patience time.Duration) {
	leftover, brought := false, 0
	for _, path := range w.rescue.others() {
		imported, err := w.bringInFile(path, patience)
		if err != nil {
			leftover, patience = true, 0
			w.noteOnce(fmt.Sprintf("The results in %s are not in the ledger yet: %v.", path, err))
		}
		brought += imported
	}
	w.mu.Lock()
	w.leftover = leftover
	w.mu.Unlock()
	if brought > 0 {
		w.note(fmt.Sprintf("Rescued games brought into the ledger: %d.", brought))
	}
}

func (w *Writer) bringInFile(path string, patience time.Duration) (games int, err error) {
	abandoned := isAbandoned(path) // asked first, since a file that is abandoned grows no more
	content, err := readWholeLines(path)
	if err != nil || len(content) == 0 {
		if abandoned && err == nil {
			os.Remove(path)
		}
		return 0, nil // or another process was quicker
	}
	records, err := archive.Records(w.rules, bytes.NewReader(content))
	if err != nil {
		os.Rename(path, path+".refused")
		w.noteOnce(fmt.Sprintf("A rescue file cannot be imported (%v). It is set aside as %s.refused.", err, path))
		return 0, nil
	}
	imported, err := archive.Import(context.Background(), w.ledger, w.rules, bytes.NewReader(content), patience)
	if err != nil {
		return 0, err
	}
	if abandoned {
		os.Remove(path)
	}
	// The file has a line for each save, and so several for a game that is saved at every move.
	return min(imported.Added+imported.Updated, len(slices.CompactFunc(records, sameKey))), nil
}

// Copies returns the saves of a game that have not reached the ledger, of this run or another.
func (w *Writer) Copies(stored repo.Record) (copies []repo.Record) {
	w.mu.Lock()
	for _, j := range w.waiting {
		if j.game != nil {
			copies = append(copies, j.game.Record)
		}
	}
	w.mu.Unlock()
	for _, path := range w.rescue.others() {
		content, err := readWholeLines(path)
		rescued, bad := archive.Records(w.rules, bytes.NewReader(content))
		if errors.Join(err, bad) == nil { // bringIn reports a bad file
			copies = append(copies, rescued...)
		}
	}
	return slices.DeleteFunc(copies, func(record repo.Record) bool { return !sameKey(record, stored) })
}
