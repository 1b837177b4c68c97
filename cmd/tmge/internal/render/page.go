package render

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"html/template"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/dustin/go-humanize"

	"tmge/cmd/tmge/internal/phrase"
	"tmge/players"
	"tmge/reports"
)

// The page's size is bounded by these, whatever the ledger's.
const (
	featuredPlayers = 30
	gridPlayers     = 10
	boardRows       = 10
	foldedBoardRows = 90
	recentEntries   = 15
)

//go:embed page/page.html page/page.css
var pageFiles embed.FS

// page is all that the HTML report shows.
type page struct {
	// Scope words the filter, and Made the time of writing.
	Scope, Made string
	Headlines   []fact
	Boards      []pageBoard
	Charts      []chart
	Months      []month
	Grid        grid
	Records     []recordGroup
	Recent      []recentGame
	People      []person
	// Others is the number of players without a section.
	Others int
}

// badge is a player as the page shows them everywhere.
type badge struct {
	Name, Initial string
	// Place is the player's among the featured ones, from 1. It gives a link and a colour.
	Place int
}

// Colour numbers one of the style sheet's ten; 0 is the grey of the players who are not featured.
func (b badge) Colour() int {
	if b.Place == 0 {
		return 0
	}
	return (b.Place-1)%10 + 1
}

type pageBoard struct {
	Title        string
	Scored       bool
	Rows, Folded []pageStanding
	Below        int
}

type pageStanding struct {
	reports.Standing
	Who badge
}

type recentGame struct {
	ID, When, Title, Verb, Score, Notes string
	Players                             []badge
}

type person struct {
	badge
	Played  int
	Careers []pageCareer
}

type pageCareer struct {
	reports.Career
	Title  string
	Facts  []fact
	Habits []habit
	Chart  *chart
}

// pageMaker gathers a page from the reports.
type pageMaker struct {
	*sheet
	page
	filter   reports.Filter
	featured []string
}

// HTML writes one self-contained page about the filter's games and dates.
func (p Printer) HTML(ctx context.Context, filter reports.Filter) error {
	p.Width, p.Colour, filter.Players = 0, false, nil
	return p.print(func(s *sheet) error {
		m := &pageMaker{sheet: s, filter: filter}
		m.Scope, m.Made = m.scope(), s.Now.In(s.Zone).Format("2 January 2006, 15:04")
		for _, add := range []func(context.Context) error{m.addBoards, m.addPeople, m.addGrid, m.addRecent, m.addRecords} {
			if err := add(ctx); err != nil {
				return err
			}
		}
		style, err := pageFiles.ReadFile("page/page.css")
		if err != nil {
			return err
		}
		layout, err := template.New("page.html").Funcs(template.FuncMap{
			"style": func() template.CSS { return template.CSS(style) }, "grouped": grouped, "count": counted,
			"rating": optionalRating, "optional": optional, "winRate": winRate, "initial": initial, "tally": tally,
			"recordInWords": recordInWords,
		}).ParseFS(pageFiles, "page/page.html")
		if err != nil {
			return err
		}
		return layout.Execute(s, m.page)
	})
}

func grouped(n int) string { return humanize.Comma(int64(n)) }

func counted(n int, noun string) string {
	_, noun, _ = strings.Cut(phrase.Count(n, noun), " ")
	return grouped(n) + " " + noun
}

func (s *sheet) longDay(t time.Time) string { return t.In(s.Zone).Format("2 Jan 2006") }

func (m *pageMaker) scope() string {
	text := "All games"
	if m.filter.Game != "" {
		text = m.titles.of(m.filter.Game)
	}
	if !m.filter.Since.IsZero() {
		text += " from " + m.longDay(m.filter.Since)
	}
	if !m.filter.Until.IsZero() {
		text += " up to " + m.longDay(m.filter.Until.Add(-time.Millisecond))
	}
	return text
}

func (m *pageMaker) badge(name string) badge {
	first, _ := ansi.FirstGraphemeCluster(m.name(name), ansi.GraphemeWidth)
	return badge{m.name(name), strings.ToUpper(first), slices.Index(m.featured, name) + 1}
}

// addBoards comes first, since it also finds the most active players.
func (m *pageMaker) addBoards(ctx context.Context) error {
	boards, err := reports.Leaderboard(ctx, m.ledger, m.filter, reports.Ranking{})
	played := map[string]int{}
	for _, board := range boards {
		for _, row := range board.Rows {
			played[row.Player] += row.Played
		}
	}
	m.featured = slices.SortedFunc(maps.Keys(played), func(a, b string) int {
		return cmp.Or(played[b]-played[a], cmp.Compare(players.Key(a), players.Key(b)))
	})
	m.featured = m.featured[:min(len(played), featuredPlayers)]
	m.Others = len(played) - len(m.featured)

	inMenuOrder(m.titles, boards, func(board reports.Board) string { return board.Game })
	for _, board := range boards {
		shown := board.Rows[:min(len(board.Rows), boardRows+foldedBoardRows)]
		rows := convert(shown, func(row reports.Standing) pageStanding { return pageStanding{row, m.badge(row.Player)} })
		top := min(len(rows), boardRows)
		m.Boards = append(m.Boards, pageBoard{
			Title: m.titles.of(board.Game), Scored: !isThrows(board.Game), Rows: rows[:top], Folded: rows[top:], Below: len(board.Rows) - len(rows),
		})
	}
	return err
}

func (m *pageMaker) addPeople(ctx context.Context) error {
	for _, name := range m.featured {
		profile, err := reports.Player(ctx, m.ledger, m.filter, name)
		if err != nil {
			return err
		}
		inMenuOrder(m.titles, profile.Careers, func(career reports.Career) string { return career.Game })
		who := m.badge(name)
		m.People = append(m.People, person{who, gamesIn(profile), convert(profile.Careers, func(c reports.Career) pageCareer {
			title := m.titles.of(c.Game)
			return pageCareer{c, title, m.careerFacts(c), m.habitsOf(c), m.chart(title, []series{{Who: who, curve: c.Curve}})}
		})})
	}
	m.addCharts()
	return nil
}

func (m *pageMaker) addRecent(ctx context.Context) error {
	var latest time.Time
	_, err := reports.History(ctx, m.ledger, m.filter, reports.Listing{Fold: true, Limit: recentEntries}, func(entry reports.Entry) error {
		latest = cmp.Or(latest, entry.At)
		seats, verb, score := told(entry)
		m.Recent = append(m.Recent, recentGame{
			ID: idsOf(entry), When: entry.At.In(m.Zone).Format("Mon 2 Jan 2006, 15:04"), Title: m.titles.of(entry.Game),
			Verb: verb, Score: strings.Replace(score, "-", "–", 1), Notes: notesOn(entry),
			Players: convert(seats, func(seat reports.Seat) badge { return m.badge(seat.Player) }),
		})
		return nil
	})
	if err != nil || latest.IsZero() {
		return err
	}
	return m.addCalendar(ctx, latest.In(m.Zone))
}

// grid is the head-to-head of the most active players.
type grid struct {
	Players []badge
	Rows    []gridRow
}

type gridRow struct {
	Who   badge
	Cells []gridCell
}

type gridCell struct {
	reports.Record
	// Shade runs from lead-3, far behind, to lead3, far ahead.
	Shade, Opponent string
}

func (m *pageMaker) addGrid(ctx context.Context) error {
	filter := m.filter
	filter.Players = slices.Clone(m.featured[:min(len(m.featured), gridPlayers)])
	people := len(filter.Players)
	if people <= gridPlayers-len(players.Bots()) {
		// A small household has room for columns of the computer players that it has met.
		boards, err := reports.Leaderboard(ctx, m.ledger, m.filter, reports.Ranking{Bots: true})
		if err != nil {
			return err
		}
		for _, bot := range players.Bots() {
			if slices.ContainsFunc(boards, func(board reports.Board) bool {
				return slices.ContainsFunc(board.Rows, func(row reports.Standing) bool { return row.Player == bot.Name() })
			}) {
				filter.Players = append(filter.Players, bot.Name())
			}
		}
	}
	if len(filter.Players) < 2 {
		return nil
	}
	table, err := reports.Crosstable(ctx, m.ledger, filter)
	if err != nil {
		return err
	}
	m.Grid.Players = convert(filter.Players, m.badge)
	for i, records := range table[:people] {
		row := gridRow{Who: m.Grid.Players[i]}
		for j, record := range records {
			// The added games keep a single result from taking the strongest shade.
			lead := 6 * float64(record.Wins-record.Losses) / float64(record.Wins+record.Losses+4)
			row.Cells = append(row.Cells, gridCell{record, fmt.Sprint("lead", min(max(int(math.Round(lead)), -3), 3)), m.Grid.Players[j].Name})
		}
		m.Grid.Rows = append(m.Grid.Rows, row)
	}
	return nil
}
