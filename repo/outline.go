package repo

import (
	"time"

	"tmge/games"
)

// Outline is what kind of game a stored one is, and who played it when. It is far cheaper
// to read and to keep than its [Record].
type Outline struct {
	ID   int64
	Game string
	// Setup lacks the seed and the seats.
	Setup    games.Setup
	Unrated  bool
	Wins     int
	Fixture  string
	Players  []string
	PlayedAt time.Time
	Void     bool
}

// Outline returns the game's outline.
func (r Record) Outline() Outline {
	setup := games.Setup{Rules: r.Setup.Rules, Daily: r.Setup.Daily, Race: r.Setup.Race, Level: r.Setup.Level}
	return Outline{r.ID, r.Game, setup, r.Unrated, r.Wins, r.Fixture, r.Players, r.PlayedAt, r.Void}
}

// EachOutline streams the outlines of the games that [Reader.EachGameIn] streams whole.
func (r *Reader) EachOutline(scope Scope, visit func(Outline) error) error {
	return r.eachOutline(visit, scope.storedCondition(), scope.args()...)
}

// storedCondition is the scope as a condition on any stored game g. An unfinished one is dated by its last move.
func (s Scope) storedCondition() string {
	condition := s.hasGame("g.game") + ` AND ` + during("coalesce(g.finished_at, g.played_at)")
	if len(s.Players) > 0 {
		condition += ` AND g.id IN (SELECT game_id FROM seats WHERE ` + s.hasPlayer("player_id") + `)`
	}
	return condition
}

func (r *Reader) eachOutline(visit func(Outline) error, condition string, args ...any) error {
	const nameInSeat = `SELECT p.name FROM seats s JOIN players p ON p.id = s.player_id WHERE s.game_id = g.id AND s.seat = `
	var game Outline
	var playedAt int64
	var names [2]*string
	columns := []any{&game.ID, &game.Game, &game.Setup.Rules, &game.Setup.Daily, &game.Setup.Race, &game.Setup.Level,
		&game.Unrated, &game.Wins, &game.Fixture, &game.Void, &playedAt, &names[0], &names[1]}
	return r.scan(columns, func() error {
		game.PlayedAt, game.Players = fromMillis(playedAt), nil
		for _, name := range names {
			if name != nil {
				game.Players = append(game.Players, *name)
			}
		}
		return visit(game)
	}, `SELECT g.id, g.game, g.rules, g.daily, g.race, g.level, g.unrated, g.wins, coalesce(g.fixture, ''), g.void, g.played_at,
		(`+nameInSeat+`1), (`+nameInSeat+`2) FROM games g WHERE `+condition+` ORDER BY g.id`, args...)
}
