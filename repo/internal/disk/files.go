// Package disk handles a SQLite database as files: its side files, locks, header and permissions.
package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// SQLite's side files are named after the database.
const (
	LogEnding     = "-wal"
	IndexEnding   = "-shm"
	JournalEnding = "-journal"
)

// RealPath follows links, as SQLite does to place its side files.
func RealPath(path string) string {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	return path
}

func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func Size(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// Stamps has the file information of a database and its log, for detecting a change. A missing file is nil.
type Stamps struct{ File, Log fs.FileInfo }

func StampsOf(real string) Stamps {
	file, _ := os.Stat(real)
	log, _ := os.Stat(real + LogEnding)
	return Stamps{file, log}
}

func (s Stamps) Equal(other Stamps) bool {
	return SameStamp(s.File, other.File) && SameStamp(s.Log, other.Log)
}

func SameStamp(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

func UnusedName(stem, ending string) string {
	name := stem + ending
	for n := 2; Exists(name); n++ {
		name = fmt.Sprintf("%s-%d%s", stem, n, ending)
	}
	return name
}

func SyncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		folder.Sync() // not possible on every system
		folder.Close()
	}
}

func RemoveSideFiles(real string) {
	os.Remove(real + LogEnding)
	os.Remove(real + IndexEnding)
}

func RenameSideFiles(from, to string) error {
	for _, ending := range []string{LogEnding, IndexEnding, JournalEnding} {
		if err := os.Rename(from+ending, to+ending); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
