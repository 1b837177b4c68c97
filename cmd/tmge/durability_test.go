package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"
)

func (h *home) wantSound(games int) {
	h.t.Helper()
	wantText(h.t, h.tmge("", "db", "check"), fmt.Sprintf("sound: %d game", games))
}

func (h *home) rescueFiles() []string {
	beside, _ := filepath.Glob(filepath.Join(h.dir, "*.jsonl"))
	spare, _ := filepath.Glob(filepath.Join(h.dir, "state", "tmge", "*.jsonl"))
	return append(beside, spare...)
}

func rounds(count int) string { return "n\n" + strings.Repeat("rock\ny\n", count) }

func TestSixteenProcessesOnOneNewLedger(t *testing.T) {
	h := newHome(t)
	var running []*conversation
	for i := range 16 {
		running = append(running, h.talk("play", "prs", "--player", fmt.Sprint("Player ", i%8)))
		running[i].say(rounds(5))
	}
	created := 0
	for _, game := range running {
		game.hangUp()
		created += strings.Count(game.heard, "Created the ledger")
	}
	wantEqual(t, "creations", created, 1)
	h.wantSound(80)
	wantEqual(t, "players", h.sql("SELECT count(*) FROM leaderboard WHERE played = 10"), "8")
}

func TestKillingLosesNothingThatWasShown(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	random := rand.New(rand.NewPCG(9, 9))
	acknowledgement := regexp.MustCompile(`(?m)^(Computer chose|\+\d+ points)`)
	const stored = `SELECT coalesce(sum(iif(game = 'prs', 1, json_array_length(moves))), 0) FROM games JOIN game_moves ON game_id = id`
	before := 0
	for attempt := range 24 {
		args, input := []string{"play", "prs", "--player", "Ann"}, rounds(500)
		if attempt%2 == 1 {
			args, input = []string{"play", "candy", "--player", "Ann", "--player", "Ben"}, everySwap(20)
		}
		if attempt%4 == 3 {
			args, input = []string{"resume"}, "\n"+input
		}
		game := h.talk(args...)
		go game.say(input)
		if attempt > 3 { // the first few die while the ledger is being created
			game.await("? ", ": ", "There is no unfinished game")
		}
		time.Sleep(time.Duration(random.IntN(25_000)) * time.Microsecond)
		game.cmd.Process.Kill()
		game.end()

		h.tmge("", "db", "check")
		h.tmge("", "players", "add", fmt.Sprint("Witness ", attempt)) // so that there is a ledger to ask
		after, err := strconv.Atoi(h.sql(stored))
		h.ok(err)
		if shown := len(acknowledgement.FindAllString(game.heard, -1)); after-before < shown || after-before > shown+1 {
			t.Fatalf("%v: %d moves were shown, and %d stored", args, shown, after-before)
		}
		before = after
		if attempt < 3 {
			h.ok(os.Remove(h.ledger()))
			before = 0
		}
	}
	if before == 0 {
		t.Error("every process was killed before its first move")
	}
}

func TestResumeAfterAKillShowsTheSameScreen(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	game := h.talk("play", "candy", "--player", "Ann", "--seed", "3")
	for range 3 {
		game.say("hint")
		game.await("Try: ")
		game.say(game.await("\n"))
		game.await("Moves left")
	}
	screen := game.await("-----\n")

	second := h.try("", "resume")
	if second.status != 1 || !strings.Contains(second.stderr, "being played in another tmge") {
		t.Fatalf("a second process: %+v", second)
	}
	game.cmd.Process.Kill()
	game.end()
	wantText(t, h.tmge("resume\n"), "Type resume to go on with Candy Crush", "Moves left"+screen)
}

// lockInShell has the sqlite3 shell hold a lock until it is told to go on.
func (h *home) lockInShell(begin string) *conversation {
	needs(h.t, "sqlite3")
	shell := h.talkTo(h.command("sqlite3", "-bail", "-cmd", ".timeout 10000", h.ledger()))
	shell.say(begin, "SELECT 'holding';")
	shell.await("holding")
	return shell
}

func TestPlayGoesOnWhileTheShellHoldsALock(t *testing.T) {
	t.Parallel()
	for _, begin := range []string{"BEGIN IMMEDIATE;", "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE;"} {
		h := newHome(t)
		h.tmge(rounds(1), "play", "prs", "--player", "Ann")
		shell := h.lockInShell(begin)

		// One run ends while the lock lasts, another is killed, and a third outlives it.
		ended := h.try(rounds(2), "play", "prs", "--player", "Ben")
		wantEqual(t, "status", ended.status, 0)
		wantText(t, ended.stderr, "Not saved to the ledger", "locked by another program", ".jsonl")
		killed := h.talk("play", "prs", "--player", "Cat")
		killed.say("n", "rock")
		killed.await("Play again")
		killed.cmd.Process.Kill()
		patient := h.talk("play", "prs", "--player", "Ann")
		patient.say("n", "rock")
		wantText(t, patient.await("Play again"), "Not saved to the ledger")
		wantEqual(t, "rescue files", len(h.rescueFiles()), 3)

		shell.hangUp()
		for start := time.Now(); len(h.rescueFiles()) > 0; time.Sleep(20 * time.Millisecond) {
			if time.Since(start) > hangTimeout {
				t.Fatalf("still waiting: %v", h.rescueFiles())
			}
		}
		wantEqual(t, "rounds", h.sql("SELECT count(*) FROM prs_rounds"), "5")
		patient.hangUp()
		wantText(t, patient.heard, "has caught up")
		h.wantSound(5)
	}
}

func TestResumeFindsMovesThatAreStillInARescueFile(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.tmge("hint\n", "play", "candy", "--player", "Ann")
	shell := h.lockInShell("BEGIN IMMEDIATE;")
	wantText(t, h.tmge("hint\n", "resume"), "Hint:2")
	wantText(t, h.tmge("hint\n", "resume"), "Hint:1")
	shell.hangUp()
	wantText(t, h.tmge("", "resume"), "Hint:0")
	wantEqual(t, "rescue files", len(h.rescueFiles()), 0)
}

// inShell runs a script in which tmge is on the PATH.
func (h *home) inShell(script string, wrapper ...string) *exec.Cmd {
	words := append(wrapper, "sh", "-c", script)
	return h.command(words[0], words[1:]...)
}

func TestAFullDiskLosesNothing(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	disk := filepath.Join(h.dir, "disk")
	h.ok(os.Mkdir(disk, 0o755))
	// The small disk is mounted where only this script sees it.
	private := []string{"unshare", "--map-root-user", "--mount"}
	if h.inShell("mount -t tmpfs tmpfs disk", private...).Run() != nil {
		t.Skip("this system cannot mount a small disk")
	}
	h.env = append(h.env, "TMGE_DB="+filepath.Join(disk, "tmge.db"))
	// The disk is filled once the log has been emptied, which would otherwise make room again.
	game := h.talkTo(h.inShell(`mount -t tmpfs -o size=1m tmpfs disk
		tmge players add Ann
		(read _; while [ -s disk/tmge.db-wal ]; do sleep 0.05; done; cat /dev/zero >disk/filler; echo FILLED) <go 2>/dev/null &
		tmge play prs --player Ann
		rm disk/filler
		tmge db check`, private...))
	h.ok(h.command("mkfifo", "go").Run())
	game.say("n", "rock", "y")
	game.await("Play again")
	h.ok(os.WriteFile(filepath.Join(h.dir, "go"), []byte("\n"), 0o644))
	game.await("FILLED")
	game.say("rock", "y", "rock", "n")
	game.hangUp()
	wantText(t, game.heard, "Not saved to the ledger", "is full", "Games played:    3", "brought into the ledger: 2", "sound: 3 games")
}

func TestWhenNoFileCanGrowResultsArePrinted(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.tmge(rounds(1), "play", "prs", "--player", "Ann")
	result := h.finish(h.inShell("ulimit -f 0; tmge play prs --player Ann"), rounds(2))
	wantEqual(t, "status", result.status, 1)
	wantText(t, result.stderr, "Not saved to the ledger", "No rescue file can be written", "tmge db import")
	h.wantSound(1)
	wantText(t, h.tmge(result.stdout[strings.Index(result.stdout, "{"):], "db", "import", "-"), "Imported 2 new games")
	h.wantSound(3)
}

func TestAReadOnlyLedgerStillReportsAndLosesNothing(t *testing.T) {
	t.Parallel()
	var obeyPermissions []string
	if os.Geteuid() == 0 {
		needs(t, "setpriv")
		obeyPermissions = []string{"setpriv", "--inh-caps=-dac_override", "--bounding-set=-dac_override"}
	}
	for _, locked := range []string{"shelf/tmge.db", "shelf"} {
		h := newHome(t)
		h.env = append(h.env, "TMGE_DB=shelf/tmge.db")
		h.tmge(rounds(1), "play", "prs", "--player", "Ann")
		h.ok(os.Chmod(filepath.Join(h.dir, locked), 0o555))
		result := h.finish(h.inShell(`set -e; tmge play prs --player Ann; tmge report stats; tmge db check
			tmge db backup copy.db; tmge db export; ls shelf/*-wal || ! tmge players add Ben`, obeyPermissions...), rounds(2))
		h.ok(os.Chmod(filepath.Join(h.dir, locked), 0o755))
		wantText(t, h.succeeded(result), "Games played:    2", "Number of games played: 1", "sound: 1 game")
		wantText(t, result.stderr, "Not saved to the ledger", "read-only", "No such file")
		h.wantSound(3)
	}
}

func TestABackupIsWholeWhileOthersPlay(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	game := h.talk("play", "prs", "--player", "Ann")
	go func() {
		// Play lasts until the test ends, which closes the input.
		for _, err := io.WriteString(game.input, "n\n"); err == nil; {
			_, err = io.WriteString(game.input, "rock\ny\n")
		}
	}()
	game.await("Play again")
	go io.Copy(io.Discard, game.output)
	seen := map[string]bool{}
	for i := 0; len(seen) < 3; i++ {
		if i == 50 {
			t.Fatal("nobody played between the backups")
		}
		copy := fmt.Sprint("copy", i, ".db")
		h.tmge("", "db", "backup", copy)
		seen[h.tmge("", "db", "check", "--db", copy)] = true
	}
}
