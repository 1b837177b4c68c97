package app

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/club/lobby"
	"tmge/cmd/tmge/internal/club/members"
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
	a.stored, _ = c.readCalls(ctx, c.InClub(), people...)
	var turns []Turn
	for _, call := range a.stored {
		if call.Kind == CallFixture {
			turns = append(turns, call.Turn)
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

// readCalls returns the fixtures, sprints and turns that wait for these people.
func (c *Client) readCalls(ctx context.Context, inClub bool, people ...Person) (calls []Call, err error) {
	next, err := c.Events.NextTurns(ctx, people...)
	for _, turn := range next {
		calls = append(calls, callToFixture(turn))
	}
	owed, failure := c.process.Hall.Turns(people...)
	for _, open := range owed {
		if !slices.ContainsFunc(next, func(turn Turn) bool { return turn.Fixture.Game == open.Record.ID }) {
			calls = append(calls, c.callTo(ctx, open, len(people) == 1, inClub))
		}
	}
	return calls, cmp.Or(err, failure)
}

func callToFixture(turn Turn) Call {
	return Call{Kind: CallFixture, Text: turn.String(), DueAt: turn.Fixture.DueAt, Turn: turn}
}

// CallTo calls a player to their turn in an open game, with its deadline if it has one. With you, the player needs no naming.
func (c *Client) CallTo(ctx context.Context, open OpenGame, you bool) Call {
	return c.callTo(ctx, open, you, c.InClub())
}

// callTo is told whether the game is a club's, since only there does a turn outside events fall due.
func (c *Client) callTo(ctx context.Context, open OpenGame, you, inClub bool) Call {
	call := Call{Kind: CallTurn, Text: narrate.YourTurn(open, you), Open: open}
	if open.Event != "" {
		if turn, found := c.Events.TurnIn(ctx, open); found {
			return callToFixture(turn)
		}
	} else if inClub && !open.Record.Setup.Computer {
		call.DueAt = lobby.DueAt(open)
		call.Text += "; due " + dates.Near(call.DueAt, c.Now())
	}
	return call
}

// Calls returns the agenda with the challenges that stand just now, the most urgent first. It reads no ledger.
func (a Agenda) Calls() []Call {
	if a.client == nil {
		return nil
	}
	calls, received := slices.Clone(a.stored), []Challenge(nil)
	if a.client.InClub() {
		received = a.client.Lobby.Received()
		for _, match := range a.client.Lobby.Unchallenged(a.matches) {
			calls = append(calls, Call{Kind: CallMatch, Text: narrate.HalfPlayed(match), Match: match})
		}
	}
	return append(a.client.byUrgency(calls, received), a.signUps...)
}

// byUrgency adds challenges to calls and sorts them: first a rival who sits waiting, then a challenger
// who is here, then by deadline, with none last, then fixtures against those who cannot connect, and at the
// end the challenges that are open to anyone.
func (c *Client) byUrgency(calls []Call, challenges []Challenge) []Call {
	for _, challenge := range challenges {
		call := Call{Kind: CallChallenge, Text: narrate.Received(challenge), DueAt: challenge.ExpiresAt, Challenge: challenge}
		i := slices.IndexFunc(calls, func(other Call) bool { // a rival who sits waiting stands for their fixture
			return challenge.ID == 0 && other.Kind == CallFixture && other.Turn.Opponent().ID == challenge.From.ID && other.Turn.Event.Name == challenge.Event
		})
		if i >= 0 {
			call.DueAt, calls = calls[i].DueAt, slices.Delete(calls, i, i+1)
		}
		calls = append(calls, call)
	}
	var here map[int64]bool
	if len(challenges) > 0 {
		here = c.whoIsHere()
	}
	place := func(call Call) int {
		switch challenge := call.Challenge; {
		case challenge.AtTable:
			return 0
		case call.Kind == CallChallenge && challenge.Open():
			return 5
		case call.Turn.OpponentOutside:
			return 4
		case here[challenge.From.ID]:
			return 1
		case !call.DueAt.IsZero():
			return 2
		}
		return 3
	}
	slices.SortStableFunc(calls, func(a, b Call) int { return cmp.Or(cmp.Compare(place(a), place(b)), a.DueAt.Compare(b.DueAt)) })
	return calls
}

// whoIsHere returns the IDs of the connected members. A shell has them from the server's list.
func (c *Client) whoIsHere() map[int64]bool {
	if !c.InClub() {
		return members.ConnectedTo(c.process.Ledger().Path())
	}
	here := map[int64]bool{}
	for _, member := range c.Lobby.Here() {
		here[member.ID] = true
	}
	return here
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
