//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// guideFiles returns the source files as the guide leaves them, by path. Each block of code
// belongs to the last path named above it.
func guideFiles(t *testing.T, root string) map[string]string {
	files, path := map[string]string{}, ""
	parts := regexp.MustCompile("(?ms)^`([\\w/]+\\.(?:go|js))`:$|^```(go|js|diff)\n(.*?)^```")
	for _, part := range parts.FindAllStringSubmatch(readFile(t, root+"/docs/adding-a-game.md"), -1) {
		switch language, code := part[2], part[3]; language {
		case "":
			path = filepath.Join(root, part[1])
		case "go", "js":
			files[path] = code
		default:
			if files[path] == "" {
				files[path] = readFile(t, path)
			}
			var before, after string
			for line := range strings.Lines(code) {
				if line[0] != '+' {
					before += line[1:]
				}
				if line[0] != '-' {
					after += line[1:]
				}
			}
			wantText(t, files[path], before)
			files[path] = strings.Replace(files[path], before, after, 1)
		}
	}
	return files
}

// buildGuide has the compiler lay the guide's code over the source tree, so nothing is written there.
// Compiling without optimisation is much quicker.
func buildGuide(t *testing.T) (program, overlayPath string) {
	h := newHome(t)
	root, err := filepath.Abs(projectRoot)
	h.ok(err)
	replacements := map[string]string{}
	for path, content := range guideFiles(t, root) {
		replacements[path] = filepath.Join(h.dir, fmt.Sprint(len(replacements), ".go"))
		h.ok(os.WriteFile(replacements[path], []byte(content), 0o644))
	}
	overlay, err := json.Marshal(struct{ Replace map[string]string }{replacements})
	h.ok(err)
	overlayPath, program = filepath.Join(h.dir, "overlay.json"), filepath.Join(h.dir, "by-the-guide")
	h.ok(os.WriteFile(overlayPath, overlay, 0o644))
	h.succeeded(h.finish(exec.Command("go", "build", "-overlay", overlayPath, "-gcflags=tmge/cmd/...=-N -l", "-ldflags=-s -w", "-o", program, "."), ""))
	return program, overlayPath
}

func TestTheGuide(t *testing.T) {
	t.Parallel()
	program, overlay := buildGuide(t)
	runner := func(h *home) func(string, ...string) string {
		return func(input string, args ...string) string {
			h.t.Helper()
			return h.succeeded(h.finish(h.command(program, args...), input))
		}
	}

	t.Run("its games pass the common test", func(t *testing.T) {
		h := newHome(t)
		common := exec.Command("go", "test", "-overlay", overlay, "-vet=off", "-v", "-run", "TestEveryGame/(orchard|pebbles|bejeweled)", "./internal/catalog/kinds")
		wantText(t, h.succeeded(h.finish(common, "")), "--- PASS: TestEveryGame/orchard", "--- PASS: TestEveryGame/pebbles")
	})

	t.Run("a match-3 game", func(t *testing.T) {
		h := newHome(t)
		run := runner(h)
		// The released menu stands unchanged above the new games.
		menu, _, _ := strings.Cut(h.tmge(""), "Your choice")
		wantText(t, run("orchard hard\nAnn\n"+everySwap(20)), menu, ". Orchard", ">>>ORCHARD LEVEL 3<<<", "Final score: Ann")
		wantText(t, run("", "report", "levels", "--game", "fruit"), "Orchard")
		wantText(t, run("", "review", "1"), "Ann: accuracy")
		wantText(t, run("resign\n", "play", "fruit", "--player", "Ann", "--against", "Kit"), "The race is decided when Kit")
		wantText(t, run("", "db", "check"), "sound: 2 games")
	})

	t.Run("a game without tiles is played, resumed and replayed", func(t *testing.T) {
		h := newHome(t)
		run := runner(h)
		wantText(t, run("4\n1\n", "play", "pebbles", "--player", "Ann"), "Take 1, 2 or 3", "Ann takes 1", "Computer takes", "Game 1 is unfinished")
		s := h.onScreen(h.command(program, "resume"), false)
		s.await("● ● ●")
		s.press(strings.Repeat("1", 10))
		s.await("wins!")
		s.press("n")
		<-s.exited
		wantText(t, run("", "replay", "1"), "Game 1: Pebbles", "Ann takes 1", "leaving 0")
		h.onScreen(h.command(program, "replay", "1"), false).await("Replay of game 1: Pebbles", " takes ")
		wantText(t, run("", "report", "leaderboard"), "Pebbles")
		run(run("", "db", "export"), "db", "import", "-", "--db", "copy.db")
		wantText(t, run("", "db", "check", "--db", "copy.db"), "sound: 1 game")
		run("", "simulate", "--db", "made-up.db", "--games", "20")
	})

	t.Run("both are served to browsers", func(t *testing.T) {
		h := newHome(t)
		h.serverProgram = program
		ann := h.serveWeb().device("Ann")
		for _, name := range []string{"pebbles", "orchard"} {
			game := ann.playOut(ann.start(fmt.Sprintf(`{"game": %q}`, name)))
			ann.call(http.StatusOK, fmt.Sprintf("GET /play/replay/%d/moves", game.ID), "")
		}
		wantText(t, ann.call(http.StatusOK, "GET /play/", ""), "Orchard", "Pebbles")
		wantText(t, ann.call(http.StatusOK, "GET /play/replay/1", ""), "pebbles.js")
		wantText(t, ann.call(http.StatusOK, "GET /play/replay/1/moves", ""), "Ann takes 1", `"left":0`)
	})

	t.Run("rules version 2 lives beside version 1", func(t *testing.T) {
		h := newHome(t)
		run := runner(h)
		h.env = append(h.env, "TMGE_TEST_NOW=2026-03-01T12:00:00Z")
		h.tmge(everySwap(40), "play", "bejeweled", "--player", "Ann", "--relaxed", "--seed", "1")
		h.tmge("", "play", "bejeweled", "--player", "Ann", "--daily")
		export := h.tmge("", "db", "export")
		for _, command := range []string{"replay 1", "replay 1 --format json", "review 1"} {
			wantEqual(t, command, run("", strings.Fields(command)...), h.tmge("", strings.Fields(command)...))
		}
		wantText(t, run("resign\n", "resume", "2"), "TIMER STARTED AT: 10")

		second := run(everySwap(20), "play", "bejeweled", "--player", "Ann")
		wantText(t, second, "NUMBER OF MOVES AVAILABLE: 5", "LEVEL 2<<<", "Final score")
		if strings.Contains(second, "Time Left") || h.finish(h.command(program, "play", "bejeweled", "--relaxed"), "").status != 2 {
			t.Error("version 2 has a clock")
		}
		wantText(t, run("", "review", "3"), "Ann: accuracy")
		wantText(t, run("", "db", "check"), "sound: 3 games")
		wantText(t, run(export, "db", "import", "-", "--db", "copy.db"), "2 new games")
		wantText(t, h.try(run("", "db", "export"), "db", "import", "-", "--db", "old.db").stderr, "does not know version 2")
	})
}
