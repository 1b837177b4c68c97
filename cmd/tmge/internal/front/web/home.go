package web

import (
	"cmp"
	"slices"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/web/gamejson"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/cmd/tmge/internal/words/today"
)

// maxNamesOnHome is how many of those who are here the home names.
const maxNamesOnHome = 3

type home struct {
	Me app.Person
	// Joined is true just after the device was added. The page then warns that this may be a chat app's built-in browser.
	Joined                       bool
	Notice                       string
	Waiting                      waiting
	Unfinished, FoldedUnfinished []unfinishedGame
	Here                         []clubMember
	MoreHere                     int
	// Today is nil for a newcomer, whose first game should be in sight.
	Today  *day
	Games  []gameCard
	Puzzle string
}

type unfinishedGame struct{ Key, Game, Text string }

type day struct {
	app.Today
	RunText, Task string
	Challenges    []dailyButton
}

type dailyButton struct {
	app.TodaysChallenge
	State string
}

// gameCard offers the ways to start one game.
type gameCard struct {
	*kinds.Kind
	kinds.Traits
	gamejson.Look
	// Level is the player's next, in a game of levels.
	Level  int
	ForTwo bool
}

func (r *request) homePage() error {
	page := home{Me: r.key.Player, Joined: r.URL.Query().Has("joined"), Games: r.gameCards()}
	info, _ := r.client.ClubInfo(r.Context()) // the games can be played without it
	page.Notice = info.Notice
	var tasks []app.Task
	page.Waiting, tasks = r.waiting()
	for _, open := range r.client.Unfinished() {
		id := open.Record.ID
		if !slices.ContainsFunc(tasks, func(task app.Task) bool { return task.Open.Record.ID == id || task.Turn.Fixture.Game == id }) {
			page.Unfinished = append(page.Unfinished, unfinishedGame{app.KeyOf(open.Record), open.Record.Game, narrate.UnfinishedBriefly(open, page.Me.Name)})
		}
	}
	page.Unfinished, page.FoldedUnfinished = fold(page.Unfinished)
	here := r.client.Lobby.Here()
	for _, member := range here[:min(len(here), maxNamesOnHome)] {
		page.Here = append(page.Here, clubMemberOf(member))
	}
	page.MoreHere = len(here) - len(page.Here)
	own, _ := r.client.Today(r.Context(), r.key.Player) // on failure, the page is a newcomer's, and the games can still be played
	if page.Puzzle = phrase.Capital(today.Puzzle(own.Puzzles)); own.LastGame != nil {
		page.Today = dayOf(own)
	}
	return r.render("home", page)
}

func dayOf(own app.Today) *day {
	d := &day{Today: own, RunText: today.Streak(own)}
	for _, challenge := range own.Dailies {
		d.Challenges = append(d.Challenges, dailyButton{challenge, today.Challenge(challenge)})
	}
	if own.Next != nil {
		d.Task = render.TaskWithProgress(*own.Next)
	}
	return d
}

func (r *request) gameCards() (cards []gameCard) {
	for _, kind := range kinds.All() {
		card := gameCard{Kind: kind, Traits: kind.Newest(), Look: gamejson.LookOf(kind), ForTwo: slices.Contains(app.GamesForTwo(), kind)}
		if kind.LastLevel() > 0 {
			card.Level = r.client.Progress(kind, r.key.Player).Next()
		}
		cards = append(cards, card)
	}
	sortCards(cards)
	return cards
}

func sortCards(cards []gameCard) {
	slices.SortStableFunc(cards, func(a, b gameCard) int { return cmp.Compare(a.Place, b.Place) })
}
