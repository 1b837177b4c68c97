package disk

import (
	"encoding/binary"
	"io/fs"
	"os"
	"slices"
	"sync"
)

// SharedFile is a database's file, opened beside SQLite. On Unix, closing any descriptor of a
// file drops all the locks that the process has on it, SQLite's too. So the process opens
// each file once, and closes it after the last connection.
type SharedFile struct {
	*os.File
	Identity fs.FileInfo
	holders  int
}

var held struct {
	sync.Mutex
	files []*SharedFile
}

func OpenShared(path string) (*SharedFile, error) {
	held.Lock()
	defer held.Unlock()
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	for _, file := range held.files {
		if os.SameFile(file.Identity, info) {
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
	file := &SharedFile{opened, info, 1}
	held.files = append(held.files, file)
	return file, nil
}

func (f *SharedFile) Release() {
	held.Lock()
	defer held.Unlock()
	f.holders--
	if f.holders == 0 {
		held.files = slices.DeleteFunc(held.files, func(other *SharedFile) bool { return other == f })
		f.Close()
	}
}

// WithExclusiveLock runs change while no connection of any program can use the file, and reports whether it could.
func (f *SharedFile) WithExclusiveLock(change func()) bool {
	held.Lock()
	defer held.Unlock()
	if f.holders > 1 {
		return false
	}
	if err := f.lockOthersOut(); err != nil {
		return false
	}
	defer f.Unlock()
	change()
	return true
}

const sqliteHeader = "SQLite format 3\x00"

// ApplicationID is "tmge".
const ApplicationID = 0x746d6765

// Header is the start of a database's file, as https://sqlite.org/fileformat.html lays it out.
type Header [100]byte

// Header returns zeros for what the file lacks.
func (f *SharedFile) Header() (h Header) {
	f.ReadAt(h[:], 0)
	return h
}

func (h Header) IsDatabase() bool    { return string(h[:len(sqliteHeader)]) == sqliteHeader }
func (h Header) UsesLog() bool       { return h.IsDatabase() && h[18] == 2 }
func (h Header) ChangeCount() uint32 { return binary.BigEndian.Uint32(h[24:]) }
func (h Header) IsLedger() bool      { return binary.BigEndian.Uint32(h[68:]) == ApplicationID }
