//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestRestore(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.tmge(rounds(1), "play", "prs", "--player", "Ann")
	h.tmge("", "db", "backup", "good.db")
	h.tmge("", "db", "backup", "edited.db")
	h.ok(h.command("sqlite3", "edited.db", "UPDATE seats SET score = 9").Run())
	h.ok(os.WriteFile(filepath.Join(h.dir, "export.jsonl"), []byte(h.tmge("", "db", "export")), 0o644))
	refused := func(file, says string) {
		t.Helper()
		result := h.try("", "db", "restore", file)
		wantEqual(t, "status", result.status, 1)
		wantText(t, result.stderr, says)
		h.wantSound(2)
	}
	game := h.talk("play", "prs", "--player", "Ann")
	game.say("n", "rock")
	game.await("Play again")
	refused("good.db", "open in another program")
	game.hangUp()
	refused("edited.db", "in the backup, so nothing was restored")
	refused("export.jsonl", "tmge db import")
	refused("missing.db", "no such file")
	refused(h.ledger(), "the ledger itself")

	wantText(t, h.tmge("", "db", "restore", "good.db"), "1 game checked", "tmge.before-restore.db")
	h.wantSound(1)
	wantText(t, h.tmge("", "db", "check", "--db", "tmge.before-restore.db"), "sound: 2 games")
}

func TestABackupPutInPlaceDuringPlayStaysSoundAndGetsTheSitting(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.tmge(rounds(1), "play", "prs", "--player", "Ann")
	h.tmge("", "db", "backup", "backup.db")
	h.tmge(rounds(1), "play", "prs", "--player", "Ann")
	game := h.talk("play", "prs", "--player", "Ben")
	game.say("n", "rock")
	game.await("Play again")
	// The player's process is suspended, so that another opens the replaced ledger first.
	h.ok(game.cmd.Process.Signal(syscall.SIGSTOP))
	h.ok(os.Rename(filepath.Join(h.dir, "backup.db"), h.ledger()))
	h.wantSound(1)
	h.ok(game.cmd.Process.Signal(syscall.SIGCONT))
	game.say("y", "rock", "n")
	game.hangUp()
	wantText(t, game.heard, "was replaced by another file", "all that it held is kept in")
	h.wantSound(3)
	kept, _ := filepath.Glob(filepath.Join(h.dir, "tmge.as-of-*.db"))
	wantText(t, h.tmge("", "db", "check", "--db", kept[0]), "sound: 3 games")
}

func TestAnUpgradeThatIsKilledChangesNothing(t *testing.T) {
	t.Parallel()
	h := frozenHome(t, "1")
	const state = `SELECT max(version_id), (SELECT count(*) FROM results), (SELECT count(*) FROM sqlite_schema) FROM goose_db_version`
	// This holds the upgrade up for good, after it has run its migration.
	h.sql(`CREATE TRIGGER endless AFTER INSERT ON goose_db_version BEGIN
		SELECT count(*) FROM (WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n); END`)
	before := h.sql(state)
	upgrading := h.talk("report", "stats")
	for backup := filepath.Join(h.dir, "tmge.before-schema-1.db"); ; h.sql("SELECT 1") {
		if _, err := os.Stat(backup); err == nil {
			break
		}
	}
	wantEqual(t, "during the upgrade", h.sql(state), before)
	h.ok(upgrading.cmd.Process.Kill())
	upgrading.end()
	wantEqual(t, "after the kill", h.sql(state), before)
	h.sql(`DROP TRIGGER endless`)
	result := h.try("", "db", "check")
	wantText(t, result.stderr+h.succeeded(result), "Upgraded the ledger from schema 1 to 3", "The ledger is sound")
}

func TestAFullDiskCanStillBeRead(t *testing.T) {
	t.Parallel()
	h := frozenHome(t, "1")
	h.ok(os.Mkdir(filepath.Join(h.dir, "disk"), 0o755))
	private := []string{"unshare", "--map-root-user", "--mount"}
	if h.inShell("mount -t tmpfs tmpfs disk", private...).Run() != nil {
		t.Skip("this system cannot mount a small disk")
	}
	result := h.finish(h.inShell(`set -e; mount -t tmpfs -o size=2m tmpfs disk
		cp tmge.db disk/old.db; tmge db backup disk/new.db; tmge report summary >summary
		cat /dev/zero >disk/filler || true
		export TMPDIR=$PWD/disk
		for ledger in old new; do
			tmge report summary --db disk/$ledger.db | cmp - summary
			tmge db export --db disk/$ledger.db >$ledger.jsonl
			tmge db backup $ledger.db --db disk/$ledger.db
			tmge db check --db $ledger.db
		done
		cmp old.jsonl new.jsonl`, private...), "")
	wantEqual(t, "sound backups", strings.Count(h.succeeded(result), "The ledger is sound"), 2)
}

func TestAnIgnoredSignalStaysIgnored(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	game := h.talkTo(h.inShell(`trap '' HUP INT; exec tmge play prs --player Ann`))
	game.say("n")
	for _, signal := range []syscall.Signal{syscall.SIGHUP, syscall.SIGINT} {
		game.say("rock", "y")
		game.await("Play again")
		h.ok(game.cmd.Process.Signal(signal))
	}
	game.say("rock", "n")
	game.hangUp()
	h.wantSound(3)
}

func TestFoldersUnderXDGArePrivate(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.env = append(h.env, "TMGE_DB=")
	h.tmge("", "players", "add", "Ann")
	for _, folder := range []string{"data", "data/tmge"} {
		info, err := os.Stat(filepath.Join(h.dir, folder))
		h.ok(err)
		wantEqual(t, folder, info.Mode().Perm(), 0o700)
	}
}

// sharedHome is a home whose ledger lies in a folder that every account may write.
func sharedHome(t *testing.T) *home {
	if os.Geteuid() != 0 {
		t.Skip("only root can act as two accounts")
	}
	h := newHome(t)
	program, err := exec.LookPath("tmge")
	h.ok(err)
	h.ok(os.WriteFile(filepath.Join(h.dir, "tmge"), []byte(readFile(t, program)), 0o755))
	h.ok(os.Chmod(filepath.Dir(h.dir), 0o755))
	h.ok(os.Chmod(h.dir, os.ModeSticky|0o777))
	return h
}

// as runs a shell script under an account that has no name and no other files.
func (h *home) as(account uint32, script string) *exec.Cmd {
	cmd := h.inShell("umask 022; set -e; PATH=$PWD:$PATH; " + script)
	cmd.Env = append(cmd.Env[:len(cmd.Env):len(cmd.Env)], fmt.Sprintf("XDG_STATE_HOME=%s/state-%d", h.dir, account))
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: account, Gid: account}}
	return cmd
}

func TestAnAccountThatMayOnlyReadHarmsNobody(t *testing.T) {
	t.Parallel()
	const owner, reader = 61001, 61002
	h := sharedHome(t)
	run := func(account uint32, input, script string) string {
		t.Helper()
		return h.succeeded(h.finish(h.as(account, script), input))
	}
	game := h.talkTo(h.as(owner, "exec tmge play prs --player Ann"))
	game.say("n", "rock")
	game.await("Play again")
	wantText(t, run(reader, "", "tmge db check"), "sound: 1 game")
	game.hangUp()
	wantText(t, run(reader, "", "tmge db check; test ! -e tmge.db-wal; test ! -e tmge.db-shm"), "sound: 1 game")

	// The owner cannot remove the reader's rescue file from this folder.
	run(reader, rounds(2), "tmge play prs --player Guest")
	wantText(t, run(owner, "", "tmge db check; tmge players remove Guest --with-games; tmge db check"), "sound: 3 games", "sound: 1 game")
	wantEqual(t, "rescue files", len(h.rescueFiles()), 1)
	run(reader, "", "tmge players")
	wantEqual(t, "rescue files once their author has looked", len(h.rescueFiles()), 0)

	// The sqlite3 shell does leave side files, which the owner clears away where the folder allows.
	needs(t, "sqlite3")
	h.ok(os.Chmod(h.dir, 0o777))
	run(reader, "", "sqlite3 tmge.db 'SELECT count(*) FROM games'; test -e tmge.db-shm")
	run(owner, "", "tmge players add Ben")
}
