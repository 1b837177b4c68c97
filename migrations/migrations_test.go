package migrations_test

import (
	"fmt"
	"io/fs"
	"regexp"
	"strings"
	"testing"

	"tmge/migrations"
)

func Example() {
	files, _ := fs.ReadDir(migrations.Files(), ".")
	fmt.Println(files[0].Name())
	// Output: 00001_ledger.sql
}

// Package repo takes the number of files for the current version.
func TestMigrationsAreNumberedWithoutGaps(t *testing.T) {
	files, err := fs.ReadDir(migrations.Files(), ".")
	if err != nil {
		t.Fatal(err)
	}
	for i, file := range files {
		if !strings.HasPrefix(file.Name(), fmt.Sprintf("%05d_", i+1)) {
			t.Errorf("%s is in place %d", file.Name(), i+1)
		}
	}
}

// Package repo runs the part before Down as one script in one transaction. That is what goose does
// with StatementBegin and StatementEnd too, but not with NO TRANSACTION or ENVSUB.
func TestMigrationsUseNoDirectiveThatTmgeIgnores(t *testing.T) {
	allowed := regexp.MustCompile(`^Up( StatementBegin StatementEnd)*( Down( StatementBegin StatementEnd)*)?$`)
	files, _ := fs.ReadDir(migrations.Files(), ".")
	for _, file := range files {
		text, err := fs.ReadFile(migrations.Files(), file.Name())
		if err != nil {
			t.Fatal(err)
		}
		var directives []string
		for _, line := range regexp.MustCompile(`(?im)^.*\+goose.*$`).FindAllString(string(text), -1) {
			directives = append(directives, strings.TrimPrefix(line, "-- +goose "))
		}
		if !allowed.MatchString(strings.Join(directives, " ")) {
			t.Errorf("%s has the directives %q", file.Name(), directives)
		}
	}
}

// A statement added at the end of a file would be in its Down, and never run.
func TestLaterMigrationsMarkTheLedgerAndOnlyRefuseToGoDown(t *testing.T) {
	files, _ := fs.ReadDir(migrations.Files(), ".")
	for _, file := range files[2:] {
		text, _ := fs.ReadFile(migrations.Files(), file.Name())
		up, down, _ := strings.Cut(string(text), "-- +goose Down")
		if !strings.Contains(up, "INSERT INTO about_tmge VALUES ('Not ready:") || strings.Count(down, ";") != 1 {
			t.Errorf("%s lacks the mark, or its Down is not one statement:%s", file.Name(), down)
		}
	}
}
