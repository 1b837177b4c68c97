package page

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/repo"
	"tmge/reports"
)

const (
	recentEntries = 15
	// recentRounds is how many of a sitting's last games are shown.
	recentRounds = 30
)

var errStopListing = errors.New("enough games were found")

// findRecent finds the latest finished games.
func (m *builder) findRecent(ctx context.Context) error { return m.findLatest(ctx, recentEntries) }

func (m *builder) findLatest(ctx context.Context, most int) error {
	_, err := reports.History(ctx, m.Ledger, m.filter, reports.Listing{Fold: true}, func(entry reports.Entry) error {
		switch openMatch := entry.Sitting != nil && entry.Campaign == nil; {
		case entry.Future:
			return errStopListing
		case !entry.Finished && !openMatch:
			return nil
		case len(m.recent) == most:
			m.earlier = entry.At
			return errStopListing
		}
		m.recent = append(m.recent, entry)
		for _, id := range idsIn(lastRuns(entry)) {
			m.anchors[gameAddress(id).anchor] = true
		}
		return nil
	})
	if errors.Is(err, errStopListing) {
		return nil
	}
	return err
}

type recentGame struct {
	ID, When, Game, Verb, Score, Notes string
	Seats                              []reports.Seat
	// URL is set on a server, where the rest is on the game's own page.
	URL    string
	Course gameDetails
	// Games has the IDs of the games in Course.
	Games []int64
	// Replay has the ranges of IDs for `tmge replay`.
	Replay []string
}

func (m *builder) recentGame(entry reports.Entry) recentGame {
	seats, verb, score := render.ResultInWords(entry)
	return recentGame{
		ID: render.IDsOf(entry), When: m.dateTime(entry.At), Game: entry.Game,
		Verb: verb, Score: strings.Replace(score, "-", "–", 1), Notes: render.NotesOn(entry), Seats: seats,
	}
}

func (m *builder) withDetailsTable(ctx context.Context, entry reports.Entry) (recentGame, error) {
	game, runs := m.recentGame(entry), lastRuns(entry)
	records, err := m.records(ctx, idsIn(runs))
	game.Course, game.Games, game.Replay = m.detailsOf(records), idsIn(runs), convert(runs, render.IDRun)
	if entry.Sitting != nil && entry.Sitting.Rounds > recentRounds {
		game.Course.Lead = "The last " + strconv.Itoa(recentRounds) + "."
	}
	return game, err
}

func (m *builder) addRecent(ctx context.Context) (err error) {
	if len(m.recent) == 0 {
		return nil
	}
	var list struct {
		Games []recentGame
		Rest  *moreLink
	}
	for _, entry := range m.recent {
		game := m.recentGame(entry)
		if m.Served {
			game.URL = m.link(gameAddress(entry.ID))
		} else if game, err = m.withDetailsTable(ctx, entry); err != nil {
			return err
		}
		list.Games = append(list.Games, game)
	}
	if !m.earlier.IsZero() {
		before := m.earlier.UnixMilli() + 1
		if before == m.filter.Until.UnixMilli() {
			before-- // or a full page of games with one timestamp would link to itself
		}
		query := url.Values{"before": {fmt.Sprint(before)}}
		if m.filter.Game != "" {
			query.Set("game", m.filter.Game)
		}
		for _, name := range m.filter.Players {
			query.Set("member", fmt.Sprint(m.byName[name].ID))
		}
		list.Rest = &moreLink{"Earlier games", m.url("results/recent?" + query.Encode()), "report history --limit 0"}
	}
	return m.section("recent", "Recent games", list)
}

// addGame shows a game with the rounds or attempts that led up to it, each of which has a page too.
func (m *builder) addGame(ctx context.Context, game repo.Record) error {
	if game.Void {
		return nil
	}
	var page struct {
		recentGame
		Links []linkedText
	}
	filter := reports.Filter{Game: game.Game, Players: game.Players[:1], Until: game.PlayedAt.Add(time.Millisecond)}
	if game.PlayedAt.After(m.Now) {
		filter.Since = game.PlayedAt // or it would be listed after all others
	}
	var found *reports.Entry
	_, err := reports.History(ctx, m.Ledger, filter, reports.Listing{Fold: true}, func(entry reports.Entry) error {
		if entry.ID == game.ID || entry.Sitting != nil && slices.Contains(idsIn(entry.Sitting.IDs), game.ID) {
			found = &entry
			return errStopListing
		}
		return nil
	})
	if found == nil {
		return err
	}
	if page.recentGame, err = m.withDetailsTable(ctx, *found); err != nil {
		return err
	}
	if len(game.Players) == 2 {
		pair := rivalsAddress(m.byName[game.Players[0]].ID, m.byName[game.Players[1]].ID)
		page.Links = append(page.Links, linkedText{"All their games together", m.link(pair)})
	}
	if name, err := m.EventName(ctx, game.Fixture); err == nil {
		key, _, _ := strings.Cut(game.Fixture, "/")
		page.Links = append(page.Links, linkedText{"Played for " + name, m.link(eventAddress(key))})
	}
	return m.section("game", "Result", page)
}

func idsIn(runs [][2]int64) (ids []int64) {
	for _, run := range runs {
		for id := run[0]; id <= run[1]; id++ {
			ids = append(ids, id)
		}
	}
	return ids
}

// lastRuns returns the runs of IDs of an entry's last games.
func lastRuns(entry reports.Entry) (runs [][2]int64) {
	if entry.Sitting == nil {
		return [][2]int64{{entry.ID, entry.ID}}
	}
	room := int64(recentRounds)
	for _, run := range slices.Backward(entry.Sitting.IDs) {
		if room > 0 {
			run[0] = max(run[0], run[1]-room+1)
			runs, room = slices.Insert(runs, 0, run), room-(run[1]-run[0]+1)
		}
	}
	return runs
}

// records loads games. It skips one that is damaged or was just removed, so that the page still renders.
func (m *builder) records(ctx context.Context, ids []int64) (records []repo.Record, err error) {
	err = m.Ledger.View(ctx, func(r *repo.Reader) error {
		for _, id := range ids {
			record, err := r.Game(id)
			if err == nil {
				record, err = kinds.WithoutHiddenNames(r, record)
			}
			if err == nil {
				records = append(records, record)
			}
		}
		return ctx.Err()
	})
	return records, err
}
