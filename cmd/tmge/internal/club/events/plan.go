package events

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/words/dates"
	"tmge/players/events"
)

// Plan is an event as the organiser asks for it.
type Plan struct {
	Name string
	Kind events.Kind
	Game *kinds.Kind
	// Wins is the number of rounds that win a match. 0 means the usual number, in a game that has matches.
	Wins int
	// Players names the entrants, unless Everyone enters. A new name makes a profile. Without
	// Players, an event with dates has a sign-up, and a sprint is for all.
	Players  []string
	Everyone bool
	// Starts and Ends are times, Round a span, and Every a day, week or month, all as typed. Any may be empty.
	Starts, Ends, Round, Every string
}

// Check says why the plan's game cannot be played that way in an event, or returns nil.
func (p Plan) Check() error {
	if can := p.Game.Newest(); !can.Turns && !can.Race && !can.Match {
		return fmt.Errorf("%s is for one player, so it has no events", p.Game.Title)
	}
	if p.Kind == events.Sprint && !p.Game.Newest().Race {
		return fmt.Errorf("a sprint is played on the boards of a match-3 game, which %s is not", p.Game.Title)
	}
	return play.Options{Kind: p.Game, Against: true, Wins: p.Wins}.Check()
}

// Calendar reads the plan's dates, or says why they cannot be.
func (p Plan) Calendar(now time.Time) (c events.Calendar, err error) {
	if p.Kind != events.Sprint && p.Starts+p.Ends+p.Round+p.Every == "" {
		return c, nil
	}
	now = now.Truncate(time.Second)
	c = events.Calendar{StartsAt: now.UTC(), SignUp: len(p.Players) == 0, Undrawn: p.Starts != ""}
	var start, end time.Time
	if p.Starts != "" {
		if start, err = dates.ParseStart(p.Starts, now); err != nil {
			return c, fmt.Errorf("the start: %w", err)
		}
		c.StartsAt = start.UTC().Truncate(time.Millisecond)
	}
	if p.Ends != "" {
		if end, err = dates.ParseEnd(p.Ends, now, start); err != nil {
			return c, fmt.Errorf("the end: %w", err)
		}
		c.EndsAt = end.UTC().Truncate(time.Millisecond)
	}
	if p.Round != "" {
		if c.RoundLength, err = dates.ParseSpan(p.Round); err != nil {
			return c, fmt.Errorf("the round: %w", err)
		}
	}
	switch every := periodNamed(p.Every); {
	case p.Round != "" && p.Kind == events.Sprint:
		return c, errors.New("a sprint has no rounds; give it an end instead")
	case p.Ends != "" && !end.After(start):
		return c, fmt.Errorf("it would end %s, which is not after its start, %s; a span counts from now, a time of day from the start", dates.Full(end), dates.Full(start))
	case p.Every == "":
	case every == "":
		return c, fmt.Errorf("an event repeats every day, week or month, not %.20q", p.Every)
	case p.Starts == "":
		return c, errors.New("an event that repeats needs a start")
	case p.Kind == events.Sprint && p.Ends == "":
		return c, errors.New("a sprint that repeats needs an end")
	case events.CheckName(tidyName(p.Name)) == nil && events.CheckName(datedName(tidyName(p.Name), now)) != nil:
		return c, errors.New("that name leaves no room for the date that each repeat gets; choose a shorter one")
	default:
		c.Series = events.Series{Name: tidyName(p.Name), Every: every, FirstStart: c.StartsAt, FirstEnd: c.EndsAt}
	}
	return c, nil
}

// periodNamed returns "day", "week" or "month" for that word or its adverb, and otherwise "".
func periodNamed(typed string) string {
	switch word := strings.ToLower(strings.TrimSpace(typed)); word {
	case "daily":
		return "day"
	case "day", "week", "weekly", "month", "monthly":
		return strings.TrimSuffix(word, "ly")
	}
	return ""
}

// MayBeForAnyone reports whether the plan needs no list of players, since they can sign up or simply play.
func (p Plan) MayBeForAnyone() bool { return p.Starts != "" || p.Kind == events.Sprint }
