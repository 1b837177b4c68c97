// Package migrations holds the ledger's schema as goose SQL files. Package repo applies
// them when it opens a ledger.
//
// A released file is never edited: a change to the schema is a new file with the next number.
// As the third does, it must leave the "Not ready" row in about_tmge, and refuse to go down.
package migrations

import (
	"embed"
	"io/fs"
)

//go:embed *.sql
var files embed.FS

// Files returns the migrations, named NNNNN_subject.sql.
func Files() fs.FS { return files }
