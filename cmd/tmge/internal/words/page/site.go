package page

import (
	"fmt"
	"html/template"
	"net/url"
	"strings"

	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/repo"
)

// Site holds what pages are made from. Pages may be public, so they show no board, swap or seed, and list no unfinished game.
type Site struct {
	render.Printer
	Ledger *repo.Ledger
	// Root is where the club's addresses begin, with its last slash, or "" if the club has no web server.
	Root string
	// Served makes every link go to the server. Otherwise a link goes to an anchor in the file, if it has one.
	Served bool
	// Reader is the member whose rows stand out, or 0. Icons has a picture for each game's ID, or is nil.
	Reader int64
	Icons  map[string]template.HTML
}

// address is a permanent link: an anchor in the one-file report, and a path on the server. It uses IDs and keys, which survive
// a rename.
type address struct{ anchor, path string }

func memberAddress(id int64) address {
	return address{fmt.Sprint("member-", id), fmt.Sprint("member/", id)}
}

func gameAddress(id int64) address { return address{fmt.Sprint("game-", id), fmt.Sprint("game/", id)} }

func eventAddress(key string) address { return address{"event-" + key, "event/" + url.PathEscape(key)} }

func rivalsAddress(a, b int64) address {
	return address{fmt.Sprintf("rivals-%d-%d", min(a, b), max(a, b)), fmt.Sprintf("rivals/%d/%d", a, b)}
}

// link returns where an address leads from this page, or "" if nowhere.
func (m *builder) link(to address) string {
	if !m.Served && m.anchors[to.anchor] {
		return "#" + to.anchor
	}
	return m.url(to.path)
}

// url returns the address of a path on the club's server, or "" if there is none.
func (m *builder) url(path string) string {
	if m.Root == "" {
		return ""
	}
	return m.Root + path
}

// moreLink points to the rows that a list leaves out: a URL on the club's server, or else a command.
type moreLink struct{ Text, URL, Command string }

// moreLink returns nil if nothing is left out. The text has a %s for the count of the noun.
func (m *builder) moreLink(text string, count int, noun, path, command string) *moreLink {
	if count <= 0 {
		return nil
	}
	return &moreLink{fmt.Sprintf(text, countWithCommas(count, noun)), m.url(path), command}
}

// sanitized makes stored text fit to show, even if it was edited in another program.
func sanitized(text string) string { return phrase.Sanitize(strings.ReplaceAll(text, "\t", " ")) }

// rightToLeft matches words of those scripts that follow one another, as in one name.
var rightToLeft = phrase.LazyRegexp(strings.ReplaceAll(`R(?:\pM|[-.’ ]*R)*`, "R", `[\p{Hebrew}\p{Arabic}\p{Syriac}\p{Thaana}\p{Nko}\p{Adlam}]`))

// Text escapes a sentence for HTML. It wraps right-to-left names in <bdi>, so that they do not reorder the text around them.
func Text(sentence string) template.HTML {
	return template.HTML(rightToLeft().ReplaceAllString(template.HTMLEscapeString(sanitized(sentence)), "<bdi>$0</bdi>"))
}
