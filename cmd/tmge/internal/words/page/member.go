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

// memberPage makes the sections of one player's pages.
type memberPage struct {
	*maker
	member players.Player
}

func (p memberPage) addFixtures(ctx context.Context) error {
	lines, err := p.nextFixtures(ctx, p.member)
	if err != nil || len(lines) == 0 {
		return err
	}
	return p.section("fixtures", "To play", lines)
}

func (p memberPage) addTotals(ctx context.Context) error {
	var careers []pageCareer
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
		for _, t := range totals {
			c := reports.Career{Game: t.Game, Rating: t.Rating, Record: reports.Record{Played: t.Played, Wins: t.Wins, Losses: t.Losses, Ties: t.Ties}}
			c.Titles = slices.DeleteFunc(slices.Clone(titles), func(title repo.Title) bool { return title.Game != t.Game })
			for _, j := range campaigns {
				if j.Game == t.Game {
					c.Campaign = &reports.CampaignStanding{Stars: j.Stars, Cleared: j.Cleared, Furthest: j.Furthest}
				}
			}
			facts := p.careerFacts(c)
			if t.Best != nil && c.Campaign == nil && !render.KindOf(t.Game).Unscored {
				facts = append(facts, render.Fact{Label: "Best", Text: grouped(t.Best.Score)})
			}
			careers = append(careers, pageCareer{Career: c, Facts: facts, URL: p.url(memberAddress(p.member.ID).path + "/" + t.Game)})
		}
		return err
	})
	if err != nil {
		return err
	}
	render.InMenuOrder(p.Source, careers, func(c pageCareer) string { return c.Game })
	return p.section("careers", "Record", careers)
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

// shelf is one person's achievements.
type shelf struct {
	Earned, Open []reports.Achievement
	Rest         *rest
}

func (p memberPage) addAchievements(ctx context.Context) error {
	if p.member.IsBot {
		return nil
	}
	all, err := reports.AchievementsOf(ctx, p.Ledger, p.member.Name, "")
	if err != nil {
		return err
	}
	var own shelf
	for _, a := range all {
		if a.Earned() {
			own.Earned = append(own.Earned, a)
		} else if p.all {
			own.Open = append(own.Open, a)
		}
	}
	if !p.all {
		own.Rest = p.rest("All %s, and how to earn them", len(all), "achievement", memberAddress(p.member.ID).path+"/achievements", "")
	}
	return p.section("shelf", fmt.Sprintf("%d of %s", len(own.Earned), phrase.Count(len(all), "achievement")), own)
}

func (p memberPage) addRivals(ctx context.Context) error {
	const listed = 8
	rivals, err := p.rivalsOf(ctx, p.member)
	if err != nil || len(rivals) == 0 {
		return err
	}
	return p.section("rivals", "Head to head", p.rivalTable(p.member, rivals, p.bound(listed)))
}
