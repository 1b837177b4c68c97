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

// idleLimit is how long a device keeps its client without a request or a stream. After that its
// link counts as dropped, and its seat is kept as over SSH.
const idleLimit = time.Minute

// computersTurnInterval is how often a computer that races the clock may move while its rival thinks.
const computersTurnInterval = time.Second

// device is a browser or program that is in touch. All its tabs share its one client, and so its one seat.
type device struct {
	ctx      context.Context
	stop     context.CancelFunc
	member   int64
	requests *rate.Limiter
	// holders counts its requests and streams, and idle runs while there are none. The lock of [devices] guards both.
	holders int
	idle    *time.Timer

	// done is the string that says what its last form did.
	done atomic.Value

	// mu guards the rest, since a client is for one goroutine at a time.
	mu     sync.Mutex
	client *app.Client
	table  table
	// challenge is the one whose answer takes the device to its game, or nil.
	challenge     *app.Wait
	streams       []*stream
	computersTurn *time.Timer
	// welcome gathers the news since the last visit, once.
	welcome func()
}

// devices are those in touch, by fingerprint.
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

// hold returns a key's device, which stays open at least until it is released.
func (s *server) hold(key repo.ClubKey) (*device, error) {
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
	d.holders++
	d.idle.Stop()
	return d, nil
}

func (s *server) release(d *device) {
	s.devices.mu.Lock()
	defer s.devices.mu.Unlock()
	if d.holders--; d.holders == 0 {
		d.idle.Reset(idleLimit)
	}
}

// openDevice needs the lock of [devices].
func (s *server) openDevice(key repo.ClubKey) *device {
	all := &s.devices
	d := &device{member: key.Player.ID, requests: rate.NewLimiter(requestRate, requestBurst)}
	d.ctx, d.stop = context.WithCancel(s.ctx)
	s.Process.WatchKey(d.ctx, key, d.stop)
	d.idle = time.AfterFunc(idleLimit, func() {
		all.mu.Lock()
		defer all.mu.Unlock()
		if d.holders == 0 {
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
		d.table = table{client: d.client, reports: s.Reports}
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

// run tells the device's streams of what others do, until the device is stopped.
func (d *device) run() {
	defer d.locked(d.client.Close)
	defer d.stop()
	for {
		select {
		case <-d.ctx.Done():
			return
		case <-d.client.Changed():
			d.locked(d.catchUp)
		}
	}
}

func (d *device) locked(work func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	work()
}

// catchUp needs mu, as do the methods below.
func (d *device) catchUp() {
	if len(d.streams) == 0 {
		return // what waits is told to the next stream, or in the next answer
	}
	d.followChallenge()
	if d.table.seat != nil && d.table.collect() {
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
	if d.table.seat == nil {
		return
	}
	game := d.table.seat.Snapshot()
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
		d.send(event("news", news{Text: sentence(err)}))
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
	d.table.take(seat)
}

// stopWaiting leaves the device's challenge standing, so that its answer comes as news.
func (d *device) stopWaiting() {
	if d.challenge != nil {
		d.challenge.Close()
		d.challenge = nil
	}
}

// publish sends the game to the device's streams, and returns it.
func (d *device) publish(withRules bool) []byte {
	game := d.table.encode(withRules)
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
