//go:build unix

package main

import (
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

func TestTheTerminalIsGivenBackAndNothingLost(t *testing.T) {
	signal := func(signal syscall.Signal) func(*screen) {
		return func(s *screen) { s.ok(s.cmd.Process.Signal(signal)) }
	}
	for name, leave := range map[string]func(*screen){
		"q":       func(s *screen) { s.press("q") },
		"Ctrl-C":  func(s *screen) { s.press("\x03") },
		"SIGINT":  signal(syscall.SIGINT),
		"SIGTERM": signal(syscall.SIGTERM),
		"SIGHUP":  signal(syscall.SIGHUP),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := newHome(t)
			s := h.fullScreen("play", "prs", "--player", "Bob")
			s.step("instructions", "nrp")
			s.await("Games played:    2")
			if s.givenBack() {
				t.Fatal("the terminal was never taken")
			}
			leave(s)
			s.end()
			s.await("Games played:    2", "Tied games:")
			wantEqual(t, "rounds", h.sql("SELECT count(*) FROM prs_rounds"), "2")
		})
	}
}

func TestBejeweledTimesOutOnTheFullScreen(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.env = append(h.env, "TMGE_TEST_NOW=2026-03-01T12:00:00Z", "TMGE_TEST_STEP=100ms")
	s := h.fullScreen("play", "bejeweled", "--player", "Ann")
	s.step("Enter  start", "\r")
	s.await("Level 1 failed.", "Ann scores 0 of the 5 needed.", "LEVEL 2 of 5")
	wantEqual(t, "level", h.sql("SELECT cleared, seconds_used = 10 FROM level_results"), "0|1")
}

func TestASmallWindowSaysWhatItNeeds(t *testing.T) {
	t.Parallel()
	s := newHome(t).fullScreen("play", "candy", "--player", "Ann")
	s.await("Moves left: 10")
	s.resize(50, 12)
	s.await("It needs 80x23 and has 50x12.")
	s.resize(120, 40)
	s.await("Moves left: 10")
	s.resize(20, 5)
	s.step("small", "\x03")
	wantEqual(t, "status", s.end(), 0)
}

func TestCtrlZSuspendsAndStopsTheClock(t *testing.T) {
	const play = "tmge play bejeweled --player Ann --no-animation"
	for name, command := range map[string]string{"alone": play, "in a script": "sh -c '" + play + "; true'"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			needs(t, "bash")
			h := newHome(t)
			h.setClock(0)
			h.env = append(h.env, "PS1=shell> ")
			s := h.onScreen(h.command("bash", "--norc", "--noediting", "-i"), false)
			s.step("shell>", command+"\n")
			s.step("Enter  start", "\r")
			s.await("Space pick")
			h.setClock(1500 * time.Millisecond)
			s.step("Time Left: 8", "\x1a")
			s.await("Stopped")
			s.until("the terminal to be given back", s.givenBack)
			h.setClock(time.Minute)
			s.press("fg\n")
			s.await("Time Left: 8")
			h.setClock(time.Minute + time.Second)
			s.step("Time Left: 7", "\x03")
			s.until("the terminal to be given back", s.givenBack)
		})
	}
}

func TestALostFocusStopsTheClockAndHidesTheBoard(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.setClock(0)
	s := h.fullScreen("play", "bejeweled", "--player", "Ann", "--no-animation")
	s.step("Enter  start", "\r")
	s.await("Space pick")
	h.setClock(1500 * time.Millisecond)
	s.step("Time Left: 8", ansi.Blur)
	s.await("The clock is stopped.")
	if strings.Contains(s.text(), "▄") {
		t.Errorf("the board can be studied:\n%s", s.text())
	}
	h.setClock(time.Minute)
	s.press(ansi.Focus)
	s.await("Time Left: 8")
}

func TestOtherKeyboardsPlay(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	s := h.fullScreen("play", "prs", "--player", "Bob")
	const kittyS, heldS, russianCtrlC = "\x1b[115;;115u", "\x1b[115;1:2;115u", "\x1b[1089::99;5u"
	s.step("instructions", "ткз"+kittyS+strings.Repeat(heldS, 30))
	s.step("You entered: scissors", russianCtrlC)
	wantEqual(t, "status", s.end(), 0)
	wantEqual(t, "rounds", h.sql("SELECT count(*) FROM prs_rounds"), "3")
}

func TestQuitInFullLeavesNothingToTheShell(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	s := h.onScreen(h.command("sh", "-c", `tmge; echo ended; read line; echo "read [$line]"`), false)
	s.step("Latest results", "quit\r")
	s.step("ended", "next\r")
	s.await("read [next]")
}

func TestCtrlZWithoutAShellIsNoTrap(t *testing.T) {
	t.Parallel()
	s := newHome(t).fullScreen()
	s.step("Latest results", "\x1a")
	s.step("press Enter to go on", "\n")
	s.await("Latest results")
	s.press("\x1a")
	s.until("the terminal to be given back", s.givenBack)
	s.press("\x03")
	s.end()
}

func TestTheScreenSaysWhenTheLedgerIsLocked(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.tmge("", "players", "add", "Bob")
	s := h.fullScreen("play", "prs", "--player", "Bob")
	s.await("instructions")
	shell := h.lockInShell("BEGIN IMMEDIATE;")
	s.press("r")
	s.await("Not in the ledger yet", "Not saved to the ledger", "Games played:    1")
	shell.hangUp()
	s.await("has caught up") // with no key pressed
	if strings.Contains(s.text(), "Not in the ledger yet") {
		t.Errorf("the warning stays:\n%s", s.text())
	}
	wantEqual(t, "rounds", h.sql("SELECT count(*) FROM prs_rounds"), "1")
}

func TestAPlainTerminalGetsOnlyWhatItCanShow(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.env = append(h.env, "LANG=C", "NO_COLOR=1")
	s := h.fullScreen("--player", "José")
	s.step("Playing: Jose", "2\r")
	s.step("Moves left: 10", "i")
	s.await("Try: ")
	output := s.output()
	output = output[strings.Index(output, "\x1b[?1049h"):]
	if colour := regexp.MustCompile(`\x1b\[(\d+;)*([349][0-8]|10[0-7])(;\d+)*m`).FindString(output); colour != "" {
		t.Errorf("colour under NO_COLOR: %q", colour)
	}
	wantEqual(t, "bytes", len(output), utf8.RuneCountInString(output))
}
