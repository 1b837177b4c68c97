package app

import (
	"context"
	"fmt"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/club/lobby"
	"tmge/cmd/tmge/internal/words/dates"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players/events"
)

// CallKind is the sort of thing that waits for a player.
type CallKind string

// The kinds of call.
const (
	CallChallenge CallKind = "challenge"
	// CallTurn is a run of a race, or a move that is owed.
	CallTurn CallKind = "turn"
	// CallFixture is also an attempt in a sprint.
	CallFixture CallKind = "fixture"
	// CallMatch is a half-played match, which a challenge goes on with.
	CallMatch CallKind = "match"
	// CallEvent is an event that can be signed up for, or in which it is somebody else's turn at a shared keyboard.
	CallEvent CallKind = "event"
)

// Call is something that waits for a player. Its kind says which of the last fields is set.
type Call struct {
	Kind CallKind
	Text string
	// DueAt is its deadline, if it has one.
	DueAt time.Time

	Challenge Challenge
	Open      OpenGame
	Turn      Turn
	Match     Match
	Event     string
}

// Agenda is what was waiting for some people when the ledger was last read.
type Agenda struct {
	client  *Client
	stored  []Call
	matches []Match
	// signUps press least.
	signUps []Call
}

// ReadAgenda reads what waits for these people. What cannot be read is left out.
func (c *Client) ReadAgenda(ctx context.Context, people ...Person) Agenda {
	a := Agenda{client: c}
	turns, _ := c.Events.NextTurns(ctx, people...)
	for _, turn := range turns {
		a.stored = append(a.stored, Call{Kind: CallFixture, Text: turn.String(), DueAt: turn.Fixture.DueAt, Turn: turn})
	}
	for _, open := range c.Turns(people...) {
		if !slices.ContainsFunc(turns, func(turn Turn) bool { return turn.Fixture.Game == open.Record.ID }) {
			a.stored = append(a.stored, c.CallTo(ctx, open, len(people) == 1))
		}
	}
	a.signUps = c.SignUps(ctx, turns)
	if c.InClub() {
		a.matches = c.Lobby.Matches()
		return a
	}
	ongoing, _ := c.Events.UnderWay(ctx)
	for _, e := range ongoing {
		entered := slices.ContainsFunc(people, func(person Person) bool { return e.SeedOf(person.ID) != 0 })
		called := slices.ContainsFunc(turns, func(turn Turn) bool { return turn.Event.Key == e.Key })
		if forAll := e.Kind == events.Sprint && e.SignUp; !called && !forAll && (entered || len(people) == 0) {
			text := fmt.Sprintf("%s: %s to play", phrase.Sanitize(e.Name), phrase.Count(e.Playable, "fixture"))
			a.stored = append(a.stored, Call{Kind: CallEvent, Text: text, Event: e.Name})
		}
	}
	return a
}

// CallTo calls a player to their turn in an open game, with its deadline if it has one. With you, the player needs no naming.
func (c *Client) CallTo(ctx context.Context, open OpenGame, you bool) Call {
	call := Call{Kind: CallTurn, Text: narrate.YourTurn(open, you), Open: open}
	if open.Event != "" {
		if turn, found := c.Events.TurnIn(ctx, open); found {
			return Call{Kind: CallFixture, Text: turn.String(), DueAt: turn.Fixture.DueAt, Turn: turn}
		}
	} else if c.InClub() && !open.Record.Setup.Computer {
		call.DueAt = lobby.DueAt(open)
		call.Text += "; due " + dates.Near(call.DueAt, c.Now())
	}
	return call
}

// Calls returns the agenda with the challenges that stand just now, the most pressing first. It reads no ledger.
func (a Agenda) Calls() []Call {
	if a.client == nil || !a.client.InClub() {
		return slices.Concat(a.stored, a.signUps)
	}
	var sent, matches, open []Call
	stored := slices.Clone(a.stored)
	for _, challenge := range a.client.Lobby.Received() {
		call := Call{Kind: CallChallenge, Text: narrate.Received(challenge), Challenge: challenge}
		if challenge.Open() {
			open = append(open, call)
		} else {
			sent = append(sent, call)
		}
		stored = slices.DeleteFunc(stored, func(other Call) bool { // a rival who sits waiting stands for their fixture
			return challenge.ID == 0 && other.Kind == CallFixture &&
				other.Turn.Opponent().ID == challenge.From.ID && other.Turn.Event.Game == challenge.Kind.ID
		})
	}
	for _, match := range a.client.Lobby.Unchallenged(a.matches) {
		matches = append(matches, Call{Kind: CallMatch, Text: narrate.HalfPlayed(match), Match: match})
	}
	return slices.Concat(sent, stored, matches, open, a.signUps)
}

// ResumedBy returns the half-played match that a challenge goes on with, if any.
func (a Agenda) ResumedBy(challenge Challenge) (match Match, resumes bool) {
	if i := slices.IndexFunc(a.matches, func(match Match) bool { return match.ResumedBy(challenge) }); i >= 0 {
		return a.matches[i], true
	}
	return match, false
}

// Answer goes to the game that a call is for. A [CallEvent] leads to no game, but to its event.
func (c *Client) Answer(ctx context.Context, call Call) (*Wait, error) {
	switch call.Kind {
	case CallChallenge:
		return c.Lobby.Accept(call.Challenge)
	case CallTurn:
		return seated(c.Resume(call.Open.Record.ID, call.Open.Run))
	case CallFixture:
		return seated(c.Events.Sit(ctx, call.Turn))
	case CallMatch:
		return c.Start(call.Match.Challenge.Options())
	}
	return nil, fmt.Errorf("choose a fixture of %s first", call.Event)
}
