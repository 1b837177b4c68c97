package narrate

import (
	"cmp"
	"fmt"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/club/lobby"
	"tmge/cmd/tmge/internal/club/news"
	"tmge/cmd/tmge/internal/play"
	"tmge/repo"
)

// Withdrawn confirms to a challenger that their challenge is gone.
const Withdrawn = "The challenge is withdrawn."

// OfferRematch follows a game between two people.
const OfferRematch = "A rematch (Y or N)?"

// ReceivedChallenge describes a challenge for someone who may accept it.
func ReceivedChallenge(c lobby.Challenge) string {
	switch {
	case c.AtTable:
		return fmt.Sprintf("%s is waiting for you now: %s", c.From.Name, c.Terms())
	case c.Open():
		return fmt.Sprintf("%s challenges anyone: %s", c.From.Name, c.Terms())
	}
	return fmt.Sprintf("%s challenges you: %s", c.From.Name, c.Terms())
}

// SentChallenge describes a challenge for the member who sent it.
func SentChallenge(c lobby.Challenge) string { return sent(c.To.Name, c.Terms()) }

func sent(rival string, terms news.Terms) string {
	return fmt.Sprintf("You challenged %s: %s", cmp.Or(rival, "anyone"), terms)
}

// Declined confirms a refusal to the member who gave it.
func Declined(c lobby.Challenge) string { return "You have declined " + c.From.Name + "'s challenge." }

// WaitStatus tells a challenger whether the rival is here, busy or away.
func WaitStatus(wait *lobby.Wait) string {
	switch rival := wait.Rival(); {
	case wait.Challenge.Open():
		return "Waiting for anyone to take it."
	case rival.Playing:
		return fmt.Sprintf("%s has been told, but is playing %s.", rival.Name, Activity(rival))
	case rival.Here:
		return "Waiting for " + rival.Name + " to answer."
	case wait.Challenge.NeedsBoth():
		return rival.Name + " is away, and this game needs you both."
	default:
		return rival.Name + " is away, and will see it at the next visit."
	}
}

// ExpiryText says until when a challenge stays open.
func ExpiryText(c lobby.Challenge, zone *time.Location) string {
	return "The challenge stands until " + c.ExpiresAt.In(zone).Format("Monday 2 January") + ", also if you leave."
}

// ChallengeAgreed tells whom a member plays at a seat, and on what terms.
func ChallengeAgreed(options play.Options) string {
	return fmt.Sprintf("You play %s: %s.", options.People[1].Name, news.Terms{Game: options.Kind.ID, Wins: options.Wins, Relaxed: options.Relaxed, Event: options.Event})
}

// UnfinishedMatch names a match that a member can go on with.
func UnfinishedMatch(m lobby.Match) string {
	return fmt.Sprintf("Match with %s, at %d-%d: %s", m.Challenge.To.Name, m.Won[0], m.Won[1], m.Challenge.Kind.Title)
}

// MatchResumes describes a challenged member that accepting resumes an unfinished match.
func MatchResumes(m lobby.Match) string {
	return fmt.Sprintf("Your match to %d goes on: you have %d, and %s has %d.", m.Challenge.Wins, m.Won[0], m.Challenge.To.Name, m.Won[1])
}

// GameOf returns the title of the game that a member is playing.
func GameOf(member lobby.Member) string {
	return Title(repo.Record{Game: member.Game.ID, Setup: member.Game.Setup})
}

// Activity is a few words such as "Candy Crush race v Kit, level 2", "watching", "here" or "away".
func Activity(member lobby.Member) string {
	switch {
	case !member.Here:
		return "away"
	case member.Watching:
		return "watching"
	case !member.Playing:
		return "here"
	}
	game, text := member.Game, GameOf(member)
	if game.Setup.Daily {
		text = kinds.Title(game.ID) + " daily"
	}
	if game.Opponent != "" {
		text += " v " + game.Opponent
	}
	if game.Level > 0 {
		text += fmt.Sprint(", level ", game.Level)
	}
	return text
}
