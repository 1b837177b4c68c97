package web

import (
	"bufio"
	"context"
	"io"
	"log/slog"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func getAs(token, path string) *http.Request {
	request := httptest.NewRequest("GET", path, nil)
	request.Header.Set("Authorization", "Bearer "+token)
	return request
}

func TestADevicePastTheLimitIsRefusedUntilAnotherHasLeft(t *testing.T) {
	s, ann := openServer(t)
	registry := s.Process.Registry()
	bob := must(registry.AddDevice(t.Context(), must(registry.Invite(t.Context(), "Bob")).Code, "", "")).Token
	want := func(token string, status int, text string) {
		t.Helper()
		answer := httptest.NewRecorder()
		s.ServeHTTP(answer, getAs(token, "/play/devices"))
		if answer.Code != status || !strings.Contains(answer.Body.String(), text) {
			t.Fatalf("got %d, want %d with %q: %s", answer.Code, status, text, answer.Body)
		}
	}
	for i := range 1999 {
		s.devices.open[strconv.Itoa(i)] = &device{}
	}
	want(ann, http.StatusOK, "Your devices")
	want(bob, http.StatusTooManyRequests, "2000 devices")
	want(ann, http.StatusOK, "Your devices")
	s.devices.mu.Lock()
	delete(s.devices.open, "0")
	s.devices.mu.Unlock()
	want(bob, http.StatusOK, "Your devices")
}

// pipedAnswer is a response whose writes wait for their reader.
type pipedAnswer struct {
	*httptest.ResponseRecorder
	pipe *io.PipeWriter
}

func (a pipedAnswer) Write(data []byte) (int, error) { return a.pipe.Write(data) }

func TestAStreamThatFallsTooFarBehindIsClosed(t *testing.T) {
	for unread, wantClosed := range map[int]bool{64: false, 65: true} {
		s, token := openServer(t)
		reader, writer := io.Pipe()
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		go func() {
			defer writer.Close()
			s.ServeHTTP(pipedAnswer{httptest.NewRecorder(), writer}, getAs(token, "/api/v1/stream").WithContext(ctx))
		}()
		must(reader.Read(make([]byte, 1))) // the server now waits in the middle of its first event
		d := slices.Collect(maps.Values(s.devices.open))[0]
		send := func(text string) { d.locked(func() { d.send(event("news", news{text})) }) }
		for i := range unread {
			send(strconv.Itoa(i + 1))
		}
		closed := true
		for lines := bufio.NewScanner(reader); closed && lines.Scan(); {
			if strings.Contains(lines.Text(), `"64"`) && !wantClosed {
				send("still open")
			}
			closed = !strings.Contains(lines.Text(), "still open")
		}
		if closed != wantClosed || ctx.Err() != nil {
			t.Errorf("with %d events unread, closed is %v (%v)", unread, closed, ctx.Err())
		}
	}
}

// pipeListener accepts connections in memory, which follow a synctest's clock.
type pipeListener struct {
	waiting chan net.Conn
	closed  chan struct{}
}

func (l pipeListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.waiting:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l pipeListener) Close() error { close(l.closed); return nil }
func (pipeListener) Addr() net.Addr { return &net.TCPAddr{} }

func (l pipeListener) dial() net.Conn {
	client, server := net.Pipe()
	l.waiting <- server
	return client
}

func TestConnectionsPastTheLimitWaitAndQuietOnesAreClosed(t *testing.T) {
	config := Config{Process: openProcess(t), URL: "http://localhost", Log: slog.New(slog.DiscardHandler)}
	synctest.Test(t, func(t *testing.T) {
		listener := pipeListener{make(chan net.Conn, 1), make(chan struct{})}
		go Serve(t.Context(), listener, config)
		since := time.Now()
		wantAfter := func(what string, want time.Duration) {
			t.Helper()
			if took := time.Since(since); took != want {
				t.Errorf("%s after %v, want %v", what, took, want)
			}
			since = time.Now()
		}
		ask := func() net.Conn {
			conn := listener.dial()
			must(io.WriteString(conn, "GET /api/nothing HTTP/1.1\r\nHost: localhost\r\n\r\n"))
			return conn
		}
		for range 7999 {
			listener.dial()
		}
		idle := ask()
		must(io.ReadAll(must(http.ReadResponse(bufio.NewReader(idle), nil)).Body))
		wantAfter("the last connection is answered", 0)
		unread := ask()
		wantAfter("the silent ones make room for the next", 5*time.Second)
		must(io.ReadAll(idle))
		wantAfter("an idle one is closed", 55*time.Second)
		_, err := unread.Write(make([]byte, 2)) // the server reads one byte ahead, so this waits until it hangs up
		wantAfter("one that leaves its answer unread is closed", 5*time.Second)
		if err == nil {
			t.Error("the server took more from a client that does not read")
		}
	})
}
