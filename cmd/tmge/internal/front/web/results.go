package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"html/template"
	"io"
	"net/http"
	"strconv"
	"sync"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/web/gamejson"
	"tmge/cmd/tmge/internal/words/page"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/repo"
	"tmge/reports"
)

// The pages that anyone may read. A member gets the same address, with what they can do there.

func (s *server) site() page.Site {
	now := s.Process.Now()
	return page.Site{Printer: render.Printer{Source: s.Reports, Zone: now.Location(), Now: now}, Ledger: s.Process.Ledger(), Root: s.url(""), Served: true}
}

// site returns the server's site for this reader, with the games' icons, which the one-file report lacks.
func (r *request) site() page.Site {
	site := r.server.site()
	site.Reader, site.Icons = r.key.Player.ID, icons()
	return site
}

// icons has a small picture for each game's ID.
var icons = sync.OnceValue(func() map[string]template.HTML {
	all := map[string]template.HTML{}
	for _, kind := range kinds.All() {
		look := gamejson.LookOf(kind)
		all[kind.ID] = template.HTML(fmt.Sprintf(`<span class="icon %s"><i class="art" data-art="%s"></i></span>`, look.Style, look.Pictures[len(look.Pictures)/2]))
	}
	return all
})

// edition changes with the ledger, and with the day, which the page's rankings depend on.
func (s *server) edition(ctx context.Context) (string, error) {
	version, err := s.Process.Ledger().Edition(ctx)
	return fmt.Sprint(version, " ", s.Process.Now().Format(time.DateOnly)), err
}

func (s *server) writePage(ctx context.Context, out io.Writer) error {
	site := s.site()
	site.Out = out
	return site.Write(ctx, reports.Filter{})
}

// orNotFound turns ErrNotFound into a 404 whose message a visitor may read. Other errors stay private.
func orNotFound(err error) error {
	if errors.Is(err, repo.ErrNotFound) {
		return refusal{http.StatusNotFound, err}
	}
	return err
}

// pathID reads a player's ID from the path.
func (r *request) pathID(name string) (int64, error) {
	id, err := strconv.ParseInt(r.PathValue(name), 10, 64)
	if err != nil {
		return 0, refuse(http.StatusNotFound, "there is nothing at this address")
	}
	return id, nil
}

// query parses the page's parameters. It ignores malformed numbers, since only our own links set them.
func (r *request) query() page.Query {
	values := r.URL.Query()
	query := page.Query{Game: values.Get("game"), All: values.Has("all")}
	query.Member, _ = strconv.ParseInt(values.Get("member"), 10, 64)
	query.Entrant, _ = strconv.Atoi(values.Get("entrant"))
	if before, err := strconv.ParseInt(values.Get("before"), 10, 64); err == nil {
		query.Before = time.UnixMilli(before)
	}
	return query
}

type choice struct{ ID, Title string }

func (r *request) resultsPage() error {
	section := r.PathValue("section")
	part, err := r.site().Results(r.Context(), section, r.query())
	if err != nil {
		return orNotFound(err)
	}
	if section == "events" {
		return r.render("events", struct {
			page.Part
			MayRule bool
		}{part, r.mayRule()})
	}
	return r.render("results", struct {
		page.Part
		Current string
		Choices []choice
	}{part, section, []choice{
		{"leaderboards", "Leaderboards"}, {"daily", "Daily"}, {"season", "Season"}, {"recent", "Games"}, {"achievements", "Achievements"}, {"players", "Players"},
	}})
}

func (r *request) memberPage() (err error) {
	var shown struct {
		page.Part
		Topic string
		// Reader is the ID of the member who asks, or 0.
		Reader int64
		// Own is true if it is the reader's page. Other is set for another member, if the reader is one.
		Own   bool
		Other *clubMember
	}
	id, err := r.pathID("id")
	if err != nil {
		return err
	}
	shown.Topic = r.PathValue("topic")
	if shown.Part, err = r.site().Member(r.Context(), id, shown.Topic); err != nil {
		return orNotFound(err)
	}
	id = shown.Who[0].ID
	shown.Reader, shown.Own = r.key.Player.ID, id == r.key.Player.ID
	r.ifMember(func() {
		for _, member := range r.client.Lobby.Members() {
			if member.ID == id {
				shown.Other = new(clubMemberOf(member))
			}
		}
	})
	return r.render("member", shown)
}

func (r *request) rivalsPage() error {
	first, err := r.pathID("first")
	second, err2 := r.pathID("second")
	if err = cmp.Or(err, err2); err != nil {
		return err
	}
	part, err := r.site().Rivals(r.Context(), [2]int64{first, second}, r.query())
	if err != nil {
		return orNotFound(err)
	}
	shown := struct {
		page.Part
		// Rival is the one whom the reader, being the other, may challenge.
		Rival int64
	}{Part: part}
	for i, who := range part.Who {
		if other := part.Who[1-i]; who.ID == r.key.Player.ID && !other.IsBot {
			shown.Rival = other.ID
		}
	}
	return r.render("rivals", shown)
}

func (r *request) finishedGamePage() error {
	id, err := r.gameID()
	if err != nil {
		return err
	}
	shown := struct {
		page.Part
		ID, Reader      int64
		Void, Moderates bool
	}{ID: id, Reader: r.key.Player.ID}
	if shown.Part, shown.Void, err = r.site().Game(r.Context(), id); err != nil {
		return orNotFound(err)
	}
	r.ifMember(func() { shown.Moderates = r.client.Role(r.Context()).Moderates() })
	return r.render("game", shown)
}
