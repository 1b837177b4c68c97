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
	read  func(*reading, context.Context) error
}

func (r Report) info() reportInfo {
	return [reportCount]reportInfo{
		Overview:     {"Overview", (*reading).overview},
		Achievements: {"Achievements", (*reading).achievements},
		Player:       {"Career", (*reading).profile},
		Progress:     {"Progress", (*reading).progress},
		Versus:       {"Versus", (*reading).versus},
		History:      {"History", (*reading).history},
		Stats:        {"Player Stats", (*reading).stats},
		Leaderboards: {"Leaderboards", (*reading).leaderboards},
		Daily:        {"Daily", (*reading).daily},
		Season:       {"Season", (*reading).season},
		Stars:        {"Stars", (*reading).stars},
		Summary:      {"Summary", (*reading).summary},
		Levels:       {"Levels", (*reading).levels},
		Holders:      {"Achievements", (*reading).holders},
	}[r]
}

// personal says that it is about one player, who must be chosen.
func (r Report) personal() bool { return r.tab() == Overview.tab() }

const (
	// A page of several leaderboards shows the top of each; a single one is whole.
	topPlayers     = 10
	latestMeetings = 20
)

func (r *reading) history(ctx context.Context) (err error) {
	if r.entries, r.more, err = r.Latest(ctx, r.filter, r.limit); err != nil {
		return err
	}
	if len(r.entries) == 0 {
		return r.History(ctx, r.filter, 1) // which says why there is nothing
	}
	r.lines = r.HistoryLines(r.entries)
	return nil
}

func (r *reading) stats(ctx context.Context) error {
	r.OnCut = func() { r.more = true }
	return r.Stats(ctx, r.filter, r.limit)
}

func (r *reading) leaderboards(ctx context.Context) error {
	ranking := reports.Ranking{By: reports.Orders()[r.order], Bots: r.bots}
	if r.game == "" {
		ranking.Limit = topPlayers
	}
	return r.Leaderboard(ctx, r.filter, ranking)
}

func (r *reading) summary(ctx context.Context) error { return r.Summary(ctx, r.filter, 0) }
func (r *reading) levels(ctx context.Context) error  { return r.Levels(ctx, r.filter, 0) }
func (r *reading) season(ctx context.Context) error  { return r.Season(ctx, r.filter, 0) }
func (r *reading) profile(ctx context.Context) error { return r.Player(ctx, r.filter, r.player) }

func (r *reading) progress(ctx context.Context) error { return r.Progress(ctx, r.filter, r.player, 0) }

func (r *reading) daily(ctx context.Context) error {
	return r.Daily(ctx, r.filter, r.filter.Since, r.Now, 0)
}

func (r *reading) versus(ctx context.Context) error {
	return r.Versus(ctx, r.filter, r.player, r.rival, latestMeetings)
}

func (r *reading) overview(ctx context.Context) error { return r.Overview(ctx, r.filter, r.player) }
func (r *reading) stars(ctx context.Context) error    { return r.Campaign(ctx, r.filter, 0) }
func (r *reading) holders(ctx context.Context) error  { return r.Achievements(ctx, r.filter, 0) }

func (r *reading) achievements(ctx context.Context) error {
	r.filter.Players = []string{r.player}
	return r.holders(ctx)
}
