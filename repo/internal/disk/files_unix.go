//go:build unix

package disk

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"

	"tmge/repo/internal/errs"
)

// SQLite's readers lock these bytes of a database together, and the last one to close alone.
const (
	sharedStart  = 0x40000002
	sharedLength = 510
)

// Writable asks without opening the file: closing it would drop SQLite's locks on it.
func Writable(path string) bool { return unix.Access(path, unix.W_OK) == nil }

func (f *SharedFile) lock(kind int16) error {
	return unix.FcntlFlock(f.Fd(), unix.F_SETLK, &unix.Flock_t{Type: kind, Start: sharedStart, Len: sharedLength})
}

// LockAsReader returns errs.ErrBusy if a writer has the file to itself. A medium without locks is read without.
func (f *SharedFile) LockAsReader() error {
	if err := f.lock(unix.F_RDLCK); errors.Is(err, unix.EAGAIN) || errors.Is(err, unix.EACCES) {
		return errs.ErrBusy
	}
	return nil
}

func (f *SharedFile) lockOthersOut() error { return f.lock(unix.F_WRLCK) }

func (f *SharedFile) Unlock() { f.lock(unix.F_UNLCK) }

// A log does not say which database it belongs to, and SQLite never locks it. So whoever has
// the two open locks the byte of the log at the database's inode number.
func markOf(database fs.FileInfo) int64 {
	return int64(database.Sys().(*syscall.Stat_t).Ino % (1 << 62))
}

func MarkLog(log *os.File, database fs.FileInfo) {
	unix.FcntlFlock(log.Fd(), unix.F_SETLK, &unix.Flock_t{Type: unix.F_RDLCK, Start: markOf(database), Len: 1})
}

// IsLogOfAnother reports whether a running tmge uses the log for some other database.
func IsLogOfAnother(path string, database fs.FileInfo) bool {
	log, err := os.Open(path)
	if err != nil {
		return false
	}
	defer log.Close()
	lock := unix.Flock_t{Type: unix.F_WRLCK}
	err = unix.FcntlFlock(log.Fd(), unix.F_GETLK, &lock)
	return err == nil && lock.Type != unix.F_UNLCK && lock.Len == 1 && lock.Start != markOf(database)
}

// HasName reports whether an open file is still in some folder.
func HasName(info fs.FileInfo) bool { return info.Sys().(*syscall.Stat_t).Nlink > 0 }

// CopyGroup gives a file the group of another, and reports whether it has it now.
func CopyGroup(path string, model fs.FileInfo) bool {
	group := model.Sys().(*syscall.Stat_t).Gid
	info, err := os.Lstat(path)
	return err == nil && (info.Sys().(*syscall.Stat_t).Gid == group || os.Lchown(path, -1, int(group)) == nil)
}

// CopyOwner gives a file to the owner of another, which only root can.
func CopyOwner(path string, model fs.FileInfo) {
	os.Lchown(path, int(model.Sys().(*syscall.Stat_t).Uid), -1)
}
