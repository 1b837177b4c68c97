package play

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/archive"
	"tmge/repo"
)

const rescueEnding = ".jsonl"

// rescueFiles are the files that hold what one ledger could not take. Each run has its own
// and replaces it whole, so a reader never finds half a line and no lock is needed.
type rescueFiles struct {
	ledgerPath string
	// prefixes start the files' paths, the preferred place first. They tie a file to its ledger.
	prefixes []string
	run      string
}

func newRescueFiles(ledgerPath, spareFolder string) rescueFiles {
	if real, err := filepath.EvalSymlinks(ledgerPath); err == nil {
		ledgerPath = real
	} else if folder, err := filepath.EvalSymlinks(filepath.Dir(ledgerPath)); err == nil {
		ledgerPath = filepath.Join(folder, filepath.Base(ledgerPath))
	}
	digest := sha256.Sum256([]byte(ledgerPath))
	return rescueFiles{
		ledgerPath: ledgerPath,
		prefixes:   []string{ledgerPath + ".rescue-", filepath.Join(spareFolder, fmt.Sprintf("%x.rescue-", digest[:8]))},
		run:        randomName(),
	}
}

func randomName() string { return fmt.Sprintf("%08x", rand.Uint32()) }

// write syncs this run's file to the first place that takes it.
func (f rescueFiles) write(profiles []repo.Profile, records []repo.Record) (path string, err error) {
	var content bytes.Buffer
	if err := archive.Write(&content, profiles, records); err != nil {
		return "", err
	}
	for _, prefix := range f.prefixes {
		path = prefix + f.run + rescueEnding
		if err = replaceDurably(path, content.Bytes()); err == nil {
			break
		}
	}
	return path, err
}

func (f rescueFiles) removeOwn() {
	for _, prefix := range f.prefixes {
		os.Remove(prefix + f.run + rescueEnding)
	}
}

// others lists the files of other runs.
func (f rescueFiles) others() (paths []string) {
	for _, prefix := range f.prefixes {
		folder, start := filepath.Split(prefix)
		entries, _ := os.ReadDir(folder) // most often the spare folder does not exist
		for _, entry := range entries {
			if name := entry.Name(); strings.HasPrefix(name, start) && strings.HasSuffix(name, rescueEnding) && name != start+f.run+rescueEnding {
				paths = append(paths, folder+name)
			}
		}
	}
	return paths
}

func replaceDurably(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.Create(path + ".part")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(content)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Rename(file.Name(), path); err != nil {
		return err
	}
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		folder.Sync() // not possible on every system
		folder.Close()
	}
	return nil
}

// bringIn imports the rescue files of other runs, and removes them.
func (k *Keeper) bringIn(patience time.Duration) {
	k.leftover = false
	brought := 0
	for _, path := range k.rescue.others() {
		content, err := os.ReadFile(path)
		if err != nil {
			continue // another process was quicker
		}
		if _, err := archive.Records(Rerun, bytes.NewReader(content)); err != nil {
			os.Rename(path, path+".refused")
			k.tellOnce(fmt.Sprintf("A rescue file cannot be imported (%v). It is set aside as %s.refused.", err, path))
			continue
		}
		imported, err := archive.Import(context.Background(), k.ledger, Rerun, bytes.NewReader(content), patience)
		if err != nil {
			k.leftover, patience = true, 0
			k.tellOnce(fmt.Sprintf("The results in %s are not in the ledger yet: %v.", path, err))
			continue
		}
		removeIfUnchanged(path, content)
		brought += imported.Added + imported.Updated
	}
	if brought > 0 {
		k.notes = append(k.notes, fmt.Sprintf("Rescued games brought into the ledger: %d.", brought))
	}
}

// removeIfUnchanged takes the file out of its writer's reach before comparing, since that
// run may still be playing. A file that has grown stays, under its new name.
func removeIfUnchanged(path string, imported []byte) {
	taken := strings.TrimSuffix(path, rescueEnding) + "-" + randomName() + rescueEnding
	if os.Rename(path, taken) != nil {
		return
	}
	if content, err := os.ReadFile(taken); err == nil && bytes.Equal(content, imported) {
		os.Remove(taken)
	}
}

// furthestCopy returns a stored game with any moves that are still waiting for the ledger.
func (k *Keeper) furthestCopy(stored repo.Record) repo.Record {
	k.mu.Lock()
	defer k.mu.Unlock()
	_, copies := k.waiting()
	for _, path := range k.rescue.others() {
		if content, err := os.ReadFile(path); err == nil {
			rescued, _ := archive.Records(Rerun, bytes.NewReader(content)) // bringIn reports a bad file
			copies = append(copies, rescued...)
		}
	}
	for _, other := range copies {
		if other.Sitting == stored.Sitting && other.Number == stored.Number &&
			len(other.Moves) > len(stored.Moves) && slices.Equal(other.Moves[:len(stored.Moves)], stored.Moves) {
			stored.Moves, stored.Result = other.Moves, other.Result
			stored.PlayedAt, stored.LevelsEndedAt = other.PlayedAt, slices.Clone(other.LevelsEndedAt)
		}
	}
	return stored
}
