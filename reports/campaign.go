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
func (j CampaignStanding) Furthest() int { return j.Levels[len(j.Levels)-1].Level }

// compare is negative if j ranks above the other.
func (j CampaignStanding) compare(other CampaignStanding) int {
	return cmp.Or(other.Stars-j.Stars, other.Cleared-j.Cleared)
}

// Campaigns ranks the players of each campaign. The filter's players keep the rank that they
// have among everyone.
func Campaigns(ctx context.Context, ledger *repo.Ledger, filter Filter) ([]CampaignStanding, error) {
	return compute(ctx, ledger, filter, func(s *snapshot) ([]CampaignStanding, error) {
		everyone := s.scope
		everyone.Players = nil
		journeys, err := s.journeys(everyone)
		return slices.DeleteFunc(journeys, func(j CampaignStanding) bool { return !s.selected(j.Player) }), err
	})
}

// journeyOf returns a player's journey in a game, or nil.
func journeyOf(journeys []CampaignStanding, game, player string) *CampaignStanding {
	for i, journey := range journeys {
		if journey.Game == game && journey.Player == player {
			return &journeys[i]
		}
	}
	return nil
}

func (s *snapshot) journeys(scope repo.Scope) (journeys []CampaignStanding, err error) {
	levels, err := s.LevelAttempts(scope)
	for i, level := range levels {
		if i == 0 || level.Game != levels[i-1].Game || level.Player != levels[i-1].Player {
			journeys = append(journeys, CampaignStanding{Game: level.Game, Player: s.name(level.Player)})
		}
		journey := &journeys[len(journeys)-1]
		journey.Levels = append(journey.Levels, level)
		journey.Stars += level.Stars
		journey.Cleared += min(level.Stars, 1)
		journey.Attempts += level.Count
	}
	slices.SortFunc(journeys, func(a, b CampaignStanding) int {
		return cmp.Or(cmp.Compare(a.Game, b.Game), a.compare(b), s.compareNames(a.Player, b.Player))
	})
	for first, next := 0, 1; next <= len(journeys); next++ {
		if next == len(journeys) || journeys[next].Game != journeys[first].Game {
			shareRanks(journeys[first:next], CampaignStanding.compare, func(j *CampaignStanding) *int { return &j.Rank })
			first = next
		}
	}
	return journeys, err
}
