package web

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"tmge/cmd/tmge/internal/fault"
)

// ErrNoReport is what [Config.Command] returns for an unknown report.
var ErrNoReport = errors.New("there is no such report")

func (r *request) readOnlyPage() error {
	r.server.page.ServeHTTP(r.w, r.Request)
	return nil
}

func (r *request) status() error { return r.command([]string{"status", "--format=json"}) }

// report takes the flags from the query, and a report's arguments from "name".
func (r *request) report() error {
	name := r.PathValue("name")
	unknown := refuse(http.StatusNotFound, "there is no report %.40q in JSON", name)
	if strings.Trim(name, "abcdefghijklmnopqrstuvwxyz") != "" || name == "html" {
		return unknown
	}
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return refuse(http.StatusBadRequest, "the query cannot be read: %v", err)
	}
	args := []string{"report", name, "--format=json"}
	for _, flag := range slices.Sorted(maps.Keys(query)) {
		for _, value := range query[flag] {
			switch {
			case flag == "name", flag == "format" && value == "json":
			case flag == "format", flag == "help", flag == "", strings.Contains(flag, "="):
				return refuse(http.StatusBadRequest, "a report takes no %.40q here, and is always JSON", flag)
			case value == "":
				args = append(args, "--"+flag+"=true")
			default:
				args = append(args, "--"+flag+"="+value)
			}
		}
	}
	if err = r.command(slices.Concat(args, []string{"--"}, query["name"])); errors.Is(err, ErrNoReport) {
		return unknown
	}
	return err
}

// command answers with what a command prints for the member over SSH.
func (r *request) command(args []string) error {
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	defer context.AfterFunc(r.device.ctx, cancel)()
	r.w.Header().Set("Content-Type", "application/json")
	err := r.server.Command(ctx, r.key, args, r.w)
	if caught, panicked := errors.AsType[*fault.Error](err); panicked {
		r.server.Log.Error("fault", "cause", caught.Error(), "stack", caught.Stack)
		return err
	}
	return withStatus(http.StatusBadRequest, err)
}
