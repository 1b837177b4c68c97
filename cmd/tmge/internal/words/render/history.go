package render

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games"
	"tmge/reports"
)

// History writes up to limit of the latest games, or all of them for 0.
func (p Printer) History(ctx context.Context, filter reports.Filter, limit int) error {
	return p.print(func(s *sheet) (err error) {
		var more bool
		list := func(visit func(reports.Entry) error) (err error) {
			more, err = reports.History(ctx, s.ledger, filter, reports.Listing{Fold: s.Format == Table, Limit: limit}, visit)
			return err
		}
		if s.Format != Table {
			err = s.exportEntries(ctx, list)
		} else {
			t := s.historyTable()
			err = list(t.entry)
			if err == nil && t.rows == 0 {
				return s.printEmpty(ctx, noMatch)
			}
			t.end()
		}
		if more {
			s.noteTruncated(fmt.Sprintf("Showing only the latest %d", limit))
		}
		return err
	})
}

// HistoryLines returns the history table of some entries, for a list to pick from: the
// line of titles, then a line an entry. It reads no ledger and needs no Out.
func (p Printer) HistoryLines(entries []reports.Entry) []string {
	var text strings.Builder
	p.Out = &text
	s := p.sheet()
	t := s.historyTable()
	for _, entry := range entries {
		t.entry(entry)
	}
	t.end()
	s.Flush()
	return strings.FieldsFunc(text.String(), func(r rune) bool { return r == '\n' })
}

func (s *sheet) historyTable() *table {
	return s.table(numberColumn("ID"), textColumn("When", 0).droppable(1), textColumn("Game", 11), textColumn("Result", 20), textColumn("Score", 0), textColumn("Notes", 0).droppable(2))
}

func (t *table) entry(entry reports.Entry) error {
	const roomy, longestFirstName = 110, 17
	seats, verb, score := ResultInWords(entry)
	when, title, who := t.minute(entry.At), t.titles.of(entry.Game), t.name(seats[0].Player)
	notes := NotesOn(entry)
	if t.Width > 0 {
		who = t.cut(who, max(longestFirstName, (t.Width-roomy)/2+longestFirstName))
	}
	if t.Width > 0 && t.Width < roomy {
		if at := entry.At.In(t.Zone); at.Year() == t.Now.In(t.Zone).Year() {
			when = at.Format("Jan _2 15:04")
		} else {
			when = t.day(at)
		}
		title = cmp.Or(KindOf(entry.Game).Short, title)
		// There is no room for a column of notes, so the one that matters most joins the score.
		if tags := tagsOf(entry); len(tags) > 0 && entry.Finished {
			score, _, _ = strings.Cut(score, ",")
			score += " " + tags[0]
		}
		notes = ""
	}
	if seats[0].Outcome == games.Win {
		who = t.paint(green, who)
	}
	if len(seats) == 2 {
		who += " " + verb + " " + t.name(seats[1].Player)
	}
	if entry.Campaign != nil {
		who += ", " + campaignLevels(entry)
	} else if entry.Level > 0 {
		who += fmt.Sprint(", level ", entry.Level)
	}
	return t.row(IDsOf(entry), t.paint(faint, when), title, who, score, t.paint(faint, notes))
}

// IDsOf lists a sitting's IDs as `tmge void` takes them, as far as a column allows.
func IDsOf(entry reports.Entry) string {
	if entry.Sitting == nil {
		return strconv.FormatInt(entry.ID, 10)
	}
	const mostRuns = 3
	var runs []string
	for i, run := range entry.Sitting.IDs {
		if i == mostRuns {
			return strings.Join(runs, ",") + ",..."
		}
		runs = append(runs, IDRun(run))
	}
	return strings.Join(runs, ",")
}

// IDRun is "7" or "7-9".
func IDRun(run [2]int64) string {
	if run[0] == run[1] {
		return strconv.FormatInt(run[0], 10)
	}
	return fmt.Sprintf("%d-%d", run[0], run[1])
}

// ResultInWords returns a game's seats with the winner first, the verb between them, and the score.
func ResultInWords(entry reports.Entry) (seats []reports.Seat, verb, score string) {
	if entry.Campaign != nil {
		return entry.Seats, "", campaignOutcome(entry)
	}
	seats, verb, score = entry.Seats, "v", strconv.Itoa(entry.Seats[0].Score)
	if len(seats) == 2 {
		if seats[1].Outcome == games.Win {
			seats = []reports.Seat{seats[1], seats[0]}
		}
		score = strconv.Itoa(seats[0].Score) + "-" + strconv.Itoa(seats[1].Score)
	}
	switch seats[0].Outcome {
	case games.Win:
		verb = "beat"
	case games.Tie:
		verb = "tied"
	}
	if !entry.Finished {
		score += " unfinished"
	} else if entry.Sitting != nil && entry.Sitting.Ties > 0 {
		score += ", " + phrase.Count(entry.Sitting.Ties, "tie")
	}
	return seats, verb, score
}

// tagsOf returns tags such as "daily" or "race" for a game, the most important first.
func tagsOf(entry reports.Entry) (tags []string) {
	for _, tag := range []struct {
		word    string
		applies bool
	}{
		{"misdated", entry.Future},
		{"practice", entry.Practice},
		{"daily", entry.Daily},
		{"sprint", entry.Sprint},
		{"race", entry.Race},
		{"match", entry.Wins > 0},
		{"relaxed", entry.Relaxed},
		{"unrated", !entry.Rated && !entry.Relaxed && !entry.Daily && len(entry.Seats) == 2},
	} {
		if tag.applies {
			tags = append(tags, tag.word)
		}
	}
	return tags
}

// gamesFolded counts the games of a sitting.
func gamesFolded(entry reports.Entry) string {
	if entry.Campaign != nil {
		return phrase.Count(entry.Sitting.Rounds, "attempt")
	}
	return phrase.Count(entry.Sitting.Rounds, "round")
}

// NotesOn says how an entry differs from an ordinary game.
func NotesOn(entry reports.Entry) string {
	var notes []string
	if entry.Sitting != nil {
		notes = append(notes, gamesFolded(entry))
	}
	if len(entry.Seats) == 1 && !entry.Daily && !entry.Sprint && entry.Campaign == nil {
		notes = append(notes, "solo")
	}
	for _, tag := range tagsOf(entry) {
		if tag == "match" {
			tag = fmt.Sprint("match to ", entry.Wins)
		}
		notes = append(notes, tag)
	}
	return strings.Join(notes, ", ")
}

// Stats writes the classic "Player Stats": up to limit of the earliest games, or all of them for 0.
func (p Printer) Stats(ctx context.Context, filter reports.Filter, limit int) error {
	return p.print(func(s *sheet) (err error) {
		var more bool
		count := func(int) error { return nil }
		list := func(visit func(reports.Entry) error) (err error) {
			more, err = reports.Stats(ctx, s.ledger, filter, reports.Listing{Fold: s.Format == Table, Limit: limit}, count, visit)
			return err
		}
		if s.Format != Table {
			err = s.exportEntries(ctx, list)
		} else {
			count = func(games int) error { return s.line(s.paint(bold, fmt.Sprint("Number of games played: ", games))) }
			blocks := 0
			err = list(func(entry reports.Entry) error {
				blocks++
				if blocks > 1 {
					s.line("")
				}
				return s.statsBlock(entry)
			})
			if err == nil && blocks == 0 {
				return s.printEmpty(ctx, noMatch)
			}
			if more {
				s.line("")
			}
		}
		if more {
			s.noteTruncated(fmt.Sprintf("Showing only the earliest %d", limit))
		}
		return err
	})
}

func (s *sheet) statsBlock(entry reports.Entry) error {
	title := "Game:" + s.titles.of(entry.Game)
	if entry.Sitting != nil {
		title += " (" + gamesFolded(entry) + ")"
	} else if !entry.Finished {
		title += " (unfinished)"
	}
	err := s.line(s.paint(accent, title))
	for _, seat := range entry.Seats {
		err = s.line("Player " + s.name(seat.Player) + "'s Score:" + strconv.Itoa(seat.Score))
	}
	return err
}

type entryData struct {
	ID         int64      `json:"id"`
	Game       string     `json:"game"`
	Status     string     `json:"status"`
	FinishedAt *timestamp `json:"finished_at"`
	Players    []seatData `json:"players"`
	Rated      bool       `json:"rated"`
	Relaxed    bool       `json:"relaxed"`
	Daily      bool       `json:"daily"`
	Practice   bool       `json:"practice"`
	Race       bool       `json:"race"`
	MatchTo    *int       `json:"match_to"`
	Level      *int       `json:"level"`
}

type seatData struct {
	Name    userText `json:"name"`
	Score   int      `json:"score"`
	Outcome *string  `json:"outcome"`
}

func (d entryData) csv() [][]string {
	row := fields(d.ID, d.Game, d.Status, d.FinishedAt)
	for _, seat := range d.Players {
		row = append(row, fields(seat.Name, seat.Score, seat.Outcome)...)
	}
	if len(d.Players) == 1 {
		row = append(row, "", "", "")
	}
	return [][]string{append(row, fields(d.Rated, d.Relaxed, d.Daily, d.Practice, d.Race, d.MatchTo, d.Level)...)}
}

func status(finished bool) string {
	if finished {
		return "finished"
	}
	return "unfinished"
}

func (s *sheet) exportEntries(ctx context.Context, list func(visit func(reports.Entry) error) error) error {
	const header = "id,game,status,finished_at,player_1,score_1,outcome_1,player_2,score_2,outcome_2,rated,relaxed,daily,practice,race,match_to,level"
	return s.export(ctx, header, func(add func(exportRow) error) error {
		return list(func(entry reports.Entry) error {
			data := entryData{
				ID: entry.ID, Game: entry.Game, Status: status(entry.Finished), Players: make([]seatData, len(entry.Seats)),
				Rated: entry.Rated, Relaxed: entry.Relaxed, Daily: entry.Daily, Practice: entry.Practice, Race: entry.Race,
			}
			if entry.Wins > 0 {
				data.MatchTo = &entry.Wins
			}
			if entry.Level > 0 {
				data.Level = &entry.Level
			}
			for i, seat := range entry.Seats {
				data.Players[i] = seatData{Name: userText(seat.Player), Score: seat.Score}
				if entry.Finished {
					data.Players[i].Outcome = new(string(seat.Outcome))
				}
			}
			if entry.Finished {
				data.FinishedAt = new(timestampOf(entry.At))
			}
			return add(data)
		})
	})
}
