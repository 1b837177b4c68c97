package notify

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/club/news"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/repo"
	"tmge/reports"
)

// message is what one post tells.
type message struct {
	id           string
	at           time.Time
	lines        []line
	player, link string
}

// line is one item of news in words. Lines that follow each other under the same heading share it.
type line struct {
	item                  int64
	kind, heading, text   string
	event, eventKey, game string
	// path is the path of its page in the browser, or "" for the member's home.
	path string
	at   time.Time
}

func join(lines []line) string {
	var texts []string
	for i, l := range lines {
		if l.heading != "" && (i == 0 || lines[i-1].heading != l.heading) {
			texts = append(texts, l.heading)
		}
		texts = append(texts, l.text)
	}
	return strings.Join(texts, "\n")
}

// common returns the value of a field if it is the same in all of a message's lines, and otherwise "".
func (m message) common(of func(line) string) string {
	for _, l := range m.lines {
		if of(l) != of(m.lines[0]) {
			return ""
		}
	}
	return of(m.lines[0])
}

// path returns the path in the browser that a message leads to.
func (m message) path() string {
	return cmp.Or(m.common(func(l line) string { return l.path }), "/play/")
}

func pathOf(item news.Item) string {
	switch item.Happening.(type) {
	case news.YourTurn, news.TurnDue:
		return fmt.Sprint("/play/game/", item.Game)
	case news.GameDecided:
		return fmt.Sprint("/game/", item.Game)
	case news.WeekEnded:
		return "/"
	}
	if item.Event != "" {
		return "/event/" + url.PathEscape(item.Event)
	}
	return ""
}

// classify returns an item's type in a message, or "" if it is not sent. An actionable item asks for
// something to be done, and is in the inbox only until it is. The others tell of the past.
func classify(item news.Item) (kind string, actionable bool) {
	forMember := func(theirs, channels string) string {
		if item.Player != 0 {
			return theirs
		}
		return channels
	}
	switch h := item.Happening.(type) {
	case news.ChallengeSent:
		return "challenge", true
	case news.ChallengeAccepted, news.ChallengeDeclined, news.ChallengeExpired:
		return "challenge", false
	case news.YourTurn, news.RivalWaited:
		return "your_turn", true
	case news.GameDecided, news.GameDropped, news.TurnLapsed, news.FixtureAwarded, news.DeadlinePassed:
		return "result", false
	case news.FixtureReady, news.FixtureListed:
		return "fixture_ready", true
	case news.DeadlineNear, news.TurnDue, news.LastCall:
		return "deadline_near", true
	case news.EventOpened:
		return "event_open", true
	case news.EventStarted:
		return "event_started", false
	case news.SprintBegan:
		return forMember("fixture_ready", "event_started"), true
	case news.EventEnded:
		if len(h.Winners) > 0 {
			return "event_won", false
		}
		return forMember("result", "notice"), false
	case news.EventCalledOff:
		return forMember("result", "notice"), false
	case news.Notice:
		return "notice", false
	case news.WeekEnded:
		return "digest", false
	}
	return "", false
}

// toLines puts items into lines. It leaves out the digest of a week with nothing in it.
func (o *Outbox) toLines(ctx context.Context, items []news.Item) (lines []line, err error) {
	for _, item := range items {
		l := line{item: item.ID, at: item.At, eventKey: item.Event, path: pathOf(item)}
		l.kind, _ = classify(item)
		l.heading, l.text = narrate.NotificationText(item.Happening)
		switch h := item.Happening.(type) {
		case interface{ GameTerms() news.Terms }:
			l.game, l.event = h.GameTerms().Game, h.GameTerms().Event
		case news.EventCalledOff:
			l.event = h.Event // it may have been removed
		case news.WeekEnded:
			now := o.Now()
			printer := render.Printer{Source: render.NewSource(o.Ledger, kinds.Games()), Zone: now.Location(), Now: now}
			title, facts, err := printer.DigestText(ctx, reports.Filter{Since: h.Since, Until: h.Until})
			if err != nil {
				return nil, err
			} else if len(facts) == 0 {
				continue
			}
			l.heading, l.text = title+":", "• "+strings.Join(facts, "\n• ")
		}
		lines = append(lines, l)
	}
	return lines, nil
}

// nameEvent gives a message's lines the name and game of their event, if they are all of one.
func (o *Outbox) nameEvent(ctx context.Context, m message) error {
	return o.Ledger.View(ctx, func(r *repo.Reader) error {
		event, found, err := r.EventByKey(m.common(func(l line) string { return l.eventKey }))
		for i := 0; found && i < len(m.lines); i++ {
			m.lines[i].event, m.lines[i].game = event.Name, event.Game
		}
		return err
	})
}
