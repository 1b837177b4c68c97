package organise

import (
	"context"
	"fmt"
	"maps"
	"time"

	"tmge/cmd/tmge/internal/eventview"
	"tmge/cmd/tmge/internal/play"
	"tmge/players/events"
	"tmge/repo"
	"tmge/reports"
)

// heraldsRound is how often a server looks for news. It has to look, since the organiser rules from another process.
const heraldsRound = 500 * time.Millisecond

// Herald tells a club's members when a fixture of theirs becomes ready, and when an event is won.
type Herald struct {
	hall *play.Hall
	// editions is nil until the first look. It and known, the events under way, are by key.
	editions map[string]int64
	known    map[string]reports.Event
}

// NewHerald returns the herald of a server's hall.
func NewHerald(hall *play.Hall) *Herald {
	return &Herald{hall: hall, known: map[string]reports.Event{}}
}

// Run brings news until ctx ends.
func (h *Herald) Run(ctx context.Context) {
	ticker := time.NewTicker(heraldsRound)
	defer ticker.Stop()
	for {
		h.look(ctx) // after a failure, the next look finds the same news
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}

// look tells what has changed since it was last called.
func (h *Herald) look(ctx context.Context) error {
	return h.hall.Ledger().View(ctx, func(r *repo.Reader) error {
		editions, err := r.EventEditions()
		if err != nil || h.editions != nil && maps.Equal(editions, h.editions) {
			return err
		}
		all, err := r.Events()
		if err != nil {
			return err
		}
		for _, event := range all {
			if seen, old := h.editions[event.Key]; old && seen == editions[event.Key] {
				continue
			}
			fixtures, err := r.Fixtures(event)
			if err != nil {
				return err
			}
			h.update((&standing{Event: event, fixtures: fixtures}).report())
		}
		h.editions = editions
		for _, session := range h.hall.Sessions() {
			session.Wake()
		}
		return nil
	})
}

func (h *Herald) update(now reports.Event) {
	before, wasUnderWay := h.known[now.Key]
	h.known[now.Key] = now
	if now.Over {
		delete(h.known, now.Key)
	}
	switch {
	case h.editions == nil:
	case !now.Over:
		h.tellReady(before.Fixtures, now)
	case wasUnderWay && len(now.Champions) > 0:
		for _, session := range h.hall.Sessions() {
			session.Tell(play.Note{Text: eventview.Verdict(now)})
		}
	}
}

// tellReady tells each player of the first of their fixtures that could not be played before.
func (h *Herald) tellReady(before []events.Fixture, now reports.Event) {
	couldPlay := map[events.Pair]bool{}
	for _, f := range before {
		couldPlay[f.Pair()] = f.Status.Playable()
	}
	told := map[int]bool{}
	for _, f := range now.Fixtures {
		for _, seed := range f.Seeds {
			if f.Status.Playable() && !couldPlay[f.Pair()] && !told[seed] {
				told[seed] = true
				tell(h.hall, now.Entrant(seed).Player, fmt.Sprintf("%s: your fixture against %s is ready.",
					eventview.Occasion(now.Event, f), eventview.Name(now.Event, f.Opponent(seed))))
			}
		}
	}
}
