package web

// access says who may use a route.
type access int

const (
	// anyone needs no device.
	anyone access = iota
	// joiner needs no device either, but shares one rate limit, since each attempt reads or writes the ledger.
	joiner
	// reader is anyone, or under --members-only a member. A member is signed in either way.
	reader
	// member needs a device. The handler has its client to itself while it runs.
	member
	// memberUnlocked is member for a handler that may take long, and so is given no client.
	memberUnlocked
)

type route struct {
	// pattern is that of [http.ServeMux]. Only a POST may change anything that lasts.
	pattern string
	access  access
	handle  func(*request) error
}

// routes lists all that the server answers. Those under /api/ are a promise.
func routes() []route {
	return []route{
		{"GET /{$}", reader, (*request).readOnlyPage},
		{"GET /results/{section}", reader, (*request).resultsPage},
		{"GET /member/{id}", reader, (*request).memberPage},
		{"GET /member/{id}/{topic}", reader, (*request).memberPage},
		{"GET /rivals/{first}/{second}", reader, (*request).rivalsPage},
		{"GET /event/{key}", reader, (*request).eventPage},
		{"GET /game/{id}", reader, (*request).finishedGamePage},
		{"GET /static/{build}/{name}", anyone, (*request).staticFile},
		{"GET /manifest.webmanifest", anyone, (*request).manifest},

		{"GET /join/{code}", joiner, (*request).invitationPage},
		{"POST /join/{code}", joiner, (*request).acceptInvitation},
		{"POST /join", joiner, (*request).joinByName},
		{"POST /play/link", member, (*request).linkPage},

		{"GET /play", anyone, func(r *request) error { return r.redirect("play/") }},
		{"GET /play/{$}", member, (*request).homePage},
		{"POST /play/start", member, (*request).startFromForm},
		{"GET /play/levels/{game}", member, (*request).levelsPage},
		{"GET /play/game/{key}", member, (*request).gamePage},
		{"GET /play/watch/{name...}", member, (*request).watchPage},
		{"GET /play/replay/{id}", member, (*request).replayPage},
		{"GET /play/replay/{id}/moves", member, (*request).replayMoves},
		{"GET /play/puzzle", member, (*request).puzzlePage},
		{"GET /play/puzzle/current", member, (*request).currentPuzzle},
		{"POST /play/puzzle/current/moves", member, (*request).answerPuzzle},

		{"GET /play/lobby", member, (*request).lobbyPage},
		{"GET /play/challenge", member, (*request).challengePage},
		{"POST /play/challenge", member, (*request).challenge},
		{"POST /play/answer", member, (*request).answerTask},
		{"POST /play/withdraw", member, (*request).withdrawChallenge},
		{"GET /play/event/{key}", member, (*request).rulingsPage},
		{"POST /play/event/{key}", member, (*request).changeEvent},
		{"GET /play/new-event", member, (*request).newEventPage},
		{"POST /play/new-event", member, (*request).newEvent},
		{"GET /play/devices", member, (*request).devicesPage},
		{"POST /play/devices", member, (*request).removeDevice},
		{"GET /play/moderate", member, (*request).moderationPage},
		{"POST /play/moderate", member, (*request).moderate},

		{"POST /api/v1/join", joiner, (*request).join},
		{"GET /api/v1/status", memberUnlocked, (*request).status},
		{"GET /api/v1/reports/{name}", memberUnlocked, (*request).report},
		{"GET /api/v1/stream", memberUnlocked, (*request).stream},
		{"POST /api/v1/games", member, (*request).startGame},
		{"GET /api/v1/games/{key}", member, (*request).getGame},
		{"POST /api/v1/games/{key}/moves", member, (*request).move},
		{"POST /api/v1/games/{key}/clock", member, (*request).setClock},
	}
}
