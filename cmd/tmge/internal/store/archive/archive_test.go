package archive_test

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"golang.org/x/text/encoding/unicode"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/store/archive"
)

const (
	header = `{"type":"header","format":"tmge-export","version":1}` + "\n"
	player = `{"type":"player","name":"Jos\u00e9","names":[{"name":"Jos\u00e9"}]}` + "\n"
	round  = `{"type":"game","sitting":"abc","number":1,"game":"prs","rules":1,"seed":14,"daily":false,"seed_chosen":true,` +
		`"relaxed":false,"status":"finished","started_at":"2026-03-01T12:00:00Z","played_at":"2026-03-01T12:00:00.25Z","void":false,` +
		`"players":[{"name":"Jos\u00e9","score":1,"outcome":"win"},{"name":"Computer","score":0,"outcome":"loss"}],` +
		`"moves":[{"seat":1,"move":"rock"},{"seat":2,"move":"scissors"}]}` + "\n"
	clean = header + player + round
	// whole is clean as tmge now exports it.
	whole = `{"type":"header","format":"tmge-export","version":1,"lines":2}` + "\n" + player + round
)

// importThenExport returns what a new ledger holds after importing a file.
func importThenExport(t *testing.T, file io.Reader) (exported string, importErr error) {
	t.Helper()
	ledger := newLedger(t)
	_, _, importErr = archive.Importer{Ledger: ledger, Rules: kinds.Rerun, LockTimeout: time.Second}.Import(t.Context(), file)
	return export(t, ledger, archive.Filter{}), importErr
}

func TestFilesImportAlikeHoweverTheyWereSaved(t *testing.T) {
	unescaped := strings.ReplaceAll(clean, `\u00e9`, "é")
	windows := strings.ReplaceAll(unescaped, "\n", "\r\n")
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		text, _ := unicode.UTF16(order, mark).NewEncoder().String(windows)
		return text
	}
	for name, file := range map[string]string{
		"clean":             clean,
		"CRLF and BOM":      "\ufeff" + windows,
		"CR":                strings.ReplaceAll(clean, "\n", "\r"),
		"blank lines":       "\n \t\n" + strings.ReplaceAll(clean, "\n", "\n\n"),
		"no last newline":   strings.TrimSpace(clean),
		"UTF-16":            utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16, unmarked":  utf16(unicode.LittleEndian, unicode.IgnoreBOM),
		"UTF-16 big-endian": utf16(unicode.BigEndian, unicode.UseBOM),
		"two files joined":  clean + "\ufeff" + clean,
		"players last":      header + round + player,
		"local time":        strings.Replace(clean, "12:00:00Z", "07:00:00-05:00", 1),
	} {
		if got, err := importThenExport(t, strings.NewReader(file)); err != nil || got != whole {
			t.Errorf("%s: %v\n%s", name, err, got)
		}
	}
}

func TestABadLineIsNamedAndChangesNothing(t *testing.T) {
	edited := func(old, new string) string { return clean + "\n" + strings.Replace(round, old, new, 1) }
	for want, file := range map[string]string{
		"it is empty":                                 "\n",
		"line 1: a tmge export starts":                round,
		"line 1: this is a database":                  "SQLite format 3\x00",
		"line 1: the file is from a newer":            strings.Replace(clean, `"version":1`, `"version":4`, 1),
		"line 1: it is not one whole JSON object; an": strings.Replace(clean, "{", "{\n", 1),
		"line 2: it is not UTF-8":                     strings.ReplaceAll(clean, `\u00e9`, "\xe9"),
		"line 3: it is not one whole JSON":            clean[:len(clean)-20],
		"line 4: it is not a header, a player":        clean + `{"type":"party"}`,
		"line 4: a name cannot contain control":       clean + `{"type":"player","name":"\u001b[2Jx"}`,
		"line 4: it is longer than the limit":         clean + strings.Repeat(" ", 1<<20) + "{}",
		"line 6: it is not one whole JSON":            clean + strings.Repeat(strings.Repeat(" ", 1<<19)+"\n", 2) + "{",
		"line 5: it gives José a score of 2":          edited(`"score":1`, `"score":2`),
		"line 5: it gives José the outcome":           edited(`"win"`, `"tie"`),
		"line 5: its status is":                       edited(`"finished"`, `"unfinished"`),
		`line 5: move 1 ("lizard") is refused`:        edited(`"rock"`, `"lizard"`),
		"line 5: Paper, Rock, Scissors has no clock":  edited(`"relaxed":false`, `"relaxed":true`),
		"line 5: Paper, Rock, Scissors is one player": edited(`"Computer"`, `"Ben"`),
		"line 5: there is no game":                    edited(`"prs"`, `"chess"`),
		"line 5: this tmge does not know":             edited(`"rules":1`, `"rules":2`),
		"line 5: it has the key of game 1":            edited(`"seed":14`, `"seed":15`),
		`line 5: "seed" cannot be a JSON`:             edited(`"seed":14`, `"seed":"14"`),
		`line 5: "1 March" is not a time`:             edited(`2026-03-01T12:00:00Z`, `1 March`),
		"line 5: seat 1: Computer is the name":        edited(`Jos\u00e9`, `Computer`),
		"line 5: it has 10002 moves":                  edited(`"moves":[`, `"moves":[`+strings.Repeat(`{},`, 10_000)),
	} {
		got, err := importThenExport(t, strings.NewReader(file))
		if err == nil || !strings.HasPrefix(err.Error(), want) || got != header {
			t.Errorf("got %v, want %q; the ledger holds\n%s", err, want, got)
		}
	}
}

func TestAFailureToReadIsNotTakenForABadLine(t *testing.T) {
	broken := io.MultiReader(strings.NewReader(clean[:len(clean)-20]), iotest.ErrReader(io.ErrClosedPipe))
	if got, err := importThenExport(t, broken); !errors.Is(err, io.ErrClosedPipe) || got != header {
		t.Errorf("got %v; the ledger holds\n%s", err, got)
	}
}

// endless is a line that never ends. It counts how much of it was read.
type endless struct{ read int }

func (e *endless) Read(buffer []byte) (int, error) {
	e.read += len(buffer)
	return copy(buffer, bytes.Repeat([]byte("x"), len(buffer))), nil
}

func TestAnEndlessLineIsRefusedAtTheLimit(t *testing.T) {
	var line endless
	if _, err := importThenExport(t, &line); err == nil || line.read > 2<<20 {
		t.Errorf("read %d bytes, then %v", line.read, err)
	}
}

// Whatever is accepted must be accepted again, unchanged, once it is written back.
func FuzzRecords(f *testing.F) {
	f.Add([]byte(clean))
	f.Add([]byte(header + `{"type":"game","sitting":"a","number":1,"game":"candycrush","rules":1,"seed":20260301,"daily":true,` +
		`"status":"unfinished","started_at":"2026-03-01T12:00:00Z","played_at":"2026-03-01T12:00:00Z",` +
		`"players":[{"name":"Ann"}],"moves":[{"seat":1,"move":"hint","ms":5}]}`))
	rewrite := func(t *testing.T, file []byte) ([]byte, error) {
		records, err := archive.Records(kinds.Rerun, bytes.NewReader(file))
		var out bytes.Buffer
		if err == nil {
			if err := archive.Write(&out, nil, records); err != nil {
				t.Fatal(err)
			}
		}
		return out.Bytes(), err
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		once, err := rewrite(t, file)
		if err != nil {
			return
		}
		if twice, err := rewrite(t, once); err != nil || !bytes.Equal(once, twice) {
			t.Fatalf("%v\n%s\n%s", err, once, twice)
		}
	})
}
