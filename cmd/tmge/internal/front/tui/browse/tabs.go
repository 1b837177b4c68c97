package browse

import (
	"context"

	"tmge/reports"
)

// Tab is one of the reports.
type Tab int

// The reports, in the order of their tabs. Digits choose the first nine, so a new one goes last.
const (
	History Tab = iota
	Stats
	Leaderboards
	Summary
	Levels
	Daily
	Player
	Versus
	Progress
	Season
	tabCount
)

// report is what a tab shows.
type report struct {
	title string
	read  func(*reading, context.Context) error
	// personal says that it is about one player, who must be chosen.
	personal bool
}

func (t Tab) report() report {
	return [tabCount]report{
		History:      {title: "History", read: (*reading).history},
		Stats:        {title: "Player Stats", read: (*reading).stats},
		Leaderboards: {title: "Leaderboards", read: (*reading).leaderboards},
		Summary:      {title: "Summary", read: (*reading).summary},
		Levels:       {title: "Levels", read: (*reading).levels},
		Daily:        {title: "Daily", read: (*reading).daily},
		Player:       {title: "Player", read: (*reading).profile, personal: true},
		Versus:       {title: "Versus", read: (*reading).versus, personal: true},
		Progress:     {title: "Progress", read: (*reading).progress, personal: true},
		Season:       {title: "Season", read: (*reading).season},
	}[t]
}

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
