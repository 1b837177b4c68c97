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
		levels, err := s.LevelAttempts(everyone)
		var standings []CampaignStanding
		for i, level := range levels {
			if i == 0 || level.Game != levels[i-1].Game || level.Player != levels[i-1].Player {
				standings = append(standings, CampaignStanding{Game: level.Game, Player: s.name(level.Player)})
			}
			standings[len(standings)-1].add(level)
		}
		s.rankCampaigns(standings)
		return slices.DeleteFunc(standings, func(c CampaignStanding) bool { return !s.selected(c.Player) }), err
	})
}

func (c *CampaignStanding) add(level repo.LevelAttempts) {
	c.Levels = append(c.Levels, level)
	c.Stars += level.Stars
	c.Cleared += min(level.Stars, 1)
	c.Attempts += level.Count
	c.Furthest = level.Level
}

// campaignKey is a player in one campaign.
type campaignKey struct{ game, player string }

func indexStandings(standings []CampaignStanding) map[campaignKey]*CampaignStanding {
	byPlayer := make(map[campaignKey]*CampaignStanding, len(standings))
	for i, standing := range standings {
		byPlayer[campaignKey{standing.Game, standing.Player}] = &standings[i]
	}
	return byPlayer
}

// campaigns returns standings without their levels, which SQLite sums up much faster than it hands them over.
func (s *snapshot) campaigns(scope repo.Scope) (standings []CampaignStanding, err error) {
	totals, err := s.CampaignTotals(scope)
	for _, t := range totals {
		standings = append(standings, CampaignStanding{
			Game: t.Game, Player: s.name(t.Player), Stars: t.Stars, Cleared: t.Cleared, Attempts: t.Attempts, Furthest: t.Furthest,
		})
	}
	s.rankCampaigns(standings)
	return standings, err
}

func (s *snapshot) rankCampaigns(standings []CampaignStanding) {
	slices.SortFunc(standings, func(a, b CampaignStanding) int {
		return cmp.Or(cmp.Compare(a.Game, b.Game), a.compare(b), s.compareNames(a.Player, b.Player))
	})
	for first, next := 0, 1; next <= len(standings); next++ {
		if next == len(standings) || standings[next].Game != standings[first].Game {
			shareRanks(standings[first:next], CampaignStanding.compare, func(c *CampaignStanding) *int { return &c.Rank })
			first = next
		}
	}
}
