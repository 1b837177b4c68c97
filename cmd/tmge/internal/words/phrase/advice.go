package phrase

import (
	"errors"
	"fmt"
	"strings"
)

// Advice is a message with the command that helps. It keeps the two apart, since a member runs
// commands in another way than the organiser does, and cannot run some. It serves as an error too.
type Advice struct {
	// Cause is what has happened, as in "game 7 is finished". Err, if set, is wrapped.
	Cause string
	Err   error
	// Remedy follows the cause, with %s for the command, as in "; %s shows it".
	Remedy string
	// Command is the arguments of tmge, as in "replay 7". Without a remedy it is not used.
	Command string
}

// Advise returns a cause with its remedy and the command that stands in it.
func Advise(cause, remedy, command string) Advice {
	return Advice{Cause: cause, Remedy: remedy, Command: command}
}

// Error formats the advice for someone in a local shell.
func (a Advice) Error() string { return Commands(nil).Format(a) }

func (a Advice) Unwrap() error { return a.Err }

// Advice returns the parts. The ledger's errors have the same method.
func (a Advice) Advice() (cause, remedy, command string) { return a.Cause, a.Remedy, a.Command }

// Commands turns tmge's arguments into the command line that a reader would type, and reports whether they may run it. It is
// nil for someone in a local shell.
type Commands func(args string) (line string, open bool)

// Format formats advice for this reader. If they may not run its command, it refers them to the organiser.
func (c Commands) Format(a Advice) string {
	if a.Remedy == "" {
		return a.Cause
	}
	line, open := strings.TrimSpace("tmge "+a.Command), true
	if c != nil {
		line, open = c(a.Command)
	}
	switch cause := strings.TrimSuffix(a.Cause, "."); {
	case open:
		return a.Cause + fmt.Sprintf(a.Remedy, "`"+line+"`")
	case strings.HasSuffix(cause, "?"):
		return cause
	case strings.HasSuffix(a.Remedy, "."):
		return cause + "; tell the club's organiser."
	default:
		return cause + "; tell the club's organiser"
	}
}

// Explain returns an error's message, with any advice that it wraps in this reader's form.
func (c Commands) Explain(err error) string { return rewordAdvice(err, c.Format) }

// WithoutRemedy returns an error's message for a reader who can run no command, as in a browser.
func WithoutRemedy(err error) string {
	return rewordAdvice(err, func(a Advice) string { return a.Cause })
}

func rewordAdvice(err error, reword func(Advice) string) string {
	advised, found := errors.AsType[interface {
		error
		Advice() (cause, remedy, command string)
	}](err)
	if !found {
		return err.Error()
	}
	return strings.Replace(err.Error(), advised.Error(), reword(Advise(advised.Advice())), 1)
}

// Reason is [Commands.Explain] as a sentence.
func (c Commands) Reason(err error) string {
	text := Capital(c.Explain(err))
	if strings.HasSuffix(text, "?") {
		return text
	}
	return text + "."
}
