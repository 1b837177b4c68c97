package main

import (
	"os"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

// requiredScreen returns the screen of testdata/screens.txt whose name starts so.
func requiredScreen(t *testing.T, name string) string {
	content, err := os.ReadFile("testdata/screens.txt")
	if err != nil {
		t.Fatal(err)
	}
	_, rest, found := strings.Cut(string(content), "\n### "+name)
	if !found {
		t.Fatalf("there is no screen %q", name)
	}
	_, rest, _ = strings.Cut(rest, "\n")
	screen, _, _ := strings.Cut(rest, "### ")
	return screen
}

// wantLayout matches output against a required screen, in which "..." stands for any text
// and the numbers, tiles and generated knight are examples.
func wantLayout(t *testing.T, got, screen string) {
	t.Helper()
	for _, example := range []struct{ pattern, stand string }{
		{`\d+`, "0"},
		{`(?m)^0 \|.*\|$`, "ROW"},
		{`0 0 (left|right|up|down)|: (left|right|up|down)\n`, "SWAP"},
		{`(Sir|Dame) \w+`, "Bob"},
		{`(carries a|Bob:) (Long Sword|Battle Axe|Spear|Warhammer)(, [\w ]+ armor)?`, "$1 ARMS"},
		{`(Andres|Itzel) (wins|scores)`, "SOMEONE $2"},
	} {
		pattern := regexp.MustCompile(example.pattern)
		got, screen = pattern.ReplaceAllString(got, example.stand), pattern.ReplaceAllString(screen, example.stand)
	}
	rest := got
	for part := range strings.SplitSeq(screen, "...\n") {
		_, after, found := strings.Cut(rest, part)
		if !found {
			t.Fatalf("this part is missing:\n%s\nfrom:\n%.3000s", part, rest)
		}
		rest = after
	}
}

func TestTheRequiredScreens(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.tmge("", "players", "add", "Andres")
	h.tmge("", "players", "add", "Itzel")
	menu := strings.TrimSuffix(requiredScreen(t, "tmge"), "...\n")
	wantEqual(t, "menu", h.tmge("2\n1\nItzel\n")[:len(menu)], menu)

	wantEqual(t, "prs", h.tmge("Y\nrock\nY\npaper\nY\npaper\nN\n", "play", "prs", "--player", "Bob", "--seed", "14"), requiredScreen(t, "printf"))
	wantEqual(t, "summary", h.tmge("", "report", "summary", "--game", "prs", "--player", "Bob"), requiredScreen(t, "tmge report summary"))

	wantLayout(t, h.tmge("Bob\n3\ny\n1\ny\nn\n", "play", "knightfight", "--player", "Bob"), requiredScreen(t, "tmge play knightfight"))
	wantLayout(t, h.tmge("Bob\n3\nn\nMordred\n2\n2\n1\n", "play", "duel", "--player", "Bob"), requiredScreen(t, "the same, defining"))

	pair := []string{"--player", "Andres", "--player", "Itzel", "--seed", "3"}
	candy := h.talk(append([]string{"play", "candycrush"}, pair...)...)
	candy.say("yes")
	candy.await("Try: ")
	candy.say(strings.Fields(candy.await("\n"))...)
	go candy.say(everySwap(60))
	candy.await("Play again (Y or N)? ")
	screen := strings.TrimSuffix(requiredScreen(t, "tmge play candycrush"), "n\n")
	wantLayout(t, candy.heard, screen)

	wantLayout(t, h.tmge("1 1 up\n", append([]string{"play", "bejeweled"}, pair...)...), requiredScreen(t, "tmge play bejeweled"))
}

func TestTheEndOfInputAtAnyPromptEndsCleanly(t *testing.T) {
	t.Parallel()
	lines := strings.Split("3,Ann,y,rock,y,quit,4,1,,Sir,1,n,,2,3,1,y,n,2,1,Ben,n,2,2,left,quit,1,,hint,quit,7,1,Cat,2,3,Kit,4,1,2,n,3,3,5,5,6", ",")
	for count := range lines {
		h := newHome(t)
		result := h.try(strings.Join(lines[:count], "\n"))
		if result.status != 0 || !strings.HasSuffix(result.stdout, "\n") || strings.Contains(result.stderr, "tmge:") {
			t.Fatalf("after %q: %+v", lines[:count], result)
		}
	}
}

func TestInputStaysText(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	out := h.tmge("n\r\n"+strings.Repeat("rock", 2000)+"\r\n\x1b[2J\r\nROCK\r\n", "play", "prs", "--player", "Bob")
	wantText(t, out, "longer than 4 KiB", "Enter your choice: ?[2J\n", "You entered: rock", "Games played:    1")
	h.sql("UPDATE players SET name = char(27) || '[2J' WHERE name = 'Bob'")
	wantText(t, h.tmge("", "replay", "1"), "\n?[2J entered: rock")
}

func TestBejeweledTimesOutWithNoKeyPressed(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.env = append(h.env, "TMGE_TEST_NOW=2026-03-01T12:00:00Z", "TMGE_TEST_SPEED=1000")
	game := h.talk("play", "bejeweled", "--player", "Ann")
	game.await("Time is up!\nLevel 1 failed. Ann scores 0 of the 5 needed.")
	game.await("Final score: Ann 0")
	game.hangUp()
	wantEqual(t, "seconds", h.sql("SELECT group_concat(seconds_used, ' ') FROM level_results"), "10.0 30.0 40.0 50.0 60.0")
}

func TestOnATerminalALateAnswerStartsNoClock(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.env = append(h.env, "TMGE_TEST_NOW=2026-03-01T12:00:00Z", "TMGE_TEST_SPEED=1000")
	game := h.talkOnTerminal("play", "bejeweled", "--plain")
	game.await("Player 1: ")
	game.say("Ann")
	game.await("Add Ann as a new player (Y or N)? ")
	game.say("y", "Ben", "y")
	wantText(t, game.await("Ann, press Enter to start level 1. "), "2 3 left")
	game.say("")
	game.await("Ben, press Enter to start level 1. ")
	game.say("2 3 left")
	wantText(t, game.await("Ben, press Enter to start level 1. "), "The clock has not started")
	game.say("quit")
	game.await("Game 1 is unfinished")
	wantEqual(t, "status", game.end(), 0)
}

func TestTheMenuPagesStatsOnATerminal(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.tmge("", "simulate", "--db", h.ledger(), "--games", "200", "--seed", "1")
	menu := h.talkOnTerminal("--plain")
	menu.await("Your choice: ")
	menu.say("stats")
	menu.await("Number of games played: 200")
	for _, answer := range []string{"", "n"} {
		if page := menu.await("More (Enter, or N to stop)? "); strings.Count(page, "\n") > 23 {
			t.Fatalf("the page is too long:\n%s", page)
		}
		menu.say(answer)
	}
	menu.await("Make a Selection")
}

func TestSignalsKeepWhatWasPlayed(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		h := newHome(t)
		rounds, tiles := h.talk("play", "prs", "--player", "Ann"), h.talk("play", "candy", "--player", "Ann")
		rounds.say("n", "rock")
		rounds.await("Play again")
		tiles.say("hint")
		tiles.await("Try: ")
		for _, game := range []*conversation{rounds, tiles} {
			h.ok(game.cmd.Process.Signal(signal))
			wantEqual(t, "status", game.end(), 128+int(signal))
		}
		wantText(t, rounds.heard, "Games played:    1")
		wantText(t, tiles.heard, "Game 2 is unfinished")
		wantText(t, h.tmge("", "resume"), "Hint:2")
	}
}
