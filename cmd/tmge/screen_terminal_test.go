//go:build unix

package main

import (
	"bytes"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"

	"tmge/games/match3"
)

// screenTimeout only keeps a broken test from hanging. Tests await only frames that stay on the screen.
const screenTimeout = time.Minute

// screen is the real program in a pty, seen through a terminal emulator.
type screen struct {
	*home
	cmd            *exec.Cmd
	user, terminal *os.File
	settings       *term.State
	exited         chan struct{}

	mu       sync.Mutex
	emulator *vt.Emulator
	written  []byte
	modes    map[ansi.Mode]bool
	// mute makes a terminal that answers no query.
	mute bool
}

func (h *home) fullScreen(args ...string) *screen {
	return h.onScreen(h.command("tmge", args...), false)
}

func (h *home) onScreen(cmd *exec.Cmd, mute bool) *screen {
	s := &screen{home: h, cmd: cmd, exited: make(chan struct{}), emulator: vt.NewEmulator(80, 24), modes: map[ansi.Mode]bool{}, mute: mute}
	s.emulator.SetCallbacks(vt.Callbacks{
		EnableMode:  func(mode ansi.Mode) { s.modes[mode] = true },
		DisableMode: func(mode ansi.Mode) { s.modes[mode] = false },
	})
	var err error
	s.user, s.terminal, err = pty.Open()
	h.ok(err)
	s.resize(80, 24)
	s.settings, err = term.GetState(s.terminal.Fd())
	h.ok(err)
	cmd.Env = append([]string{"TERM=xterm-256color"}, cmd.Env...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = s.terminal, s.terminal, s.terminal
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	h.ok(cmd.Start())

	go s.emulate()
	go s.answer()
	go func() {
		cmd.Wait()
		close(s.exited)
	}()
	h.t.Cleanup(func() {
		cmd.Process.Kill()
		<-s.exited
		s.terminal.Close()
		s.user.Close()
		s.emulator.InputPipe().(io.Closer).Close()
	})
	return s
}

// emulate shows whole frames only, as a terminal with synchronized output does.
func (s *screen) emulate() {
	var waiting []byte
	chunk := make([]byte, 32<<10)
	for n, err := s.user.Read(chunk); err == nil; n, err = s.user.Read(chunk) {
		waiting = append(waiting, chunk[:n]...)
		whole := len(waiting)
		begin := bytes.LastIndex(waiting, []byte(ansi.SetModeSynchronizedOutput))
		if begin > bytes.LastIndex(waiting, []byte(ansi.ResetModeSynchronizedOutput)) {
			whole = begin
		}
		s.mu.Lock()
		s.written = append(s.written, waiting[:whole]...)
		s.emulator.Write(waiting[:whole])
		s.mu.Unlock()
		waiting = waiting[whole:]
	}
}

// answer passes the emulator's replies on. It blocks unless they are read.
func (s *screen) answer() {
	if s.mute {
		io.Copy(io.Discard, s.emulator)
	} else {
		io.Copy(s.user, s.emulator)
	}
}

func (s *screen) resize(width, height int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.emulator.Resize(width, height)
	s.ok(pty.Setsize(s.user, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}))
}

func (s *screen) text() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.emulator.String()
}

func (s *screen) output() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return string(s.written)
}

func (s *screen) press(keys string) {
	_, err := s.user.WriteString(keys)
	s.ok(err)
}

func (s *screen) until(what string, done func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(screenTimeout); !done(); time.Sleep(3 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("waited in vain for %s:\n%s", what, s.text())
		}
	}
}

// await waits until the screen has all the texts.
func (s *screen) await(texts ...string) {
	s.t.Helper()
	for _, text := range texts {
		s.until(fmt.Sprintf("%q", text), func() bool { return strings.Contains(s.text(), text) })
	}
}

// step waits for a text, and answers it.
func (s *screen) step(text, keys string) {
	s.t.Helper()
	s.await(text)
	s.press(keys)
}

// givenBack says that the terminal is as it was found.
func (s *screen) givenBack() bool {
	now, err := term.GetState(s.user.Fd())
	s.mu.Lock()
	defer s.mu.Unlock()
	return err == nil && reflect.DeepEqual(now, s.settings) && !s.emulator.IsAltScreen() && !s.emulator.CursorHidden() &&
		!s.modes[ansi.ModeMouseButtonEvent] && !s.modes[ansi.ModeMouseExtSgr] && !s.modes[ansi.ModeBracketedPaste]
}

// end waits for the program to exit and give the terminal back, and returns its status.
func (s *screen) end() int {
	s.t.Helper()
	select {
	case <-s.exited:
	case <-time.After(screenTimeout):
		s.t.Fatalf("the program does not exit:\n%s", s.text())
	}
	s.until("the terminal to be given back", s.givenBack)
	return s.cmd.ProcessState.ExitCode()
}

// The actions of a mouse report, with the left button.
const (
	mousePress   = "\x1b[<0;%d;%dM"
	mouseDrag    = "\x1b[<32;%d;%dM"
	mouseRelease = "\x1b[<0;%d;%dm"
)

func (s *screen) mouse(at image.Point, actions ...string) {
	for _, action := range actions {
		s.press(fmt.Sprintf(action, at.X+1, at.Y+1))
	}
}

// places returns where the first group of a pattern matches, in reading order, left of a column.
func (s *screen) places(pattern string, right int) (places []image.Point, texts string) {
	for y, line := range strings.Split(s.text(), "\n") {
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatchIndex(line, -1) {
			if x := ansi.StringWidth(line[:match[2]]); x < right && y > 0 && y < 23 {
				places, texts = append(places, image.Pt(x, y)), texts+line[match[2]:match[3]]
			}
		}
	}
	return places, texts
}

func (s *screen) click(text string) {
	s.t.Helper()
	s.await(text)
	places, _ := s.places("("+regexp.QuoteMeta(text)+")", 80)
	s.mouse(places[0], mousePress, mouseRelease)
}

// boardPlaces waits until the letters on the screen are those of a board, and returns where each stands.
func (s *screen) boardPlaces(board match3.Board) map[match3.Cell]image.Point {
	s.t.Helper()
	cells := map[match3.Cell]image.Point{}
	s.until(fmt.Sprint("the board ", board.Rows()), func() bool {
		places, letters := s.places(`([A-Z#!*])`, 53)
		letterAt := map[image.Point]match3.Tile{}
		for i, place := range places {
			letterAt[place] = match3.Tile(letters[i])
		}
		// Column by column, because the letters of one row of tiles need not share a line.
		slices.SortStableFunc(places, func(a, b image.Point) int { return a.X - b.X })
		for i, place := range places {
			cell := match3.Cell{Row: i % board.Size(), Col: i / board.Size()}
			cells[cell] = place
			if board.At(cell) != letterAt[place] {
				return false
			}
		}
		return len(places) == board.Size()*board.Size()
	})
	return cells
}
