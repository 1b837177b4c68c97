package web

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"time"

	"github.com/klauspost/compress/gzhttp"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/narrate"
)

const (
	// pingInterval keeps a proxy from cutting a quiet stream, and lets a page notice a dead one.
	pingInterval = 20 * time.Second
	// maxUnsent is how many events a stream may fall behind. It is then closed, and its client starts afresh.
	maxUnsent = 64
	// rewatchInterval is how often a watcher looks for the next game of a player who has left one.
	rewatchInterval = 2 * time.Second
)

// stream is one open response of server-sent events.
type stream struct {
	events chan []byte
	// changed is nil unless the stream was asked for the club's changes.
	changed chan struct{}
	close   context.CancelFunc
}

type news struct {
	Text string `json:"text"`
}

func event(name string, data any) []byte {
	encoded, _ := json.Marshal(data) // its types hold nothing that JSON cannot
	return rawEvent(name, encoded)
}

func rawEvent(name string, data []byte) []byte {
	return slices.Concat([]byte("event: "+name+"\ndata: "), data, []byte("\n\n"))
}

func (s *stream) send(event []byte) {
	select {
	case s.events <- event:
	default:
		s.close()
	}
}

func (s *stream) noteChange() {
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

func (r *request) stream() error {
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	defer context.AfterFunc(r.device.ctx, cancel)()
	header := r.w.Header()
	header.Set("Content-Type", "text/event-stream")
	header.Set("X-Accel-Buffering", "no") // nginx would hold the events back
	header.Set(gzhttp.HeaderNoCompression, "1")
	if r.Method == http.MethodHead {
		return nil
	}
	s := &stream{events: make(chan []byte, maxUnsent), close: cancel}
	if r.URL.Query().Has("changes") {
		s.changed = make(chan struct{}, 1)
	}
	s.send(event("hello", struct {
		Build string `json:"build"`
	}{r.server.static.build}))
	var watched *watcher
	if name := r.URL.Query().Get("watch"); name != "" {
		client := r.server.Process.SignIn(ctx, r.key)
		defer client.Close()
		player, err := client.FindPlayer(name)
		if err != nil {
			return withStatus(http.StatusNotFound, err)
		}
		watched = &watcher{gameFeed: gameFeed{client: client, reports: r.server.Reports}, player: player}
	}
	if err := r.device.addStream(s); err != nil {
		return err
	}
	defer r.device.removeStream(s)
	r.writeEvents(ctx, s, watched)
	return nil
}

// writeEvents writes a stream's events until it ends.
func (r *request) writeEvents(ctx context.Context, s *stream, watched *watcher) {
	connection := http.NewResponseController(r.w)
	ping := time.NewTicker(pingInterval)
	defer ping.Stop()
	var moved <-chan struct{}
	var rewatch <-chan time.Time
	if watched != nil {
		moved, rewatch = watched.client.Changed(), time.Tick(rewatchInterval)
		watched.update(s, true)
	}
	for {
		var next []byte
		select {
		case <-ctx.Done():
			return
		case <-moved:
			watched.update(s, false)
			continue
		case <-rewatch:
			watched.update(s, true)
			continue
		case next = <-s.events:
		case <-s.changed:
			next = event("changed", struct{}{})
		case <-ping.C:
			next = event("ping", struct{}{})
		}
		connection.SetWriteDeadline(time.Now().Add(writeTimeout))
		if _, err := r.w.Write(next); err != nil || connection.Flush() != nil {
			return
		}
	}
}

// addStream also counts the member among those who are here.
func (d *device) addStream(s *stream) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case d.ctx.Err() != nil:
		return errSignedOut
	case len(d.streams) >= maxStreams:
		return refuse(http.StatusTooManyRequests, "this device has %d streams open, which is all that it may", maxStreams)
	}
	d.client.Enter()
	d.streams, d.feed.sent = append(d.streams, s), visibleState{}
	d.leaveFinishedGame()
	changed := s.changed
	s.changed = nil // its page is fresh
	d.pushUpdates()
	s.changed = changed
	return nil
}

// removeStream pauses the clock, where that may be, once no page is left to show the board.
func (d *device) removeStream(s *stream) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.streams = slices.DeleteFunc(d.streams, func(other *stream) bool { return other == s })
	if len(d.streams) == 0 && d.feed.seat != nil {
		d.feed.seat.PauseClock()
	}
	d.leaveFinishedGame()
}

// leaveFinishedGame gives up the seat once the member has gone from a result to the club's pages, whose streams ask for changes.
// Until then, others see them as playing.
func (d *device) leaveFinishedGame() {
	onGamePage := slices.ContainsFunc(d.streams, func(s *stream) bool { return s.changed == nil })
	if len(d.streams) > 0 && !onGamePage && d.feed.seat != nil && d.feed.seat.Snapshot().Over {
		d.feed.seat.Leave()
		d.feed = gameFeed{client: d.client, reports: d.feed.reports}
	}
}

// watcher follows a player from game to game. It has a client of its own, so that watching in one
// tab does not give up a seat in another.
type watcher struct {
	gameFeed
	player app.Person
	// sentFirst is true once the stream has been sent a game, or the reason why there is none.
	sentFirst bool
}

// update sends what is new. With lookAgain, a game that its players have left gives way to their next.
func (w *watcher) update(s *stream, lookAgain bool) {
	if lookAgain && (w.seat == nil || narrate.NothingToWatch(w.seat.Snapshot()) != "") {
		seat, err := w.client.Watch(w.player)
		switch {
		case err == nil:
			w.take(seat)
			s.send(rawEvent("game", w.encode(true)))
		case w.seat == nil && !w.sentFirst:
			s.send(event("idle", news{errorSentence(err)}))
		}
		w.sentFirst = true
	}
	if w.seat != nil && w.collect() {
		s.send(rawEvent("game", w.encode(false)))
	}
}
