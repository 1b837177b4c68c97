package reports

import (
	"cmp"
	"context"
	"slices"

	"tmge/repo"
)

// CampaignStanding is how far one player has come in a campaign.
type CampaignStanding struct {
	Game string
	// Rank is by stars and then by levels cleared, and is shared by equal rows.
	Rank   int
	Player string
	// Stars, Cleared and Attempts are sums over the levels, and Furthest is the highest attempted.
	Stars, Cleared, Attempts, Furthest int
	// Levels has each level that the player has finished an attempt at, in order. Only [Campaigns] sets it.
	Levels []repo.LevelAttempts
}

// compare is negative if c ranks above the other.
func (c CampaignStanding) compare(other CampaignStanding) int {
	return cmp.Or(other.Stars-c.Stars, other.Cleared-c.Cleared)
}

// Campaigns ranks the players of each campaign. The filter's players keep the rank that they
// have among everyone.
func Campaigns(ctx context.Context, ledger *repo.Ledger, filter Filter) ([]CampaignStanding, error) {
	return compute(ctx, ledger, filter, func(s *snapshot) ([]CampaignStanding, error) {
		everyone := s.scope
		everyone.Players = nil
		standings, err := s.campaigns(everyone)
		if err != nil {
			return nil, err
		}
		standings = slices.DeleteFunc(standings, func(c CampaignStanding) bool { return !s.selected(c.Player) })
		levels, err := s.LevelAttempts(s.scope)
		byPlayer := indexStandings(standings)
		for _, level := range levels {
			standing := byPlayer[campaigner{level.Game, s.name(level.Player)}]
			standing.Levels = append(standing.Levels, level)
		}
		return standings, err
	})
}

// campaigner is a player in one campaign.
type campaigner struct{ game, player string }

func indexStandings(standings []CampaignStanding) map[campaigner]*CampaignStanding {
	byPlayer := make(map[campaigner]*CampaignStanding, len(standings))
	for i, standing := range standings {
		byPlayer[campaigner{standing.Game, standing.Player}] = &standings[i]
	}
	return byPlayer
}

func (s *snapshot) campaigns(scope repo.Scope) (standings []CampaignStanding, err error) {
	totals, err := s.CampaignTotals(scope)
	for _, t := range totals {
		standings = append(standings, CampaignStanding{
			Game: t.Game, Player: s.name(t.Player), Stars: t.Stars, Cleared: t.Cleared, Attempts: t.Attempts, Furthest: t.Furthest,
		})
	}
	slices.SortFunc(standings, func(a, b CampaignStanding) int {
		return cmp.Or(cmp.Compare(a.Game, b.Game), a.compare(b), s.compareNames(a.Player, b.Player))
	})
	for first, next := 0, 1; next <= len(standings); next++ {
		if next == len(standings) || standings[next].Game != standings[first].Game {
			shareRanks(standings[first:next], CampaignStanding.compare, func(c *CampaignStanding) *int { return &c.Rank })
			first = next
		}
	}
	return standings, err
}
