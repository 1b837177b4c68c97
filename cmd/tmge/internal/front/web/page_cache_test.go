package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

func TestThePageIsBuiltOncePerChange(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := listener.Addr().String()
	var edition, builds atomic.Int32
	go ServePage(t.Context(), listener, Page{
		Log: slog.New(slog.DiscardHandler),
		Edition: func(context.Context) (string, error) {
			if edition.Load() < 0 {
				return "", errors.New("/srv/tmge.db is locked")
			}
			return fmt.Sprint(edition.Load()), nil
		},
		Build: func(_ context.Context, out io.Writer) error {
			_, err := fmt.Fprint(out, "build ", builds.Add(1))
			return err
		},
	})
	visit := func(method, path, tag string) (answer, newTag string) {
		request, _ := http.NewRequest(method, "http://"+address+path, nil)
		request.Header.Set("If-None-Match", tag)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return err.Error(), ""
		}
		defer response.Body.Close()
		body, _ := io.ReadAll(response.Body)
		return fmt.Sprint(response.StatusCode, " ", string(body)), response.Header.Get("ETag")
	}
	var visitors sync.WaitGroup
	for range 20 {
		visitors.Go(func() {
			if answer, _ := visit("GET", "/", ""); answer != "200 build 1" {
				t.Error(answer)
			}
		})
	}
	visitors.Wait()
	_, tag := visit("GET", "/", "")
	for _, step := range []struct {
		edition            int32
		method, path, want string
	}{
		{0, "GET", "/", "304"}, {0, "POST", "/", "405"}, {0, "GET", "/tmge.db", "404"}, {1, "GET", "/", "200 build 2"}, {-1, "GET", "/", "503"},
	} {
		edition.Store(step.edition)
		if answer, _ := visit(step.method, step.path, tag); !strings.HasPrefix(answer, step.want) || strings.Contains(answer, "/srv") {
			t.Errorf("%v gets %q", step, answer)
		}
	}
}

func TestAnswersAreCompressedOnlyForThoseWhoAcceptIt(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	go ServePage(t.Context(), listener, Page{
		Log:     slog.New(slog.DiscardHandler),
		Edition: func(context.Context) (string, error) { return "1", nil },
		Build: func(_ context.Context, out io.Writer) error {
			_, err := io.WriteString(out, strings.Repeat("tmge ", 1000))
			return err
		},
	})
	client := http.Client{Transport: &http.Transport{DisableCompression: true}}
	for accepted, want := range map[string]string{
		"": "", "identity": "", "gzip;q=0": "", "br, gzip ; q=0.000": "", "not-gzip": "", "*;q=0": "", "gzip;q=0, *": "",
		"gzip": "gzip", "GZip": "gzip", "br, gzip;q=0.5": "gzip", "*": "gzip", "identity;q=0, *": "gzip", "br\ngzip": "gzip",
	} {
		request, _ := http.NewRequest("GET", "http://"+listener.Addr().String()+"/", nil)
		request.Header["Accept-Encoding"] = strings.Split(accepted, "\n")
		response, err := client.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		if got := response.Header.Get("Content-Encoding"); got != want || response.Header.Get("Vary") != "Accept-Encoding" {
			t.Errorf("a visitor who accepts %q gets %v", accepted, response.Header)
		}
	}
}
