package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
)

// hangTimeout only keeps a broken test from hanging; nothing is timed by it.
const hangTimeout = time.Minute

// conversation is a running program whose prompts a test answers one by one.
type conversation struct {
	t      testing.TB
	cmd    *exec.Cmd
	input  io.WriteCloser
	output *os.File
	// heard is everything printed so far, standard error included. await has consumed its first read bytes.
	heard string
	read  int
}

// talkTo starts a program with pipes for its input and output.
func (h *home) talkTo(cmd *exec.Cmd) *conversation {
	h.t.Helper()
	output, printed, err := os.Pipe()
	h.ok(err)
	defer printed.Close()
	input, err := cmd.StdinPipe()
	h.ok(err)
	cmd.Stdout, cmd.Stderr = printed, printed
	h.ok(cmd.Start())
	return h.converse(cmd, input, output)
}

func (h *home) talk(args ...string) *conversation { return h.talkTo(h.command("tmge", args...)) }

// talkOnTerminal starts tmge on a terminal of 80x24.
func (h *home) talkOnTerminal(args ...string) *conversation {
	h.t.Helper()
	cmd := h.command("tmge", args...)
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 80, Rows: 24})
	h.ok(err)
	return h.converse(cmd, terminal, terminal)
}

func (h *home) converse(cmd *exec.Cmd, input io.WriteCloser, output *os.File) *conversation {
	watchdog := time.AfterFunc(hangTimeout, func() { cmd.Process.Kill() })
	h.t.Cleanup(func() {
		watchdog.Stop()
		cmd.Process.Kill()
		cmd.Wait()
		output.Close()
	})
	return &conversation{t: h.t, cmd: cmd, input: input, output: output}
}

func (h *home) ok(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

func (c *conversation) say(lines ...string) {
	for _, line := range lines {
		fmt.Fprintln(c.input, line)
	}
}

func (c *conversation) listen() bool {
	buffer := make([]byte, 4096)
	n, err := c.output.Read(buffer)
	c.heard += strings.ReplaceAll(string(buffer[:n]), "\r", "")
	return err == nil
}

// await waits for any of the texts, and returns what was printed up to its end.
func (c *conversation) await(texts ...string) string {
	c.t.Helper()
	for {
		for _, text := range texts {
			if before, _, found := strings.Cut(c.heard[c.read:], text); found {
				c.read += len(before) + len(text)
				return before + text
			}
		}
		if !c.listen() {
			c.t.Fatalf("%q never came:\n%s", texts, c.heard)
		}
	}
}

// end waits for the program to exit, and returns its status.
func (c *conversation) end() int {
	for c.listen() {
	}
	c.cmd.Wait()
	return c.cmd.ProcessState.ExitCode()
}

// hangUp ends the input, and expects a clean exit.
func (c *conversation) hangUp() {
	c.t.Helper()
	c.input.Close()
	if status := c.end(); status != 0 {
		c.t.Fatalf("exit status %d:\n%s", status, c.heard)
	}
}

// everySwap is input that gets through match-3 games without looking at the board: all swaps
// of an 8x8 board, over and over. Those that are not legal cost nothing.
func everySwap(times int) string {
	var lines strings.Builder
	for cell := range 64 * times {
		fmt.Fprintf(&lines, "%d %d right\n%[1]d %[2]d down\n", cell/8%8, cell%8)
	}
	return lines.String()
}

func wantText(t testing.TB, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Fatalf("%q is missing from:\n%s", want, got)
		}
	}
}

func wantEqual[Value comparable](t testing.TB, what string, got, want Value) {
	t.Helper()
	if got != want {
		t.Fatalf("%s:\n got %v\nwant %v", what, got, want)
	}
}
