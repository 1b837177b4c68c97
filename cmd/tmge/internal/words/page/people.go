package page

import (
	"cmp"
	"context"
	"fmt"
	"html/template"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/players"
	"tmge/reports"
)

const (
	featuredPlayers = 200
	// pageBytes is the budget for all sections. With the frame, style and index, the file stays under 2 MB.
	pageBytes = 1_850_000
)

// playerIndex caches the ledger's players for a page. Only the whole report fills in more than everyone and byName.
type playerIndex struct {
	everyone []players.Player
	byName   map[string]players.Player
	// featured has the profiles of the most active, in that order. In the one file they get a section.
	featured []reports.Profile
	rivals   map[string]rivalTable
	// people counts everyone, and active those with a finished game.
	people, active int
	// careerRecords has the career records of each game, among everyone.
	careerRecords map[string][]careerRecord
}

// loadPlayers reads every person's profile once, and keeps those of the most active.
func (m *builder) loadPlayers(ctx context.Context) error {
	m.careerRecords = map[string][]careerRecord{}
	err := reports.EachPerson(ctx, m.Ledger, m.filter, func(profile reports.Profile) error {
		m.people++
		played := render.GamesIn(profile)
		if played > 0 {
			m.active++
		}
		m.updateCareerRecords(profile)
		// People come sorted by name, which breaks ties.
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
	for _, profile := range m.featured {
		m.anchors[memberAddress(m.byName[profile.Player].ID).anchor] = true
	}
	return err
}

type person struct {
	Badge
	Anchor       string
	Played       int
	Fixtures     []linkedText
	Achievements []reports.Achievement
	Careers      []pageCareer
	Rivals       rivalTable
	// Rest is set if the charts and tables are left out.
	Rest *moreLink
}

type pageCareer struct {
	reports.Career
	Facts  []render.Fact
	Habits []render.SmallTable
	Chart  *chart
	Trend  *pageTrend
}

func (m *builder) careers(ctx context.Context, profile reports.Profile) ([]pageCareer, error) {
	render.InMenuOrder(m.Source, profile.Careers, func(career reports.Career) string { return career.Game })
	who := m.badge(profile.Player)
	trends, err := m.trendsOf(ctx, who, profile.Player)
	return convert(profile.Careers, func(c reports.Career) pageCareer {
		return pageCareer{c, m.careerFacts(c), m.Habits(c), m.chart(m.Title(c.Game), []series{{Who: who, curve: c.Curve}}), trends[c.Game]}
	}), err
}

func (m *builder) careerFacts(c reports.Career) []render.Fact {
	if c.Campaign != nil {
		return append([]render.Fact{{Label: "Furthest", Text: fmt.Sprint("level ", c.Campaign.Furthest)}}, m.CareerFacts(c)...)
	}
	return m.CareerFacts(c)
}

// personSection is a player's section of the one-file report, in a brief and a full version.
type personSection struct{ brief, whole template.HTML }

func (m *builder) personSection(ctx context.Context, profile reports.Profile) (section personSection, err error) {
	who := m.badge(profile.Player)
	own := memberAddress(who.ID)
	p := person{Badge: who, Anchor: own.anchor, Played: render.GamesIn(profile), Achievements: m.achievements[profile.Player], Rivals: m.rivals[profile.Player]}
	if p.Fixtures, err = m.nextFixtures(ctx, who.Player); err != nil {
		return section, err
	}
	if p.Careers, err = m.careers(ctx, profile); err != nil {
		return section, err
	}
	if section.whole, err = m.fragment("person", p); err != nil {
		return section, err
	}
	p.Achievements, p.Rest = nil, &moreLink{"Charts and tables", m.url(own.path), "report player " + phrase.ShellWord(who.Name)}
	p.Careers = convert(p.Careers, func(c pageCareer) pageCareer { return pageCareer{Career: c.Career} })
	section.brief, err = m.fragment("person", p)
	return section, err
}

// directory is the section of the players.
type directory struct {
	Letters  []letter
	Sections []template.HTML
	Rest     *moreLink
}

type letter struct {
	Letter string
	Who    []Badge
}

// addPeople lists everyone on a server, where each has a page. The one file lists those who have a section in it.
func (m *builder) addPeople(ctx context.Context) (err error) {
	var d directory
	var listed []Badge
	var sections map[string]template.HTML
	if m.Served {
		listed = slices.DeleteFunc(convert(m.everyone, m.linked), func(b Badge) bool { return b.IsBot })
	} else {
		listed = convert(m.featured, func(profile reports.Profile) Badge { return m.badge(profile.Player) })
		d.Rest = m.moreLink("And %s", m.people-len(listed), "less active player", "results/players", "players")
		sections, err = m.personSections(ctx)
	}
	if err != nil || len(listed) == 0 {
		return err
	}
	slices.SortStableFunc(listed, func(a, b Badge) int { return cmp.Compare(sortKey(a.Name), sortKey(b.Name)) })
	for _, who := range listed {
		heading := strings.Replace(sortKey(who.Name)[:1], "~", "…", 1)
		if len(d.Letters) == 0 || d.Letters[len(d.Letters)-1].Letter != heading {
			d.Letters = append(d.Letters, letter{Letter: heading})
		}
		last := &d.Letters[len(d.Letters)-1]
		last.Who, d.Sections = append(last.Who, who), append(d.Sections, sections[who.Name])
	}
	return m.section("players", "Players", d)
}

// personSections gives each featured player a brief section, and then whole ones to the most active while there is room.
func (m *builder) personSections(ctx context.Context) (_ map[string]template.HTML, err error) {
	room := pageBytes
	for _, section := range m.sections {
		room -= len(section.Body)
	}
	both := make([]personSection, len(m.featured))
	for i, profile := range m.featured {
		if both[i], err = m.personSection(ctx, profile); err != nil {
			return nil, err
		}
		room -= len(both[i].brief)
	}
	chosen := map[string]template.HTML{}
	for i, section := range both {
		name := sanitized(m.featured[i].Player)
		chosen[name] = section.brief
		if more := len(section.whole) - len(section.brief); more <= max(room, 0) {
			chosen[name], room = section.whole, room-more
		}
	}
	return chosen, nil
}

// sortKey returns the sort key of the index: Émile goes under E, and names that begin with none of A to Z come last, under
// ~.
func sortKey(name string) string {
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
