package render

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/repo"
	"tmge/reports"
)

// CampaignStandings returns how far each player has come in a campaign, the leader first.
func (src Source) CampaignStandings(ctx context.Context, game string) ([]reports.CampaignStanding, error) {
	return reports.Campaigns(ctx, src.ledger, reports.Filter{Game: game})
}

// Campaign writes who has how many stars, for up to limit players or all of them for 0. The
// table has each level too if it is of one player; CSV and JSON always have.
func (p Printer) Campaign(ctx context.Context, filter reports.Filter, limit int) error {
	standings, err := reports.Campaigns(ctx, p.ledger, filter)
	if err != nil {
		return err
	}
	return printFirst(p, standings, limit, "player", func(s *sheet, standings []reports.CampaignStanding) error {
		switch {
		case s.Format != Table:
			return s.exportCampaign(ctx, standings)
		case len(standings) == 0 && s.InMenu:
			s.paragraph(plain, "No attempts at Quest match. It is on the menu.")
		case len(standings) == 0:
			s.advise(plain, "No attempts at Quest match.", " %s begins it.", "play quest")
		default:
			s.heading(0, s.titles.of(standings[0].Game))
			s.campaignTable(standings)
		}
		if len(standings) == 1 {
			s.heading(1, s.name(standings[0].Player)+"'s levels")
			s.attemptsTable(standings[0].Levels)
		}
		return nil
	})
}

// campaignStandingsOn returns the standings of a campaign's leaderboard, and nil for any other.
func campaignStandingsOn(board reports.Board) (standings []reports.CampaignStanding) {
	for _, row := range board.Rows {
		if row.Campaign != nil {
			standings = append(standings, *row.Campaign)
		}
	}
	return standings
}

func (s *sheet) campaignTable(standings []reports.CampaignStanding) {
	t := s.table(numberColumn("Rank"), textColumn("Player", 12), numberColumn("Stars"), numberColumn("Cleared"), numberColumn("Furthest").droppable(1), numberColumn("Attempts").droppable(2))
	for _, j := range standings {
		name := s.rankedName(j.Player, j.Rank)
		t.row(strconv.Itoa(j.Rank), name, strconv.Itoa(j.Stars), strconv.Itoa(j.Cleared), strconv.Itoa(j.Furthest), strconv.Itoa(j.Attempts))
	}
	t.end()
}

func (s *sheet) attemptsTable(levels []repo.LevelAttempts) {
	t := s.table(numberColumn("Level"), textColumn("Stars", 0), numberColumn("Attempts"), numberColumn("Best"))
	for _, level := range levels {
		t.row(strconv.Itoa(level.Level), s.stars(level.Stars), strconv.Itoa(level.Count), Optional(bestOf(level)))
	}
	t.end()
}

// stars draws n stars out of three.
func (s *sheet) stars(n int) string {
	return s.paint(accent, strings.Repeat(s.glyph("★", "*"), n)) + s.paint(faint, strings.Repeat(s.glyph("·", "-"), 3-n))
}

// CampaignEntry describes a campaign's entry in the history, as "levels 1-9: cleared 9 of 12".
func CampaignEntry(entry reports.Entry) string {
	return campaignLevels(entry) + ": " + campaignOutcome(entry)
}

// campaignLevels names the level or levels of a campaign's entry.
func campaignLevels(entry reports.Entry) string {
	if attempts := entry.Campaign; attempts.Highest > attempts.Lowest {
		return fmt.Sprintf("levels %d-%d", attempts.Lowest, attempts.Highest)
	}
	return fmt.Sprint("level ", entry.Campaign.Lowest)
}

// campaignOutcome says how a campaign's entry went.
func campaignOutcome(entry reports.Entry) string {
	switch attempts, score := entry.Campaign, entry.Seats[0].Score; {
	case !entry.Finished && entry.Sitting != nil:
		return fmt.Sprint(entry.Sitting.Rounds, " unfinished")
	case !entry.Finished:
		return "unfinished"
	case entry.Sitting != nil:
		return fmt.Sprintf("cleared %d of %d", attempts.Cleared, entry.Sitting.Rounds)
	case attempts.Cleared == 0:
		return fmt.Sprint(score, ", failed")
	case attempts.Stars == 0:
		return fmt.Sprint(score, ", practice")
	default:
		return fmt.Sprint(score, ", ", phrase.Count(attempts.Stars, "star"))
	}
}

func bestOf(level repo.LevelAttempts) *int {
	if level.BestScore == 0 {
		return nil
	}
	return &level.BestScore
}

type attemptsData struct {
	Player    userText `json:"player"`
	Level     int      `json:"level"`
	Attempts  int      `json:"attempts"`
	Stars     int      `json:"stars"`
	BestScore *int     `json:"best_score"`
}

func (d attemptsData) csv() [][]string {
	return [][]string{fields(d.Player, d.Level, d.Attempts, d.Stars, d.BestScore)}
}

func (s *sheet) exportCampaign(ctx context.Context, standings []reports.CampaignStanding) error {
	var rows []attemptsData
	for _, standing := range standings {
		for _, level := range standing.Levels {
			rows = append(rows, attemptsData{userText(standing.Player), level.Level, level.Count, level.Stars, bestOf(level)})
		}
	}
	return exportAll(ctx, s, "player,level,attempts,stars,best_score", rows)
}
