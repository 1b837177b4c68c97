//go:build !unix

package repo

import "os"

// writable goes by the read-only attribute, which Windows does not apply to folders.
func writable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (info.IsDir() || info.Mode().Perm()&0o200 != 0)
}
