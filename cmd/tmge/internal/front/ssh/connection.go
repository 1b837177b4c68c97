package ssh

import (
	"context"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"
)

// keepalive is a request that every client answers, if only with a refusal.
const keepalive = "keepalive@openssh.com"

// connection is one client's link. It reads no faster than the limit, and notices a client that has gone.
type connection struct {
	net.Conn
	server    *server
	transport ssh.Context
	opened    time.Time
	traffic   *rate.Limiter
	// heard says that something has arrived since the last keepalive.
	heard atomic.Bool
	// refusal is why the client has not got in so far, if it has tried.
	refusal atomic.Pointer[string]
	// These are set while the client signs in: it has spent an invitation, and it first offered another player's key.
	joined, offeredOthersKey bool

	// ctx ends first, which ends the sessions; the link is closed once they are done.
	ctx     context.Context
	end     context.CancelCauseFunc
	closing sync.Once
	closed  chan struct{}
}

type connectionKey struct{}

func connectionOf(ctx ssh.Context) *connection { return ctx.Value(connectionKey{}).(*connection) }

func (s *server) accept(transport ssh.Context, link net.Conn) net.Conn {
	c := &connection{
		Conn: link, server: s, transport: transport, opened: time.Now(),
		traffic: s.Limits.Traffic.limiter(), closed: make(chan struct{}),
	}
	c.ctx, c.end = context.WithCancelCause(s.ctx)
	transport.SetValue(connectionKey{}, c)
	if displaced := s.headcount.addStranger(c); displaced != nil {
		displaced.Close()
	}
	go c.keepAlive()
	return c
}

func (r Rate) limiter() *rate.Limiter { return rate.NewLimiter(rate.Limit(r.PerSecond), r.Burst) }

func (c *connection) Read(buffer []byte) (int, error) {
	n, err := c.Conn.Read(buffer[:min(len(buffer), c.traffic.Burst())])
	c.heard.Store(true)
	if wait := c.traffic.ReserveN(time.Now(), n).Delay(); wait > 0 {
		select {
		case <-time.After(wait):
		case <-c.closed:
		}
	}
	return n, err
}

// Close also frees whoever is blocked in writing to the client.
func (c *connection) Close() error {
	c.closing.Do(func() {
		c.end(errGone)
		if reason := c.refusal.Load(); reason != nil {
			c.server.Log.Warn("refused", "from", c.host(), "reason", *reason)
		}
		c.Conn.Close()
		close(c.closed)
		c.server.headcount.remove(c)
	})
	return nil
}

// host returns the client's address without its port.
func (c *connection) host() string {
	host, _, _ := net.SplitHostPort(c.RemoteAddr().String())
	return host
}

// keepAlive keeps the connection alive, and closes it when it is dead, unused or ended.
func (c *connection) keepAlive() {
	defer c.Close()
	const intervals = 3
	ticker := time.NewTicker(c.server.Limits.Keepalive)
	defer ticker.Stop()
	for silent, unused := 0, 0; silent < intervals && unused < intervals; {
		select {
		case <-c.ctx.Done():
			c.linger()
			return
		case <-ticker.C:
		}
		if c.signedIn() == nil {
			continue // the handshake has its own time limit
		}
		silent, unused = silent+1, unused+1
		if c.server.headcount.hasSessions(c) {
			unused = 0
		}
		if c.heard.Swap(false) {
			silent = 0
		}
		if silent <= 1 {
			c.ping()
		}
	}
}

// linger lets the client read its sessions' last words and hang up. Were the server to close
// first, with input still unread, the reset could overtake them.
func (c *connection) linger() {
	if c.server.headcount.hasSessions(c) {
		select {
		case <-c.closed:
		case <-time.After(closeGrace):
		}
	}
}

// signedIn returns nil until the handshake is over.
func (c *connection) signedIn() gossh.Conn {
	if conn, ok := c.transport.Value(ssh.ContextKeyConn).(*gossh.ServerConn); ok {
		return conn
	}
	return nil
}

// ping asks for a sign of life. The channel is closed when it comes, or the link ends.
func (c *connection) ping() <-chan struct{} {
	answered := make(chan struct{})
	go func() {
		defer close(answered)
		if conn := c.signedIn(); conn != nil {
			conn.SendRequest(keepalive, true, nil)
		}
	}()
	return answered
}

// closeDead closes those of the connections that do not answer at once.
func closeDead(connections []*connection) {
	var probes sync.WaitGroup
	for _, c := range connections {
		probes.Go(func() {
			select {
			case <-c.ping():
			case <-time.After(probeTimeout):
				c.Close()
			}
		})
	}
	probes.Wait()
}
