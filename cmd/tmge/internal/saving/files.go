package saving

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const rescueEnding = ".jsonl"

// rescueFiles are the files that hold what one ledger could not take. Each run has its own,
// only ever adds to it, and keeps it locked so that no other run removes it.
type rescueFiles struct {
	// prefixes start the files' paths, the preferred place first. They tie a file to its ledger.
	prefixes []string
	run      string
	own      map[string]*flock.Flock // by path
}

func newRescueFiles(ledgerPath, spareFolder string) *rescueFiles {
	ledgerPath = RealPath(ledgerPath)
	digest := sha256.Sum256([]byte(ledgerPath))
	return &rescueFiles{
		prefixes: []string{ledgerPath + ".rescue-", filepath.Join(spareFolder, fmt.Sprintf("%x.rescue-", digest[:8]))},
		run:      fmt.Sprintf("%08x", rand.Uint32()),
		own:      map[string]*flock.Flock{},
	}
}

// RealPath follows links, so that every process puts a ledger's side files in the same place.
func RealPath(ledgerPath string) string {
	if real, err := filepath.EvalSymlinks(ledgerPath); err == nil {
		return real
	}
	if folder, err := filepath.EvalSymlinks(filepath.Dir(ledgerPath)); err == nil {
		return filepath.Join(folder, filepath.Base(ledgerPath))
	}
	return ledgerPath
}

// append syncs content to this run's file, in the first place that takes it.
func (f *rescueFiles) append(content []byte) (path string, err error) {
	for _, prefix := range f.prefixes {
		path = prefix + f.run + rescueEnding
		if err = f.appendTo(path, content); err == nil {
			break
		}
	}
	return path, err
}

func (f *rescueFiles) appendTo(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	if f.own[path] == nil {
		lock := flock.New(path, flock.SetPermissions(0o644))
		if err := lock.Lock(); err != nil {
			return err
		}
		f.own[path] = lock
		syncFolder(filepath.Dir(path))
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	defer file.Close()
	before, err := file.Stat()
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err = errors.Join(err, file.Sync()); err != nil {
		file.Truncate(before.Size()) // half a line would spoil the next one
	}
	return err
}

func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		folder.Sync() // not possible on every system
		folder.Close()
	}
}

func (f *rescueFiles) removeOwn() {
	for path, lock := range f.own {
		lock.Unlock()
		os.Remove(path)
	}
	clear(f.own)
}

// close leaves this run's files to the next one.
func (f *rescueFiles) close() {
	for path, lock := range f.own {
		lock.Unlock()
		if info, err := os.Stat(path); err == nil && info.Size() == 0 {
			os.Remove(path)
		}
	}
}

// others lists the files of other runs.
func (f *rescueFiles) others() (paths []string) {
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

// isAbandoned says that the run which wrote a file has ended.
func isAbandoned(path string) bool {
	lock := flock.New(path, flock.SetFlag(os.O_RDONLY))
	defer lock.Unlock()
	free, _ := lock.TryRLock()
	return free
}

// readWholeLines leaves out a last line that a crash cut short. Its save was never acknowledged.
func readWholeLines(path string) ([]byte, error) {
	content, err := os.ReadFile(path)
	return content[:bytes.LastIndexByte(content, '\n')+1], err
}
