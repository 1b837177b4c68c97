package main

import (
	"io/fs"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// layers lists the packages from the top down. Each may import only those of later lines, and
// its own sub-packages or parents. A package that is not listed is in its nearest parent's layer.
func layers() [][]string {
	return [][]string{
		{"front/cli"},
		{"front/ssh", "front/web"},
		{"front/plain", "front/tui"},
		{"words/today", "front/attention", "front/dialog"},
		{"app", "app/simulate"},
		{"words/page", "club/notify"},
		{"words/render", "store/audit"},
		{"words/narrate"},
		{"club/events", "club/lobby"},
		{"club/members", "club/inbox"},
		{"play/coach", "words/eventview"},
		{"play", "reports", "club/news"},
		{"store/saving", "store/roster"},
		{"store/archive"},
		{"catalog/kinds"},
		{"catalog/tactics"},
		{"catalog/bots", "catalog/puzzles", "play/campaign"},
		{"repo", "catalog/luckless"},
		{"games", "players", "migrations", "words/phrase", "words/dates", "fault"},
	}
}

// layerOf returns the listed package that a path belongs to, and its line in layers or -1.
func layerOf(path string) (listed string, depth int) {
	listed = strings.TrimPrefix(strings.TrimPrefix(path, "tmge/"), "cmd/tmge/internal/")
	for {
		depth = slices.IndexFunc(layers(), func(layer []string) bool { return slices.Contains(layer, listed) })
		parent := strings.LastIndex(listed, "/")
		if depth >= 0 || parent < 0 {
			return listed, depth
		}
		listed = listed[:parent]
	}
}

func TestImportsPointOneWay(t *testing.T) {
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "tmge/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		fields := strings.Fields(line)
		from := fields[0]
		importer, importerDepth := layerOf(from)
		if importerDepth < 0 && from != "tmge/cmd/tmge" {
			t.Errorf("%s has no layer", from)
		}
		for _, to := range fields[1:] {
			imported, importedDepth := layerOf(to)
			own, foreign := strings.HasPrefix(to, "tmge/"), strings.Contains(strings.Split(to, "/")[0], ".")
			switch {
			case own && imported != importer && importedDepth <= importerDepth:
				t.Errorf("%s imports %s", from, to)
			case strings.HasPrefix(importer, "front/") && own && slices.Contains([]string{"play", "club"}, strings.Split(imported, "/")[0]):
				t.Errorf("the front end %s imports %s, and does not go through the client", from, to)
			case strings.HasSuffix(from, "front/tui/stage") && strings.HasPrefix(to, "tmge/games/"):
				t.Errorf("what all screens share imports the game %s", to)
			case importer == "games" && (foreign || own && imported != "games" || slices.Contains([]string{"os", "time"}, to)):
				t.Errorf("the rules in %s import %s", from, to)
			case strings.Contains(to, "sql") && importer != "repo":
				t.Errorf("%s imports %s, but all SQL belongs in repo", from, to)
			}
		}
	}
}

func TestTheReportsDoNotDependOnTheDriver(t *testing.T) {
	listing, err := exec.Command("go", "list", "-deps", "./internal/words/render", "./internal/words/page").Output()
	if err != nil || slices.Contains(strings.Fields(string(listing)), "tmge/cmd/tmge/internal/play") {
		t.Errorf("the reports depend on (%v):\n%s", err, listing)
	}
}

// Process.Hall is exported for other packages' tests, so the compiler cannot keep a front end from using it.
func TestNoFrontEndTouchesTheHall(t *testing.T) {
	err := filepath.WalkDir("internal/front", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") && strings.Contains(readFile(t, path), ".Hall") {
			t.Errorf("%s does not go through the client", path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
