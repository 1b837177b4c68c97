//go:build unix

package main

import (
	"fmt"
	"strings"
	"testing"

	"tmge/games"
	"tmge/games/bejeweled"
	"tmge/games/candycrush"
	"tmge/games/match3"
)

// twins returns two homes whose clocks stand at the same moment, for the two front ends.
func twins(t *testing.T) (full, plain *home) {
	full, plain = newHome(t), newHome(t)
	for _, h := range []*home{full, plain} {
		h.setClock(0)
	}
	return full, plain
}

// wantSameRows compares everything that two ledgers hold about their games, but for the sittings' random keys.
func wantSameRows(t *testing.T, full, plain *home, games int) {
	t.Helper()
	const everything = `SELECT id, sitting_id, number, game, rules, seed, daily, seed_chosen, relaxed, staged, finished_at FROM games;
		SELECT * FROM game_moves; SELECT * FROM results; SELECT * FROM level_results; SELECT * FROM prs_rounds; SELECT * FROM duels;`
	wantEqual(t, "finished games", full.sql("SELECT count(finished_at) FROM games"), fmt.Sprint(games))
	wantEqual(t, "ledger", full.sql(everything), plain.sql(everything))
}

// swapKeys moves the cursor to a tile by way of the corner and swaps it, in one of the four ways that keys allow.
func swapKeys(swap match3.Swap, way int) string {
	steer := [][]string{{"\x1b[D", "\x1b[C", "\x1b[A", "\x1b[B"}, {"a", "d", "w", "s"}, {"h", "l", "k", "j"}}[way%3]
	keys := strings.Repeat(steer[match3.Up]+steer[match3.Left], 7) +
		strings.Repeat(steer[match3.Down], swap.From.Row) + strings.Repeat(steer[match3.Right], swap.From.Col)
	direction := steer[swap.Direction]
	return keys + []string{" " + direction, "\r" + direction, "\x1b[1;2" + "DCAB"[swap.Direction:][:1], "HLKJ"[swap.Direction:][:1]}[way%4]
}

func mirror(game games.Game, seed int64, seats int) *match3.State {
	return game.New(games.Setup{Rules: game.Rules, Seed: seed, Seats: seats}).(*match3.State)
}

// advance makes the first legal swap in a test's own copy of a game.
func advance(t *testing.T, state *match3.State) match3.Event {
	event, err := state.Apply(games.Move{Seat: state.Turn(), Text: state.Legal()[0]})
	if err != nil {
		t.Fatal(err)
	}
	return event.(match3.Event)
}

func TestWholeTileGamesByKeysEqualThePlainScreens(t *testing.T) {
	for _, game := range []games.Game{candycrush.Game(), bejeweled.Game()} {
		t.Run(game.ID, func(t *testing.T) {
			t.Parallel()
			full, plain := twins(t)
			args := []string{"play", game.ID, "--player", "Andres", "--player", "Itzel", "--seed", "5"}
			s, state, typed := full.fullScreen(args...), mirror(game, 5, 2), ""
			for way := 0; state.Turn() != 0; way++ {
				if view := state.View(); view.Fresh && (way > 0 || view.MillisAllowed > 0) {
					s.await(fmt.Sprintf("LEVEL %d of 5", view.Level), "PLAYER TURN: "+[]string{"Andres", "Itzel"}[view.Seat-1])
					s.step("Enter  start", "\r")
				} else if way == 0 {
					s.await("Moves left: 10")
				}
				event := advance(t, state)
				s.press(swapKeys(event.Swap, way)) // without waiting: each swap's keys skip the cascade before it
				typed += event.Swap.String() + "\n"
				if event.Ended != nil {
					s.step("PLAYER TURN", "x")
					s.await(fmt.Sprintf("%s scores %d", []string{"Andres", "Itzel"}[event.Seat-1], event.Ended.Score))
				}
			}
			seats := state.Result().Seats
			s.await(fmt.Sprintf("Final score: Andres %d, Itzel %d", seats[0].Score, seats[1].Score))
			s.step("Play again (Y or N)?", "n")
			wantEqual(t, "status", s.end(), 0)
			plain.tmge(typed+"n\n", args...)
			wantSameRows(t, full, plain, 1)
		})
	}
}

func TestSwapsByMouse(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	s, state := h.fullScreen("play", "candy", "--player", "Ann", "--seed", "3", "--no-animation"), mirror(candycrush.Game(), 3, 1)
	var moves []string
	for state.View().Level < 5 {
		view := state.View()
		if view.Fresh && view.Level > 1 {
			s.click("Enter  start")
		}
		places, swap := s.boardPlaces(view.Board), advance(t, state).Swap
		from, to := places[swap.From], places[swap.To()]
		moves = append(moves, swap.String())
		switch len(moves) % 3 {
		case 0:
			s.mouse(from, mousePress, mouseRelease)
			s.mouse(to, mousePress, mouseRelease)
		case 1:
			s.mouse(from, mousePress, mouseDrag)
			s.mouse(to, mouseDrag, mouseDrag, mouseRelease)
		default: // a terminal that reports no motion
			s.mouse(from, mousePress)
			s.mouse(to, mouseRelease)
		}
	}
	s.step("LEVEL 5 of 5", "q")
	s.end()
	s.await("Game 1 is unfinished.")
	wantEqual(t, "moves", h.sql(`SELECT value ->> 1 FROM game_moves, json_each(moves)`), strings.Join(moves, "\n"))
}

func TestASittingOfThrowsEqualsThePlainScreens(t *testing.T) {
	t.Parallel()
	full, plain := twins(t)
	args := []string{"play", "prs", "--player", "Bob", "--seed", "14"}
	s := full.fullScreen(args...)
	s.step("Do you need instructions (Y or N)?", "yes\r")
	s.step("Paper wraps rock (paper wins)", "r")
	s.await("You entered: rock", "Computer chose: scissors", "YOU WIN!")
	s.step("Play again (Y or N)?", "paper\r")
	s.step("IT'S A TIE!", "\x1b[200~Paper\x1b[201~\r")
	s.step("I WIN!", "scissors\r")
	s.await("Games played:    4")
	s.click("r  rock")
	s.step("Games played:    5", "no\r")
	s.step("Enter leave", "\r")
	wantEqual(t, "status", s.end(), 0)

	transcript := plain.tmge("y\nrock\ny\npaper\ny\npaper\ny\nscissors\ny\nrock\nn\n", args...)
	s.await(strings.Split(strings.TrimSpace(transcript[strings.LastIndex(transcript, "Games played:"):]), "\n")...)
	wantSameRows(t, full, plain, 5)
}

func TestDuelsEqualThePlainScreens(t *testing.T) {
	t.Parallel()
	full, plain := twins(t)
	args := []string{"play", "knightfight", "--player", "Bob", "--seed", "2"}
	s := full.fullScreen(args...)
	s.await("Welcome to KnightFight!")
	s.step("Enter the name of your Knight:", "\r")
	s.step("Now select your weapon!", "3")
	s.step("Would you like to auto generate your opponent?", "y")
	s.step("Now select your armor!", "j\r")
	s.step("Are you ready to begin?", "y")
	s.step("Round 2:", " ")
	s.step("Play again (Y or N)?", "c")

	s.step("Enter the name of your Knight:", "Sir quick?\r")
	s.click("2) Battle Axe")
	s.step("Would you like to auto generate", "n")
	s.step("Enter the name of your opponent's Knight:", "世蓮\r")
	s.step("Now select your opponent's weapon!", "4")
	s.step("世蓮 carries a Warhammer.", "1")
	s.step("Now select your opponent's armor!", "3")
	s.step("Are you ready to begin?", "y ")
	s.step("wins!", "n")
	wantEqual(t, "status", s.end(), 0)

	plain.tmge("\n3\ny\n2\ny\ny\nSir quick?\n2\nn\n世蓮\n4\n1\n3\ny\nn\n", args...)
	wantSameRows(t, full, plain, 2)
}

func TestANewcomerPlaysLeavesAndResumes(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	s := h.onScreen(h.command("tmge", "--seed", "3"), true)
	s.press("2Ann\r\r") // typed ahead, at a terminal that answers nothing
	state := mirror(candycrush.Game(), 3, 1)
	s.boardPlaces(state.View().Board)
	s.press("i")
	s.step("Hints: 2", "q")
	s.step("Resume (1 unfinished)", "r")
	s.step("Candy Crush race, level 1, Ann against Computer", "\r")
	s.boardPlaces(state.View().Board)
	s.step("Hints: 2", "\x03")
	wantEqual(t, "status", s.end(), 0)
	s.await("Created the ledger at", "Game 1 is unfinished.")
}

func TestEveryKindOfGameIsReplayed(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.tmge("n\nrock\ny\npaper\nn\n", "play", "prs", "--player", "Bob", "--seed", "14")
	h.tmge("\n3\ny\n2\ny\nn\n", "play", "duel", "--player", "Bob")
	h.tmge("hint\nresign\ny\nn\n", "play", "candy", "--player", "Bob")

	s := h.fullScreen("replay", "1")
	s.step("YOU WIN!", "q") // it plays by itself
	wantEqual(t, "status", s.end(), 0)

	s = h.fullScreen("--no-animation")
	s.step("Latest results", "b")
	s.step("Enter replay", "\r")
	s.step("Bob begins level 1.", "l")
	s.step("Try: ", "l")
	s.step("Bob resigns.", "h")
	s.step("Try: ", "qj\r")
	s.step("Bob: Spear, Chain Mail armor", "l")
	s.step("Round 1:", "\x1b[F")
	s.step("wins!", "qj\r")
	s.step("Paused 0/2", "ll")
	s.await("IT'S A TIE!", "Games played:    2")
}
