//go:build !windows

package main

// prepareConsole has nothing to do where every terminal knows escape sequences.
func prepareConsole() (restore func()) { return func() {} }
