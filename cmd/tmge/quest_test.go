//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"tmge/games"
	"tmge/games/match3"
	"tmge/games/quest"
)

// questSwaps returns the swaps of a whole attempt, each the best by the hint's ranking if well is set, or else the worst.
func questSwaps(level int, seed int64, well bool) (swaps []string) {
	state := quest.Game().New(games.Setup{Rules: 1, Seed: seed, Seats: 1, Level: level}).(*match3.State)
	for state.Turn() != 0 {
		choices := state.View().Rank(nil, match3.Budget{})
		swap := choices[len(choices)-1].Swap.String()
		if well {
			swap = choices[0].Swap.String()
		}
		swaps = append(swaps, swap)
		state.Apply(games.Move{Seat: 1, Text: swap})
	}
	return swaps
}

// dealAttempt imports an unfinished attempt, which fixes its seed without --seed. That flag
// would make it practice. It returns what to type to play it out.
func (h *home) dealAttempt(name string, level int, seed int64, well bool) string {
	h.tmge(fmt.Sprintf(`{"type":"header","format":"tmge-export","version":2,"lines":1}
{"type":"game","sitting":"%x%02d%04d","number":1,"game":"quest","rules":1,"seed":%[3]d,"level":%[2]d,"status":"unfinished",`+
		`"started_at":"2026-03-01T11:00:00Z","played_at":"2026-03-01T11:00:00Z","players":[{"name":%[1]q,"score":0}],`+
		`"moves":[{"seat":1,"move":"hint","ms":1}]}`+"\n", name, level, seed), "db", "import", "-")
	return strings.Join(questSwaps(level, seed, well), "\n") + "\n"
}

func (h *home) playAttempt(name string, level int, seed int64, well bool) string {
	return h.tmge(h.dealAttempt(name, level, seed, well)+"n\n", "resume", "--player", name)
}

// offered returns the heading of the level that a player is offered next.
func (h *home) offered(name string) string {
	_, after, _ := strings.Cut(h.tmge("quit\n", "play", "quest", "--player", name), ">>>QUEST ")
	heading, _, _ := strings.Cut(after, "<<<")
	return heading
}

func TestAnAchievementIsCelebratedBeforeTheNextLevel(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	cmd := h.command("sh", "-c", "tmge resume --player Ann 2>&1")
	said := h.succeeded(h.finish(cmd, h.dealAttempt("Ann", 1, 4, true)+"y\nquit\n"))
	before, _, _ := strings.Cut(said, "Play again")
	wantText(t, before, "cleared with 3 stars", "Achievement for Ann: Three Stars")
}

func TestFiveFailuresOpenTheNextLevel(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	for seed := range int64(4) {
		wantText(t, h.playAttempt("Ann", 8, seed, false), "Level 8 failed.", ".\nGoals left: Jelly")
	}
	// Neither resigning nor practice counts as the fifth failure.
	h.tmge("resign\nn\n", "play", "quest", "--player", "Ann")
	practice := strings.Join(questSwaps(8, 4, false), "\n") + "\nn\n"
	wantText(t, h.tmge(practice, "play", "quest", "--player", "Ann", "--seed", "4"), "Level 8 failed.")
	h.wantRefusal(h.try("", "play", "quest", "--player", "Ann", "--level", "9"), 1, "level 9 is locked for Ann", "1 more attempt at it")

	wantText(t, h.playAttempt("Ann", 8, 4, false), "Level 9 is open all the same", "Y plays level 8")
	wantEqual(t, "after five failures", h.offered("Ann"), "LEVEL 9")
	wantEqual(t, "the attempts", h.sql("SELECT count(*), sum(stars), sum(cleared) FROM quest_results"), "7|0|0")
}

func TestProgressFollowsTheGames(t *testing.T) {
	t.Parallel()
	h, elsewhere := newHome(t), newHome(t)
	wantText(t, h.playAttempt("Ann", 1, 1, true), "Level 1 cleared with 2 stars!", "That makes 2 of 180 stars.", "Y plays level 2")
	h.playAttempt("Ann", 2, 1, true)
	h.playAttempt("Annie", 3, 1, true)
	report := h.tmge("", "report", "quest", "--format", "csv")
	wantText(t, report, "Ann,1,1,2,", "Ann,2,1,", "Annie,3,1,")

	elsewhere.tmge(h.tmge("", "db", "export"), "db", "import", "-")
	elsewhere.tmge("", "db", "check")
	wantEqual(t, "the report after a move", elsewhere.tmge("", "report", "quest", "--format", "csv"), report)
	wantEqual(t, "the replay after a move", elsewhere.tmge("", "replay", "2"), h.tmge("", "replay", "2"))
	wantEqual(t, "after a move", elsewhere.offered("Ann"), "LEVEL 3")

	h.tmge("", "void", "2")
	wantEqual(t, "after a void", h.offered("Ann"), "LEVEL 2")
	wantEqual(t, "the view after a void", h.sql("SELECT group_concat(level) FROM quest_results WHERE player = 'Ann'"), "1")
	h.tmge("", "void", "2", "--undo")
	wantEqual(t, "with the void undone", h.offered("Ann"), "LEVEL 3")

	h.tmge("", "players", "merge", "Annie", "Ann")
	wantEqual(t, "after a merge", h.offered("Ann"), "LEVEL 4")
	wantEqual(t, "the report after a merge", h.tmge("", "report", "quest", "--format", "csv"), strings.ReplaceAll(report, "Annie", "Ann"))
	h.tmge("", "db", "check")

	h.sql("UPDATE levels SET stars = 1 WHERE game_id = 1")
	if result := h.try("", "db", "check"); result.status == 0 {
		t.Errorf("the check passes stars that the moves did not earn:\n%s", result.stdout)
	}
}

func TestQuestIsPlayedOverSSH(t *testing.T) {
	t.Parallel()
	s := newHome(t).serve()
	ann := s.member("Ann")
	s.wantRefusal(ann.run("", "play quest --level 2"), 1, "level 2 is locked for Ann")
	wantText(t, s.succeeded(ann.run(s.dealAttempt("Ann", 1, 1, true)+"y\nhint\nquit\n", "resume")), "Level 1 cleared with 2 stars!", ">>>QUEST LEVEL 2<<<")

	screen := ann.sshOnScreen("play quest")
	screen.await("★ 2 of 180", "Fruit Salad")
	screen.step("Enter goes on with your", "\r")
	screen.step("Hints: 2", "r")
	screen.step("Resign?", "y")
	screen.step("try again", "q")
	screen.step("1 attempt so far", "q")
	wantEqual(t, "the exit status", screen.end(), 0)

	var rows []struct{ Level, Attempts, Stars int }
	s.ok(json.Unmarshal([]byte(s.succeeded(ann.run("", "report quest --format json"))), &rows))
	wantEqual(t, "the report", fmt.Sprint(rows), "[{1 1 2} {2 1 0}]")
}
