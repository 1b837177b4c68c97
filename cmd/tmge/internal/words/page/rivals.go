package page

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sort"

	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/players"
	"tmge/repo"
	"tmge/reports"
)

const (
	// rivalRows bounds the tables of rivals in the one file. Every pair of 64 players fits.
	rivalRows      = 4100
	listedMeetings = 8
)

// rival is a player's record against another, over all games.
type rival struct {
	reports.Record
	Who Badge
	// Anchor is set on one of a pair's two rows in the one file, and URL on a server.
	Anchor, URL string
}

type rivalTable struct {
	Rows []rival
	Rest *moreLink
}

// rivalsOf returns everyone whom a player has met, the most often first.
func (m *builder) rivalsOf(ctx context.Context, player players.Player) ([]rival, error) {
	records := map[int64]reports.Record{}
	err := m.Ledger.View(ctx, func(r *repo.Reader) error {
		pairs, err := r.PairsAgainst(repo.Scope{Players: []int64{player.ID}, Game: m.filter.Game, Since: m.filter.Since, Until: m.filter.Until}, nil)
		for _, p := range pairs {
			records[p.Opponent] = sum(records[p.Opponent], reports.Record{Played: p.Wins + p.Losses + p.Ties, Wins: p.Wins, Losses: p.Losses, Ties: p.Ties})
		}
		return err
	})
	var rivals []rival
	for _, other := range m.everyone {
		if record, met := records[other.ID]; met {
			rivals = append(rivals, rival{Record: record, Who: Badge{Player: other}})
		}
	}
	slices.SortFunc(rivals, func(a, b rival) int { return cmp.Or(b.Played-a.Played, cmp.Compare(a.Who.Name, b.Who.Name)) })
	return rivals, err
}

func sum(a, b reports.Record) reports.Record {
	return reports.Record{Played: a.Played + b.Played, Wins: a.Wins + b.Wins, Losses: a.Losses + b.Losses, Ties: a.Ties + b.Ties}
}

// rivalTable returns a table of a player's first rivals, limited to most rows.
func (m *builder) rivalTable(player players.Player, rivals []rival, most int) rivalTable {
	rows := rivals[:min(len(rivals), most)]
	for i := range rows {
		row := &rows[i]
		row.Who = m.linked(row.Who.Player)
		if pair := rivalsAddress(player.ID, row.Who.ID); m.Served {
			row.URL = m.link(pair)
		} else if !m.anchors[pair.anchor] {
			row.Anchor, m.anchors[pair.anchor] = pair.anchor, true
		}
	}
	command := "report versus " + phrase.ShellWord(sanitized(player.Name)) + " NAME"
	return rivalTable{rows, m.moreLink("And %s", len(rivals)-len(rows), "more rival", memberAddress(player.ID).path+"/rivals", command)}
}

// findRivals gives the featured players of the one file as many rivals each as there is room for.
func (m *builder) findRivals(ctx context.Context) (err error) {
	if m.Served {
		return nil
	}
	all := map[string][]rival{}
	for _, profile := range m.featured {
		if all[profile.Player], err = m.rivalsOf(ctx, m.byName[profile.Player]); err != nil {
			return err
		}
	}
	most := sort.Search(rivalRows, func(most int) bool {
		rows := 0
		for _, rivals := range all {
			rows += min(len(rivals), most+1)
		}
		return rows > rivalRows
	})
	m.rivals = map[string]rivalTable{}
	for _, profile := range m.featured {
		m.rivals[profile.Player] = m.rivalTable(m.byName[profile.Player], all[profile.Player], most)
	}
	return nil
}

type rivalry struct {
	Who [2]Badge
	reports.Record
	Games []rivalryGame
}

type rivalryGame struct {
	reports.HeadToHead
	Facts []render.Fact
	Rest  *moreLink
}

func (m *builder) addRivalry(ctx context.Context, first, second players.Player) error {
	versus, err := reports.Versus(ctx, m.Ledger, m.filter, first.Name, second.Name, m.rowLimit(listedMeetings))
	if err != nil {
		return err
	}
	render.InMenuOrder(m.Source, versus.Games, func(h reports.HeadToHead) string { return h.Game })
	page := rivalry{Who: [2]Badge{m.linked(first), m.linked(second)}}
	for _, h := range versus.Games {
		path := fmt.Sprint(rivalsAddress(first.ID, second.ID).path, "?all&game=", h.Game)
		page.Record = sum(page.Record, h.Record)
		page.Games = append(page.Games, rivalryGame{h, m.PairFacts(versus.Players, h), m.moreLink("And %s", h.Played-len(h.Latest), "earlier game", path, "")})
	}
	return m.section("rivalry", "Head to head", page)
}
