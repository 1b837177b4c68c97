package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

// allReports is every report's data, without the IDs that are local to a ledger.
func (h *home) allReports() string {
	var all strings.Builder
	for _, report := range []string{
		"history --limit 0", "stats", "summary", "leaderboard --bots --limit 0", "leaderboard --by rating --limit 0",
		"levels", "daily --since 2020-01-01", "player Otter", "versus Otter Magpie",
	} {
		all.WriteString(h.tmge("", append([]string{"report", "--format", "json"}, strings.Fields(report)...)...))
	}
	return regexp.MustCompile(`"(\w+_)?ids?": ?(\d+|\[[\d\[\], ]*\])`).ReplaceAllString(all.String(), "")
}

func simulatedHome(t testing.TB, seed string) *home { return homeWithGames(t, "300", seed) }

func homeWithGames(t testing.TB, games, seed string) *home {
	h := newHome(t)
	h.env = append(h.env, "TMGE_TEST_NOW=2026-03-01T12:00:00Z")
	h.tmge("", "simulate", "--db", h.ledger(), "--games", games, "--players", "4", "--days", "20", "--quest", "--seed", seed)
	return h
}

func (h *home) takeFrom(other *home) string {
	return h.tmge(other.tmge("", "db", "export"), "db", "import", "-")
}

func TestExportThenImportGivesEqualReports(t *testing.T) {
	t.Parallel()
	source, copy := simulatedHome(t, "1"), newHome(t)
	copy.env = append(copy.env, "TMGE_TEST_NOW=2026-03-01T12:00:00Z")
	source.tmge(everySwap(1), "play", "candy", "--player", "世蓮", "--bot", "easy", "--seed", "-9223372036854775808")
	source.tmge("", "void", "10-20")
	wantText(t, copy.takeFrom(source), "Imported 301 new games and 5 new players")
	wantText(t, copy.takeFrom(source), "Imported 0 new games and 0 new players; 0 updated, 301 already here")
	wantEqual(t, "reports", copy.allReports(), source.allReports())
	wantEqual(t, "export", copy.tmge("", "db", "export"), source.tmge("", "db", "export"))
	copy.wantSound(301)
}

func TestTwoHouseholdsEndWithTheSameReports(t *testing.T) {
	t.Parallel()
	a, b := simulatedHome(t, "1"), simulatedHome(t, "2")
	a.tmge("hint\n", "play", "candy", "--player", "Otter")
	stale := a.tmge("", "db", "export")
	b.takeFrom(a)

	// Both carry the one game on, and both correct what they share.
	a.tmge("hint\n", "resume")
	b.tmge(everySwap(1), "resume")
	a.tmge("", "void", "5-9")
	a.tmge("", "players", "merge", "Lynx", "Otter")
	b.tmge("", "players", "rename", "Badger", "Brock")
	b.tmge(rounds(3), "play", "prs", "--player", "Lynx")
	b.env = append(b.env, "TMGE_TEST_NOW=2026-03-01T12:30:00Z")
	b.tmge("", "void", "305")
	b.tmge("", "void", "305", "--undo")

	wantText(t, a.takeFrom(b), "Badger is now Brock")
	wantText(t, b.takeFrom(a), "Merged Lynx into Otter", "Void for good: ", "Made void, as in the file: ", "tmge.before-import.db")
	wantText(t, b.tmge("", "players", "--db", "tmge.before-import.db"), "\nLynx ")
	b.tmge(stale, "db", "import", "-")
	b.env = append(b.env, "TMGE_TEST_NOW=2026-03-01T12:00:00Z")
	wantEqual(t, "reports", a.allReports(), b.allReports())
	wantEqual(t, "void", a.sql("SELECT group_concat(id) FROM games WHERE void_set_at > 0 AND void"), "6,7,8,9")
	a.wantSound(604)
	b.wantSound(604)
}

func TestALedgerRestoredFromADumpOpens(t *testing.T) {
	t.Parallel()
	source, restored := simulatedHome(t, "1"), newHome(t)
	restored.env = append(restored.env, "TMGE_TEST_NOW=2026-03-01T12:00:00Z")
	restored.sql(source.sql(".dump"))
	wantEqual(t, "reports", restored.allReports(), source.allReports())
	restored.tmge(rounds(1), "play", "prs", "--player", "Otter")
	restored.wantSound(301)
	wantEqual(t, "journal", restored.sql("PRAGMA journal_mode"), "wal")
}

func TestCheckNamesEachEditedGameAndRepairMendsIt(t *testing.T) {
	t.Parallel()
	original := homeWithGames(t, "20", "1") // each edit replays them all several times
	content, err := os.ReadFile(original.ledger())
	original.ok(err)
	want := original.tmge("", "db", "export")
	// The first four games are one of each kind, in the order of the menu.
	for edit, fault := range map[string]string{
		"UPDATE seats SET score = score + 1 WHERE game_id = 2 AND seat = 1":                                                    `game 2: \w+'s score is stored as \d+, but the moves give \d+`,
		"UPDATE seats SET outcome = 'solo' WHERE game_id = 3 AND seat = 1":                                                     `game 3: \w+'s outcome is stored as "solo"`,
		"UPDATE seats SET throw = NULL WHERE game_id = 3":                                                                      `game 3: \w+'s throw`,
		"UPDATE knights SET hitpoints = 500 WHERE game_id = 4":                                                                 `game 4: \w+'s knight`,
		"UPDATE levels SET score = 999 WHERE game_id = 1 AND level = 3 AND seat = 1":                                           `game 1: \w+'s level 3 score is stored as 999`,
		"UPDATE levels SET hints_used = 9 WHERE game_id = 2":                                                                   `game 2: \w+'s level 1 has figures`,
		"DELETE FROM levels WHERE game_id = 2 AND level = 5 AND seat = 2 - (SELECT count(*) = 1 FROM seats WHERE game_id = 2)": `game 2: .*level 5 is missing`,
		"UPDATE games SET finished_at = NULL WHERE id = 4":                                                                     `game 4: it is stored as unfinished`,
		"UPDATE games SET staged = 1 WHERE id = 4":                                                                             `game 4: whether it is rated`,
		"DROP VIEW results; DROP TABLE derived_totals; DROP INDEX seats_by_player":                                             `the view results is missing`,
		"DELETE FROM players WHERE id IN (1, 4)":                                                                               `row\(s\) of seats refer to a missing row of players`,
		"UPDATE players SET is_bot = 0 WHERE id = 2":                                                                           `player 2 \(Computer \(medium\)\) was changed`,
		"UPDATE derived_ratings SET rating = 3000":                                                                             `derived_ratings differs`,
		"INSERT INTO game_moves VALUES (9999, '[]')":                                                                           `SQLite: 1 row\(s\) of game_moves`,
	} {
		h := newHome(t)
		h.ok(os.WriteFile(h.ledger(), content, 0o644))
		h.sql(edit)
		if found := h.try("", "db", "check"); found.status != 1 || !regexp.MustCompile(fault).MatchString(found.stdout) {
			t.Fatalf("%s: %+v", edit, found)
		}
		wantText(t, h.tmge("", "db", "check", "--repair"), "tmge.before-repair.db", "sound: 20 games")
		if h.tmge("", "db", "export") != want || h.try("", "db", "check", "--db", "tmge.before-repair.db").status != 1 {
			t.Errorf("%s: the repair or its backup is wrong", edit)
		}
	}
}

func TestAGameBeyondRepairCanBeVoided(t *testing.T) {
	t.Parallel()
	h := simulatedHome(t, "1")
	earlier := h.tmge("", "db", "export")
	h.sql("DELETE FROM seats WHERE game_id = 1; DELETE FROM levels WHERE game_id = 1; UPDATE games SET finished_at = NULL WHERE id = 1")
	wantText(t, h.tmge("", "resume", "--player", "Computer (hard)"), "no unfinished game")
	h.sql("UPDATE games SET seed = seed + 1 WHERE id = 2; UPDATE game_moves SET moves = 'oops' WHERE game_id = 3")
	h.sql("UPDATE game_moves SET moves = '[]' WHERE game_id = 4; UPDATE games SET finished_at = NULL WHERE id = 4")
	found := h.try("", "db", "check", "--repair")
	wantEqual(t, "status", found.status, 1)
	wantText(t, found.stdout, "game 2 does not replay", "game 3 does not replay", "game 4 does not replay")
	wantText(t, h.try("", "resume", "4").stderr, "does not replay")
	wantText(t, h.try("", "db", "export").stderr, "an import would refuse this export (game 1: ")
	wantText(t, h.try("", "replay", "2").stderr, "does not replay")
	h.tmge("", "void", "1-4")
	h.wantSound(296)
	wantText(t, newHome(t).takeFrom(h), "Imported 296 new games")
	wantText(t, h.tmge(earlier, "db", "import", "-"), "1 updated, 299 already here")
}

func TestRepairTakesAnEditedNameForARename(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.tmge(rounds(1), "play", "prs", "--player", "Bob")
	h.sql("UPDATE players SET name = 'Bobby' WHERE name = 'Bob'; INSERT INTO players (name, is_bot) VALUES ('Zoe', 0), ('zoe', 0)")
	wantText(t, h.try("", "db", "check").stdout, "player 4 (Bobby) was changed", "player 5 (Zoe)")
	h.tmge("", "db", "check", "--repair")
	wantEqual(t, "players", h.tmge("", "players"), "Bobby     1 game, formerly Bob\nZoe       0 games\nPlayer 6  0 games\n")
}

func TestSavingGoesOnAfterTheLastGameWasDeletedInTheShell(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.tmge(rounds(2), "play", "prs", "--player", "Bob")
	h.sql("DELETE FROM games WHERE id = 2")
	h.tmge(rounds(1), "play", "prs", "--player", "Bob")
	wantEqual(t, "games", h.sql("SELECT group_concat(game_id) FROM prs_rounds"), "1,3")
	wantText(t, h.tmge("", "db", "check", "--repair"), "sound: 2 games")
}

func TestASittingKeepsItsPlayerWhenTheNamePassesOn(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	game := h.talk("play", "prs", "--player", "Bob")
	game.say("n", "rock", "y")
	game.await("Play again")
	h.tmge("", "players", "rename", "Bob", "Robert")
	h.tmge("", "players", "add", "Bob")
	game.say("rock")
	game.hangUp()
	wantEqual(t, "players", h.sql("SELECT group_concat(player) FROM prs_rounds"), "Robert,Robert")
}

func TestAnIDIsNeverUsedTwice(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.tmge(rounds(2), "play", "prs", "--player", "Guest")
	h.tmge("", "players", "remove", "Guest", "--with-games")
	h.tmge(rounds(1), "play", "prs", "--player", "Ann")
	wantEqual(t, "ID", h.sql("SELECT game_id FROM prs_rounds"), "3")
}

func TestAMergeDuringAGameIsTold(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	duel := h.talk("play", "duel", "--player", "Al", "--player", "Bo")
	duel.say("", "1", "", "1", "1", "1")
	duel.await("ready to begin")
	h.tmge("", "players", "merge", "Al", "Bo")
	duel.say("y")
	duel.await("Al and Bo were merged into one player meanwhile")
	wantEqual(t, "status", duel.end(), 1)
}

func TestAnInterruptedImportChangesNothing(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.tmge(rounds(1), "play", "prs", "--player", "Ann")
	importing := h.talk("db", "import", "-")
	export := simulatedHome(t, "1").tmge("", "db", "export")
	importing.say(strings.Repeat(export, 1+(2<<20)/len(export))) // more than any buffer holds, so the import has begun
	h.ok(importing.cmd.Process.Signal(syscall.SIGINT))
	wantEqual(t, "status", importing.end(), 130)
	wantText(t, importing.heard, "Nothing was changed")
	h.wantSound(1)
}

func TestLongWorkShowsABarOnATerminal(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	simulating := h.talkOnTerminal("simulate", "--db", h.ledger(), "--games", "1000000")
	simulating.await("Playing █", "Playing ░")
	simulating.await("%")
	h.ok(simulating.cmd.Process.Signal(syscall.SIGINT))
	simulating.await("Interrupted.")
	wantEqual(t, "status", simulating.end(), 130)
	wantText(t, h.tmge("", "db", "check"), "sound")
	if left, _ := filepath.Glob(h.ledger() + "?*"); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}
