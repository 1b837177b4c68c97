package render

import (
	"context"
	"strconv"
	"strings"

	"tmge/games"
	"tmge/reports"
)

type careerData struct {
	Player userText `json:"player"`
	Game   string   `json:"game"`
	recordData
	ratingData
	Peak          *float64        `json:"peak_rating"`
	Curve         []pointData     `json:"rating_curve"`
	Bests         []scoreData     `json:"best_scores"`
	Streak        *streakData     `json:"streak"`
	LongestWins   int             `json:"longest_win_streak"`
	LongestLosses int             `json:"longest_loss_streak"`
	Form          []games.Outcome `json:"form"`
	Nemesis       *namedRecord    `json:"nemesis"`
	Favourite     *namedRecord    `json:"favourite_opponent"`
	Throws        []throwsData    `json:"throws"`
	Weapons       []namedRecord   `json:"weapons"`
	Armors        []namedRecord   `json:"armors"`
	Levels        []levelData     `json:"levels"`
	Titles        []titleData     `json:"titles"`
}

type pointData struct {
	At timestamp `json:"at"`
	ratingData
}

type scoreData struct {
	ID    int64     `json:"id"`
	At    timestamp `json:"finished_at"`
	Score int       `json:"score"`
}

type streakData struct {
	Outcome games.Outcome `json:"outcome"`
	Length  int           `json:"length"`
}

type namedRecord struct {
	Name userText `json:"name"`
	recordData
}

type throwsData struct {
	When     string `json:"when"`
	Paper    int    `json:"paper"`
	Rock     int    `json:"rock"`
	Scissors int    `json:"scissors"`
	Repeats  int    `json:"repeats"`
}

// convert maps a list to one that JSON shows as [] when it is empty.
func convert[From, To any](list []From, one func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = one(item)
	}
	return converted
}

func (s *sheet) exportProfile(ctx context.Context, profile reports.Profile) error {
	rival := func(r *reports.Rival) *namedRecord {
		if r == nil {
			return nil
		}
		return &namedRecord{userText(r.Player), recordData(r.Record)}
	}
	choice := func(c reports.Choice) namedRecord { return namedRecord{userText(c.Name), recordData(c.Record)} }
	return exportAll(ctx, s, "player,game,topic,item,figure,value", convert(profile.Careers, func(c reports.Career) careerData {
		data := careerData{
			Player: userText(profile.Player), Game: c.Game, recordData: recordData(c.Record), ratingData: ratingOf(c.Rating),
			LongestWins: c.LongestWins, LongestLosses: c.LongestLosses, Form: append([]games.Outcome{}, c.Form...),
			Nemesis: rival(c.Nemesis), Favourite: rival(c.Favourite),
			Weapons: convert(c.Weapons, choice), Armors: convert(c.Armors, choice), Levels: convert(c.Levels, levelOf),
			Titles: convert(c.Titles, titleOf),
			Curve:  convert(c.Curve, func(p reports.RatingPoint) pointData { return pointData{timestampOf(p.At), ratingOf(&p.Rating)} }),
			Bests:  convert(c.Bests, func(b reports.Score) scoreData { return scoreData{b.ID, timestampOf(b.At), b.Score} }),
			Throws: convert(situationsOf(c.Throws), func(t throwSituation) throwsData {
				return throwsData{t.key, t.Paper, t.Rock, t.Scissors, t.Repeats}
			}),
		}
		if peak, ok := c.Peak(); ok {
			data.Peak = &peak.Value
		}
		if c.Streak.Length > 0 {
			data.Streak = new(streakData(c.Streak))
		}
		return data
	}))
}

// csv returns one row for each figure, as a pivot table takes them, since a career does not fit one table.
func (d careerData) csv() (rows [][]string) {
	add := func(topic, item, figures string, values []string) {
		for i, figure := range strings.Fields(figures) {
			rows = append(rows, append(fields(d.Player, d.Game), topic, item, figure, values[i]))
		}
	}
	record := func(topic string, r *namedRecord) {
		if r != nil {
			add(topic, r.Name.String(), "played wins losses ties", fields(r.Played, r.Wins, r.Losses, r.Ties))
		}
	}
	record("record", &namedRecord{recordData: d.recordData})
	add("rating", "", "rating deviation peak_rating", fields(d.Rating, d.Deviation, d.Peak))
	for i, best := range d.Bests {
		add("best_scores", strconv.Itoa(i+1), "score id finished_at", fields(best.Score, best.ID, best.At))
	}
	if d.Streak != nil {
		add("streak", "", "outcome length longest_win_streak longest_loss_streak form",
			fields(string(d.Streak.Outcome), d.Streak.Length, d.LongestWins, d.LongestLosses, strings.Join(convert(d.Form, Initial), "")))
	}
	record("nemesis", d.Nemesis)
	record("favourite_opponent", d.Favourite)
	for _, t := range d.Throws {
		add("throws", t.When, "paper rock scissors repeats", fields(t.Paper, t.Rock, t.Scissors, t.Repeats))
	}
	for _, weapon := range d.Weapons {
		record("weapons", &weapon)
	}
	for _, armor := range d.Armors {
		record("armors", &armor)
	}
	for _, l := range d.Levels {
		add("levels", strconv.Itoa(l.Level), "attempts clears clear_rate hints rockets bombs sprinkles longest_cascade best_score",
			fields(l.Attempts, l.Clears, l.ClearRate, l.Hints, l.Rockets, l.Bombs, l.Sprinkles, l.LongestCascade, l.Score))
	}
	for _, point := range d.Curve {
		add("rating_curve", string(point.At), "rating", fields(point.Rating))
	}
	for _, title := range d.Titles {
		add("titles", title.Event.String(), "kind won_at shared", fields(title.Kind, title.At, title.Shared))
	}
	return rows
}
