// Package cli is tmge's commands and flags.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"syscall"

	"tmge/cmd/tmge/internal/fault"
	"tmge/cmd/tmge/internal/words/phrase"
)

// Exit statuses.
const (
	statusDone   = 0
	statusFailed = 1
	statusUsage  = 2
	// statusSignal plus the signal's number is what shells report for a program that it ended.
	statusSignal = 128
)

// Signalled is the cause to cancel the context of [Run] with when a signal arrives.
type Signalled syscall.Signal

func (s Signalled) Error() string { return syscall.Signal(s).String() }

// usageError is a command line that makes no sense, as opposed to work that failed.
type usageError struct{ error }

func (u usageError) Unwrap() error { return u.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Run runs one command line and returns its exit status.
func Run(ctx context.Context, env Env) int {
	inv := &invocation{Env: env}
	defer inv.closeMemberClient()
	err := inv.execute(ctx)
	signal, signalled := errors.AsType[Signalled](context.Cause(ctx))
	if ctx.Err() != nil && errors.Is(err, context.Canceled) || closedPipe(err) {
		err = nil
	}
	status := max(inv.printError(err), inv.printError(inv.closeLedger()))
	if signalled && status == statusDone {
		return statusSignal + int(signal)
	}
	return status
}

func (inv *invocation) execute(ctx context.Context) error {
	if inv.member != nil {
		inv.process = inv.member.process
		inv.member.role = inv.openClient(ctx).Role(ctx)
	}
	root := inv.rootCommand()
	root.SetArgs(append([]string{}, inv.Args...)) // cobra would take nil to mean os.Args
	if inv.member != nil {
		inv.commands = commandsOverSSH(root, inv.role(), inv.member.Endpoint)
		if err := restrictToMember(root, inv.role(), inv.Args); err != nil {
			return err
		}
		rewordHelp(root, inv.role(), inv.commands)
	}
	return root.ExecuteContext(ctx)
}

// closedPipe reports whether a write failed because the reader closed the pipe, as `head` does.
func closedPipe(err error) bool {
	const windowsNoData, windowsBrokenPipe = syscall.Errno(232), syscall.Errno(109)
	return errors.Is(err, syscall.EPIPE) || errors.Is(err, windowsNoData) || errors.Is(err, windowsBrokenPipe)
}

// printError prints an error, if there is one, and returns the exit status for it.
func (inv *invocation) printError(err error) int {
	if err == nil {
		return statusDone
	}
	if caught, ok := errors.AsType[*fault.Error](err); ok && inv.member != nil {
		inv.member.OnPanic(caught)
		return statusFailed
	}
	if failed, ok := err.(*fs.PathError); ok && failed.Op == "write" {
		err = fmt.Errorf("the output could not be written: %w", failed.Err)
	}
	message := inv.commands.Explain(err)
	if inv.mayHaveSecretURL() {
		message = withoutURLs(message)
	}
	inv.notef("tmge: %s", message)
	if _, wrongUsage := errors.AsType[usageError](err); wrongUsage {
		return statusUsage
	}
	return statusFailed
}

// notef writes one line to standard error, with control characters replaced.
func (inv *invocation) notef(format string, args ...any) {
	fmt.Fprintln(inv.Stderr, phrase.Sanitize(fmt.Sprintf(format, args...)))
}

// printAdvice is printf for a sentence that names a command.
func (inv *invocation) printAdvice(advice phrase.Advice) error {
	return inv.printf("%s", inv.commands.Format(advice))
}

// printf writes one line of results to standard output.
func (inv *invocation) printf(format string, args ...any) error {
	_, err := fmt.Fprintf(inv.Stdout, format+"\n", args...)
	return err
}
