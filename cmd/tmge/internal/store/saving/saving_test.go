package saving

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/store/archive"
	"tmge/games"
	"tmge/games/prs"
	"tmge/repo"
)

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func rules(record repo.Record) (games.Game, *games.Contest, error) {
	contest, err := prs.Game().Replay(record.Setup, record.Moves)
	return prs.Game(), contest, err
}

func round(t *testing.T, player string, number int) Game {
	at := time.Date(2026, 3, 1, 12, 0, number, 0, time.UTC)
	record := repo.Record{
		Sitting: fmt.Sprintf("%024x", player), Number: number, Game: "prs", Players: []string{player, "Computer"},
		Setup: games.Setup{Rules: 1, Seats: 2, Computer: true}, StartedAt: at, PlayedAt: at,
		Moves: []games.Move{{Seat: 1, Text: "rock"}, {Seat: 2, Text: "paper"}},
	}
	_, contest, err := rules(record)
	ok(t, err)
	record.Result = contest.State().Result()
	return Game{Record: record, PlayerIDs: []int64{0, 0}}
}

// run is one process's writer and ledger.
type run struct {
	*Writer
	t *testing.T
}

func newPath(t *testing.T) string { return filepath.Join(t.TempDir(), "tmge.db") }

func start(t *testing.T, path string) run {
	t.Helper()
	ledger, err := repo.Open(t.Context(), path)
	ok(t, err)
	t.Cleanup(func() { ledger.Close() })
	return run{Start(ledger, rules, filepath.Join(filepath.Dir(path), "spare"), func() {}), t}
}

// play saves rounds, and returns the first receipt of the last.
func (r run) play(player string, first, last int) Receipt {
	var receipts chan Receipt
	for number := first; number <= last; number++ {
		received := make(chan Receipt, 2)
		r.Save(round(r.t, player, number), func(receipt Receipt) { received <- receipt })
		receipts = received
	}
	return <-receipts
}

// end returns all the notes.
func (r run) end() string {
	r.t.Helper()
	ok(r.t, r.Close())
	ok(r.t, r.ledger.Close())
	return strings.Join(r.Notes(), "\n")
}

func (r run) wantGames(want int) {
	r.t.Helper()
	ok(r.t, r.ledger.View(r.t.Context(), func(reader *repo.Reader) error {
		got, err := reader.CountGames()
		if got != want {
			r.t.Errorf("the ledger has %d games, want %d", got, want)
		}
		return err
	}))
}

func (r run) remove(player string) {
	r.t.Helper()
	ok(r.t, r.Do(func(tx *repo.Writer) error { return tx.RemovePlayer(player, true) }))
}

// lock holds the write lock as another program would, until unlock is called.
func lock(t *testing.T, path string) (unlock func()) {
	other, err := repo.Open(t.Context(), path)
	ok(t, err)
	holding, release, released := make(chan struct{}), make(chan struct{}), make(chan struct{})
	go func() {
		defer close(released)
		defer other.Close()
		other.Update(t.Context(), func(*repo.Writer) error {
			close(holding)
			<-release
			return nil
		})
	}()
	<-holding
	return func() { close(release); <-released }
}

func rescueFiles(path string) []string {
	files, _ := filepath.Glob(path + ".rescue-*")
	return files
}

func export(t *testing.T, saves ...Game) []byte {
	var records []repo.Record
	for _, game := range saves {
		records = append(records, game.Record)
	}
	var file bytes.Buffer
	ok(t, archive.Write(&file, nil, records))
	return file.Bytes()
}

func wantText(t *testing.T, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in:\n%s", want, got)
		}
	}
}

func TestARescueFileIsOnlyAddedToAndGoesOnceTheLedgerIsBack(t *testing.T) {
	path := newPath(t)
	unlock := lock(t, path)
	r := start(t, path)
	file := r.play("Ann", 1, 2).Delay.RescueFile
	early, err := os.ReadFile(file)
	ok(t, err)
	r.play("Ann", 3, 8)
	late, err := os.ReadFile(file)
	ok(t, err)
	if !bytes.HasPrefix(late, early) || len(late) != 4*len(early) {
		t.Errorf("2 rounds take %d bytes, and 8 take %d", len(early), len(late))
	}

	ok(t, os.Remove(file))
	again, err := os.ReadFile(r.play("Ann", 9, 9).Delay.RescueFile)
	ok(t, err)
	if count := bytes.Count(again, []byte(`"type":"game"`)); count != 9 {
		t.Errorf("after the file was deleted, a new one has %d games", count)
	}

	unlock()
	if receipt := r.play("Ann", 10, 10); receipt.Delay != nil || receipt.ID != 10 || len(rescueFiles(path)) > 0 {
		t.Errorf("got %+v, and the files %v", receipt, rescueFiles(path))
	}
	r.end()
}

func TestWhatWasSavedToALedgerThatIsTakenAwayComesBack(t *testing.T) {
	for name, takeAway := range map[string]func(path, backup string) error{
		"moved":    func(path, _ string) error { return os.Rename(path, path+".moved") },
		"deleted":  func(path, _ string) error { return os.Remove(path) },
		"replaced": func(path, backup string) error { return os.Rename(backup, path) },
		"overwritten": func(path, backup string) error {
			content, _ := os.ReadFile(backup)
			return os.WriteFile(path, content, 0o644)
		},
	} {
		for playsOn := range 2 {
			path, backup := newPath(t), newPath(t)
			r := start(t, path)
			r.play("Ann", 1, 1)
			ok(t, r.ledger.Backup(t.Context(), backup, nil))
			if name != "overwritten" { // which leaves nothing to tell of the removal
				r.play("Guest", 1, 1)
				r.remove("Guest")
			}
			r.play("Ann", 2, 3)
			ok(t, takeAway(path, backup))
			if playsOn == 1 && r.play("Ann", 4, 4).Delay == nil {
				t.Errorf("%s: a save after it meets no trouble", name)
			}
			wantText(t, r.end(), name, "are safe in "+path)
			next := start(t, path)
			next.wantGames(3 + playsOn)
			next.end()
		}
	}
}

func TestMemoryStaysBounded(t *testing.T) {
	var recent recentSaves
	game := round(t, "Ann", 1)
	for number := range 50_000 {
		game.Record.Number = 1 + number/2 // each is saved twice
		recent.add(&job{game: &game})
	}
	if kept := recent.take(); len(kept) != 20_000 || kept[len(kept)-1].game.Record.Number != 25_000 {
		t.Errorf("%d recent saves are kept", len(kept))
	}

	path := newPath(t)
	unlock := lock(t, path)
	r := start(t, path)
	r.maxWaiting = 3
	r.play("Ann", 1, 9)
	wantText(t, r.Failure(), "locked by another program")
	r.mu.Lock()
	if len(r.waiting) > r.maxWaiting {
		t.Errorf("%d saves wait in memory", len(r.waiting))
	}
	r.mu.Unlock()
	var copies []repo.Record
	r.View(func(f Facts) error {
		copies = slices.DeleteFunc(f.Waiting("prs"), func(waiting repo.Record) bool { return waiting.Number != 1 })
		return nil
	})
	if len(copies) != 1 {
		t.Errorf("the first save has %d copies", len(copies))
	}
	unlock()
	r.end()
	r.wantGames(9)
	if left := rescueFiles(path); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}

func TestARescueFileThatStaysNeverUndoesARemoval(t *testing.T) {
	path := newPath(t)
	file := path + ".rescue-0123abcd.jsonl"
	// The first release writes its file anew each time, with one header.
	for i, saves := range [][]Game{
		{round(t, "Guest", 1)}, {round(t, "Guest", 1)}, {round(t, "Guest", 1), round(t, "Ann", 1)},
	} {
		ok(t, os.WriteFile(file, export(t, saves...), 0o644))
		r := start(t, path)
		r.wantGames([]int{1, 0, 1}[i])
		if i == 0 {
			r.remove("Guest")
		}
		r.end()
	}
}

func TestOneBadGameKeepsNoOtherOut(t *testing.T) {
	path := newPath(t)
	r := start(t, path)
	r.play("Ann", 1, 2)
	r.end()
	other, err := sql.Open("sqlite", path+"?_pragma=busy_timeout(10000)")
	ok(t, err)
	_, err = other.Exec(`UPDATE games SET seed = 7 WHERE id = 1; DELETE FROM game_moves WHERE game_id = 2;
		CREATE TRIGGER no_fifth BEFORE INSERT ON games WHEN new.number = 5 BEGIN SELECT raise(ABORT, 'no'); END`)
	ok(t, errors.Join(err, other.Close()))
	content := append(export(t, round(t, "Ann", 1), round(t, "Ann", 2)), "oops\n"...)
	content = append(append(content, export(t, round(t, "Ann", 3))...), `{"type":"game","cut sh`...)
	ok(t, os.WriteFile(path+".rescue-0123abcd.jsonl", content, 0o644))

	r = start(t, path)
	r.wantGames(3)
	if r.play("Ann", 4, 5).Delay == nil || r.play("Ann", 6, 6).Delay != nil {
		t.Error("the trouble is not the fifth round's alone")
	}
	r.wantGames(5)
	wantText(t, r.end(), "line 2: it has the key of game 1", ".refused", "brought into the ledger: 2", "are safe in")
	if left := rescueFiles(path); len(left) != 2 {
		t.Errorf("%v is left", left)
	}
}
