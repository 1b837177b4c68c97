//go:build !unix

package disk

import (
	"io/fs"
	"os"
)

// Writable goes by the read-only attribute, which Windows does not apply to folders.
func Writable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (info.IsDir() || info.Mode().Perm()&0o200 != 0)
}

// Windows itself refuses to move or delete an open file, so these locks have nothing to do.
func (f *SharedFile) LockAsReader() error     { return nil }
func (f *SharedFile) lockOthersOut() error    { return nil }
func (f *SharedFile) Unlock()                 {}
func MarkLog(*os.File, fs.FileInfo)           {}
func IsLogOfAnother(string, fs.FileInfo) bool { return false }
func HasName(fs.FileInfo) bool                { return true }

// A file there has the permissions of its folder.
func CopyGroup(string, fs.FileInfo) bool { return true }
func CopyOwner(string, fs.FileInfo)      {}
