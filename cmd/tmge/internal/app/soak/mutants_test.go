package soak

import (
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var mutants = flag.Bool("mutants", false, "show that the simulation finds known bugs that are put back")

// Each mutant is the program with one known bug put back, which the simulation must then detect.
func TestTheSimulationFindsKnownBugs(t *testing.T) {
	if !*mutants {
		return // `make soak` runs it, since each mutant is compiled
	}
	// Playing mostly the game that a fault concerns finds it sooner.
	for name, m := range map[string]struct{ game, file, original, broken, finding string }{
		"waiting saves are not counted": {
			"prs", "store/saving/facts.go", "func (f Facts) Waiting(game string) []repo.Record {", "func (f Facts) Waiting(game string) []repo.Record { game = \"\"",
			"was shown ending twice|was shown as|ranked attempt",
		},
		"a table does not check its fixture": {
			"prs", "play/check.go", `if t.fixture == "" {`, "if true {", "although its fixture is",
		},
		"declined odds can be fought on each screen": {
			"knightfight", "play/odds.go", "fits := func(stored string) bool {", "fits := func(stored string) bool { if true { return true }", "has fought|is shown \\d+-",
		},
		"news that is no longer true stays": {
			"", "club/news/store.go", "update.remove = append(update.remove, row.ID)", "_ = row", "was posted, and it is not so|is told .*, and the ledger has",
		},
		"practice closes the ranked attempt from its deal": {
			"candycrush", "play/check.go", "if found.practice != nil {", "if false {", "was ranked with|played as the ranked attempt",
		},
	} {
		t.Run(name, func(t *testing.T) {
			path, _ := filepath.Abs("../../" + m.file)
			source, err := os.ReadFile(path)
			if err != nil || !strings.Contains(string(source), m.original) {
				t.Fatalf("%s no longer has %q (%v)", m.file, m.original, err)
			}
			mutant, overlay := filepath.Join(t.TempDir(), "mutant.go"), filepath.Join(t.TempDir(), "overlay.json")
			replace, _ := json.Marshal(struct{ Replace map[string]string }{map[string]string{path: mutant}})
			for file, content := range map[string]string{mutant: strings.Replace(string(source), m.original, m.broken, 1), overlay: string(replace)} {
				if err := os.WriteFile(file, []byte(content), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			output, _ := exec.Command("go", "test", "-overlay", overlay, "-vet=off", "-failfast", "-run", "TheSimulatedClub", "-seeds", "20", "-steps", "5000", "-game", m.game).CombinedOutput()
			if finding := regexp.MustCompile(`(?m)^.*(` + m.finding + `).*$`).Find(output); finding == nil {
				t.Errorf("it was not found:\n%.3000s", output)
			} else {
				t.Logf("%.200s", finding)
			}
		})
	}
}
