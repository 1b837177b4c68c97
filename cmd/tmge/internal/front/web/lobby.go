package web

import (
	"net/http"
	"slices"
	"strconv"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/web/gamejson"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/page"
)

// clubMember is another member, and what they are doing.
type clubMember struct {
	page.Badge
	Here, Playing bool
	Doing         string
}

func clubMemberOf(member app.Member) clubMember {
	return clubMember{page.BadgeOf(member.Person), member.Here, member.Playing, narrate.Activity(member)}
}

// waiting holds a member's tasks, and the challenges that they have sent.
type waiting struct {
	Tasks, Folded []taskRow
	Sent          []sentRow
}

type taskRow struct {
	Key, Text, Button string
	Declinable        bool
}

type sentRow struct {
	ID           int64
	Text, Status string
}

// fold splits a long list into the first few rows, and the rest for a collapsed section.
func fold[Row any](rows []Row) (shown, folded []Row) {
	const inSight = 3
	if len(rows) <= inSight+1 {
		return rows, nil
	}
	return rows[:inSight], rows[inSight:]
}

func (r *request) waiting() (w waiting, tasks []app.Task) {
	tasks = r.client.ReadAgenda(r.Context(), r.key.Player).Tasks()
	for _, task := range tasks {
		row := taskRow{Key: task.Key(), Text: task.Text, Button: "Play"}
		switch task.Kind {
		case app.TaskChallenge:
			row.Button, row.Declinable = "Accept", app.Declinable(task.Challenge)
		case app.TaskEvent:
			row.Button = "Open"
		}
		w.Tasks = append(w.Tasks, row)
	}
	w.Tasks, w.Folded = fold(w.Tasks)
	for _, sent := range r.client.Lobby.Sent() {
		row := sentRow{sent.ID, narrate.SentChallenge(sent), narrate.ExpiryText(sent, r.client.Zone())}
		if wait := r.device.challenge; wait != nil && wait.Challenge.ID == sent.ID {
			row.Status = narrate.WaitStatus(wait) + " " + row.Status
		}
		w.Sent = append(w.Sent, row)
	}
	return w, tasks
}

func (r *request) lobbyPage() error {
	var shown struct {
		Here, Away []clubMember
		News       []string
		Waiting    waiting
	}
	r.device.welcome()
	shown.Waiting, _ = r.waiting()
	shown.News = narrate.AllNews(r.client.RecentNews())
	for _, member := range r.client.Lobby.Members() {
		if member.Here {
			shown.Here = append(shown.Here, clubMemberOf(member))
		} else {
			shown.Away = append(shown.Away, clubMemberOf(member))
		}
	}
	return r.render("lobby", shown)
}

var errTaskGone = refuse(http.StatusConflict, "that no longer waits for you")

// answerTask takes up or declines something that waits.
func (r *request) answerTask() error {
	tasks := r.client.ReadAgenda(r.Context(), r.key.Player).Tasks()
	i := slices.IndexFunc(tasks, func(task app.Task) bool { return task.Key() == r.PostFormValue("call") })
	if i < 0 {
		return errTaskGone
	}
	switch task := tasks[i]; {
	case task.Kind == app.TaskEvent:
		event, err := r.client.Events.Event(r.Context(), task.Event)
		if err != nil {
			return orNotFound(err)
		}
		return r.redirect(eventPath(event.Key))
	case task.Kind == app.TaskChallenge && r.PostFormValue("decline") != "":
		return r.finishForm("play/", narrate.Declined(task.Challenge), r.client.Lobby.Decline(task.Challenge))
	default:
		return r.goToGame(r.await(r.client.OpenTask(r.Context(), task)))
	}
}

func (r *request) withdrawChallenge() error {
	for _, sent := range r.client.Lobby.Sent() {
		if strconv.FormatInt(sent.ID, 10) != r.PostFormValue("challenge") {
			continue
		}
		if wait := r.device.challenge; wait != nil && wait.Challenge.ID == sent.ID {
			r.device.stopWaiting()
		}
		return r.finishForm("play/", narrate.Withdrawn, r.client.Lobby.Withdraw(sent))
	}
	return refuse(http.StatusConflict, "that challenge no longer stands")
}

func (r *request) challengePage() error {
	shown := struct {
		Games   []gameCard
		Members []clubMember
		Chosen  page.Query
	}{Chosen: r.query()}
	for _, kind := range app.GamesForTwo() {
		shown.Games = append(shown.Games, gameCard{Kind: kind, Traits: kind.Newest(), Look: gamejson.LookOf(kind)})
	}
	sortCards(shown.Games)
	if shown.Chosen.Game == "" {
		shown.Chosen.Game = shown.Games[0].ID
	}
	for _, member := range r.client.Lobby.Members() {
		shown.Members = append(shown.Members, clubMemberOf(member))
	}
	return r.render("challenge", shown)
}

// challenge is open to anyone unless it names a rival.
func (r *request) challenge() error {
	kind, err := kinds.Find(r.PostFormValue("game"))
	if err != nil {
		return withStatus(http.StatusBadRequest, err)
	}
	options := app.Options{Kind: kind, Against: true, Relaxed: kind.Newest().Timed && r.PostFormValue("relaxed") != ""}
	options.People = []app.Person{r.key.Player}
	if options.Wins, err = r.formWins(kind); err != nil {
		return err
	}
	if name := r.PostFormValue("against"); name != "" {
		rival, err := r.client.FindPlayer(name)
		if err != nil {
			return withStatus(http.StatusNotFound, err)
		}
		options.People = append(options.People, rival)
	}
	return r.goToGame(r.await(r.client.Start(options)))
}
