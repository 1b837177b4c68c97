package narrate

import (
	"fmt"
	"strings"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/club/news"
	"tmge/cmd/tmge/internal/words/dates"
	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/cmd/tmge/internal/words/phrase"
)

// NotificationText is [News] for a notification. A round's fixtures share a heading, so that they can be grouped; other news has
// none.
func NotificationText(happening news.Happening) (heading, text string) {
	switch h := happening.(type) {
	case news.EventStarted:
		text = fmt.Sprintf("%s has begun: a %s %s of %d.", h.Event, kinds.Title(h.Game), eventview.Kind(h.Kind), h.Players)
	case news.FixtureListed:
		heading = fmt.Sprintf("%s, %s%s:", h.Event, strings.ToLower(h.Round), ifDated(", due ", h.DueAt))
		text = fmt.Sprintf("• %s v %s", h.Players[0], h.Players[1])
	case news.LastCall:
		heading, text = lastCall(h)
	default:
		text = News(happening)
	}
	return phrase.Sanitize(heading), phrase.Sanitize(text)
}

func lastCall(h news.LastCall) (heading, text string) {
	heading = fmt.Sprintf("Last call in %s, which waits until %s for:", h.Event, dates.Short(h.DueAt))
	switch {
	case h.Sprint && len(h.Awaited) == 0:
		return "", fmt.Sprintf("Last call for %s: the sprint ends %s.", h.Event, dates.Short(h.DueAt))
	case h.Sprint:
		return heading, "• " + strings.Join(h.Awaited, ", ")
	case h.Waiting != "":
		return heading, fmt.Sprintf("• %s, against %s", phrase.List(h.Awaited), h.Waiting)
	}
	return heading, "• " + phrase.List(h.Awaited)
}
