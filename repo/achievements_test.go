package repo

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"tmge/games"
)

const (
	hard, medium = "Computer (hard)", "Computer (medium)"
	earnedWhen   = `SELECT player || ' ' || achievement || ' ' || substr(earned_at, 12, 5) FROM achievements ORDER BY 1`
)

// feat is a finished game of Ann's with a made-up result. Her rival, if any, scores 1.
func feat(minute int, game string, score int, rival string, levels ...games.LevelResult) Record {
	at := noon().Add(time.Duration(minute) * time.Minute)
	record := Record{
		Sitting: fmt.Sprint(game, minute), Number: 1, Game: game, Players: []string{"Ann"}, StartedAt: at, PlayedAt: at,
		Result: games.Result{Over: true, Seats: []games.SeatResult{{Score: score}}},
	}
	if rival != "" {
		record.Players, record.Result.Seats = append(record.Players, rival), append(record.Result.Seats, games.SeatResult{Score: 1})
	}
	record.Setup = games.Setup{Rules: 1, Seats: len(record.Players)}
	games.Decide(record.Result.Seats)
	for i, level := range levels {
		level.Seat, level.Level = 1, i+1
		record.Result.Levels, record.LevelsEndedAt = append(record.Result.Levels, level), append(record.LevelsEndedAt, at)
	}
	return record
}

func edited(record Record, edit func(*Record)) Record {
	edit(&record)
	return record
}

func atLevel(level int, record Record) Record {
	return edited(record, func(r *Record) { r.Setup.Level = level })
}

func questStars(level, stars int) Record {
	return atLevel(level, feat(level, "quest", 9, "", games.LevelResult{Cleared: stars > 0, Stars: stars}))
}

func dailyOn(minute int, day int64, score int) Record {
	return edited(feat(minute, "candycrush", score, ""), func(r *Record) { r.Setup.Daily, r.Setup.Seed = true, day })
}

func duelWith(minute int, weapon string, behind int) Record {
	return edited(feat(minute, "knightfight", 5, "Computer"), func(r *Record) {
		r.Result.Seats[0].Knight = games.KnightResult{Name: "A", Weapon: weapon, Armor: "Plate", Hitpoints: 90 - behind}
		r.Result.Seats[1].Knight = games.KnightResult{Name: "B", Weapon: "Spear", Armor: "Plate", Hitpoints: 90}
	})
}

// match has a round for each of Ann's throws, against rock.
func match(t *testing.T, wins int, rival string, throws ...string) (rounds []Record) {
	for i, throw := range throws {
		rounds = append(rounds, edited(round(t, i, "Ann", throw, rival, "rock"), func(r *Record) { r.Sitting, r.Number, r.Wins = "match", i+1, wins }))
	}
	return rounds
}

func TestEachAchievementIsEarnedByItsTaskAndNoLess(t *testing.T) {
	cleared := slices.Repeat([]games.LevelResult{{Cleared: true}}, 5)
	paper := func(n int) []string { return slices.Repeat([]string{"paper"}, n) }
	relaxed := func(r *Record) { r.Relaxed = true }
	var week []Record
	for day := range 8 {
		week = append(week, dailyOn(day, 20260301+int64(day), 5))
	}
	// In each case the last game earns it, and those before it just fall short.
	cases := map[string][]Record{
		"three-stars":     {questStars(1, 2), questStars(2, 3)},
		"quest-10":        {questStars(9, 1), questStars(11, 0), questStars(10, 1)},
		"quest-30":        {questStars(29, 1), questStars(30, 1)},
		"quest-60":        {questStars(59, 1), questStars(60, 1)},
		"six-lands":       {questStars(1, 3), questStars(10, 3), questStars(11, 3), questStars(21, 3), questStars(31, 3), questStars(50, 3), questStars(51, 2), questStars(60, 3)},
		"blitz-500":       {feat(0, "blitz", 499, ""), edited(feat(1, "blitz", 900, ""), relaxed), feat(2, "blitz", 500, "")},
		"blitz-2000":      {feat(0, "blitz", 1999, ""), feat(1, "blitz", 2000, "")},
		"blitz-medium":    {feat(0, "blitz", 9, "Computer"), feat(1, "blitz", 9, "Bob"), feat(2, "blitz", 0, medium), feat(3, "blitz", 9, hard)},
		"blitz-hard":      {feat(0, "blitz", 9, medium), edited(feat(1, "blitz", 9, hard), relaxed), feat(2, "blitz", 9, hard)},
		"bejeweled-five":  {feat(0, "bejeweled", 9, "", cleared[1:]...), edited(feat(1, "bejeweled", 9, "", cleared...), relaxed), feat(2, "bejeweled", 9, "", cleared...)},
		"bejeweled-360":   {feat(0, "bejeweled", 359, ""), feat(1, "candycrush", 360, ""), edited(feat(2, "bejeweled", 400, ""), relaxed), feat(3, "bejeweled", 360, "")},
		"bejeweled-hard":  {feat(0, "bejeweled", 1, hard), feat(1, "bejeweled", 2, hard)},
		"candy-five":      {feat(0, "candycrush", 9, "", slices.Concat(cleared[1:], []games.LevelResult{{Cleared: true, HintsUsed: 1}})...), feat(1, "candycrush", 9, "", cleared...)},
		"candy-520":       {feat(0, "candycrush", 519, ""), dailyOn(1, 20260301, 3), dailyOn(2, 20260301, 600), dailyOn(3, 20260302, 520)},
		"candy-hard":      {edited(feat(0, "candycrush", 9, hard), func(r *Record) { r.SeedChosen = true }), feat(1, "candycrush", 9, hard)},
		"prs-match":       match(t, 3, "Computer", "paper", "scissors", "paper", "rock", "paper"),
		"prs-hard":        match(t, 10, hard, paper(10)...),
		"melee-3":         {atLevel(2, feat(0, "melee", 9, "Computer")), atLevel(3, feat(1, "melee", 0, "Computer")), atLevel(3, feat(2, "melee", 9, "Computer"))},
		"melee-8":         {atLevel(7, feat(0, "melee", 9, medium)), atLevel(8, feat(1, "melee", 9, medium))},
		"melee-12":        {atLevel(11, feat(0, "melee", 9, hard)), atLevel(12, feat(1, "melee", 9, hard))},
		"melee-unscathed": {feat(0, "melee", 20, "Computer"), feat(1, "melee", 11, medium), feat(2, "melee", 12, medium)},
		"four-weapons":    {duelWith(0, "Spear", 0), duelWith(1, "Spear", 0), duelWith(2, "Warhammer", 0), duelWith(3, "Long Sword", 0), duelWith(4, "Battle Axe", 0)},
		"underdog":        {duelWith(0, "Spear", 19), edited(duelWith(1, "Spear", 30), func(r *Record) { r.Result.Unrated = true }), duelWith(2, "Spear", 20)},
		"sprinkle":        {feat(0, "quest", 9, "", games.LevelResult{Bombs: 1}), feat(1, "blitz", 9, "", games.LevelResult{Sprinkles: 1})},
		"daily":           {dailyOn(0, 20260301, 0), dailyOn(1, 20260302, 3)},
		"rival":           {feat(0, "melee", 9, hard), round(t, 1, "Ann", "paper", "Bob", "rock"), feat(2, "melee", 9, "Bob")},
		"cascade":         {feat(0, "bejeweled", 9, "", games.LevelResult{LongestCascade: 7}), feat(1, "quest", 9, "", games.LevelResult{LongestCascade: 8})},
		"three-specials": {feat(0, "candycrush", 9, "", games.LevelResult{Rockets: 3, Bombs: 1}, games.LevelResult{Sprinkles: 1}),
			feat(1, "candycrush", 9, "", games.LevelResult{Rockets: 1, Bombs: 1, Sprinkles: 1})},
		"weekdays":    append(slices.Delete(slices.Clone(week), 3, 4), dailyOn(9, 20260311, 5)),
		"fixture":     {feat(0, "melee", 9, "Bob"), edited(feat(1, "melee", 9, "Bob"), func(r *Record) { r.Fixture = "event/1-2" })},
		"all-rounder": append(match(t, 3, "Bob", paper(3)...), feat(4, "blitz", 9, "Bob"), feat(5, "bejeweled", 9, "Bob"), feat(6, "candycrush", 9, "Bob"), duelWith(7, "Spear", 0), feat(8, "melee", 9, "Bob")),
		"grand-slam":  append(match(t, 3, hard, paper(3)...), feat(4, "blitz", 9, hard), feat(5, "bejeweled", 9, hard), feat(6, "candycrush", 9, hard), feat(7, "melee", 9, medium), feat(8, "melee", 9, hard)),
	}
	ledger := newLedger(t)
	for _, a := range Achievements() {
		if len(cases[a.ID]) == 0 {
			t.Fatalf("%s has no case", a.ID)
		}
		var last int64
		update(t, ledger, func(w *Writer) (err error) {
			for _, record := range cases[a.ID] {
				record.Sitting, record.Players = a.ID+record.Sitting, append([]string{a.ID}, record.Players[1:]...)
				last, err = w.Save(record)
				ok(t, err)
			}
			return nil
		})
		wantColumn(t, ledger, fmt.Sprintf(`SELECT title || ' ' || game_id FROM achievements WHERE player = '%s' AND achievement = player`, a.ID), fmt.Sprint(a.Title, " ", last))
	}
	wantColumn(t, ledger, `SELECT count(*) FROM achievements WHERE player LIKE 'Computer%'`, "0")
}

func TestAchievementsDoNotDependOnTheOrderOfArrival(t *testing.T) {
	unfinished := edited(dailyOn(5, 20260301, 0), func(r *Record) { r.Result.Over, r.Result.Seats[0].Outcome = false, "" })
	records := append(match(t, 3, "Computer", "paper", "paper", "rock", "paper"),
		unfinished, dailyOn(6, 20260301, 600), feat(7, "candycrush", 520, ""), feat(8, "candycrush", 560, ""))
	random := rand.New(rand.NewPCG(1, 2))
	for range 8 {
		random.Shuffle(len(records), func(i, j int) { records[i], records[j] = records[j], records[i] })
		ledger := newLedger(t)
		save(t, ledger, records...)
		wantColumn(t, ledger, earnedWhen, "Ann candy-520 12:07; Ann prs-match 12:03")
		wantSound(t, ledger)
	}
}

func TestAchievementsFollowCorrections(t *testing.T) {
	ledger := newLedger(t)
	bobs := edited(feat(0, "candycrush", 530, ""), func(r *Record) { r.Players = []string{"Bob"} })
	save(t, ledger, feat(1, "candycrush", 520, ""), feat(2, "candycrush", 560, ""), bobs)
	wantColumn(t, ledger, earnedWhen, "Ann candy-520 12:01; Bob candy-520 12:00")
	update(t, ledger, func(w *Writer) error { _, err := w.SetVoid(1, 1, true, noon()); return err })
	wantColumn(t, ledger, earnedWhen, "Ann candy-520 12:02; Bob candy-520 12:00")
	update(t, ledger, func(w *Writer) error { _, err := w.MergePlayers("Bob", "Ann", noon()); return err })
	wantColumn(t, ledger, earnedWhen, "Ann candy-520 12:00")
	wantSound(t, ledger)

	update(t, ledger, func(w *Writer) error { return w.exec(`UPDATE derived_achievements SET game_id = 2`) })
	if found := faults(t, ledger); len(found) != 1 {
		t.Errorf("the check of an edited achievement found %q", found)
	}
}
