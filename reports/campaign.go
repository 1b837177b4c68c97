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
	// Stars, Cleared and Attempts are sums over Levels.
	Stars, Cleared, Attempts int
	// Levels has each level that the player has finished an attempt at, in order.
	Levels []repo.LevelAttempts
}

// Furthest returns the highest level attempted.
func (c CampaignStanding) Furthest() int { return c.Levels[len(c.Levels)-1].Level }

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
		return slices.DeleteFunc(standings, func(c CampaignStanding) bool { return !s.selected(c.Player) }), err
	})
}

// standingOf returns a player's standing in a game, or nil.
func standingOf(standings []CampaignStanding, game, player string) *CampaignStanding {
	for i, standing := range standings {
		if standing.Game == game && standing.Player == player {
			return &standings[i]
		}
	}
	return nil
}

func (s *snapshot) campaigns(scope repo.Scope) (standings []CampaignStanding, err error) {
	levels, err := s.LevelAttempts(scope)
	for i, level := range levels {
		if i == 0 || level.Game != levels[i-1].Game || level.Player != levels[i-1].Player {
			standings = append(standings, CampaignStanding{Game: level.Game, Player: s.name(level.Player)})
		}
		standing := &standings[len(standings)-1]
		standing.Levels = append(standing.Levels, level)
		standing.Stars += level.Stars
		standing.Cleared += min(level.Stars, 1)
		standing.Attempts += level.Count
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
