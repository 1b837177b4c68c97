//go:build !unix

package repo

import (
	"io/fs"
	"os"
)

// writable goes by the read-only attribute, which Windows does not apply to folders.
func writable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (info.IsDir() || info.Mode().Perm()&0o200 != 0)
}

// Windows itself refuses to move or delete an open file, so these locks have nothing to do.
func (f *heldFile) lockAsReader() error       { return nil }
func (f *heldFile) lockOthersOut() error      { return nil }
func (f *heldFile) unlock()                   {}
func markLog(*os.File, fs.FileInfo)           {}
func isLogOfAnother(string, fs.FileInfo) bool { return false }
func hasName(fs.FileInfo) bool                { return true }

// A file there has the permissions of its folder.
func joinGroup(string, fs.FileInfo) bool { return true }
func giveToOwner(string, fs.FileInfo)    {}
