package render

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games"
	"tmge/reports"
)

// Versus writes two players' head-to-head in each game, with up to limit of their latest
// meetings, or all of them for 0.
func (p Printer) Versus(ctx context.Context, filter reports.Filter, first, second string, limit int) error {
	rivalry, err := reports.Versus(ctx, p.ledger, filter, first, second, limit)
	if err != nil {
		return err
	}
	return p.print(func(s *sheet) (err error) {
		InMenuOrder(s.Source, rivalry.Games, func(h reports.HeadToHead) string { return h.Game })
		names := [2]string{s.name(rivalry.Players[0]), s.name(rivalry.Players[1])}
		var total reports.Record
		listed := 0
		for _, h := range rivalry.Games {
			total = reports.Record{Played: total.Played + h.Played, Wins: total.Wins + h.Wins, Losses: total.Losses + h.Losses, Ties: total.Ties + h.Ties}
			listed += len(h.Latest)
		}
		switch {
		case s.Format != Table:
			err = s.exportRivalry(ctx, rivalry)
		case total.Played == 0:
			return s.printEmpty(ctx, "No finished games between "+names[0]+" and "+names[1]+" match.")
		default:
			s.paragraph(bold, standingBetween(names, total))
			for _, h := range rivalry.Games {
				s.heading(1, s.titles.of(h.Game))
				s.facts(s.PairFacts(names, h)...)
				s.line("")
				s.meetings(names, h.Latest)
			}
			if listed < total.Played {
				s.line("")
			}
		}
		if listed < total.Played {
			s.noteTruncated(fmt.Sprintf("Showing only the latest %d of each game", limit))
		}
		return err
	})
}

func standingBetween(names [2]string, r reports.Record) string {
	text := fmt.Sprintf("%s %d, %s %d", names[0], r.Wins, names[1], r.Losses)
	if r.Ties > 0 {
		text += ", " + phrase.Count(r.Ties, "tie")
	}
	return text + " in " + phrase.Count(r.Played, "game")
}

// winner returns the winner's index, 0 or 1, given the first player's outcome. ok is false for a tie.
func winner(outcome games.Outcome) (side int, ok bool) {
	if outcome == games.Loss {
		return 1, true
	}
	return 0, outcome == games.Win
}

// PairFacts are the lines that the table and the page share.
func (p Printer) PairFacts(names [2]string, h reports.HeadToHead) []Fact {
	run := phrase.Count(h.Run.Length, "tie")
	if side, ok := winner(h.Run.Outcome); ok {
		run = phrase.Count(h.Run.Length, "win") + " for " + names[side]
	}
	facts := []Fact{{"Wins", standingBetween(names, h.Record)}, {"Run", run}}
	if h.Ratings[0] != nil || h.Ratings[1] != nil {
		facts = append(facts, Fact{"Ratings", names[0] + " " + OptionalRating(h.Ratings[0]) + ", " + names[1] + " " + OptionalRating(h.Ratings[1])})
	}
	label := "Widest win"
	for side, m := range h.Widest {
		if m != nil && !KindOf(h.Game).Unscored {
			facts = append(facts, Fact{label, fmt.Sprintf("%s, %d-%d on %s (game %d)", names[side], m.Scores[side], m.Scores[1-side], p.day(m.At), m.ID)})
			label = ""
		}
	}
	return facts
}

func (s *sheet) meetings(names [2]string, meetings []reports.Meeting) {
	const longestTitle = 18
	scores := [2]column{numberColumn(names[0]), numberColumn(names[1])}
	if s.Width > 0 {
		scores = [2]column{numberColumn(s.cut(names[0], longestTitle)), numberColumn(s.cut(names[1], longestTitle))}
	}
	t := s.table(numberColumn("ID").droppable(1), textColumn("When", 0).droppable(2), scores[0], scores[1], textColumn("Winner", 8))
	for _, m := range meetings {
		score, verdict := [2]string{strconv.Itoa(m.Scores[0]), strconv.Itoa(m.Scores[1])}, "tie"
		if side, ok := winner(m.Outcome); ok {
			score[side], verdict = s.paint(green, score[side]), names[side]
		}
		t.row(strconv.FormatInt(m.ID, 10), s.paint(faint, s.minute(m.At)), score[0], score[1], verdict)
	}
	t.end()
}

// headToHeadData counts wins and losses from Player's point of view.
type headToHeadData struct {
	Game     string   `json:"game"`
	Player   userText `json:"player"`
	Opponent userText `json:"opponent"`
	recordData
	Rating         *float64      `json:"rating"`
	OpponentRating *float64      `json:"opponent_rating"`
	Run            streakData    `json:"streak"`
	WidestWin      *meetingData  `json:"widest_win"`
	WidestLoss     *meetingData  `json:"widest_loss"`
	Latest         []meetingData `json:"latest"`
}

type meetingData struct {
	scoreData
	OpponentScore int           `json:"opponent_score"`
	Outcome       games.Outcome `json:"outcome"`
}

func (d headToHeadData) csv() [][]string {
	row := fields(d.Game, d.Player, d.Opponent, d.Played, d.Wins, d.Losses, d.Ties, d.Rating, d.OpponentRating, string(d.Run.Outcome), d.Run.Length)
	for _, m := range []*meetingData{d.WidestWin, d.WidestLoss} {
		if m == nil {
			row = append(row, "", "")
		} else {
			row = append(row, fields(m.ID, max(m.Score-m.OpponentScore, m.OpponentScore-m.Score))...)
		}
	}
	latest := convert(d.Latest, func(m meetingData) string {
		return fmt.Sprintf("%s %d-%d", Initial(m.Outcome), m.Score, m.OpponentScore)
	})
	return [][]string{append(row, strings.Join(latest, "; "))}
}

func (s *sheet) exportRivalry(ctx context.Context, rivalry reports.Rivalry) error {
	const header = "game,player,opponent,played,wins,losses,ties,rating,opponent_rating,streak_outcome,streak_length," +
		"widest_win_id,widest_win_margin,widest_loss_id,widest_loss_margin,latest"
	meeting := func(m reports.Meeting) meetingData {
		return meetingData{scoreData{m.ID, timestampOf(m.At), m.Scores[0]}, m.Scores[1], m.Outcome}
	}
	return exportAll(ctx, s, header, convert(rivalry.Games, func(h reports.HeadToHead) headToHeadData {
		var widest [2]*meetingData
		for side, m := range h.Widest {
			if m != nil {
				widest[side] = new(meeting(*m))
			}
		}
		return headToHeadData{h.Game, userText(rivalry.Players[0]), userText(rivalry.Players[1]), recordData(h.Record),
			ratingOf(h.Ratings[0]).Rating, ratingOf(h.Ratings[1]).Rating, streakData(h.Run), widest[0], widest[1], convert(h.Latest, meeting)}
	}))
}
