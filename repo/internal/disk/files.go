package repo

import (
	"encoding/binary"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// SQLite's side files are named after the database.
const (
	logEnding     = "-wal"
	indexEnding   = "-shm"
	journalEnding = "-journal"
)

// realPath follows links, as SQLite does to place its side files.
func realPath(path string) string {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	return path
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func fileSize(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// fileStamps tells one state of a database and its log from another. A missing file is nil.
type fileStamps struct{ file, log fs.FileInfo }

func stampsOf(real string) fileStamps {
	file, _ := os.Stat(real)
	log, _ := os.Stat(real + logEnding)
	return fileStamps{file, log}
}

func (s fileStamps) equal(other fileStamps) bool {
	return sameStamp(s.file, other.file) && sameStamp(s.log, other.log)
}

func sameStamp(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

// heldFile is a database's file, opened beside SQLite. On Unix, closing any descriptor of a
// file drops all the locks that the process has on it, SQLite's too. So the process opens
// each file once, and closes it after the last connection.
type heldFile struct {
	*os.File
	identity fs.FileInfo
	holders  int
}

var held struct {
	sync.Mutex
	files []*heldFile
}

func hold(path string) (*heldFile, error) {
	held.Lock()
	defer held.Unlock()
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	for _, file := range held.files {
		if os.SameFile(file.identity, info) {
			file.holders++
			return file, nil
		}
	}
	opened, err := os.OpenFile(path, os.O_RDWR, 0) // only such a descriptor can lock others out
	if err != nil {
		if opened, err = os.Open(path); err != nil {
			return nil, err
		}
	}
	if info, err = opened.Stat(); err != nil {
		opened.Close()
		return nil, err
	}
	file := &heldFile{opened, info, 1}
	held.files = append(held.files, file)
	return file, nil
}

func (f *heldFile) release() {
	held.Lock()
	defer held.Unlock()
	f.holders--
	if f.holders == 0 {
		held.files = slices.DeleteFunc(held.files, func(other *heldFile) bool { return other == f })
		f.Close()
	}
}

// withExclusiveLock runs change while no connection of any program can use the file, and says
// whether it could.
func (f *heldFile) withExclusiveLock(change func()) bool {
	held.Lock()
	defer held.Unlock()
	if f.holders > 1 {
		return false
	}
	if err := f.lockOthersOut(); err != nil {
		return false
	}
	defer f.unlock()
	change()
	return true
}

// header is the start of a database's file, as https://sqlite.org/fileformat.html lays it out.
type header [100]byte

// header returns zeros for what the file lacks.
func (f *heldFile) header() (h header) {
	f.ReadAt(h[:], 0)
	return h
}

func (h header) isDatabase() bool { return string(h[:len(sqliteHeader)]) == sqliteHeader }
func (h header) logged() bool     { return h.isDatabase() && h[18] == 2 }
func (h header) changes() uint32  { return binary.BigEndian.Uint32(h[24:]) }
func (h header) isLedger() bool   { return binary.BigEndian.Uint32(h[68:]) == applicationID }
