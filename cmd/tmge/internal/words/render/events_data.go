package render

import (
	"context"
	"strings"

	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/players/events"
	"tmge/repo"
	"tmge/reports"
)

const (
	eventColumns    = "event,kind,game,wins,players,status,created_at,ended_at,winners,starts_at,ends_at"
	standingColumns = "event,rank,player,played,wins,ties,losses,points,points_among_level,seed,withdrawn,score,disqualified"
	fixtureColumns  = "event,round,player,opponent,status,winner,score,opponent_score,game_id,due_at,waiting_for"
)

type eventData struct {
	Event     userText   `json:"event"`
	Kind      string     `json:"kind"`
	Game      string     `json:"game"`
	Wins      *int       `json:"wins"`
	Players   int        `json:"players"`
	Status    string     `json:"status"`
	CreatedAt timestamp  `json:"created_at"`
	EndedAt   *timestamp `json:"ended_at"`
	Winners   []userText `json:"winners"`
	StartsAt  *timestamp `json:"starts_at"`
	EndsAt    *timestamp `json:"ends_at"`
}

func eventOf(e reports.Event) eventData {
	data := eventData{
		Event: userText(e.Name), Kind: string(e.Kind), Game: e.Game, Players: len(e.Entrants), Status: status(e.Over), CreatedAt: timestampOf(e.CreatedAt),
		Winners: entrantNames(e, e.Champions), StartsAt: optionalTimestamp(e.StartsAt), EndsAt: optionalTimestamp(e.EndsAt),
	}
	if e.Open() {
		data.Status = "open"
	}
	if e.Wins > 0 {
		data.Wins = &e.Wins
	}
	if e.Over {
		data.EndedAt = new(timestampOf(e.EndedAt(e.Fixtures)))
	}
	return data
}

func (d eventData) csv() [][]string {
	return [][]string{fields(d.Event, d.Kind, d.Game, d.Wins, d.Players, d.Status, d.CreatedAt, d.EndedAt, nameList(d.Winners), d.StartsAt, d.EndsAt)}
}

func nameList(names []userText) userText {
	return userText(strings.Join(convert(names, func(name userText) string { return string(name) }), "; "))
}

func (s *sheet) exportEvents(ctx context.Context, all []reports.Event) error {
	return exportAll(ctx, s, eventColumns, convert(all, eventOf))
}

// overviewData is a whole event. In CSV, which has room for one table, it is its fixtures.
type overviewData struct {
	eventData
	Standings []entrantData `json:"standings"`
	Fixtures  []fixtureData `json:"fixtures"`
}

func (s *sheet) exportOverview(ctx context.Context, e reports.Event) error {
	fixtures := fixturesOf(e, e.Fixtures)
	if s.Format == CSV {
		return exportAll(ctx, s, fixtureColumns, fixtures)
	}
	return exportAll(ctx, s, "", []overviewData{{eventOf(e), standingsOf(e, e.Standings), fixtures}})
}

type entrantData struct {
	Event        userText `json:"event"`
	Rank         int      `json:"rank"`
	Player       userText `json:"player"`
	Played       int      `json:"played"`
	Wins         int      `json:"wins"`
	Ties         int      `json:"ties"`
	Losses       int      `json:"losses"`
	Points       int      `json:"points"`
	Among        *int     `json:"points_among_level"`
	Seed         int      `json:"seed"`
	Withdrawn    bool     `json:"withdrawn"`
	Score        *int     `json:"score"`
	Disqualified bool     `json:"disqualified"`
}

func standingsOf(e reports.Event, rows []events.Standing) []entrantData {
	return convert(rows, func(s events.Standing) entrantData {
		data := entrantData{
			userText(e.Name), s.Rank, *entrantName(e, s.Seed), s.Played, s.Wins, s.Ties, s.Losses, s.Points, nil, s.Seed, e.Withdrawn(s.Seed),
			nil, e.Entrant(s.Seed).Disqualified,
		}
		if e.Kind == events.Sprint {
			data.Score = &s.Score
		}
		if s.SharesPoints {
			data.Among = &s.Among
		}
		return data
	})
}

func (d entrantData) csv() [][]string {
	return [][]string{fields(d.Event, d.Rank, d.Player, d.Played, d.Wins, d.Ties, d.Losses, d.Points, d.Among, d.Seed, d.Withdrawn, d.Score, d.Disqualified)}
}

type fixtureData struct {
	Event         userText   `json:"event"`
	Round         int        `json:"round"`
	Player        *userText  `json:"player"`
	Opponent      *userText  `json:"opponent"`
	Status        string     `json:"status"`
	Winner        *userText  `json:"winner"`
	Score         *int       `json:"score"`
	OpponentScore *int       `json:"opponent_score"`
	GameID        *int64     `json:"game_id"`
	DueAt         *timestamp `json:"due_at"`
	WaitingFor    []userText `json:"waiting_for"`
}

func fixturesOf(e reports.Event, rows []events.Fixture) []fixtureData {
	return convert(rows, func(f events.Fixture) fixtureData {
		player, opponent := eventview.Sides(f)
		data := fixtureData{
			Event: userText(e.Name), Round: f.Round, Player: entrantName(e, player), Opponent: entrantName(e, opponent),
			Status: string(f.Status), Winner: entrantName(e, f.Winner),
			DueAt: optionalTimestamp(f.DueAt), WaitingFor: entrantNames(e, eventview.AwaitedSeeds(f)),
		}
		if eventview.Scored(e.Event, f) {
			data.Score = &f.Score[0]
		}
		if data.Score != nil && opponent != 0 {
			data.OpponentScore = &f.Score[1]
		}
		if f.Game != 0 {
			data.GameID = &f.Game
		}
		return data
	})
}

func (d fixtureData) csv() [][]string {
	return [][]string{fields(d.Event, d.Round, d.Player, d.Opponent, d.Status, d.Winner, d.Score, d.OpponentScore, d.GameID, d.DueAt, nameList(d.WaitingFor))}
}

func entrantNames(e reports.Event, seeds []int) []userText {
	return convert(seeds, func(seed int) userText { return *entrantName(e, seed) })
}

func entrantName(e reports.Event, seed int) *userText {
	if seed == 0 {
		return nil
	}
	return new(userText(e.Entrant(seed).Name))
}

type titleData struct {
	Event  userText  `json:"event"`
	Kind   string    `json:"kind"`
	At     timestamp `json:"won_at"`
	Shared bool      `json:"shared"`
}

func titleOf(t repo.Title) titleData {
	return titleData{userText(t.Event), string(t.Kind), timestampOf(t.At), t.Shared}
}
