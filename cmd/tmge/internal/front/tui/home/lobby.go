package home

import (
	"slices"
	"strings"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/launch"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
)

const anyone = "Anyone: an open challenge"

// rowKeys are the shortcuts for the first rows of the member list: the letters that the lobby does not otherwise use.
var rowKeys = strings.Split("abcdehilmnoprtuyz", "")

// lobbyScreen has the member's challenges and games above the club's members. One cursor runs through both.
type lobbyScreen struct {
	home  *Home
	stage *stage.Stage
	games []*kinds.Kind

	// onItems is true if the cursor is in the upper list.
	onItems           bool
	itemList, members stage.List
	// The lists change at any time, so the selection is kept by the item's label and the member's ID, which is 0 for "anyone".
	item   string
	member int64
}

// item is a row of the upper list.
type item struct {
	entry
	// enterLabel labels Enter in the key hints. drop, if set, declines or withdraws, and dropLabel labels it.
	enterLabel, dropLabel string
	drop                  func()
	sent                  bool
}

func (h *Home) openLobby() {
	l := &lobbyScreen{home: h, stage: h.stage, games: app.GamesForTwo()}
	if members := h.stage.Client.Lobby.Members(); len(members) > 0 {
		l.member = members[0].ID
	}
	h.stage.Push(l)
}

// Refresh and Heard read again which games wait.
func (l *lobbyScreen) Refresh() { l.home.OnNews() }
func (l *lobbyScreen) OnNews()  { l.home.OnNews() }

// items returns the upper list, and puts its cursor where it was.
func (l *lobbyScreen) items() []item {
	s := l.stage
	var items []item
	for _, task := range l.home.agenda.Tasks() {
		row := item{entry: entry{label: task.Text, open: func() { l.home.answer(task) }}, enterLabel: "play"}
		if challenge := task.Challenge; task.Kind == app.TaskChallenge {
			row.enterLabel = "accept"
			if app.Declinable(challenge) {
				row.dropLabel, row.drop = "decline", func() { decline(s, challenge) }
			}
		}
		items = append(items, row)
	}
	for _, challenge := range s.Client.Lobby.Sent() {
		items = append(items, item{
			entry: entry{label: narrate.SentChallenge(challenge), open: func() { l.home.start(challenge.Options()) }}, enterLabel: "wait for it", sent: true,
			dropLabel: "withdraw", drop: func() { s.ShowResult(narrate.Withdrawn, s.Client.Lobby.Withdraw(challenge)) },
		})
	}
	l.followItem(items)
	return items
}

// followItem keeps the cursor on the selected item when the list changes.
func (l *lobbyScreen) followItem(items []item) {
	if len(items) == 0 {
		l.itemList.At, l.onItems = 0, false
		return
	}
	l.itemList.At = min(l.itemList.At, len(items)-1)
	isChosen := func(row item) bool { return row.label == l.item }
	if i := slices.IndexFunc(items, isChosen); i >= 0 && !isChosen(items[l.itemList.At]) {
		l.itemList.At = i
	}
	if l.onItems {
		l.item = items[l.itemList.At].label
	}
}

// rivals returns the lower list, whose first row is anyone, and puts its cursor where it was.
func (l *lobbyScreen) rivals() []app.Member {
	rivals := slices.Insert(l.stage.Client.Lobby.Members(), 0, app.Member{Person: app.Person{Name: anyone}})
	l.members.At = max(slices.IndexFunc(rivals, func(member app.Member) bool { return member.ID == l.member }), 0)
	return rivals
}

func (l *lobbyScreen) Key(key stage.Key) {
	items, rivals := l.items(), l.rivals()
	row := slices.IndexFunc(rowKeys, func(letter string) bool { return key.Is(letter) })
	switch {
	case row >= 0 && row < len(rivals):
		l.onItems, l.member = false, rivals[row].ID
	case key.Is(watchKey) && rivals[l.members.At].Playing:
		launch.Watch(l.stage, rivals[l.members.At].Person)
	case key.Is(watchKey):
		l.home.watchSomeone()
	case key.Leaves():
		l.stage.Pop()
	case key.Is("/", "f"):
		l.search(rivals)
	case key.Is(taskKey):
		l.home.answerTask()
	case key.Is("tab", "shift+tab"):
		l.onItems = !l.onItems
	case l.onItems:
		l.keyOnItems(key, items)
	default:
		l.keyOnMembers(key, rivals, len(items))
	}
}

func (l *lobbyScreen) keyOnItems(key stage.Key, items []item) {
	switch chosen := items[l.itemList.At]; {
	case key.Confirms():
		chosen.open()
	case key.Is("x") && chosen.drop != nil:
		chosen.drop()
	case key.DY() > 0 && l.itemList.At == len(items)-1:
		l.onItems, l.member = false, 0
	case key.Scrolls():
		l.itemList.Move(key, len(items))
		l.item = items[l.itemList.At].label
	}
}

func (l *lobbyScreen) keyOnMembers(key stage.Key, rivals []app.Member, items int) {
	switch rival, digit := rivals[l.members.At], key.Digit(); {
	case digit >= 1 && digit <= len(l.games):
		l.home.start(l.against(rival, l.games[digit-1]))
	case key.Confirms():
		l.chooseTerms(rival)
	case key.DY() < 0 && l.members.At == 0 && items > 0:
		l.onItems, l.item, l.itemList.At = true, "", items-1
	case key.Scrolls():
		l.members.Move(key, len(rivals))
		l.member = rivals[l.members.At].ID
	}
}

func (l *lobbyScreen) against(rival app.Member, game *kinds.Kind) app.Options {
	options := app.Options{Kind: game, Against: true, Lineup: app.Lineup{People: slices.Clone(l.home.options.People)}}
	if rival.ID != 0 {
		options.People = append(options.People, rival.Person)
	}
	return options
}

// chooseTerms asks for the game, and leads to the screen that has its settings.
func (l *lobbyScreen) chooseTerms(rival app.Member) {
	var titles []string
	for _, game := range l.games {
		titles = append(titles, game.Title)
	}
	l.stage.Push(stage.NewPicker(l.stage, challengeWhom(rival), titles, "", func(i int) {
		l.stage.Push(seating(l.stage, l.against(rival, l.games[i]), func(app.Options) {}))
	}))
}

func challengeWhom(rival app.Member) string {
	if rival.ID == 0 {
		return "Challenge anyone"
	}
	return "Challenge " + rival.Name
}

func (l *lobbyScreen) search(rivals []app.Member) {
	var names []string
	for _, rival := range rivals[1:] {
		names = append(names, rival.Name)
	}
	l.stage.Push(stage.NewPicker(l.stage, "Find a member", names, "", func(i int) {
		l.onItems, l.member = false, rivals[1+i].ID
	}))
}
