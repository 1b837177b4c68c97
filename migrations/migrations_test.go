package migrations_test

import (
	"fmt"
	"io/fs"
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
