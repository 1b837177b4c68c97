package web

import (
	"context"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/fault"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/repo"
)

// idleTimeout is how long a device keeps its client without a request or a stream. After that it counts as disconnected, and its
// seat is held as after a lost SSH connection.
const idleTimeout = time.Minute

// computersTurnInterval is how often the computer is given a move in a timed race.
const computersTurnInterval = time.Second

// device is a signed-in browser or program that is active. All its tabs share one client, and so one seat.
type device struct {
	ctx      context.Context
	stop     context.CancelFunc
	member   int64
	requests *rate.Limiter
	// refCount counts its requests and streams, and idle runs while there are none. The lock of [devices] guards both.
	refCount int
	idle     *time.Timer

	// lastResult is the confirmation of the last form that it sent, as a string.
	lastResult atomic.Value

	// mu guards the rest, since a client is for one goroutine at a time.
	mu     sync.Mutex
	client *app.Client
	feed   gameFeed
	// challenge is the one that this device has sent and is waiting on, or nil.
	challenge     *app.Wait
	streams       []*stream
	computersTurn *time.Timer
	// welcome gathers the news since the last visit, once.
	welcome func()
}

// devices are the active ones, by fingerprint.
type devices struct {
	mu      sync.Mutex
	open    map[string]*device
	running sync.WaitGroup
}

// wait returns once every device has left its game. The server's context must have ended.
func (all *devices) wait() {
	all.mu.Lock()
	all.open = nil
	all.mu.Unlock()
	all.running.Wait()
}

// acquire returns a key's device, and keeps it open until [server.release].
func (s *server) acquire(key repo.ClubKey) (*device, error) {
	all := &s.devices
	all.mu.Lock()
	defer all.mu.Unlock()
	d := all.open[key.Fingerprint]
	if d != nil && d.member != key.Player.ID { // its player was merged into another
		d.stop()
	}
	switch {
	case all.open == nil:
		return nil, context.Canceled
	case d == nil && len(all.open) >= maxDevices:
		return nil, refuse(http.StatusTooManyRequests, "the club has %d devices in touch, which is all that it takes; try again in a while", maxDevices)
	case d == nil || d.ctx.Err() != nil:
		d = s.openDevice(key)
	}
	d.refCount++
	d.idle.Stop()
	return d, nil
}

func (s *server) release(d *device) {
	s.devices.mu.Lock()
	defer s.devices.mu.Unlock()
	if d.refCount--; d.refCount == 0 {
		d.idle.Reset(idleTimeout)
	}
}

// openDevice starts a device. The caller holds the lock of [devices].
func (s *server) openDevice(key repo.ClubKey) *device {
	all := &s.devices
	d := &device{member: key.Player.ID, requests: rate.NewLimiter(requestRate, requestBurst)}
	d.ctx, d.stop = context.WithCancel(s.ctx)
	s.Process.WatchKey(d.ctx, key, d.stop)
	d.idle = time.AfterFunc(idleTimeout, func() {
		all.mu.Lock()
		defer all.mu.Unlock()
		if d.refCount == 0 {
			d.stop()
		}
	})
	all.open[key.Fingerprint] = d
	// Signing in reads the ledger, which only this device's requests wait for.
	d.mu.Lock()
	signIn := func() {
		defer d.mu.Unlock()
		d.client = s.Process.SignIn(d.ctx, key)
		d.client.KeepSeats()
		d.welcome = sync.OnceFunc(d.client.BeginVisit)
		d.feed = gameFeed{client: d.client, reports: s.Reports}
		d.computersTurn = time.AfterFunc(computersTurnInterval, d.client.Wake)
	}
	all.running.Go(func() {
		defer d.stop()
		if caught := fault.Catch(func() { signIn(); d.run() }); caught != nil {
			s.Log.Error("fault", "cause", caught.Error(), "stack", caught.Stack)
		}
		all.mu.Lock()
		defer all.mu.Unlock()
		if all.open[key.Fingerprint] == d {
			delete(all.open, key.Fingerprint)
		}
	})
	return d
}

// run sends the client's changes to the device's streams, until the device is stopped.
func (d *device) run() {
	defer d.locked(d.client.Close)
	defer d.stop()
	for {
		select {
		case <-d.ctx.Done():
			return
		case <-d.client.Changed():
			d.locked(d.pushUpdates)
		}
	}
}

func (d *device) locked(work func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	work()
}

// pushUpdates sends new moves and news to the streams. The caller holds mu, as for the methods below.
func (d *device) pushUpdates() {
	if len(d.streams) == 0 {
		return // the next stream or response gets what is pending
	}
	d.followChallenge()
	if d.feed.seat != nil && d.feed.collect() {
		d.publish(false)
	}
	d.keepComputerMoving()
	for _, text := range narrate.AllNews(d.client.TakeNews()) {
		d.send(event("news", news{Text: text}))
	}
	for _, note := range d.client.Notes() {
		d.send(event("news", news{Text: note.Text}))
	}
	for _, s := range d.streams {
		s.noteChange()
	}
}

// keepComputerMoving has the device woken again soon while it races the computer against a clock,
// since the computer moves only when the seat is asked for steps.
func (d *device) keepComputerMoving() {
	if d.feed.seat == nil {
		return
	}
	game := d.feed.seat.Snapshot()
	if setup := game.Record.Setup; setup.Race && setup.Computer && game.Own().Timed && game.Own().Running {
		d.computersTurn.Reset(computersTurnInterval)
	}
}

// followChallenge takes the seat once the device's challenge has been accepted.
func (d *device) followChallenge() {
	if d.challenge == nil {
		return
	}
	switch seat, err := d.challenge.Seat(); {
	case err != nil:
		d.challenge = nil
		d.send(event("news", news{Text: errorSentence(err)}))
	case seat != nil:
		d.sit(seat)
		d.send(event("seated", struct {
			Key string `json:"key"`
		}{app.KeyOf(seat.Snapshot().Record)}))
	}
}

// sit makes a seat that the client has just taken the device's.
func (d *device) sit(seat *app.Seat) {
	d.stopWaiting()
	d.feed.take(seat)
}

// stopWaiting stops waiting for the device's challenge. The challenge stays open, and its answer comes as news.
func (d *device) stopWaiting() {
	if d.challenge != nil {
		d.challenge.Close()
		d.challenge = nil
	}
}

// publish sends the game to the device's streams, and returns it.
func (d *device) publish(withRules bool) []byte {
	game := d.feed.encode(withRules)
	if len(d.streams) > 0 {
		d.send(rawEvent("game", game))
	}
	return game
}

func (d *device) send(event []byte) {
	for _, s := range d.streams {
		s.send(event)
	}
}
