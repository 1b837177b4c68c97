package page

import (
	"context"
	"fmt"
	"slices"

	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/players"
	"tmge/repo"
	"tmge/reports"
)

// memberRows is how many rivals and games a member's page lists, each with a link to the rest.
const memberRows = 5

// memberPage makes the sections of one player's pages.
type memberPage struct {
	*builder
	member players.Player
}

func (p memberPage) addFixtures(ctx context.Context) error {
	lines, err := p.nextFixtures(ctx, p.member)
	if err != nil || len(lines) == 0 {
		return err
	}
	return p.section("fixtures", "To play", lines)
}

// total is a member's totals in one game. URL links to their career in it.
type total struct {
	repo.Totals
	URL      string
	Campaign *repo.CampaignTotals
	Titles   int
	Scored   bool
}

// Contested counts the games that had a rival.
func (t total) Contested() int { return t.Wins + t.Losses + t.Ties }

func (p memberPage) addTotals(ctx context.Context) error {
	var shown []total
	err := p.Ledger.View(ctx, func(r *repo.Reader) error {
		scope := repo.Scope{Players: []int64{p.member.ID}}
		totals, err := r.Totals(scope)
		if err != nil {
			return err
		}
		campaigns, err := r.CampaignTotals(scope)
		if err != nil {
			return err
		}
		titles, err := r.Titles(p.member.ID, scope)
		shown = convert(totals, func(t repo.Totals) total {
			own := total{Totals: t, URL: p.url(memberAddress(p.member.ID).path + "/" + t.Game), Scored: !render.KindOf(t.Game).Unscored}
			if i := slices.IndexFunc(campaigns, func(c repo.CampaignTotals) bool { return c.Game == t.Game }); i >= 0 {
				own.Campaign = &campaigns[i]
			}
			for _, title := range titles {
				if title.Game == t.Game {
					own.Titles++
				}
			}
			return own
		})
		return err
	})
	if err != nil {
		return err
	}
	slices.SortStableFunc(shown, func(a, b total) int { return b.Played - a.Played })
	return p.section("totals", "Record", shown)
}

func (p memberPage) addCareer(ctx context.Context) error {
	profile, err := reports.Player(ctx, p.Ledger, p.filter, p.member.Name)
	if err != nil {
		return err
	}
	careers, err := p.careers(ctx, profile)
	if err != nil {
		return err
	}
	return p.section("careers", "Record", careers)
}

// achievementList lists one person's achievements, earned and still open.
type achievementList struct {
	Earned, Open []reports.Achievement
	Rest         *moreLink
}

func (p memberPage) addAchievements(ctx context.Context) error {
	if p.member.IsBot {
		return nil
	}
	all, err := reports.AchievementsOf(ctx, p.Ledger, p.member.Name, "")
	if err != nil {
		return err
	}
	var own achievementList
	for _, a := range all {
		if a.Earned() {
			own.Earned = append(own.Earned, a)
		} else if p.all {
			own.Open = append(own.Open, a)
		}
	}
	if !p.all {
		own.Rest = p.moreLink("All %s, and how to earn them", len(all), "achievement", memberAddress(p.member.ID).path+"/achievements", "")
	}
	return p.section("shelf", fmt.Sprintf("%d of %s", len(own.Earned), phrase.Count(len(all), "achievement")), own)
}

func (p memberPage) addLatest(ctx context.Context) error {
	if err := p.findLatest(ctx, memberRows); err != nil {
		return err
	}
	return p.addRecent(ctx)
}

func (p memberPage) addRivals(ctx context.Context) error {
	rivals, err := p.rivalsOf(ctx, p.member)
	if err != nil || len(rivals) == 0 {
		return err
	}
	return p.section("rivals", "Head to head", p.rivalTable(p.member, rivals, p.rowLimit(memberRows)))
}
