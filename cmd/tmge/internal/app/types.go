// Package app puts a process together, and has the one [Client] that every front end calls.
package app

import (
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/club/events"
	"tmge/cmd/tmge/internal/club/lobby"
	"tmge/cmd/tmge/internal/club/members"
	"tmge/cmd/tmge/internal/club/news"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/play/campaign"
	"tmge/cmd/tmge/internal/play/coach"
	"tmge/cmd/tmge/internal/store/saving"
	"tmge/repo"
)

// These are what a client takes and returns. They are named here so that a front end imports
// nothing of play or the club, and can come by a seat only through its client.

// The types by which a client starts and plays games.
type (
	Person   = play.Person
	Lineup   = play.Lineup
	Options  = play.Options
	OpenGame = play.OpenGame
	Seat     = play.Seat
	Snapshot = play.Snapshot
	Side     = play.Side
	Step     = play.Step
	Roster   = play.Roster
	Note     = play.Note
	Clock    = play.Clock
	// CampaignProgress is how far a player has come in a game of levels.
	CampaignProgress = campaign.Progress
)

// Types of the lobby and of events.
type (
	Wait      = lobby.Wait
	Challenge = lobby.Challenge
	Member    = lobby.Member
	Match     = lobby.Match
	Happening = news.Happening
	Turn      = events.Turn
)

// GamesForTwo returns the games that two members can play, in the order of the menu.
func GamesForTwo() []*kinds.Kind { return lobby.Games() }

// Types of the coach.
type (
	Tutor          = coach.Tutor
	Training       = coach.Training
	Exercise       = coach.Exercise
	Grade          = coach.Grade
	ReviewBacklog  = coach.Backlog
	ReviewProgress = coach.Progress
)

// DefaultWins is the length of a match between two people, unless they choose another.
const DefaultWins = play.DefaultWins

// CampaignProgressOf turns a report's rows of attempts into the progress through a campaign with this many levels.
func CampaignProgressOf(levels int, attempts []repo.LevelAttempts) CampaignProgress {
	return campaign.ProgressOf(levels, attempts)
}

// Same reports whether two people are one.
func Same(a, b Person) bool { return play.Same(a, b) }

// IndexOf returns a person's place among people, or -1.
func IndexOf(people []Person, person Person) int { return play.IndexOf(people, person) }

// Names returns the people's names.
func Names(people []Person) []string { return play.Names(people) }

// Types of puzzles, which [Client.Tutor] sets and judges.
type (
	Puzzle         = coach.Puzzle
	PuzzleResult   = coach.PuzzleResult
	PuzzleStanding = coach.PuzzleStanding
)

// ErrPuzzleOver refuses a swap in a puzzle that the player has gone on from, as in another window.
var ErrPuzzleOver = coach.ErrPuzzleOver

// These are what signing in and the organiser's commands take and return.
type (
	Registry   = members.Registry
	Endpoint   = members.Endpoint
	Invitation = members.Invitation
	Account    = members.Account
	Membership = members.Member
	PublicKey  = members.PublicKey
	NewDevice  = members.NewDevice
	// Refusal is an error that is safe to show to anyone.
	Refusal = members.Refusal
)

// DefaultAddress is where a server listens unless it is told otherwise.
const DefaultAddress = members.DefaultAddress

var (
	ErrUnknownKey = members.ErrUnknownKey
	ErrBlockedKey = members.ErrBlockedKey
	ErrSpentCode  = members.ErrSpentCode
	ErrOthersKey  = members.ErrOthersKey

	CheckAddress  = members.CheckAddress
	CleanURL      = members.CleanURL
	Fingerprint   = members.Fingerprint
	LooksLikeCode = members.LooksLikeCode
	SideFile      = saving.SideFile
	ReadKeys      = members.ReadKeys
)
