package page

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/games"
	"tmge/games/knightfight"
	"tmge/repo"
	"tmge/reports"
)

const (
	recentEntries = 15
	// recentRounds is how many of a sitting's last games are shown.
	recentRounds = 30
)

// findRecent finds the latest finished games, or else says why there are none.
func (m *maker) findRecent(ctx context.Context) error {
	enough := errors.New("enough games were found")
	_, err := reports.History(ctx, m.ledger, m.filter, reports.Listing{Fold: true}, func(entry reports.Entry) error {
		if entry.Future || len(m.recent) == recentEntries {
			return enough
		}
		if openMatch := entry.Sitting != nil && entry.Campaign == nil; entry.Finished || openMatch {
			m.recent = append(m.recent, entry)
		}
		return nil
	})
	if err != nil && !errors.Is(err, enough) {
		return err
	}
	if len(m.recent) > 0 {
		return nil
	}
	latest, _, err := m.Latest(ctx, reports.Filter{}, 1)
	m.Nothing = "No games here yet. Start with tmge, and they will show here."
	if len(latest) > 0 {
		m.Nothing = "No finished games match."
	}
	return err
}

type recentGame struct {
	ID, When, Game, Verb, Score, Notes string
	Seats                              []reports.Seat
	Course                             course
	// Replay has what `tmge replay` takes, for each run of IDs in the course.
	Replay []string
}

// course is how a game or a sitting went: its levels, its strikes or its throws.
type course struct {
	Lead string
	render.SmallTable
}

func (m *maker) addRecent(ctx context.Context) error {
	if len(m.recent) == 0 {
		return nil
	}
	var listed []recentGame
	for _, entry := range m.recent {
		seats, verb, score := render.ResultInWords(entry)
		game := recentGame{
			ID: render.IDsOf(entry), When: entry.At.In(m.Zone).Format("Mon 2 Jan 2006, 15:04"), Game: entry.Game,
			Verb: verb, Score: strings.Replace(score, "-", "–", 1), Notes: render.NotesOn(entry), Seats: seats,
		}
		runs := lastRuns(entry)
		records, err := m.records(ctx, runs)
		if err != nil {
			return err
		}
		game.Course, game.Replay = m.courseOf(records), convert(runs, render.IDRun)
		if entry.Sitting != nil && entry.Sitting.Rounds > recentRounds {
			game.Course.Lead = "The last " + strconv.Itoa(recentRounds) + "."
		}
		listed = append(listed, game)
	}
	return m.section("recent", "Recent games", listed)
}

// lastRuns returns the runs of IDs of an entry's last games.
func lastRuns(entry reports.Entry) (runs [][2]int64) {
	if entry.Sitting == nil {
		return [][2]int64{{entry.ID, entry.ID}}
	}
	room := int64(recentRounds)
	for _, run := range slices.Backward(entry.Sitting.IDs) {
		if room > 0 {
			run[0] = max(run[0], run[1]-room+1)
			runs, room = slices.Insert(runs, 0, run), room-(run[1]-run[0]+1)
		}
	}
	return runs
}

// records leaves out a game that is damaged or was just removed, which must not cost the page.
func (m *maker) records(ctx context.Context, runs [][2]int64) (records []repo.Record, err error) {
	err = m.ledger.View(ctx, func(r *repo.Reader) error {
		for _, run := range runs {
			for id := run[0]; id <= run[1]; id++ {
				record, err := r.Game(id)
				if err == nil {
					record, err = kinds.WithoutHiddenNames(r, record)
				}
				if err == nil {
					records = append(records, record)
				}
			}
		}
		return ctx.Err()
	})
	return records, err
}

func (m *maker) courseOf(records []repo.Record) course {
	if len(records) == 0 {
		return course{}
	}
	first := records[0]
	names := convert(first.Players, sanitized)
	switch seat := first.Result.Seats[0]; {
	case seat.Throw != "":
		return throwsOf(records, names)
	case first.Result.Rounds != nil:
		return roundsOf(first.Result, names)
	case seat.Knight.Name != "":
		return m.strikesOf(first)
	}
	return levelsOf(records, names)
}

func throwsOf(rounds []repo.Record, names []string) (c course) {
	c.Titles = append([]string{"Round"}, names...)
	for _, round := range rounds {
		c.Rows = append(c.Rows, append([]string{strconv.Itoa(round.Number)}, convert(round.Result.Seats, func(seat games.SeatResult) string {
			return ticked(seat.Throw, seat.Outcome == games.Win)
		})...))
	}
	c.Lead = "✓ marks the throw that won."
	return c
}

func roundsOf(melee games.Result, names []string) (c course) {
	c.Titles = append([]string{"Round"}, names...)
	for i, seat := range melee.Seats {
		c.Lead += names[i] + ": " + sanitized(seat.Knight.Weapon+", "+seat.Knight.Armor) + ". "
	}
	c.Lead += "After each choice stand the hitpoints left."
	for pair := range slices.Chunk(melee.Rounds, 2) {
		c.Rows = append(c.Rows, append([]string{strconv.Itoa(pair[0].Round)}, convert(pair, func(round games.RoundResult) string {
			return sanitized(round.Choice) + " " + strconv.Itoa(round.Hitpoints)
		})...))
	}
	return c
}

func levelsOf(records []repo.Record, names []string) (c course) {
	c.Titles = append([]string{"Level"}, names...)
	for _, record := range records {
		for i, level := range record.Result.Levels {
			if i == 0 || level.Level != record.Result.Levels[i-1].Level {
				c.Rows = append(c.Rows, append([]string{strconv.Itoa(level.Level)}, slices.Repeat([]string{"-"}, len(names))...))
			}
			c.Rows[len(c.Rows)-1][level.Seat] = ticked(strconv.Itoa(level.Score), level.Cleared)
		}
	}
	if len(c.Rows) > 0 {
		c.Lead = "✓ marks a level that was cleared."
	}
	return c
}

func ticked(text string, tick bool) string {
	if tick {
		return "✓ " + text
	}
	return text
}

// strikesOf fights the duel again, since the ledger keeps only its moves.
func (m *maker) strikesOf(duel repo.Record) (c course) {
	var knights []string
	for i, seat := range duel.Result.Seats {
		k := seat.Knight
		knights = append(knights, sanitized(duel.Players[i]+" as "+k.Name+": "+k.Weapon+", "+k.Armor+", "+counted(k.Hitpoints, "hitpoint")+"."))
	}
	c.Lead, c.Titles = strings.Join(knights, " ")+" Left is what the defender then had.", []string{"Round", "Attacker", "Damage", "Left"}
	contest, err := knightfight.Game().Start(duel.Setup)
	for i := 0; i < len(duel.Moves) && err == nil; i++ {
		var event games.Event
		event, err = contest.Apply(duel.Moves[i])
		fight, _ := event.(knightfight.Event)
		for _, strike := range fight.Strikes {
			c.Rows = append(c.Rows, []string{strconv.Itoa(strike.Round), sanitized(strike.Attacker), strconv.Itoa(strike.Damage), strconv.Itoa(strike.Left)})
		}
	}
	return c
}
