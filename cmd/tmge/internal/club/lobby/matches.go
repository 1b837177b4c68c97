package lobby

import (
	"context"
	"fmt"
	"slices"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/play"
	"tmge/repo"
	"tmge/reports"
)

// Match is a half-played match between two members, outside any event.
type Match struct {
	// Challenge is the one that goes on with it. It has not been sent.
	Challenge Challenge
	// Won has the rounds that the member and the rival have won.
	Won [2]int
}

// String words the match for the member.
func (m Match) String() string {
	return fmt.Sprintf("Match with %s, at %d-%d: %s", m.Challenge.To.Name, m.Won[0], m.Won[1], m.Challenge.Kind.Title)
}

// ResumeText tells someone who is challenged that the match does not start afresh.
func (m Match) ResumeText() string {
	return fmt.Sprintf("Your match to %d goes on: you have %d, and %s has %d.", m.Challenge.Wins, m.Won[0], m.Challenge.To.Name, m.Won[1])
}

// ResumedBy says that the challenge, whichever of the two made it, leads to this match.
func (m Match) ResumedBy(c Challenge) bool {
	return c.between(m.Challenge.Kind, m.Challenge.From, m.Challenge.To)
}

// Matches reads the member's half-played matches, the last played first. Nobody can dismiss
// one, so it is left out once it has rested for as long as a challenge stands.
func (v *Visitor) Matches() (matches []Match) {
	me, _ := v.session.Member()
	for _, kind := range Games() {
		if !kind.Newest().Match {
			continue
		}
		for _, rival := range v.rivalsInMatches(kind, me) {
			if match, open := v.lobby.matchBetween(kind, me, rival); open {
				matches = append(matches, match)
			}
		}
	}
	return matches
}

// Unchallenged returns the matches that no challenge leads to yet. It reads no ledger.
func (v *Visitor) Unchallenged(matches []Match) []Match {
	return slices.DeleteFunc(slices.Clone(matches), func(match Match) bool {
		return slices.ContainsFunc(v.room().challenges, match.ResumedBy)
	})
}

// rivalsInMatches returns the members against whom a match was lately left undecided.
func (v *Visitor) rivalsInMatches(kind *kinds.Kind, me play.Person) (rivals []play.Person) {
	l, members := v.lobby, v.Members()
	lately := reports.Filter{Game: kind.ID, Players: []string{me.Name}, Since: l.now().Add(-lifetime)}
	// What cannot be read is left out, and a challenge still goes on with it.
	reports.History(context.Background(), l.hall.Ledger(), lately, reports.Listing{Fold: true}, func(entry reports.Entry) error {
		if entry.Finished || entry.Wins == 0 {
			return nil
		}
		for _, member := range members {
			sits := slices.ContainsFunc(entry.Seats, func(seat reports.Seat) bool { return !seat.IsBot && seat.Player == member.Name })
			if sits && play.IndexOf(rivals, member.Person) < 0 {
				rivals = append(rivals, member.Person)
			}
		}
		return nil
	})
	return rivals
}

func (l *Lobby) matchBetween(kind *kinds.Kind, me, rival play.Person) (match Match, open bool) {
	var lastRound int64
	err := l.view(func(r *repo.Reader) (err error) {
		lastRound, match.Won, err = r.OpenGameBetween(me.ID, rival.ID, kind.ID, "")
		return err
	})
	if err != nil || lastRound == 0 {
		return match, false
	}
	round, err := l.game(lastRound)
	match.Challenge = Challenge{From: me, To: rival, Kind: kind, Wins: round.Wins}
	return match, err == nil
}
