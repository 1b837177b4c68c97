package page

import (
	"cmp"
	"context"
	"html/template"
	"slices"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/unicode/norm"

	"tmge/cmd/tmge/internal/words/render"
	"tmge/players"
	"tmge/reports"
)

const (
	featuredPlayers = 200
	// pageBytes leaves the page's frame and its index of players room within 2 MB.
	pageBytes = 1_850_000
)

// club is what the page knows of the people in the ledger.
type club struct {
	// featured has the profiles of those who get a section, the most active first.
	featured []reports.Profile
	places   map[string]int
	// people counts everyone, and active those with a finished game.
	people, active int
	// feats has the career records of each game, among everyone.
	feats map[string][]feat
}

// findClub reads every person's profile once, and keeps those of the most active.
func (m *maker) findClub(ctx context.Context) error {
	m.places, m.feats = map[string]int{}, map[string][]feat{}
	err := reports.EachPerson(ctx, m.ledger, m.filter, func(profile reports.Profile) error {
		m.people++
		played := render.GamesIn(profile)
		if played > 0 {
			m.active++
		}
		m.noteFeats(profile)
		// People come in the order of their names, which parts those who played equally often.
		place := len(m.featured)
		for place > 0 && render.GamesIn(m.featured[place-1]) < played {
			place--
		}
		m.featured = slices.Insert(m.featured, place, profile)
		m.featured = m.featured[:min(len(m.featured), featuredPlayers)]
		return nil
	})
	if m.active == 0 {
		m.featured = nil
	}
	for i, profile := range m.featured {
		m.places[profile.Player] = i + 1
	}
	return err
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

func (m *maker) badge(name string) badge {
	first, _ := ansi.FirstGraphemeCluster(sanitized(name), ansi.GraphemeWidth)
	return badge{sanitized(name), strings.ToUpper(first), m.places[name]}
}

type person struct {
	badge
	Played       int
	Achievements []string
	// Brief leaves out the charts and tables.
	Brief   bool
	Careers []pageCareer
}

type pageCareer struct {
	reports.Career
	Facts  []render.Fact
	Habits []render.SmallTable
	Chart  *chart
	Trend  *pageTrend
}

func (m *maker) person(ctx context.Context, profile reports.Profile) (person, error) {
	render.InMenuOrder(m.Source, profile.Careers, func(career reports.Career) string { return career.Game })
	who := m.badge(profile.Player)
	trends, err := m.trendsOf(ctx, who, profile.Player)
	return person{badge: who, Played: render.GamesIn(profile), Achievements: m.achievements[profile.Player], Careers: convert(profile.Careers, func(c reports.Career) pageCareer {
		return pageCareer{c, m.CareerFacts(c), m.Habits(c), m.chart(m.Title(c.Game), []series{{Who: who, curve: c.Curve}}), trends[c.Game]}
	})}, err
}

// directory is the section of the players.
type directory struct {
	Letters  []letter
	Sections []template.HTML
	// Others is the number of players without a section, and Brief that of the shortened sections.
	Others, Brief int
}

type letter struct {
	Letter string
	Who    []badge
}

// addPeople gives everyone a brief section, and then whole ones to the most active while there is room.
func (m *maker) addPeople(ctx context.Context) (err error) {
	if len(m.featured) == 0 {
		return nil
	}
	room := pageBytes - len(m.Style)
	for _, section := range m.Sections {
		room -= len(section.Body)
	}
	people, sections := make([]person, len(m.featured)), map[int]template.HTML{}
	for i, profile := range m.featured {
		if people[i], err = m.person(ctx, profile); err != nil {
			return err
		}
		p := people[i]
		p.Brief = true
		if sections[p.Place], err = m.fragment("person", p); err != nil {
			return err
		}
		room -= len(sections[p.Place])
	}
	d := directory{Others: m.people - len(people)}
	for _, p := range people {
		whole, err := m.fragment("person", p)
		if err != nil {
			return err
		}
		if more := len(whole) - len(sections[p.Place]); more <= room {
			sections[p.Place], room = whole, room-more
		} else {
			d.Brief++
		}
	}

	slices.SortStableFunc(people, func(a, b person) int { return cmp.Compare(filingName(a.Name), filingName(b.Name)) })
	for _, p := range people {
		heading := strings.Replace(filingName(p.Name)[:1], "~", "…", 1)
		if len(d.Letters) == 0 || d.Letters[len(d.Letters)-1].Letter != heading {
			d.Letters = append(d.Letters, letter{Letter: heading})
		}
		last := &d.Letters[len(d.Letters)-1]
		last.Who, d.Sections = append(last.Who, p.badge), append(d.Sections, sections[p.Place])
	}
	return m.section("players", "Players", d)
}

// filingName files Émile under E. Names that begin with none of A to Z come last, under ~.
func filingName(name string) string {
	bare := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToUpper(r)
	}, norm.NFD.String(players.Key(name)))
	if bare == "" || bare[0] < 'A' || bare[0] > 'Z' {
		return "~" + bare
	}
	return bare
}
