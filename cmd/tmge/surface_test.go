package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/jmoiron/sqlx"
	"golang.org/x/tools/go/packages"
)

const surfacePath = "testdata/surface.txt"

// commandName finds the words of a command line that come before its arguments.
var commandName = regexp.MustCompile(`^[a-z]+( [a-z]+)?`)

// TestTheSurfaceOnlyGrows holds the promise to programs and scripts. With -update it adds
// what is new to the listing, and still fails for what is gone.
func TestTheSurfaceOnlyGrows(t *testing.T) {
	t.Parallel()
	present := slices.Concat(exportedNames(t), webRoutes(t), apiKeys(t), newHome(t).commandsAndFlags("tmge"))
	// These print what no export carries, or what a better search may change, so their values are not frozen.
	unfrozen := map[string][]string{
		"1": {"review 2"},
		"2": {"review 31", "report progress Otter", "club list", "club invite Lynx"},
		"3": {"status --player Otter", "report digest", "review 106", "club list", "club log", "club knights", "club notify list"},
	}
	for _, version := range frozenVersions(t) {
		h, commands := frozenHome(t, version), slices.AppendSeq(unfrozen[version], maps.Keys(frozenOutput(t, version)))
		present = slices.Concat(present, h.jsonKeys(commands), h.csvColumns(commands), h.viewColumns())
	}
	present = slices.Compact(slices.Sorted(slices.Values(present)))
	promised := strings.FieldsFunc(readFile(t, surfacePath), func(r rune) bool { return r == '\n' })
	for _, entry := range promised {
		if !slices.Contains(present, entry) {
			t.Errorf("gone or changed: %s", entry)
		}
	}
	for _, entry := range present {
		if !slices.Contains(promised, entry) && !*update {
			t.Errorf("new, and a promise for ever once -update lists it: %s", entry)
		}
	}
	if *update {
		all := slices.Compact(slices.Sorted(slices.Values(append(promised, present...))))
		if err := os.WriteFile(surfacePath, []byte(strings.Join(all, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func exportedNames(t *testing.T) (entries []string) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedFiles | packages.NeedTypes}, "tmge/...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("the packages do not load: ", err)
	}
	for _, pkg := range loaded {
		if strings.HasPrefix(pkg.PkgPath, "tmge/cmd/") || strings.Contains(pkg.PkgPath, "/internal/") {
			continue
		}
		for _, file := range pkg.GoFiles {
			readFile(t, file) // so that Go does not answer from its test cache after a change there
		}
		for _, name := range pkg.Types.Scope().Names() {
			if object := pkg.Types.Scope().Lookup(name); object.Exported() {
				for _, line := range describe(object) {
					entries = append(entries, "go "+pkg.PkgPath+": "+line)
				}
			}
		}
	}
	return entries
}

// describe lists a struct's fields and a type's methods one by one, since more may come.
// An interface is one entry, since a new method would break its implementations.
func describe(object types.Object) (lines []string) {
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("const %s %s = %s", object.Name(), typeText(object.Type()), object.Val())}
	case *types.TypeName:
	default:
		return []string{object.Name() + " " + typeText(object.Type())}
	}
	if fields, ok := object.Type().Underlying().(*types.Struct); ok {
		lines = append(lines, "type "+object.Name()+" struct")
		for field := range fields.Fields() {
			if field.Exported() {
				lines = append(lines, fmt.Sprintf("field %s.%s %s", object.Name(), field.Name(), typeText(field.Type())))
			}
		}
	} else {
		lines = append(lines, "type "+object.Name()+" "+typeText(object.Type().Underlying()))
	}
	for method := range object.Type().(*types.Named).Methods() {
		if method.Exported() {
			lines = append(lines, fmt.Sprintf("method (%s).%s %s", typeText(method.Signature().Recv().Type()), method.Name(), typeText(method.Type())))
		}
	}
	return lines
}

// typeText leaves out the names of parameters, which are free to change.
func typeText(t types.Type) string {
	signature, ok := t.(*types.Signature)
	if !ok {
		return types.TypeString(t, (*types.Package).Name)
	}
	list := func(tuple *types.Tuple) string {
		var texts []string
		for variable := range tuple.Variables() {
			texts = append(texts, typeText(variable.Type()))
		}
		return strings.Join(texts, ", ")
	}
	parameters := list(signature.Params())
	if signature.Variadic() {
		parameters += "..."
	}
	return strings.TrimSuffix(fmt.Sprintf("func(%s) (%s)", parameters, list(signature.Results())), " ()")
}

// webRoutes leaves out the static files, and the pages and forms below /play/, which are reached only from there.
func webRoutes(t *testing.T) (entries []string) {
	for _, route := range regexp.MustCompile(`{"([A-Z]+ /.*?)",`).FindAllStringSubmatch(readFile(t, "internal/front/web/routes.go"), -1) {
		if !regexp.MustCompile(` /(static|play)/\w| /static/`).MatchString(route[1]) {
			entries = append(entries, "route "+regexp.MustCompile(`{\w+}`).ReplaceAllString(route[1], "*"))
		}
	}
	return entries
}

// apiKeys reads the keys from the source, since a game shows only some of them, and which is a matter of luck.
func apiKeys(t *testing.T) (entries []string) {
	files, _ := filepath.Glob("internal/front/web/gamejson/*.go")
	for _, name := range []string{"api_games", "device", "signin", "stream"} {
		files = append(files, "internal/front/web/"+name+".go")
	}
	for _, file := range append(files, "internal/club/notify/formats.go") {
		owner := ""
		for _, match := range regexp.MustCompile(`(?m)^type (\w+) struct|^func (?:\(.*?\) )?(\w+)|json:"(\w+)`).FindAllStringSubmatch(readFile(t, file), -1) {
			if owner = cmp.Or(match[1], match[2], owner); match[3] != "" && !strings.HasSuffix(file, "_test.go") {
				entries = append(entries, "api "+owner+": "+match[3])
			}
		}
	}
	return entries
}

// commandsAndFlags reads them from the help of a command and of all below it. Each help must have an example.
func (h *home) commandsAndFlags(command string) []string {
	help := h.tmge("", append(strings.Fields(command)[1:], "--help")...)
	wantText(h.t, help, "\nExamples:\n")
	entries := []string{"command " + command}
	_, reference, _ := strings.Cut(help[strings.Index(help, "\nExamples:\n"):], "\n\n")
	for _, flag := range regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+)( \S)?`).FindAllStringSubmatch(reference, -1) {
		entry := strings.TrimSpace("flag " + command + " " + flag[2] + " " + flag[1])
		if flag[3] != "" {
			entry += " VALUE"
		}
		entries = append(entries, entry)
	}
	for _, sub := range regexp.MustCompile(`(?m)^  (\w+) +[A-Z]`).FindAllStringSubmatch(reference, -1) {
		entries = append(entries, h.commandsAndFlags(command+" "+sub[1])...)
	}
	return entries
}

func (h *home) viewColumns() (entries []string) {
	db, err := sqlx.Open("sqlite", h.ledger())
	h.ok(err)
	defer db.Close()
	h.ok(db.Select(&entries, `SELECT 'view ' || v.name || ': column ' || (c.cid + 1) || ' is ' || c.name
		FROM sqlite_schema v, pragma_table_info(v.name) c WHERE v.type = 'view'
		UNION ALL SELECT 'table players: ' || name FROM pragma_table_info('players') WHERE name IN ('name', 'is_bot')`))
	return entries
}

func (h *home) csvColumns(commands []string) (entries []string) {
	for _, command := range commands {
		if words := strings.Fields(command); !slices.Contains([]string{"replay", "review"}, words[0]) && words[1] != "invite" {
			header, _, _ := strings.Cut(h.tmge("", append(words, "--format", "csv")...), "\n")
			for i, column := range strings.Split(strings.Trim(header, "\ufeff\r"), ",") {
				entries = append(entries, fmt.Sprintf("csv %s: column %d is %s", commandName.FindString(command), i+1, column))
			}
		}
	}
	return entries
}

func (h *home) jsonKeys(commands []string) []string {
	keys := map[string]bool{}
	var walk func(path string, value any)
	walk = func(path string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for key, inner := range value {
				keys[path+"."+key] = true
				walk(path+"."+key, inner)
			}
		case []any:
			for _, inner := range value {
				walk(path+"[]", inner)
			}
		}
	}
	for _, command := range commands {
		var value any
		h.ok(json.Unmarshal([]byte(h.tmge("", strings.Fields(command+" --format json")...)), &value))
		walk("json "+commandName.FindString(command)+": ", value)
	}
	for line := range strings.Lines(h.tmge("", "db", "export")) {
		var value any
		h.ok(json.Unmarshal([]byte(line), &value))
		walk("json db export: ", value)
	}
	return slices.Collect(maps.Keys(keys))
}
