package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

func TestThePageIsBuiltOncePerChange(t *testing.T) {
	var edition, builds atomic.Int32
	address := listen(t, pageSource{
		edition: func(context.Context) (string, error) {
			if edition.Load() < 0 {
				return "", errors.New("/srv/tmge.db is locked")
			}
			return fmt.Sprint(edition.Load()), nil
		},
		build: func(_ context.Context, out io.Writer) error {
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
