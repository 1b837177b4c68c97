package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Each folder of testdata/frozen is what one release wrote: a ledger with games of every
// kind, unfinished and void ones too, its export, and what some commands then printed as JSON.
// Nothing in such a folder is ever changed.
func frozenVersions(t *testing.T) (versions []string) {
	folders, _ := filepath.Glob("testdata/frozen/*")
	if len(folders) == 0 {
		t.Fatal("there are no frozen formats")
	}
	for _, folder := range folders {
		versions = append(versions, filepath.Base(folder))
	}
	return versions
}

// frozenOutput returns what each command printed.
func frozenOutput(t *testing.T, version string) (printed map[string]any) {
	if err := json.Unmarshal([]byte(readFile(t, "testdata/frozen/"+version+"/printed.json")), &printed); err != nil {
		t.Fatal(err)
	}
	return printed
}

func frozenHome(t *testing.T, version string) *home {
	h := newHome(t)
	h.env = append(h.env, "TMGE_TEST_NOW=2026-03-01T20:00:00Z")
	h.ok(os.WriteFile(h.ledger(), []byte(readFile(t, "testdata/frozen/"+version+"/ledger.db")), 0o644))
	return h
}

func TestEveryReleasedFormatStillOpens(t *testing.T) {
	t.Parallel()
	for _, version := range frozenVersions(t) {
		folder := "testdata/frozen/" + version
		opened, imported := frozenHome(t, version), frozenHome(t, version)
		imported.ok(os.Remove(imported.ledger()))
		imported.tmge(readFile(t, folder+"/export.jsonl"), "db", "import", "-")
		for _, h := range []*home{opened, imported} {
			wantText(t, h.tmge("", "db", "check"), "The ledger is sound")
			for command, then := range frozenOutput(t, version) {
				var now any
				h.ok(json.Unmarshal([]byte(h.tmge("", strings.Fields(command+" --format json")...)), &now))
				if difference := lost(then, now); difference != "" {
					t.Errorf("%s: tmge %s: %s", folder, command, difference)
				}
			}
			wantText(t, h.tmge("\nresign\n", "resume"), "Resuming game", "Final score")
		}
		for line := range strings.Lines(readFile(t, folder+"/migrations.sha256")) {
			sum, name, _ := strings.Cut(strings.TrimSpace(line), "  ")
			if fmt.Sprintf("%x", sha256.Sum256([]byte(readFile(t, projectRoot+"/migrations/"+name)))) != sum {
				t.Errorf("the released migration %s was edited", name)
			}
		}
	}
}

func TestEveryReleasesBackupsAndRescueFilesOpenWithTheirMembers(t *testing.T) {
	t.Parallel()
	for _, version := range frozenVersions(t) {
		opened, restored, rescued := frozenHome(t, version), frozenHome(t, version), newHome(t)
		const games, members = `SELECT count(*) FROM games`, `SELECT fingerprint, player_id, comment, added_at FROM club_keys;
			SELECT code_hash, player_id, expires_at FROM club_invitations`
		wantGames, wantMembers := opened.sql(games), ""
		if version != "1" {
			wantMembers = opened.sql(members)
		}
		opened.tmge("", "players", "list")
		restored.ok(os.Rename(restored.ledger(), filepath.Join(restored.dir, "backup.db")))
		restored.tmge("", "db", "restore", "backup.db")
		for _, h := range []*home{opened, restored} {
			wantEqual(t, "games of release "+version, h.sql(games), wantGames)
			wantEqual(t, "members of release "+version, h.sql(members), wantMembers)
		}

		// A rescue file is an export without events.
		var file strings.Builder
		for line := range strings.Lines(readFile(t, "testdata/frozen/"+version+"/export.jsonl")) {
			if !strings.HasPrefix(line, `{"type":"event"`) {
				file.WriteString(line)
			}
		}
		rescued.ok(os.WriteFile(rescued.ledger()+".rescue-0123abcd.jsonl", []byte(file.String()), 0o644))
		wantText(t, rescued.tmge("", "db", "check"), "sound: "+wantGames+" games")
	}
}

func TestAnUpgradedLedgerStillExportsForItsOwnRelease(t *testing.T) {
	t.Parallel()
	header := func(export string) (h struct{ Version int }) {
		if err := json.NewDecoder(strings.NewReader(export)).Decode(&h); err != nil {
			t.Fatal(err)
		}
		return h
	}
	for _, version := range frozenVersions(t) {
		wantEqual(t, "the export of release "+version, header(frozenHome(t, version).tmge("", "db", "export")),
			header(readFile(t, "testdata/frozen/"+version+"/export.jsonl")))
	}
}

// lost says where a JSON value no longer holds all that an earlier one did. New keys are allowed.
func lost(then, now any) string {
	switch then := then.(type) {
	case map[string]any:
		object, _ := now.(map[string]any)
		for key, value := range then {
			if _, ok := object[key]; !ok {
				return "." + key + " is gone"
			} else if difference := lost(value, object[key]); difference != "" {
				return "." + key + difference
			}
		}
		return ""
	case []any:
		list, ok := now.([]any)
		if !ok || len(list) != len(then) {
			return fmt.Sprintf(" had %d entries and has %d", len(then), len(list))
		}
		for i := range then {
			if difference := lost(then[i], list[i]); difference != "" {
				return fmt.Sprintf("[%d]%s", i, difference)
			}
		}
		return ""
	case float64:
		if number, ok := now.(float64); ok && math.Abs(number-then) < 1e-6 { // processors round differently
			return ""
		}
	}
	if then != now {
		return fmt.Sprintf(" was %v and is %v", then, now)
	}
	return ""
}
