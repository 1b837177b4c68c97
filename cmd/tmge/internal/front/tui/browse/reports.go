package browse

import (
	"context"

	"tmge/reports"
)

// Report is one of the browser's pages.
type Report int

// The reports, tab by tab.
const (
	Overview Report = iota
	Achievements
	Player
	Progress
	Versus

	History
	Stats

	Leaderboards
	Daily
	Season
	Stars

	Summary
	Levels
	Holders
	reportCount
)

type reportInfo struct {
	title string
	read  func(*pageLoader, context.Context) error
}

func (r Report) info() reportInfo {
	return [reportCount]reportInfo{
		Overview:     {"Overview", (*pageLoader).overview},
		Achievements: {"Achievements", (*pageLoader).achievements},
		Player:       {"Career", (*pageLoader).profile},
		Progress:     {"Progress", (*pageLoader).progress},
		Versus:       {"Versus", (*pageLoader).versus},
		History:      {"History", (*pageLoader).history},
		Stats:        {"Player Stats", (*pageLoader).stats},
		Leaderboards: {"Leaderboards", (*pageLoader).leaderboards},
		Daily:        {"Daily", (*pageLoader).daily},
		Season:       {"Season", (*pageLoader).season},
		Stars:        {"Stars", (*pageLoader).stars},
		Summary:      {"Summary", (*pageLoader).summary},
		Levels:       {"Levels", (*pageLoader).levels},
		Holders:      {"Achievements", (*pageLoader).holders},
	}[r]
}

// personal reports whether it is about one player, who must be chosen.
func (r Report) personal() bool { return r.tab() == Overview.tab() }

const (
	// A page of several leaderboards shows the top of each; a single one is whole.
	topPlayers     = 10
	latestMeetings = 20
)

func (r *pageLoader) history(ctx context.Context) (err error) {
	if r.entries, r.more, err = r.Latest(ctx, r.filter, r.limit); err != nil {
		return err
	}
	if len(r.entries) == 0 {
		return r.History(ctx, r.filter, 1) // which says why there is nothing
	}
	r.lines = r.HistoryLines(r.entries)
	return nil
}

func (r *pageLoader) stats(ctx context.Context) error {
	r.OnTruncate = func() { r.more = true }
	return r.Stats(ctx, r.filter, r.limit)
}

func (r *pageLoader) leaderboards(ctx context.Context) error {
	ranking := reports.Ranking{By: reports.Orders()[r.order], Bots: r.bots}
	if r.game == "" {
		ranking.Limit = topPlayers
	}
	return r.Leaderboard(ctx, r.filter, ranking)
}

func (r *pageLoader) summary(ctx context.Context) error { return r.Summary(ctx, r.filter, 0) }
func (r *pageLoader) levels(ctx context.Context) error  { return r.Levels(ctx, r.filter, 0) }
func (r *pageLoader) season(ctx context.Context) error  { return r.Season(ctx, r.filter, 0) }
func (r *pageLoader) profile(ctx context.Context) error { return r.Player(ctx, r.filter, r.player) }

func (r *pageLoader) progress(ctx context.Context) error {
	return r.Progress(ctx, r.filter, r.player, 0)
}

func (r *pageLoader) daily(ctx context.Context) error {
	return r.Daily(ctx, r.filter, r.filter.Since, r.Now, 0)
}

func (r *pageLoader) versus(ctx context.Context) error {
	return r.Versus(ctx, r.filter, r.player, r.rival, latestMeetings)
}

func (r *pageLoader) overview(ctx context.Context) error { return r.Overview(ctx, r.filter, r.player) }
func (r *pageLoader) stars(ctx context.Context) error    { return r.Campaign(ctx, r.filter, 0) }
func (r *pageLoader) holders(ctx context.Context) error  { return r.Achievements(ctx, r.filter, 0) }

func (r *pageLoader) achievements(ctx context.Context) error {
	r.filter.Players = []string{r.player}
	return r.holders(ctx)
}
