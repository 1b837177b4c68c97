package main

import (
	"os"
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
