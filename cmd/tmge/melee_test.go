//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"
)

// Ann and Kit take turns at one keyboard. She wins in five rounds, with 8 hitpoints left.
const annBeatsKit = "warhammer\nleather\nspear\n1\nsmash\nguard\nrest\nsmash\n1\n2\n2\n4\n2\n2\nn\n"

func TestAMeleeIsKeptCheckedReviewedAndMoved(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	played := h.tmge(annBeatsKit, "play", "melee", "--player", "Ann", "--player", "Kit")
	wantText(t, played, "Your move: (hidden)", "Ann's smash goes through the guard, for 8.", "Ann's strike lands first, for 3", "Ann wins!")
	const rounds = `SELECT round, player, choice, hitpoints, stamina FROM melee_rounds WHERE round IN (1, 5) ORDER BY round, seat`
	wantEqual(t, "the view", h.sql(rounds), "1|Ann|smash|20|3\n1|Kit|guard|12|4\n5|Ann|smash|8|0\n5|Kit|smash|0|1")
	wantEqual(t, "KnightFight's view", h.sql(`SELECT count(*) FROM duels`), "0")
	wantText(t, h.tmge("", "replay", "1"), "Round 3: Ann strike, Kit smash.", "Ann wins!")
	wantText(t, h.tmge("", "review"), "Chance of Ann", "Ann made no mistake.")

	var review struct {
		Rounds []struct {
			Best  map[string]float64
			After float64 `json:"chance_after"`
		}
	}
	if err := json.Unmarshal([]byte(h.tmge("", "review", "1", "--format", "json")), &review); err != nil || len(review.Rounds) != 10 {
		t.Fatalf("%+v, %v", review, err)
	}
	wantEqual(t, "how often Kit, with no stamina, is to rest", review.Rounds[7].Best["rest"], 1)
	wantEqual(t, "Ann's chance in the end", review.Rounds[8].After, 1)

	export, elsewhere := h.tmge("", "db", "export"), newHome(t)
	wantText(t, export, `"version":3`)
	elsewhere.tmge(export, "db", "import", "-")
	wantEqual(t, "the view after an import", elsewhere.sql(rounds), h.sql(rounds))

	h.sql(`UPDATE rounds SET stamina = 5`)
	wantText(t, h.try("", "db", "check").stdout, "its rounds are not those that the moves give")
	h.try("", "db", "check", "--repair")
	wantEqual(t, "the view after a repair", h.sql(rounds), elsewhere.sql(rounds))
}

func TestAMeleesMovesAreStoredInWordsHoweverTheyAreTyped(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.tmge("3\nPLATE\nLong sword\narmor 1\n2\nGuard\n", "play", "melee", "--player", "Ann", "--player", "Kit")
	var replay struct{ Moves []struct{ Move string } }
	h.ok(json.Unmarshal([]byte(h.tmge("", "replay", "1", "--format", "json")), &replay))
	wantEqual(t, "the moves", fmt.Sprint(replay.Moves), "[{weapon Spear} {armor Plate} {weapon Long Sword} {armor Leather} {smash} {guard}]")
}

// beatLevel1 smashes whenever it can, which the first knight's guard does not stop.
func beatLevel1(h *home) {
	for range 5 { // the knight sometimes plays at random and may win, but hardly five times running
		if strings.Contains(h.tmge("4\n1\n"+strings.Repeat("smash\nrest\n", 20), "play", "melee", "--level", "1", "--player", "Ann"), "Ann wins!") {
			return
		}
	}
}

func TestOnlyAWinOpensTheNextKnight(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	level2 := []string{"play", "melee", "--level", "2", "--player", "Ann"}
	lost := h.tmge(strings.Repeat("1\n1\nresign\ny\ny\n", 5), "play", "melee", "--level", "1", "--player", "Ann")
	wantText(t, lost, "Level 1: Dame Tortoise", "What goes through a guard?")
	h.wantRefusal(h.try("", level2...), 1, "level 2 is locked for Ann until level 1 is won")
	beatLevel1(h)
	wantText(t, h.tmge("", level2...), "Level 2: Squire Pip")
	wantEqual(t, "rated fights", h.sql(`SELECT sum(rated) FROM results`), "0")
	wantText(t, h.tmge("", "report", "history"), "Ann beat Computer, level 1")
	h.wantRefusal(h.try("", append(level2, "--bot", "hard")...), 2, "a level or a strength")

	h.tmge("", "void", h.sql(`SELECT game_id FROM results WHERE outcome = 'win' AND player = 'Ann'`))
	h.wantRefusal(h.try("", level2...), 1, "is locked")
}

func TestAMeleeBetweenMembersHidesEachChoiceAndOutlastsTheServer(t *testing.T) {
	t.Parallel()
	s := newHome(t).serve()
	ann, kit := s.member("Ann"), s.member("Kit")
	ann.run("", "play melee --against Kit")
	kit.run("warhammer\nplate\n", "play melee --against Ann")
	for _, look := range []string{"replay 1", "replay 1 --format json", "review 1"} {
		if seen := ann.run("", look); strings.Contains(seen.stdout, "Warhammer") || strings.Contains(strings.ToLower(seen.stdout), "plate") {
			t.Errorf("%s shows Kit's arms:\n%s", look, seen.stdout)
		}
	}
	wantText(t, s.succeeded(ann.run("spear\nleather\nsmash\n", "resume 1")), "Kit: Warhammer, Plate", "Kit is away")
	if seen := s.succeeded(kit.run("", "replay 1 --format json")); strings.Contains(seen, "smash") {
		t.Errorf("Kit sees Ann's choice:\n%s", seen)
	}
	s.kill()
	*s = *s.serve()

	waiting := kit.talkOverSSH("resume 1")
	go io.WriteString(waiting.input, "strike\nguard\n")
	waiting.await("Kit's strike lands first", "Ann is away")
	wantText(t, s.succeeded(ann.run("resign\ny\n", "resume 1")), "Ann resigns. Kit wins!")
	waiting.await("Ann resigns. Kit wins!")
	wantEqual(t, "Kit's status", waiting.end(), 0)
	wantEqual(t, "the result", s.sql(`SELECT player, rated FROM results WHERE outcome = 'win'`), "Kit|1")
}
