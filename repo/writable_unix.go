//go:build unix

package repo

import "golang.org/x/sys/unix"

// writable asks without opening the file: closing it would drop SQLite's locks on it.
func writable(path string) bool { return unix.Access(path, unix.W_OK) == nil }
