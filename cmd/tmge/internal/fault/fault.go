// Package fault turns a panic into an error, so that it ends one screen, game or save and not a whole club.
package fault

import (
	"fmt"
	"runtime/debug"
)

// Error is a panic that was caught.
type Error struct {
	Cause any
	Stack string
}

func (e *Error) Error() string { return fmt.Sprint(e.Cause) }

// Catch runs work, and returns its panic, or nil if there was none.
func Catch(work func()) (caught *Error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *Error: // passed on from another goroutine, which has the useful stack
			caught = cause
		default:
			caught = &Error{cause, string(debug.Stack())}
		}
	}()
	work()
	return nil
}
