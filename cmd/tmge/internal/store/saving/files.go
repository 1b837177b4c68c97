package saving

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"tmge/repo"
)

const rescueEnding = ".jsonl"

// rescuePrefixes are the beginnings of the paths of one ledger's rescue files, the preferred one first.
type rescuePrefixes []string

func prefixesOf(ledgerPath, spareFolder string) rescuePrefixes {
	ledgerPath = realPath(ledgerPath)
	digest := sha256.Sum256([]byte(ledgerPath))
	return rescuePrefixes{ledgerPath + ".rescue-", filepath.Join(spareFolder, fmt.Sprintf("%x.rescue-", digest[:8]))}
}

// SideFile returns the path of a file that belongs beside a ledger, such as a lock or a key.
func SideFile(ledgerPath, suffix string) string { return realPath(ledgerPath) + suffix }

// realPath follows links, so that every process finds a ledger's side files in the same place.
func realPath(ledgerPath string) string {
	if real, err := filepath.EvalSymlinks(ledgerPath); err == nil {
		return real
	}
	if folder, err := filepath.EvalSymlinks(filepath.Dir(ledgerPath)); err == nil {
		return filepath.Join(folder, filepath.Base(ledgerPath))
	}
	return ledgerPath
}

// list returns the paths of all rescue files.
func (p rescuePrefixes) list() (paths []string) {
	for _, place := range p {
		folder, start := filepath.Split(place)
		entries, _ := os.ReadDir(folder) // most often the spare folder does not exist
		for _, entry := range entries {
			if name := entry.Name(); entry.Type().IsRegular() && strings.HasPrefix(name, start) && strings.HasSuffix(name, rescueEnding) {
				paths = append(paths, folder+name)
			}
		}
	}
	return paths
}

// rescueFile is a file that this run only ever adds to, and keeps locked so that no other run removes it.
type rescueFile struct {
	*os.File
	prefix string
	lock   *flock.Flock
	size   int64
}

func createRescueFile(ledger *repo.Ledger, place string) (*rescueFile, error) {
	file, err := ledger.CreateFile(fmt.Sprintf("%s%08x%s", place, rand.Uint32(), rescueEnding))
	if err != nil {
		return nil, err
	}
	lock := flock.New(file.Name(), flock.SetFlag(os.O_RDONLY))
	// On Windows a lock would keep readers out, and an open file cannot be removed anyway.
	if runtime.GOOS != "windows" {
		lock.Lock() // without it the file may be removed early, which is noticed
	}
	return &rescueFile{File: file, prefix: place, lock: lock}, nil
}

func (f *rescueFile) append(content []byte) error {
	_, err := f.WriteAt(content, f.size)
	if err = errors.Join(err, f.Sync()); err != nil {
		f.Truncate(f.size) // half a line would spoil the next one
		return err
	}
	f.size += int64(len(content))
	return nil
}

// stillAtPath reports whether nobody has moved or deleted the file.
func (f *rescueFile) stillAtPath() bool {
	open, _ := f.Stat()
	named, _ := os.Stat(f.Name())
	return os.SameFile(open, named)
}

func (f *rescueFile) close() {
	f.Close()
	f.lock.Unlock()
}

func (f *rescueFile) remove() {
	f.close()
	os.Remove(f.Name())
}

// ownRescueFiles are the rescue files that this run is writing: one, unless a disk filled up.
type ownRescueFiles struct {
	ledger   *repo.Ledger
	prefixes rescuePrefixes
	files    []*rescueFile
}

// append syncs content to a file in the first place that takes it.
func (o *ownRescueFiles) append(content []byte) (*rescueFile, error) {
	var failures error
	for _, place := range o.prefixes {
		file, err := o.appendAt(place, content)
		if err == nil {
			return file, nil
		}
		failures = errors.Join(failures, err)
	}
	return nil, failures
}

func (o *ownRescueFiles) appendAt(place string, content []byte) (*rescueFile, error) {
	if i := slices.IndexFunc(o.files, func(file *rescueFile) bool { return file.prefix == place }); i >= 0 {
		return o.files[i], o.files[i].append(content)
	}
	for {
		file, err := createRescueFile(o.ledger, place)
		if err != nil {
			return nil, err
		}
		if err := file.append(content); err != nil {
			file.remove()
			return nil, err
		}
		if file.stillAtPath() {
			o.files = append(o.files, file)
			return file, nil
		}
		file.close() // another process removed it as abandoned before it was locked, so make a new one
	}
}

// forgetLost closes the files that someone has taken away, and returns them.
func (o *ownRescueFiles) forgetLost() (lost []*rescueFile) {
	o.files = slices.DeleteFunc(o.files, func(file *rescueFile) bool {
		if file.stillAtPath() {
			return false
		}
		file.close()
		lost = append(lost, file)
		return true
	})
	return lost
}

// take returns the files, and has the next save begin a new one.
func (o *ownRescueFiles) take() []*rescueFile {
	files := o.files
	o.files = nil
	return files
}

func (o *ownRescueFiles) has(path string) bool {
	return slices.ContainsFunc(o.files, func(file *rescueFile) bool { return file.Name() == path })
}

// isAbandoned reports whether the run which wrote a file has ended. The first release takes no lock, but writes its file again
// if it finds it gone.
func isAbandoned(path string) bool {
	lock := flock.New(path, flock.SetFlag(os.O_RDONLY))
	defer lock.Unlock()
	free, err := lock.TryRLock()
	return free || err != nil
}
