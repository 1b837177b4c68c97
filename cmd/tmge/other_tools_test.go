package main

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// ownObjects is what a user might add to a ledger. It uses features that the sqlite3 shell has and tmge's SQLite
// lacks, and names that later schemas need.
const ownObjects = `
	CREATE TABLE dues (player TEXT, state TEXT CHECK (state IN ("paid", "owing")));
	INSERT INTO dues VALUES ('Otter', 'paid');
	CREATE INDEX dues_open ON dues (player) WHERE state = "owing";
	CREATE TABLE mail (address TEXT CHECK (address REGEXP '@'), digest AS (hex(sha3(address))));
	INSERT INTO mail VALUES ('a@example.org');
	CREATE INDEX mail_by_digest ON mail (sha3(address));
	CREATE TABLE lockers (label TEXT COLLATE uint PRIMARY KEY) WITHOUT ROWID;
	INSERT INTO lockers VALUES ('a10'), ('a9');
	CREATE VIRTUAL TABLE minutes USING fts4 (text);
	INSERT INTO minutes VALUES ('the cup was lost');
	CREATE VIEW weeks AS SELECT value FROM generate_series(1, 3);
	CREATE TABLE loans (player INTEGER REFERENCES players, title TEXT REFERENCES dues (state));
	INSERT INTO loans VALUES (999, 'none');
	CREATE TABLE seen (what TEXT);
	CREATE TRIGGER note_games AFTER INSERT ON games BEGIN INSERT INTO seen VALUES ("a game"); END;
	CREATE TRIGGER note_results INSTEAD OF DELETE ON results BEGIN INSERT INTO seen VALUES ('a result'); END;
	CREATE TRIGGER broken AFTER DELETE ON dues BEGIN DELETE FROM gone; END;
	CREATE TABLE achievements (what TEXT);
	INSERT INTO achievements VALUES ('a cake');
	ALTER TABLE players ADD COLUMN nickname TEXT DEFAULT 'Ace';`

func TestWhatTheShellLetsPeopleAddSurvivesUpgradeBackupAndRestore(t *testing.T) {
	t.Parallel()
	takenColumn := map[string]string{"1": "games.race", "2": "club_keys.came_from"}
	for version, taken := range takenColumn { // the releases whose ledgers need an upgrade
		h := frozenHome(t, version)
		h.sql(ownObjects)
		table, column, _ := strings.Cut(taken, ".")
		h.sql("ALTER TABLE " + table + " ADD COLUMN " + column + " TEXT")

		upgraded := h.try("", "db", "check")
		wantText(t, upgraded.stdout+upgraded.stderr, "The ledger is sound", "Your table achievements is now called my_achievements", table+".my_"+column)
		h.tmge("n\nrock\nn\n", "play", "prs", "--player", "Ann")
		h.tmge("", "db", "backup", "copy.db")
		h.ok(os.Remove(h.ledger()))
		h.tmge("", "db", "restore", "copy.db")
		wantEqual(t, "what was added", h.sql(`PRAGMA integrity_check; DELETE FROM results WHERE game_id = (SELECT max(id) FROM games) AND seat = 1;
			SELECT state FROM dues; SELECT length(digest) FROM mail; SELECT min(label) FROM lockers; SELECT count(*) FROM minutes WHERE text MATCH 'cup';
			SELECT count(*) FROM weeks; SELECT * FROM seen; SELECT * FROM my_achievements; SELECT DISTINCT nickname FROM players;
			SELECT type FROM sqlite_schema WHERE name = 'broken'`), "ok\npaid\n64\na9\n1\n3\na game\na result\na cake\nAce\ntrigger")
	}
}

func TestOnlyDamageIsCalledDamage(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.tmge("", "players", "add", "Ann")
	for added, says := range map[string]string{
		`TRIGGER mine AFTER INSERT ON players BEGIN DELETE FROM gone; END`:            "no such table",
		`TRIGGER mine AFTER INSERT ON players BEGIN SELECT new.gone; END`:             "no such column",
		`TRIGGER mine AFTER INSERT ON players BEGIN SELECT sha3(new.name); END`:       "sha3",
		`TRIGGER mine AFTER INSERT ON players BEGIN SELECT raise(ABORT, 'full'); END`: "full",
		`INDEX mine ON players (name COLLATE uint)`:                                   "uint",
	} {
		h.sql("CREATE " + added)
		refused := h.try("", "players", "add", "Bob").stderr
		if wantText(t, refused, says, "you have added"); strings.Contains(refused, "damaged") {
			t.Errorf("%s: %s", added, refused)
		}
		h.sql("DROP " + strings.Fields(added)[0] + " mine")
	}

	start, err := strconv.Atoi(h.sql(`SELECT (rootpage - 1) * page_size FROM sqlite_schema, pragma_page_size WHERE name = 'seats'`))
	h.ok(err)
	content := []byte(readFile(t, h.ledger()))
	clear(content[start:][:512])
	h.ok(os.WriteFile(h.ledger(), content, 0o644))
	wantText(t, h.try("", "db", "backup", "copy.db").stderr, "is damaged")
	if left, _ := filepath.Glob(filepath.Join(h.dir, "copy*")); len(left) > 0 {
		t.Errorf("%q is left", left)
	}
	if checked := h.try("", "db", "check"); checked.status != 1 {
		t.Errorf("the check: %+v", checked)
	}
}

func TestEveryViewCanBeReadWithoutTrustInTheSchema(t *testing.T) {
	t.Parallel()
	h := frozenHome(t, "2")
	const allSwaps = `SELECT * FROM swaps ORDER BY game_id, seat, level, number`
	released := h.sql(allSwaps)
	h.tmge("", "players", "list")
	for view := range strings.Lines(h.sql(`SELECT name FROM sqlite_schema WHERE type = 'view'`)) {
		h.sql(`PRAGMA trusted_schema = OFF; SELECT * FROM ` + view)
	}
	wantEqual(t, "swaps", h.sql(`PRAGMA trusted_schema = OFF; `+allSwaps), released)
}
