package repo

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/jmoiron/sqlx"
)

// Reader reads one snapshot of the ledger. It is valid only inside the function given to
// [Ledger.View] or [Ledger.Update], and its methods stop when that call's context ends.
type Reader struct {
	ctx  context.Context
	conn *sqlx.Conn
	now  time.Time // when the transaction began; zero if the ledger has no clock
}

// Writer changes the ledger, inside [Ledger.Update]. Totals and ratings follow its changes
// when the transaction commits, not before.
type Writer struct {
	*Reader
	stale     pendingRefresh
	playerIDs map[string]int64 // by name as given, for bulk writes
}

// control runs a statement that steers the transaction itself, and so is never interrupted.
func (r *Reader) control(statement string) error {
	_, err := r.conn.ExecContext(context.Background(), statement)
	return err
}

// shrinkCache is for passes over whole tables, which seldom come back to a page. It makes up for
// the memory of the second connection that a check uses. Database is "main" or "temp".
func (r *Reader) shrinkCache(database string) (restore func()) {
	r.control(`PRAGMA ` + database + `.cache_size = -300`)
	return func() { r.control(`PRAGMA ` + database + `.cache_size = -2000`) } // SQLite's default, in KiB
}

// withStatement runs a quick statement, which its connection compiles only once. It checks the context
// first, since watching it would cost more than the statement does.
func (r *Reader) withStatement(query string, run func(*sqlx.Stmt) error) error {
	if err := r.ctx.Err(); err != nil {
		return err
	}
	statement, err := r.conn.PreparexContext(context.Background(), query)
	if err != nil {
		return err
	}
	defer statement.Close()
	return run(statement)
}

// exec runs a quick statement.
func (r *Reader) exec(query string, args ...any) error {
	return r.withStatement(query, func(statement *sqlx.Stmt) error {
		_, err := statement.Exec(args...)
		return err
	})
}

// execLong runs a statement that may take long enough to be interrupted.
func (r *Reader) execLong(query string, args ...any) error {
	_, err := r.conn.ExecContext(r.ctx, query, args...)
	return err
}

// find reads one row of a quick query into a struct or a scalar, and reports whether there was one.
func (r *Reader) find(into any, query string, args ...any) (bool, error) {
	err := r.withStatement(query, func(statement *sqlx.Stmt) error { return statement.Get(into, args...) })
	if errors.Is(err, sql.ErrNoRows) {
		return false, nil
	}
	return err == nil, err
}

// list reads all rows of a quick query, as structs or scalars.
func list[Row any](r *Reader, query string, args ...any) (rows []Row, err error) {
	err = r.withStatement(query, func(statement *sqlx.Stmt) error { return statement.Select(&rows, args...) })
	return rows, err
}

// each streams the rows of a query of any length, as structs. Visit may run other queries.
func each[Row any](r *Reader, visit func(Row) error, query string, args ...any) error {
	rows, err := r.conn.QueryxContext(r.ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var row Row
		if err := rows.StructScan(&row); err != nil {
			return err
		}
		if err := visit(row); err != nil {
			return err
		}
	}
	return rows.Err()
}

// millis and instant convert times to and from the ledger's integers, where 0 means never.
func millis(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMilli()
}

func fromMillis(millis int64) time.Time {
	if millis == 0 {
		return time.Time{}
	}
	return time.UnixMilli(millis).UTC()
}

func (w *Writer) execAll(statements []string, args ...any) error {
	for _, statement := range statements {
		if err := w.execLong(statement, args...); err != nil {
			return err
		}
	}
	return nil
}

// scan streams a query's rows into the same variables, and calls visit after each.
// On long lists it is twice as fast as [each].
func (r *Reader) scan(into []any, visit func() error, query string, args ...any) error {
	rows, err := r.conn.QueryContext(r.ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(into...); err != nil {
			return err
		}
		if err := visit(); err != nil {
			return err
		}
	}
	return rows.Err()
}
