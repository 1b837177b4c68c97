package app

import "tmge/cmd/tmge/internal/club/members"

// These are what signing in and the organiser's commands take and return.
type (
	Registry   = members.Registry
	Endpoint   = members.Endpoint
	Invitation = members.Invitation
	Account    = members.Account
	Membership = members.Member
	PublicKey  = members.PublicKey
	NewDevice  = members.NewDevice
	// Refusal may be shown to a stranger.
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
	SideFile      = members.SideFile
	ReadKeys      = members.ReadKeys
)
