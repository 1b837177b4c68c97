package app

import (
	"context"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/reports"
)

// Attempts returns a player's attempts at one level of a campaign, unfinished ones too, ready to replay.
func (c *Client) Attempts(ctx context.Context, kind *kinds.Kind, person Person, level int) (attempts []kinds.Recording, err error) {
	var ids []int64
	own := reports.Filter{Game: kind.ID, Players: []string{person.Name}}
	_, err = reports.History(ctx, c.process.Ledger(), own, reports.Listing{}, func(entry reports.Entry) error {
		if entry.Campaign != nil && entry.Campaign.Lowest == level {
			ids = append(ids, entry.ID)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for i := range ids {
		attempt, err := c.Recording(ids[len(ids)-1-i]) // in the order played
		if err != nil {
			return nil, err
		}
		attempts = append(attempts, attempt)
	}
	return attempts, nil
}
