//go:build !unix

package tui

// Run does nothing: there is no job control here.
func (s *suspension) Run() error { return nil }
