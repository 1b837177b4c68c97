package lobby

import (
	"slices"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/play"
	"tmge/repo"
)

// Match is a half-played match between two members, outside any event.
type Match struct {
	// Challenge would resume the match. It has not been sent.
	Challenge Challenge
	// Won has the rounds that the member and the rival have won.
	Won [2]int
}

// ResumedBy reports whether the challenge, whichever of the two made it, leads to this match.
func (m Match) ResumedBy(c Challenge) bool {
	return c.between(m.Challenge.Kind, m.Challenge.From, m.Challenge.To)
}

// Matches reads the member's half-played matches, the last played first. Nobody can dismiss one, so it is left out
// after expiryAge without play.
func (v *Visitor) Matches() (matches []Match) {
	me, _ := v.session.Member()
	v.lobby.view(func(r *repo.Reader) error { // what cannot be read is left out, and a challenge still goes on with it
		for _, kind := range Games() {
			if kind.Newest().Match {
				matches = append(matches, v.lobby.matchesOf(r, kind, me)...)
			}
		}
		return nil
	})
	return matches
}

// Unchallenged returns the matches that no challenge leads to yet. It reads no ledger.
func (v *Visitor) Unchallenged(matches []Match) []Match {
	return slices.DeleteFunc(slices.Clone(matches), func(match Match) bool {
		return slices.ContainsFunc(v.snapshot().challenges, match.ResumedBy)
	})
}

func (l *Lobby) matchesOf(r *repo.Reader, kind *kinds.Kind, me play.Person) (matches []Match) {
	rivals, _ := r.MatchRivals(me.ID, kind.ID, l.now().Add(-expiryAge))
	for _, rival := range rivals {
		if _, isMember := l.stored().member(rival.ID); !isMember {
			continue
		}
		lastRound, won, _ := r.OpenGameBetween(me.ID, rival.ID, kind.ID, "")
		if round, err := r.Game(lastRound); err == nil && l.now().Sub(round.PlayedAt) < expiryAge {
			matches = append(matches, Match{Challenge{From: me, To: rival, Kind: kind, Wins: round.Wins}, won})
		}
	}
	return matches
}
