package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers lists the packages from the top down. Each may import only those of later lines,
// and its own sub-packages or parents.
func layers() [][]string {
	return [][]string{
		{"cli"},
		{"serve"},
		{"plain", "tui"},
		{"render", "audit", "simulate"},
		{"organise", "lobby"},
		{"narrate", "eventview", "dates", "club"},
		{"coach"},
		{"play", "reports"},
		{"kinds", "saving", "roster"},
		{"archive", "bots", "campaign"},
		{"repo"},
		{"games", "players", "migrations", "phrase", "fault"},
	}
}

func TestImportsPointOneWay(t *testing.T) {
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "tmge/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	family := func(path string) string {
		name, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(path, "tmge/"), "cmd/tmge/internal/"), "/")
		return name
	}
	depth := func(path string) int {
		return slices.IndexFunc(layers(), func(layer []string) bool { return slices.Contains(layer, family(path)) })
	}
	for line := range strings.Lines(string(listing)) {
		fields := strings.Fields(line)
		from := fields[0]
		if depth(from) < 0 && from != "tmge/cmd/tmge" {
			t.Errorf("%s has no layer", from)
		}
		for _, to := range fields[1:] {
			own, foreign := strings.HasPrefix(to, "tmge/"), strings.Contains(strings.Split(to, "/")[0], ".")
			switch {
			case own && family(to) != family(from) && depth(to) <= depth(from):
				t.Errorf("%s imports %s", from, to)
			case family(from) == "render" && slices.Contains([]string{"play", "coach", "narrate", "club"}, family(to)):
				t.Errorf("the reports in %s import the driver, or %s which may", from, to)
			case strings.HasPrefix(from, "tmge/cmd/tmge/internal/tui/stage") && strings.HasPrefix(to, "tmge/games/"):
				t.Errorf("what all screens share imports the game %s", to)
			case family(from) == "games" && (foreign || own && family(to) != "games" || slices.Contains([]string{"os", "time"}, to)):
				t.Errorf("the rules in %s import %s", from, to)
			case strings.Contains(to, "sql") && from != "tmge/repo":
				t.Errorf("%s imports %s, but all SQL belongs in repo", from, to)
			}
		}
	}
}
