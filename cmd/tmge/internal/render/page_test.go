package render

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"tmge/repo"
	"tmge/reports"
)

func pageOf(t *testing.T, ledger *repo.Ledger, filter reports.Filter) string {
	return report(func(p Printer) error { return p.HTML(t.Context(), filter) }).text(t, Printer{Source: sourceOf(ledger)})
}

func TestThePageIsBoundedAndSelfContained(t *testing.T) {
	page := pageOf(t, household(t, 4000, 150), reports.Filter{})
	if sections := strings.Count(page, `<details class="card person`); sections != 150 || len(page) > 2_000_000 {
		t.Errorf("the page has %d players' sections in %d bytes", sections, len(page))
	}
	for _, stray := range []string{"http:", "https:", "<script", "src=", "url(", "@import", "ZgotmplZ", "NaN"} {
		if strings.Contains(page, stray) {
			t.Errorf("the page has %q", stray)
		}
	}
}

func TestThePageOfFewGames(t *testing.T) {
	if page := pageOf(t, emptyLedger(t), reports.Filter{}); !strings.Contains(page, "No games here yet") || strings.Contains(page, "<section") {
		t.Errorf("the page of an empty ledger is\n%s", page)
	}
	page := pageOf(t, household(t, 4, 2), reports.Filter{Game: "prs", Until: noon().Add(12 * time.Hour)})
	if !strings.Contains(page, "Paper, Rock, Scissors up to 1 Mar 2026") || !strings.Contains(page, "<polyline") ||
		strings.Contains(page, "Bejeweled") || strings.Contains(page, "NaN") {
		t.Errorf("the page of one round is\n%s", page)
	}
}

// inspector shows the page in frames of several widths and colour schemes, and writes down what it finds.
const inspector = `<!DOCTYPE html><meta charset="utf-8"><pre></pre>
<iframe src="page" style="width: 320px; color-scheme: light"></iframe>
<iframe src="page" style="width: 390px; color-scheme: dark"></iframe>
<iframe src="page" style="width: 1280px; color-scheme: light"></iframe>
<script>
onload = () => document.querySelectorAll('iframe').forEach(frame => {
  const page = frame.contentDocument, all = selector => [...page.querySelectorAll(selector)];
  all('details').forEach(details => details.open = true);
  const bright = colour => parseInt(colour.slice(4)) > 128, style = getComputedStyle(page.body);
  document.querySelector('pre').append([
    frame.style.width, bright(style.backgroundColor) ? 'light' : 'dark',
    'legible=' + (bright(style.color) != bright(style.backgroundColor)),
    'overflow=' + (page.documentElement.scrollWidth - page.documentElement.clientWidth),
    'charts=' + all('#ratings svg').filter(svg => svg.getBBox().width > 500 && svg.clientHeight > 100).length,
    'days=' + all(".days li").length,
    'deadlinks=' + all('a').filter(link => !page.getElementById(link.hash.slice(1))).length,
    'name=' + all('.person h3 bdi').some(name => name.textContent.startsWith('<b>O')),
    'sections=' + all('section').map(section => section.id),
  ].join(' ') + '\n');
});
</script>`

func TestThePageInChromium(t *testing.T) {
	chromium, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("chromium is not installed")
	}
	ok(t, err)
	page := pageOf(t, household(t, 1500, 12, awkwardNames()...), reports.Filter{})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/":
			io.WriteString(w, inspector)
		case "/page":
			io.WriteString(w, page)
		case "/favicon.ico": // the inspector's
		default:
			t.Errorf("the page asked for %s", r.URL)
		}
	}))
	defer server.Close()

	// Chromium's helpers may outlive it and write on, which t.TempDir would take for a failure.
	profile, err := os.MkdirTemp("", "chromium")
	ok(t, err)
	defer os.RemoveAll(profile)
	args := strings.Fields(`--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
		--disable-component-update --disable-sync --no-proxy-server --dump-dom`)
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // it does not start as root otherwise
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	found, err := exec.CommandContext(ctx, chromium, append(args, "--user-data-dir="+profile, server.URL)...).Output()
	ok(t, err)
	for _, frame := range []string{"320px light", "390px dark", "1280px light"} {
		want := fmt.Sprint(frame, " legible=true overflow=0 charts=4 days=365 deadlinks=0 name=true",
			" sections=leaderboards,ratings,calendar,head-to-head,records,recent,players")
		if !strings.Contains(string(found), want) {
			t.Fatalf("want %s in\n%s", want, found)
		}
	}
}
