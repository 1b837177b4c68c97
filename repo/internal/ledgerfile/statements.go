package ledgerfile

import (
	"context"
	"database/sql/driver"
)

// maxIdleStatements is several times what playing and the lobby use. Reports make up others without end.
const maxIdleStatements = 128

// cachingConnector makes connections that keep their statements from one transaction to the next, which
// database/sql does only for an [sql.Tx]. Compiling them took longer than running them.
type cachingConnector struct{ driver.Connector }

// sqliteConn and sqliteStmt are what is used of the driver's types. Without a [driver.QueryerContext], database/sql
// prepares every query, and so those that are asked only once in each transaction are kept too.
type (
	sqliteConn interface {
		driver.Conn
		driver.ConnPrepareContext
		driver.ConnBeginTx
		driver.ExecerContext
		driver.SessionResetter
		driver.Validator
		backupSource
	}
	sqliteStmt interface {
		driver.Stmt
		driver.StmtExecContext
		driver.StmtQueryContext
	}
)

func (c cachingConnector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return &cachingConn{conn.(sqliteConn), map[string]*cachedStmt{}}, nil
}

// cachingConn needs no lock, since database/sql has one for each connection.
type cachingConn struct {
	sqliteConn
	idle map[string]*cachedStmt
}

func (c *cachingConn) PrepareContext(ctx context.Context, query string) (driver.Stmt, error) {
	if statement, found := c.idle[query]; found {
		delete(c.idle, query)
		return statement, nil // SQLite compiles it again if the schema has changed
	}
	statement, err := c.sqliteConn.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	return &cachedStmt{statement.(sqliteStmt), c, query}, nil
}

func (c *cachingConn) Close() error {
	c.dropIdle()
	return c.sqliteConn.Close()
}

func (c *cachingConn) dropIdle() {
	for _, statement := range c.idle {
		statement.sqliteStmt.Close()
	}
	clear(c.idle)
}

type cachedStmt struct {
	sqliteStmt
	conn  *cachingConn
	query string
}

func (s *cachedStmt) Close() error {
	if len(s.conn.idle) >= maxIdleStatements {
		s.conn.dropIdle()
	}
	if s.conn.idle[s.query] != nil {
		return s.sqliteStmt.Close()
	}
	s.conn.idle[s.query] = s
	return nil
}
