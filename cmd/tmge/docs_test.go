package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const projectRoot = "../.."

func readFile(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func pages() []string {
	pages, _ := filepath.Glob(projectRoot + "/docs/*.md")
	return append(pages, projectRoot+"/README.md")
}

// codeBlocks returns the fenced blocks in one language, from all pages.
func codeBlocks(t *testing.T, language string) (blocks []string) {
	fenced := regexp.MustCompile("(?s)```" + language + "\n(.*?)```")
	for _, page := range pages() {
		for _, match := range fenced.FindAllStringSubmatch(readFile(t, page), -1) {
			blocks = append(blocks, match[1])
		}
	}
	if len(blocks) == 0 {
		t.Fatalf("the docs have no %s", language)
	}
	return blocks
}

func TestTheDocsExamplesRun(t *testing.T) {
	t.Parallel()
	h := simulatedHome(t, "1")
	for _, query := range codeBlocks(t, "sql") {
		if h.sql(query) == "" {
			t.Errorf("no rows from:\n%s", query)
		}
	}
	for _, file := range codeBlocks(t, "jsonl") {
		wantText(t, h.tmge(file, "db", "import", "-"), "Imported 1 new game")
	}
}

func TestTheDocsLinksLeadSomewhere(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)
	for _, page := range pages() {
		for _, match := range link.FindAllStringSubmatch(readFile(t, page), -1) {
			target := page
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			heading := regexp.MustCompile(`(?im)^#+ ` + strings.ReplaceAll(match[2], "-", "[ ,-]+") + `$`)
			if content := readFile(t, target); match[2] != "" && !heading.MatchString(content) {
				t.Errorf("%s: no heading for %s", page, match[0])
			}
		}
	}
}

// The guide's code is laid over the source tree by the compiler, so nothing is written there.
func TestTheGuideAddsAWorkingGame(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	root, err := filepath.Abs(projectRoot)
	h.ok(err)
	catalogPath := filepath.Join(root, "cmd/tmge/internal/play/catalog.go")
	catalog := readFile(t, catalogPath)
	for _, diff := range codeBlocks(t, "diff") {
		context, added, _ := strings.Cut(diff[1:], "+")
		wantText(t, catalog, context)
		catalog = strings.Replace(catalog, context, context+added, 1)
	}
	replacements := map[string]string{}
	for path, content := range map[string]string{
		catalogPath: catalog,
		filepath.Join(root, "games/orchard/orchard.go"): regexp.MustCompile("(?s)// Package orchard.*?\n}\n").FindString(readFile(t, root+"/docs/adding-a-game.md")),
	} {
		replacements[path] = filepath.Join(h.dir, filepath.Base(path))
		h.ok(os.WriteFile(replacements[path], []byte(content), 0o644))
	}
	overlay, err := json.Marshal(struct{ Replace map[string]string }{replacements})
	h.ok(err)
	overlayPath, program := filepath.Join(h.dir, "overlay.json"), filepath.Join(h.dir, "with-orchard")
	h.ok(os.WriteFile(overlayPath, overlay, 0o644))

	common := exec.Command("go", "test", "-overlay", overlayPath, "-vet=off", "-v", "-run", "TestEveryGame/orchard", "./internal/play")
	wantText(t, h.succeeded(h.finish(common, "")), "--- PASS: TestEveryGame/orchard")
	h.succeeded(h.finish(exec.Command("go", "build", "-overlay", overlayPath, "-o", program, "."), ""))

	run := func(input string, args ...string) string {
		return h.succeeded(h.finish(h.command(program, args...), input))
	}
	wantText(t, run("9 hard\nAnn\n"+everySwap(20)), "8. Exit\n9. Orchard", ">>>ORCHARD LEVEL 3<<<", "Final score: Ann")
	wantText(t, run("", "report", "levels", "--game", "fruit"), "Orchard")
	wantText(t, run("", "review", "1"), "Ann: accuracy")
	wantText(t, run("", "db", "check"), "sound: 1 game")
}
