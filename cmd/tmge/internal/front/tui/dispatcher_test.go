package tui

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	uv "github.com/charmbracelet/ultraviolet"
	"golang.org/x/text/encoding/charmap"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/terminal"
	"tmge/games"
)

// tour is keys that lead from the home to each kind of screen, with a text that it shows.
func tour() [][2]string {
	return [][2]string{
		{"", "Latest results"},
		{"?", "How to play Quest"},
		{"right tab ?", "How to play Bejeweled"},
		{"2", "Against whom?"},
		{"2 tab", "Who is playing?"},
		{"2 n", "Type a name"},
		{"1 g enter", "TIMER STARTED AT: 10"},
		{"1 g enter enter p", "Paused"},
		{"2 enter i space", "Try: "},
		{"2 enter ?", "chocolate sprinkle"},
		{"2 enter r", "Resign?"},
		{"2 enter r y", "Play again (Y or N)?"},
		{"2 enter r y r", "Review"},
		{"r", "Which game goes on?"},
		{"3 enter", "Do you need instructions (Y or N)?"},
		{"3 enter y", "Paper wraps rock"},
		{"3 enter p", "You entered: paper"},
		{"3 enter p n", "Games played:    1"},
		{"b enter", "Replay of game"},
		{"4 g enter", "Enter the name of your Knight:"},
		{"4 g enter enter", "125% strong"},
		{"4 g enter enter 1 y", "Now select your armor!"},
		{"4 g enter enter 1 y 1 n", "nothing is recorded"},
		{"4 g enter enter 1 y 1 y space", "wins!"},
		{"b enter end", "wins!"},
		{"5", "Number of games played:"},
		{"6 o", "by rating"},
		{"b 4", "KnightFight"},
		{"b 4 right", "Clear"},
		{"b 3 right", "Daily"},
		{"b 1", "achievements"},
		{"b left v", "Against whom?"},
		{"f", "Rated fights"},
		{"i", "Latest and next"},
		{"z", "Puzzle"},
		{"7", "Saved players"},
	}
}

func TestEveryScreenComesToRestAndEndsOnCtrlC(t *testing.T) {
	for _, look := range looks() {
		r := newRig(t)
		options := r.options(games.Game{}, "José 世蓮")
		for _, stop := range tour() {
			r.open(Config{Options: options}, look).keys(stop[0])
			r.pass(3 * time.Second)
			r.shows(stop[1])
			r.checkFrame()
			if !r.wakeAt.IsZero() {
				t.Errorf("after %q the screen is still, and asks for a tick", stop[0])
			}
			r.send(keyNamed("ctrl+c"))
			if r.stage.Top() != nil {
				t.Errorf("after %q Ctrl-C does not quit", stop[0])
			}
		}
	}
}

// checkFrame holds what is drawn to the window's size and to what the terminal can show.
func (r *rig) checkFrame() {
	r.Helper()
	lines := strings.Split(r.content, "\n")
	for _, line := range lines {
		if canvas.Width(line) != r.window.W || len(lines) != r.window.H {
			r.Fatalf("%d lines, one of width %d, in %dx%d:\n%s", len(lines), canvas.Width(line), r.window.W, r.window.H, r.text())
		}
	}
	if r.look.ASCII && len(r.content) != utf8.RuneCountInString(r.content) {
		r.Fatalf("not ASCII:\n%s", r.text())
	}
	if r.look.Console {
		for _, glyph := range r.text() {
			if _, ok := charmap.CodePage437.EncodeRune(glyph); !ok && !strings.ContainsRune("←↑→↓◄►▲▼○•", glyph) {
				r.Fatalf("the console has no %c:\n%s", glyph, r.text())
			}
		}
		r.lacks("Shift+")
	}
	forbidden := map[canvas.Depth]string{canvas.Mono: `\x1b\[[;0-9]*\d\d[;0-9]*m`, canvas.Basic: `[[;][34]8;`}[r.look.Depth]
	if forbidden != "" && regexp.MustCompile(forbidden).MatchString(r.content) {
		r.Fatalf("too many colours: %q", r.content)
	}
}

func TestRandomInputBreaksNothing(t *testing.T) {
	fixSeeds(t)
	keys := strings.Fields("enter enter enter space up down left right W A S D 1 2 3 4 5 6 7 8 y y n p r s i c b v g t o x ? tab esc q end pgdown backspace é 世")
	for seed, look := range looks() {
		r, random := newRig(t), rand.New(rand.NewPCG(uint64(seed), 1))
		r.open(Config{}, look)
		for range 1200 {
			at := uv.Mouse{X: random.IntN(r.window.W), Y: random.IntN(r.window.H), Button: uv.MouseLeft}
			switch roll := random.IntN(100); {
			case roll < 70:
				r.send(keyNamed(keys[random.IntN(len(keys))]))
			case roll < 90:
				r.send([]terminal.Event{uv.MouseClickEvent(at), uv.MouseMotionEvent(at), uv.MouseReleaseEvent(at)}[roll%3])
			case roll < 92:
				r.send(uv.PasteEvent{Content: "a\x1b[2J\nb\u202e"})
			case roll < 95:
				r.send(terminal.Size{W: 76 + random.IntN(70), H: 22 + random.IntN(24)})
			default:
				r.pass(time.Duration(random.IntN(200)) * time.Millisecond)
			}
			if r.stage.Top() == nil {
				r.open(Config{}, look)
			}
			r.checkFrame()
		}
	}
}

func TestPlayersArePickedAddedAndRenamed(t *testing.T) {
	r := newRig(t).open(Config{}, fullColour())
	r.keys("7 n 4 2 enter")
	r.shows("digits alone")
	r.keys("backspace backspace A n n enter n B o enter 1 up 2")
	r.shows("Bo  (Player 1)", "Ann  (Player 2)")
	r.keys("r A n n a enter")
	r.shows("Renamed Ann to Anna.")
	r.keys("q")
	r.shows("Playing: Bo and Anna")
	r.click("2 Candy Crush")
	r.click("Computer (hard)")
	r.click("Enter  start")
	r.shows("Bo v Computer (hard)", "Moves left: 10")
}

func TestLongListsAreReadAsTheyAreScrolled(t *testing.T) {
	r := newRig(t)
	options := r.options(kinds.Games()[2], "Ann")
	for range 205 {
		r.time = r.time.Add(time.Second)
		sitting, err := r.session.Sit(options)
		if err == nil {
			err = sitting.Play("rock")
			sitting.Next()
			sitting.Next()
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	r.open(Config{}, fullColour()).keys("b end end")
	r.shows("▸   1  ")
	r.keys("2 end end")
	r.lacks("Showing only")
}
