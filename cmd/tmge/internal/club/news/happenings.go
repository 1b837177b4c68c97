// Package news has what happens in a club as typed values. They are stored, so it makes no difference
// whether a member is here or away, and each goes as soon as it is no longer true. Package inbox
// brings them to the screens, and package narrate puts them into words.
package news

import (
	"fmt"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/games"
	"tmge/players/events"
)

// Happening is one of the types in this file. Each is stored as JSON under its type's name, and
// must be listed in [decoders].
type Happening interface{ happening() }

// keptWhileAway is embedded in news that an absent member gets at their next visit.
type keptWhileAway struct{}

// onlyWhileHere is embedded in news that only a connected member gets. An absent one finds the same on their home
// screen.
type onlyWhileHere struct{ keptWhileAway }

func (keptWhileAway) happening() {}
func (onlyWhileHere) onlyHere()  {}

// Terms is a game between two members, and how it is played.
type Terms struct {
	Game    string
	Wins    int
	Relaxed bool
	// Event is set for a fixture.
	Event string `json:",omitzero"`
}

// String names the terms, as in "Bejeweled race, relaxed".
func (t Terms) String() string {
	text := t.Game
	if kind, err := kinds.Find(t.Game); err == nil {
		text = kind.Title
		if kind.Newest().Race {
			text += " race"
		}
	}
	if t.Wins > 0 {
		text += fmt.Sprint(", first to ", t.Wins)
	}
	if t.Relaxed {
		text += ", relaxed"
	}
	if t.Event != "" {
		text = t.Event + ", " + text
	}
	return text
}

// Meeting is a member's rival, with the terms of their game. The rival of an open challenge is "".
type Meeting struct {
	Rival string
	Terms Terms
}

// GameTerms gives the terms of any happening that embeds a meeting.
func (m Meeting) GameTerms() Terms { return m.Terms }

// What happens to challenges.
type (
	ChallengeSent struct {
		onlyWhileHere
		Meeting
	}
	ChallengeWithdrawn struct {
		onlyWhileHere
		Meeting
	}
	// RivalWaiting says that the rival is seated, and will wait only for a minute.
	RivalWaiting struct {
		onlyWhileHere
		Meeting
	}
	// GameReady says that a rival for whom the member waits has come. It is only ever an alert.
	GameReady struct {
		onlyWhileHere
		Meeting
	}
	ChallengeAccepted struct {
		keptWhileAway
		Meeting
	}
	ChallengeDeclined struct {
		keptWhileAway
		Meeting
	}
	ChallengeExpired struct {
		keptWhileAway
		Meeting
	}
)

// What happens in races and correspondence games.
type (
	// YourTurn says that the member owes a move, or that the rival's run has ended and theirs has not.
	YourTurn struct {
		onlyWhileHere
		Meeting
	}
	// TurnDue says that a quarter of the time is left for a turn outside events.
	TurnDue struct {
		onlyWhileHere
		Meeting
		DueAt time.Time
	}
	GameDecided struct {
		keptWhileAway
		Meeting
		Outcome           games.Outcome
		Score, RivalScore int
		ByResignation     bool
	}
	// GameDropped says that both left a game for too long, and that it is void.
	GameDropped struct {
		keptWhileAway
		Meeting
		Begun bool
	}
	// TurnLapsed says that the member left a run or a move for too long.
	TurnLapsed struct {
		keptWhileAway
		Meeting
		Race bool
	}
)

// What happens in events. Times are in the club's zone.
type (
	// EventOpened is for everyone, while they can sign up or a sprint has yet to begin.
	EventOpened struct {
		keptWhileAway
		Event, Game string
		Kind        events.Kind
		StartsAt    time.Time
	}
	SprintBegan struct {
		onlyWhileHere
		Event, Game string
		EndsAt      time.Time `json:",omitzero"`
	}
	// RivalWaited says that the rival came to play shortly before the deadline, and wins unless the member comes too.
	RivalWaited struct {
		keptWhileAway
		Event, Rival string
		DueAt        time.Time
	}
	// DeadlinePassed has no winner if the fixture lapsed, or was level in a league.
	DeadlinePassed struct {
		keptWhileAway
		Event, Winner string
		Players       [2]string
		Reason        events.Reason
	}
	FixtureReady struct {
		onlyWhileHere
		Event, Opponent string
		// Stage is a knock-out's round, such as "semi-final", and otherwise "".
		Stage    string
		AfterTie bool
		DueAt    time.Time `json:",omitzero"`
	}
	// DeadlineNear says that a quarter of the time is left for a fixture or, without an opponent, for a sprint.
	DeadlineNear struct {
		onlyWhileHere
		Event, Opponent string
		DueAt           time.Time
	}
	FixtureAwarded struct {
		keptWhileAway
		Event, Winner, Loser string
		LoserWithdrew        bool
	}
	// EventEnded is for everyone if it has winners, and otherwise for the entrants.
	EventEnded struct {
		keptWhileAway
		Event   string
		Winners []string
	}
	EventCalledOff struct {
		keptWhileAway
		Event string
	}
)

// What only the club's channel is told.
type (
	EventStarted struct {
		onlyWhileHere
		Event, Game string
		Kind        events.Kind
		Players     int
	}
	// FixtureListed is one fixture of the round that is being played.
	FixtureListed struct {
		onlyWhileHere
		Event, Round string
		Players      [2]string
		DueAt        time.Time `json:",omitzero"`
	}
	// LastCall warns the channel of a deadline. Awaited names those who have yet to play, and Waiting their opponent,
	// if that one has done their part.
	LastCall struct {
		onlyWhileHere
		Event, Waiting string
		Awaited        []string
		DueAt          time.Time
		Sprint         bool
	}
	// WeekEnded stands for the digest of a week, which is worked out as it is sent.
	WeekEnded struct {
		onlyWhileHere
		Since, Until time.Time
	}
)

// What has happened in the club since a member's last visit. These are worked out as they arrive.
type (
	GamesPlayed struct {
		keptWhileAway
		Count   int
		AtLeast bool
	}
	MembersJoined struct {
		keptWhileAway
		Names []string
	}
	// Sentence is news that the second release stored as plain text.
	Sentence struct {
		keptWhileAway
		Text string
	}
)

// What the organiser and the moderators do.
type (
	// Notice is a new notice, which whoever is away finds on their home.
	Notice struct {
		onlyWhileHere
		Text string
	}
	// RoleChanged tells a member that they have become a moderator, or are none any more.
	RoleChanged struct {
		keptWhileAway
		Moderator bool
	}
	// ModeratorActed is an entry of the moderators' log.
	ModeratorActed struct {
		keptWhileAway
		By, Text string
		// ByID is the moderator's, and RuledIn has the keys of the events whose results the act has changed.
		ByID    int64
		RuledIn []string `json:",omitempty"`
	}
)
