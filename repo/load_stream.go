package repo

import (
	"cmp"
	"database/sql"
)

// EachGame streams every stored game in the order of IDs. A game that was edited so that
// it cannot be read whole comes as far as it can be read, with flaw saying why.
func (r *Reader) EachGame(visit func(record Record, flaw error) error) error {
	return r.EachGameIn(Scope{}, visit)
}

// EachGameIn is [Reader.EachGame] for the games of a scope, void and unfinished ones included.
func (r *Reader) EachGameIn(scope Scope, visit func(record Record, flaw error) error) error {
	defer r.shrinkCache("main")()
	// The tables are read side by side in the order of games, which spares three queries for each.
	ofGames := ``
	if scope.Game != "" || len(scope.Players) > 0 || !scope.Since.IsZero() || !scope.Until.IsZero() {
		ofGames = `WHERE game_id IN (SELECT id FROM games g WHERE ` + scope.storedCondition() + `) `
	}
	var seats cursor[seatRow]
	defer seats.close()
	seats.open(r, seats.row.fields(), &seats.row.GameID, selectSeats+ofGames+`ORDER BY game_id, seat`, scope.args()...)
	var levels cursor[levelRow]
	defer levels.close()
	levels.open(r, levels.row.fields(), &levels.row.GameID, selectLevels+ofGames+`ORDER BY game_id, seat, level`, scope.args()...)
	var rounds cursor[roundRow]
	defer rounds.close()
	rounds.open(r, rounds.row.fields(), &rounds.row.GameID, selectRounds+ofGames+`ORDER BY game_id, round, seat`, scope.args()...)
	var game gameRow
	return r.scan(game.fields(), func() error {
		record, flaw := game.record(seats.rowsOf(game.ID), levels.rowsOf(game.ID), rounds.rowsOf(game.ID))
		if err := cmp.Or(seats.err, levels.err, rounds.err); err != nil {
			return err
		}
		return visit(record, flaw)
	}, selectGames+`WHERE `+scope.storedCondition()+` ORDER BY g.id`, scope.args()...)
}

// cursor reads a query that is ordered by game, one game at a time. It keeps its first error.
type cursor[Row any] struct {
	rows *sql.Rows
	// row is read ahead, through the pointers in fields. One of them is gameID.
	row    Row
	fields []any
	gameID *int64
	hasRow bool
	err    error
	batch  []Row
}

func (c *cursor[Row]) open(r *Reader, fields []any, gameID *int64, query string, args ...any) {
	c.fields, c.gameID = fields, gameID
	if c.rows, c.err = r.conn.QueryContext(r.ctx, query, args...); c.err == nil {
		c.advance()
	}
}

func (c *cursor[Row]) advance() {
	if c.hasRow = c.rows.Next(); c.hasRow {
		c.err = c.rows.Scan(c.fields...)
	} else {
		c.err = c.rows.Err()
	}
}

// rowsOf returns a game's rows, which are valid until the next call. It passes over those of earlier games.
func (c *cursor[Row]) rowsOf(id int64) []Row {
	c.batch = c.batch[:0]
	for ; c.err == nil && c.hasRow && *c.gameID <= id; c.advance() {
		if *c.gameID == id {
			c.batch = append(c.batch, c.row)
		}
	}
	return c.batch
}

func (c *cursor[Row]) close() {
	if c.rows != nil {
		c.rows.Close()
	}
}
