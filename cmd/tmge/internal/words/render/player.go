package render

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games"
	"tmge/reports"
)

// Player writes one player's records, streaks, rating curves, rivals and habits.
func (p Printer) Player(ctx context.Context, filter reports.Filter, name string) error {
	profile, err := reports.Player(ctx, p.ledger, filter, name)
	if err != nil {
		return err
	}
	return p.print(func(s *sheet) error {
		InMenuOrder(s.Source, profile.Careers, func(career reports.Career) string { return career.Game })
		if s.Format != Table {
			return s.exportProfile(ctx, profile)
		}
		if len(profile.Careers) == 0 {
			return s.printEmpty(ctx, s.name(profile.Player)+" has no finished game that matches.")
		}
		s.paragraph(bold, s.name(profile.Player)+": "+phrase.Count(GamesIn(profile), "game"))
		for _, career := range profile.Careers {
			s.heading(1, s.titles.of(career.Game))
			s.career(career)
			s.habits(career)
		}
		return nil
	})
}

// GamesIn counts a player's finished games.
func GamesIn(profile reports.Profile) (played int) {
	for _, career := range profile.Careers {
		played += career.Played
	}
	return played
}

// Fact is a labelled line about a player or a pair.
type Fact struct{ Label, Text string }

func (s *sheet) facts(facts ...Fact) {
	const indent = 11
	for _, fact := range facts {
		for _, line := range s.wrap(fact.Text, s.Width-indent) {
			s.line(s.paint(bold, fmt.Sprintf("%-*s", indent, fact.Label)) + line)
			fact.Label = ""
		}
	}
}

func (s *sheet) career(c reports.Career) {
	s.facts(Fact{"Record", RecordInWords(c.Record)})
	if c.Rating != nil {
		text := fmt.Sprintf("%s (deviation %.0f)", RatingText(*c.Rating), c.Rating.Deviation)
		if c.Rating.Provisional() {
			text += ", still settling"
		}
		s.facts(Fact{"Rating", text})
	}
	s.facts(s.CareerFacts(c)...)
	if len(c.Form) > 0 {
		s.facts(Fact{"Form", s.form(c.Form) + s.paint(faint, " (latest last)")})
	}
	s.curve(c.Curve)
}

// CareerFacts are the lines that the table and the page share.
func (p Printer) CareerFacts(c reports.Career) (facts []Fact) {
	if len(c.Titles) > 0 {
		facts = append(facts, Fact{"Titles", p.titlesWon(c.Titles)})
	}
	if j := c.Campaign; j != nil {
		facts = append(facts, Fact{"Stars", fmt.Sprintf("%d, from %s cleared", j.Stars, phrase.Count(j.Cleared, "level"))})
	}
	if peak, ok := c.Peak(); ok {
		facts = append(facts, Fact{"Peak", RatingText(peak.Rating) + " on " + p.day(peak.At)})
	}
	if len(c.Bests) > 0 {
		var bests []string
		for _, best := range c.Bests {
			bests = append(bests, fmt.Sprintf("%d (game %d)", best.Score, best.ID))
		}
		facts = append(facts, Fact{"Best", strings.Join(bests, ", ")})
	}
	if c.Streak.Length > 0 {
		facts = append(facts, Fact{"Streak", fmt.Sprintf("%s now; longest %s, %s", outcomes(c.Streak.Length, c.Streak.Outcome),
			outcomes(c.LongestWins, games.Win), outcomes(c.LongestLosses, games.Loss))})
	}
	facts = append(facts, p.rivalFacts(c.Nemesis, c.Favourite)...)
	var rockets, bombs, sprinkles int
	for _, level := range c.Levels {
		rockets, bombs, sprinkles = rockets+level.Rockets, bombs+level.Bombs, sprinkles+level.Sprinkles
	}
	if rockets+bombs+sprinkles > 0 {
		facts = append(facts, Fact{"Specials",
			phrase.Count(rockets, "rocket") + ", " + phrase.Count(bombs, "bomb") + ", " + phrase.Count(sprinkles, "sprinkle")})
	}
	if cascade := LongestCascade(c); cascade > 0 {
		facts = append(facts, Fact{"Cascade", phrase.Count(cascade, "step") + " at the longest"})
	}
	return facts
}

func (p Printer) rivalFacts(nemesis, favourite *reports.Rival) []Fact {
	withRecord := func(r *reports.Rival) string { return p.name(r.Player) + " (" + tally(r.Record) + ")" }
	switch {
	case favourite == nil:
		return nil
	case nemesis == nil:
		return []Fact{{"Favourite", withRecord(favourite)}}
	case nemesis.Player == favourite.Player:
		return []Fact{{"Nemesis", withRecord(nemesis) + ", and played most"}}
	}
	return []Fact{{"Nemesis", withRecord(nemesis)}, {"Favourite", withRecord(favourite)}}
}

// LongestCascade returns the most steps that one swap of the career set off.
func LongestCascade(c reports.Career) (steps int) {
	for _, level := range c.Levels {
		steps = max(steps, level.LongestCascade)
	}
	return steps
}

func outcomes(count int, outcome games.Outcome) string {
	if outcome == games.Loss && count != 1 {
		return strconv.Itoa(count) + " losses"
	}
	return phrase.Count(count, string(outcome))
}

func tally(r reports.Record) string {
	text := fmt.Sprintf("won %d, lost %d", r.Wins, r.Losses)
	if r.Ties > 0 {
		text += fmt.Sprint(", tied ", r.Ties)
	}
	return text
}

// RecordInWords is "played 3, won 2, lost 1 (67% wins)".
func RecordInWords(r reports.Record) string {
	text := "played " + strconv.Itoa(r.Played)
	if rate, ok := r.WinRate(); ok {
		text += ", " + tally(r) + " (" + percent(rate) + " wins)"
	}
	if solo := r.Played - r.Wins - r.Losses - r.Ties; solo > 0 {
		text += fmt.Sprint(", solo ", solo)
	}
	return text
}

// Initial returns W, L or T.
func Initial(outcome games.Outcome) string { return strings.ToUpper(fmt.Sprintf("%.1s", outcome)) }

func (s *sheet) form(form []games.Outcome) string {
	letters := make([]string, len(form))
	for i, outcome := range form {
		letters[i] = Initial(outcome)
		switch outcome {
		case games.Win:
			letters[i] = s.paint(green, letters[i])
		case games.Loss:
			letters[i] = s.paint(red, letters[i])
		}
	}
	return strings.Join(letters, " ")
}

func (s *sheet) curve(curve []reports.RatingPoint) {
	const fewest = 3
	if len(curve) >= fewest {
		s.plot("", convert(curve, func(p reports.RatingPoint) point { return point{p.At, p.Value} }))
	}
}

func (s *sheet) habits(c reports.Career) {
	for _, habit := range s.Habits(c) {
		columns := []column{textColumn(habit.Titles[0], 0)}
		for i, title := range habit.Titles[1:] {
			columns = append(columns, numberColumn(title).droppable(i))
		}
		s.line("")
		t := s.table(columns...)
		for _, row := range habit.Rows {
			t.row(row...)
		}
		t.end()
	}
}

// SmallTable is a small table that the text and the page share. All columns but the first are figures.
type SmallTable struct {
	Titles []string
	Rows   [][]string
}

type throwSituation struct {
	key, label string
	reports.Throws
}

func situationsOf(h *reports.ThrowHabits) []throwSituation {
	if h == nil {
		return nil
	}
	return []throwSituation{
		{"all", "All", h.All}, {"after_win", "After a win", h.AfterWin},
		{"after_loss", "After a loss", h.AfterLoss}, {"after_tie", "After a tie", h.AfterTie},
	}
}

// Habits returns the tables of a career's throws, arms and levels.
func (p Printer) Habits(c reports.Career) (habits []SmallTable) {
	add := func(h SmallTable) {
		if len(h.Rows) > 0 {
			habits = append(habits, h)
		}
	}
	throws := SmallTable{Titles: []string{"Throws", "Paper", "Rock", "Scissors", "Repeat", "Rounds"}}
	for _, t := range situationsOf(c.Throws) {
		share := func(count int) string { return percent(float64(count) / float64(t.Total())) }
		repeats := share(t.Repeats)
		if t.key == "all" {
			repeats = absent // the first round of a sitting has nothing to repeat
		}
		if t.Total() > 0 {
			throws.Rows = append(throws.Rows, []string{t.label, share(t.Paper), share(t.Rock), share(t.Scissors), repeats, strconv.Itoa(t.Total())})
		}
	}
	add(throws)
	add(p.choices("Weapon", c.Weapons))
	add(p.choices("Armor", c.Armors))
	levels := SmallTable{Titles: []string{"Level", "Clear rate", "Best", "Attempts", "Hints"}}
	for _, level := range c.Levels {
		best, _, _ := p.highScore(level.Best)
		levels.Rows = append(levels.Rows,
			[]string{strconv.Itoa(level.Level), percent(level.ClearRate()), best, strconv.Itoa(level.Attempts), strconv.Itoa(level.Hints)})
	}
	if !slices.ContainsFunc(c.Levels, func(level reports.Level) bool { return level.Hints > 0 }) {
		levels.Titles = levels.Titles[:len(levels.Titles)-1]
		levels.Rows = convert(levels.Rows, func(row []string) []string { return row[:len(levels.Titles)] })
	}
	if kind := KindOf(c.Game); kind.Family != kinds.Tiles || !kinds.TileRules(kind.Game, kind.Rules).Blitz { // it has no level to clear
		add(levels)
	}
	return habits
}

func (p Printer) choices(title string, choices []reports.Choice) SmallTable {
	h := SmallTable{Titles: []string{title, "Win rate", "Duels", "Wins", "Losses"}}
	for _, c := range choices {
		h.Rows = append(h.Rows, []string{p.name(c.Name), WinRate(c.Record), strconv.Itoa(c.Played), strconv.Itoa(c.Wins), strconv.Itoa(c.Losses)})
	}
	return h
}
