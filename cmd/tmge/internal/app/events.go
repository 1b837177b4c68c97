package app

import "tmge/cmd/tmge/internal/club/events"

// Of events.
type (
	EventService = events.Service
	EventPlan    = events.Plan
)
