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

// connection is one client's TCP connection. It limits the rate of reading, and detects a dead client.
type connection struct {
	net.Conn
	server    *server
	transport ssh.Context
	opened    time.Time
	traffic   *rate.Limiter
	// received is true if any bytes have arrived since the last keepalive.
	received atomic.Bool
	// refusal is the reason to log if the client disconnects without signing in.
	refusal atomic.Pointer[string]
	// joined is true if signing in used up an invitation, and offeredOthersKey if the client first offered another player's key.
	joined, offeredOthersKey bool

	// Cancelling ctx ends the sessions. The connection is closed once they are done, and then so is closed.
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
	if displaced := s.conns.addStranger(c); displaced != nil {
		displaced.Close()
	}
	go c.keepAlive()
	return c
}

func (r Rate) limiter() *rate.Limiter { return rate.NewLimiter(rate.Limit(r.PerSecond), r.Burst) }

func (c *connection) Read(buffer []byte) (int, error) {
	n, err := c.Conn.Read(buffer[:min(len(buffer), c.traffic.Burst())])
	c.received.Store(true)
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
		c.end(errDisconnected)
		if reason := c.refusal.Load(); reason != nil {
			c.server.Log.Warn("refused", "from", c.host(), "reason", *reason)
		}
		c.Conn.Close()
		close(c.closed)
		c.server.conns.remove(c)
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
		if c.server.conns.hasSessions(c) {
			unused = 0
		}
		if c.received.Swap(false) {
			silent = 0
		}
		if silent <= 1 {
			c.ping()
		}
	}
}

// linger waits for the client to read its last output and disconnect. If the server closed first with input still unread, the
// TCP reset could discard that output.
func (c *connection) linger() {
	if c.server.conns.hasSessions(c) {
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

// ping sends a keepalive request. The channel is closed when the answer comes, or the connection ends.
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
