package web

import (
	"cmp"
	"net/http"
	"net/url"
	"strconv"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/web/gamejson"
)

// gamePageData is the data of the page on which script shows a game. One of its fields is set.
type gamePageData struct {
	Key, Watch string
	Replay     int64
	Puzzle     bool
}

// startFromForm takes the fields of the API's POST /api/v1/games.
func (r *request) startFromForm() error {
	form := r.PostFormValue
	asked := gamejson.Options{
		Game: form("game"), Bot: form("bot"), Against: form("against"), Event: form("event"),
		Daily: form("daily") != "", Race: form("race") != "" && form("bot") != "", Relaxed: form("relaxed") != "",
	}
	for name, number := range map[string]*int{"level": &asked.Level, "wins": &asked.Wins} {
		var err error
		if *number, err = strconv.Atoi(cmp.Or(form(name), "0")); err != nil {
			return refuse(http.StatusBadRequest, "%s must be a whole number", name)
		}
	}
	return r.goToGame(r.start(asked))
}

// goToGame takes the result of [request.await], and redirects to the game, or to the home page if the challenge is still open.
func (r *request) goToGame(challenge string, err error) error {
	switch {
	case err != nil:
		return err
	case challenge != "":
		return r.redirect("play/")
	}
	return r.redirect("play/game/" + url.PathEscape(app.KeyOf(r.device.feed.seat.Snapshot().Record)))
}

func (r *request) gamePage() error { return r.render("stage", gamePageData{Key: r.PathValue("key")}) }

func (r *request) watchPage() error {
	player, err := r.client.FindPlayer(r.PathValue("name"))
	if err != nil {
		return withStatus(http.StatusNotFound, err)
	}
	return r.render("stage", gamePageData{Watch: player.Name})
}

func (r *request) gameID() (int64, error) {
	id, err := strconv.ParseInt(r.PathValue("id"), 10, 64)
	if err != nil || id < 1 {
		return 0, refuse(http.StatusNotFound, "a game's ID is a number from 1")
	}
	return id, nil
}

func (r *request) replayPage() error {
	id, err := r.gameID()
	if err != nil {
		return err
	}
	return r.render("stage", gamePageData{Replay: id})
}

func (r *request) replayMoves() error {
	id, err := r.gameID()
	if err != nil {
		return err
	}
	recording, err := r.client.Recording(id)
	if err != nil {
		return withStatus(http.StatusUnprocessableEntity, err)
	}
	return r.writeJSON(http.StatusOK, gamejson.ReplayOf(recording))
}
