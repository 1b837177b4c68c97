package ledgerfile

import (
	"crypto/rand"
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/jmoiron/sqlx"
	"modernc.org/sqlite"

	"tmge/repo/internal/disk"
)

// access is how a connection reaches the ledger.
type access int

const (
	readWrite         access = iota
	readShared               // read-only, through the side files of those who write
	readUnlocked             // read-only and without locks, so each read is checked afterwards
	readCopy                 // read-only, from a private copy
	readCopyAfterMove        // read-only, from the copy made when the file was moved
	absent                   // no ledger there yet; reads go to an empty one in memory
)

// Pragmas go in the DSN, because those set by a statement reach one pooled connection only.
// SQLite's own wait for a lock is short: the callers decide how long to go on trying.
// On macOS only fullfsync makes a disk empty its cache. Text in double quotes stays allowed,
// since the sqlite3 shell lets people put it into their own tables and triggers.
const (
	commonOptions = "_pragma=busy_timeout(20)&_pragma=fullfsync(1)&_error_rc=1"
	toWrite       = "&_pragma=foreign_keys(1)&_pragma=synchronous(FULL)"
	// With foreign keys on, rebuilding a table would delete all that depends on it.
	toMigrate = "&_pragma=foreign_keys(0)&_pragma=synchronous(FULL)"
	// The disk may be full.
	sortInMemory = "&_pragma=temp_store(MEMORY)"
)

// connection is the ledger's file, or what stands in for it, opened in one way.
type connection struct {
	path   string // of the ledger, for messages
	access access
	pool   *sqlx.DB
	// keepAlive is one more connection, which stays open while those of the pool come and go.
	// It keeps the side files in place, and still reaches a file that has lost its name.
	keepAlive *sqlx.DB
	// seen is the state of the files that a read-only connection shows.
	seen     disk.Stamps
	detector *moveDetector // only of a writable file
	// cleanup runs after closing, the last first.
	cleanup []func()

	// File.mu guards the rest.
	number  int64
	users   int
	retired bool
	wrote   bool
	// emptyLogTimer empties the log if it is still as lastLog has it.
	emptyLogTimer *time.Timer
	lastLog       fs.FileInfo
}

// connectTo opens nothing yet. Mode is for every connection, and pragmas for the pool's alone.
func connectTo(file, mode, pragmas string) *connection {
	c := &connection{path: file, pool: openFile(file, mode+pragmas), keepAlive: openFile(file, mode)}
	c.pool.SetMaxOpenConns(quickReads + longReads + 2) // with a writer and a checkpoint
	c.pool.SetMaxIdleConns(quickReads + 1)
	c.keepAlive.SetMaxOpenConns(1)
	return c
}

// connectToMemory returns an empty database in memory, and the URI by which others reach it.
func connectToMemory() (*connection, string, error) {
	name := "/" + rand.Text()
	c := connectTo(name, "&vfs=memdb", sortInMemory)
	return c, fileURI(name, "vfs=memdb"), c.openKeepAlive()
}

func openFile(path, options string) *sqlx.DB {
	connector, err := sqlite.NewConnector(fileURI(path, commonOptions+options))
	if err != nil {
		panic(err) // only for options that cannot be parsed, and those are constants
	}
	return sqlx.NewDb(sql.OpenDB(cachingConnector{connector}), "sqlite")
}

func fileURI(path, query string) string {
	slashed := filepath.ToSlash(path)
	if !strings.HasPrefix(slashed, "/") {
		slashed = "/" + slashed // a Windows drive letter
	}
	return (&url.URL{Scheme: "file", Path: slashed, RawQuery: query}).String()
}

// diskURI names a file on disk even to a database in memory, which would look among its own kind.
func diskURI(path string) string {
	if runtime.GOOS == "windows" {
		return fileURI(path, "vfs=win32")
	}
	return fileURI(path, "vfs=unix")
}

// openKeepAlive has the keepAlive connection open the file and its log, without the cost of parsing the schema.
func (c *connection) openKeepAlive() error {
	_, err := c.keepAlive.Exec(`PRAGMA schema_version`)
	return err
}

func (c *connection) close() error {
	// SQLite removes the log as it closes, which Windows refuses while any handle is open.
	if c.detector != nil && c.detector.log != nil {
		c.detector.log.Close()
	}
	err := errors.Join(c.pool.Close(), c.keepAlive.Close())
	for _, cleanup := range slices.Backward(c.cleanup) {
		cleanup()
	}
	return err
}
