package events

import (
	"context"
	"fmt"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/words/dates"
	"tmge/players/events"
	"tmge/repo"
)

// callOffsToEnd is how many events in a row must be called off to end their series.
const callOffsToEnd = 3

// continueSeries returns an event that has just started or been called off, and the next of its series if any.
func continueSeries(r *repo.Reader, e events.Event, now time.Time) ([]events.Event, error) {
	if e.Series.Every == "" {
		return []events.Event{e}, nil
	}
	latest, err := seriesOf(r, e)
	if err != nil {
		return nil, err
	}
	latest[0] = e
	if e.Kind == events.Sprint && e.SignUp {
		latest = latest[1:] // whether anyone comes to this one is not known yet
	}
	tookPlace := func(e events.Event) bool { return !e.CalledOff() }
	if len(latest) >= callOffsToEnd && !slices.ContainsFunc(latest[:callOffsToEnd], tookPlace) {
		e.Series.Every = ""
		return []events.Event{e}, nil
	}

	next := newEvent(e.Kind, e.Game, e.Wins, e.StartsAt)
	next.RoundLength, next.SignUp, next.Series, next.Undrawn = e.RoundLength, e.SignUp, e.Series, true
	// Occurrences that passed while tmge was not running are skipped. A sprint can still be played until its end.
	for n := 1; !next.StartsAt.After(e.StartsAt) || !next.StartsAt.After(now) && !(e.Kind == events.Sprint && next.EndsAt.After(now)); n++ {
		next.StartsAt, next.EndsAt = occurrence(e.Series, n, now.Location())
	}
	next.GivenName = datedName(e.Series.Name, next.StartsAt.In(now.Location()))
	for _, entrant := range e.Entrants {
		if !e.SignUp { // nobody could join it
			next.Entrants = append(next.Entrants, events.Entrant{Player: entrant.Player, Name: entrant.Name})
		}
	}
	return []events.Event{e, next}, nil
}

func datedName(name string, start time.Time) string { return name + " " + start.Format(time.DateOnly) }

// occurrence returns the dates of the nth event after a series' first, at the same local times.
func occurrence(series events.Series, n int, zone *time.Location) (start, end time.Time) {
	first, days := series.FirstStart.In(zone), n
	switch series.Every {
	case "week":
		days = 7 * n
	case "month":
		date := time.Date(first.Year(), first.Month(), first.Day(), 0, 0, 0, 0, time.UTC)
		lastOfMonth := date.AddDate(0, n+1, -date.Day())
		days = int(lastOfMonth.Sub(date).Hours()/24) - max(lastOfMonth.Day()-date.Day(), 0)
	}
	moved := func(t time.Time) time.Time {
		return dates.At(dates.Start(t.In(zone), days), dates.Clock(t.In(zone))).UTC()
	}
	if start = moved(first); series.FirstEnd.IsZero() {
		return start, end
	}
	if end = moved(series.FirstEnd); !end.After(start) { // a change to summer time has pushed the start to the end or beyond
		end = start.Add(series.FirstEnd.Sub(first))
	}
	return start, end
}

// seriesOf returns the events of the series that one belongs to, the newest first.
func seriesOf(r *repo.Reader, e events.Event) ([]events.Event, error) {
	if e.Series.Name == "" {
		return []events.Event{e}, nil
	}
	all, err := r.Events()
	return slices.DeleteFunc(all, func(other events.Event) bool {
		return other.Series.Name != e.Series.Name || !other.Series.FirstStart.Equal(e.Series.FirstStart)
	}), err
}

// resolveSeries turns a series' name into that of one of its events: the first if that fits, and else the newest that
// does. Any other name is returned unchanged.
func (sv *Service) resolveSeries(ctx context.Context, name string, fits func(*eventState) bool) string {
	sv.RunDue(ctx)
	sv.view(ctx, func(r *repo.Reader) error { // the caller meets any error again when it uses the name
		first, err := readState(r, name)
		if err != nil || first.Series.Name != first.GivenName || fits(first) {
			return err
		}
		series, err := seriesOf(r, first.Event)
		for _, e := range series {
			if s, err := readState(r, e.Name); err == nil && fits(s) {
				name = e.Name
				break
			}
		}
		return err
	})
	return name
}

// RunningInSeries returns the name of the event that is under way in a series, given the series' name.
// Any other name comes back as it is.
func (sv *Service) RunningInSeries(ctx context.Context, name string) string {
	return sv.resolveSeries(ctx, name, func(s *eventState) bool { return !s.Undrawn && !s.Over(s.fixtures) })
}

// EndSeries makes the event of a series that is open now its last. Any of its events may be named.
func (sv *Service) EndSeries(ctx context.Context, event string) (done string, err error) {
	return sv.applyRuling(ctx, event, func(s *eventState, at time.Time) (string, error) {
		series, err := seriesOf(s.reader, s.Event)
		if err != nil {
			return "", err
		}
		if !series[0].Open() || series[0].Series.Every == "" {
			return "", fmt.Errorf("%s does not repeat", s.Name)
		}
		s.Event, s.fixtures = series[0], nil
		s.Series.Every = ""
		return fmt.Sprintf("%s is the last of its series.", s.Name), s.markRevised(at)
	})
}
