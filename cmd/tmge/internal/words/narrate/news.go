package narrate

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/club/news"
	"tmge/cmd/tmge/internal/words/dates"
	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games"
	"tmge/players/events"
)

// News puts a happening into a sentence for the member whom it concerns.
func News(happening news.Happening) string {
	return phrase.Sanitize(cmp.Or(challengeNews(happening), gameNews(happening), eventNews(happening), visitNews(happening), moderationNews(happening)))
}

// AllNews is [News] for several.
func AllNews(happenings []news.Happening) (sentences []string) {
	for _, happening := range happenings {
		sentences = append(sentences, News(happening))
	}
	return sentences
}

func challengeNews(happening news.Happening) string {
	switch h := happening.(type) {
	case news.ChallengeSent:
		return fmt.Sprintf("%s challenges you: %s.", h.Rival, h.Terms)
	case news.ChallengeWithdrawn:
		return fmt.Sprintf("%s has withdrawn the challenge: %s.", h.Rival, h.Terms)
	case news.RivalWaiting:
		return fmt.Sprintf("%s is waiting for you now: %s.", h.Rival, h.Terms)
	case news.GameReady:
		return fmt.Sprintf("Your game against %s is ready: %s.", h.Rival, h.Terms)
	case news.ChallengeAccepted:
		return fmt.Sprintf("%s has accepted your challenge: %s.", h.Rival, h.Terms)
	case news.ChallengeDeclined:
		return fmt.Sprintf("%s has declined your challenge: %s.", h.Rival, h.Terms)
	case news.ChallengeExpired:
		return "No answer came in 7 days. " + sent(h.Rival, h.Terms) + "."
	}
	return ""
}

func gameNews(happening news.Happening) string {
	switch h := happening.(type) {
	case news.YourTurn:
		return fmt.Sprintf("It is your turn against %s: %s.", h.Rival, h.Terms)
	case news.TurnDue:
		return fmt.Sprintf("Last call: your turn against %s is due %s: %s.", h.Rival, dates.Short(h.DueAt), h.Terms)
	case news.GameDecided:
		verb := map[games.Outcome]string{games.Win: "beat", games.Loss: "lost to", games.Tie: "tied with"}[h.Outcome]
		if h.ByResignation {
			return fmt.Sprintf("You %s %s by resignation: %s.", verb, h.Rival, h.Terms)
		}
		return fmt.Sprintf("You %s %s, %d to %d: %s.", verb, h.Rival, h.Score, h.RivalScore, h.Terms)
	case news.GameDropped:
		verb := "began"
		if h.Begun {
			verb = "moved"
		}
		return fmt.Sprintf("Neither of you %s in 7 days, so this is dropped: %s against %s.", verb, h.Terms, h.Rival)
	case news.TurnLapsed:
		if h.Race {
			return fmt.Sprintf("Your run was left for 7 days, and has ended: %s against %s.", h.Terms, h.Rival)
		}
		return fmt.Sprintf("Your move was left for 7 days, which counts as resigning: %s against %s.", h.Terms, h.Rival)
	}
	return ""
}

func eventNews(happening news.Happening) string {
	switch h := happening.(type) {
	case news.EventOpened:
		what := kinds.Title(h.Game) + " " + eventview.Kind(h.Kind)
		if h.Kind == events.Sprint {
			return fmt.Sprintf("%s starts %s: a %s, which needs no entry.", h.Event, dates.Short(h.StartsAt), what)
		}
		return fmt.Sprintf("Sign up for %s by %s: a %s.", h.Event, dates.Short(h.StartsAt), what)
	case news.SprintBegan:
		return fmt.Sprintf("%s has begun: you have one attempt at %s%s.", h.Event, kinds.Title(h.Game), ifDated(", until ", h.EndsAt))
	case news.RivalWaited:
		return fmt.Sprintf("%s: %s came to play, and wins unless you come by %s.", h.Event, h.Rival, dates.Short(h.DueAt))
	case news.DeadlinePassed:
		return h.Event + ": " + eventview.DeadlineResult(h.Players, h.Winner, h.Reason) + "."
	case news.FixtureReady:
		occasion := h.Event
		if h.Stage != "" {
			occasion += ", " + h.Stage
		}
		if h.AfterTie {
			return fmt.Sprintf("%s: you tied with %s, and play again%s.", occasion, h.Opponent, ifDated(" by ", h.DueAt))
		}
		return fmt.Sprintf("%s: your fixture against %s is ready%s.", occasion, h.Opponent, ifDated(", and due ", h.DueAt))
	case news.DeadlineNear:
		if h.Opponent == "" {
			return fmt.Sprintf("Last call in %s: the sprint ends %s.", h.Event, dates.Short(h.DueAt))
		}
		return fmt.Sprintf("Last call in %s: your fixture against %s is due %s.", h.Event, h.Opponent, dates.Short(h.DueAt))
	case news.FixtureAwarded:
		if h.LoserWithdrew {
			return fmt.Sprintf("%s: %s beat %s, who withdrew.", h.Event, h.Winner, h.Loser)
		}
		return fmt.Sprintf("%s: %s beat %s by award.", h.Event, h.Winner, h.Loser)
	case news.EventEnded:
		switch len(h.Winners) {
		case 0:
			return h.Event + " is over, with no winner."
		case 1:
			return fmt.Sprintf("%s wins %s!", h.Winners[0], h.Event)
		}
		return fmt.Sprintf("%s share %s!", phrase.List(h.Winners), h.Event)
	case news.EventCalledOff:
		return h.Event + " has been called off."
	}
	return ""
}

// ifDated returns words followed by the time, or "" if the time is zero.
func ifDated(words string, at time.Time) string {
	if at.IsZero() {
		return ""
	}
	return words + dates.Short(at)
}

func visitNews(happening news.Happening) string {
	switch h := happening.(type) {
	case news.GamesPlayed:
		if h.AtLeast {
			return "The club has played at least " + phrase.Count(h.Count, "game") + "."
		}
		return "The club has played " + phrase.Count(h.Count, "game") + "."
	case news.MembersJoined:
		const mostNames = 3
		names := h.Names
		if len(names) > mostNames {
			names = append(names[:mostNames-1:mostNames-1], phrase.Count(len(names)-mostNames+1, "other"))
		}
		return "New in the club: " + strings.Join(names, ", ") + "."
	case news.Sentence:
		return h.Text
	}
	return ""
}
