package events

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players/events"
	"tmge/repo"
	"tmge/reports"
)

// newsInterval is how often a server looks for news. It has to look, since the organiser rules from another process.
const newsInterval = 500 * time.Millisecond

// Herald tells a club's members when a fixture of theirs becomes ready or is ruled on, and when an event ends.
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
	ticker := time.NewTicker(newsInterval)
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
			h.update((&eventState{Event: event, fixtures: fixtures}).report())
		}
		for key, event := range h.known {
			if _, kept := editions[key]; !kept {
				delete(h.known, key)
				h.tellEntrants(event, event.Name+" has been called off.")
			}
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
		h.tellChanges(before.Fixtures, now)
	case wasUnderWay && len(now.Champions) > 0:
		for _, session := range h.hall.Sessions() {
			if session.MemberID() != 0 {
				session.Tell(play.Note{Text: eventview.Verdict(now), News: true})
			}
		}
	case wasUnderWay:
		h.tellEntrants(now, now.Name+" is over, with no winner.")
	}
}

// tellChanges tells each player of the first of their fixtures that was awarded, and then of the first that has become ready.
func (h *Herald) tellChanges(before []events.Fixture, now reports.Event) {
	earlier := map[events.Pair]events.Fixture{}
	for _, f := range before {
		earlier[f.Pair()] = f
	}
	awards, calls := map[int]string{}, map[int]string{}
	for _, f := range slices.Backward(now.Fixtures) {
		was := earlier[f.Pair()]
		for _, seed := range f.Seeds {
			opponent := eventview.Name(now.Event, f.Opponent(seed))
			switch {
			case f.Status == events.Awarded && was.Status.Playable():
				awards[seed] = now.Name + ": " + eventview.Tell(now.Event, f) + "."
			case f.Status.Playable() && !was.Status.Playable():
				calls[seed] = fmt.Sprintf("%s: your fixture against %s is ready.", eventview.Occasion(now.Event, f), opponent)
			case f.Status == events.Ready && f.Ties > was.Ties && now.Wins == 0:
				calls[seed] = fmt.Sprintf("%s: you tied with %s, and play again.", eventview.Occasion(now.Event, f), opponent)
			}
		}
	}
	for _, news := range []map[int]string{awards, calls} {
		for seed, text := range news {
			h.tell(now.Entrant(seed), text)
		}
	}
}

func (h *Herald) tellEntrants(event reports.Event, text string) {
	for _, entrant := range event.Entrants {
		h.tell(entrant, text)
	}
}

func (h *Herald) tell(entrant events.Entrant, text string) {
	if entrant.Player != 0 { // or else they were removed
		h.hall.Announce(entrant.Player, phrase.Sanitize(text))
	}
}
