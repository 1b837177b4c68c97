package web

import (
	"errors"
	"net/http"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/web/gamejson"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games"
	"tmge/players"
)

func (r *request) startGame() error {
	var asked gamejson.Options
	if err := r.decode(&asked); err != nil {
		return err
	}
	challenge, err := r.start(asked)
	switch {
	case err != nil:
		return err
	case challenge != "":
		return r.writeJSON(http.StatusAccepted, map[string]string{"challenge": challenge})
	}
	return r.writeGame(r.device.publish(true))
}

// start starts the game asked for. If a rival must accept first, it returns the challenge's status as text.
func (r *request) start(asked gamejson.Options) (challenge string, err error) {
	options, err := r.optionsOf(asked)
	if err != nil {
		return "", withStatus(http.StatusBadRequest, err)
	}
	return r.await(r.client.StartOrReturn(r.Context(), options, asked.Event))
}

// await takes the result of a client's Start or OpenTask. It seats the device or, if a rival must accept first, returns the
// challenge's status as text.
func (r *request) await(wait *app.Wait, err error) (challenge string, _ error) {
	var seat *app.Seat
	if err == nil {
		seat, err = wait.Seat()
	}
	switch {
	case err != nil:
		return "", withStatus(http.StatusUnprocessableEntity, err)
	case seat == nil:
		r.device.stopWaiting()
		r.device.challenge = wait
		return narrate.WaitStatus(wait) + " " + narrate.ExpiryText(wait.Challenge, r.client.Zone()), nil
	}
	r.device.sit(seat)
	return "", nil
}

func (r *request) optionsOf(asked gamejson.Options) (options app.Options, err error) {
	options = app.Options{Daily: asked.Daily, Level: asked.Level, Wins: asked.Wins, Relaxed: asked.Relaxed, Against: asked.Against != ""}
	options.People = []app.Person{r.key.Player}
	if asked.Game == "" && asked.Event == "" {
		return options, errors.New(`"game" is missing`)
	}
	if asked.Game != "" {
		if options.Kind, err = kinds.Find(asked.Game); err != nil {
			return options, err
		}
	}
	if asked.Bot != "" {
		if options.Bot, err = players.ParseBot(asked.Bot); err != nil {
			return options, err
		}
	}
	if options.Against {
		rival, err := r.client.FindPlayer(asked.Against)
		if err != nil {
			return options, err
		}
		options.People = append(options.People, rival)
	}
	if asked.Race && options.Kind != nil {
		return app.AsRace(options)
	}
	return options, options.Check()
}

// takeSeat seats the device at the game that the path names. If that game is over, it returns how it ended instead.
func (r *request) takeSeat() (finished *app.Snapshot, err error) {
	key := r.PathValue("key")
	if r.device.feed.holds(key) {
		return nil, nil
	}
	switch seat, ended, err := r.client.OpenByKey(key); {
	case errors.Is(err, app.ErrNotOwn):
		return nil, withStatus(http.StatusNotFound, err)
	case err != nil:
		return nil, withStatus(http.StatusForbidden, err)
	case ended != nil:
		return new(gamejson.SnapshotOfEnded(*ended, r.key.Player.Name)), nil
	default:
		r.device.sit(seat)
		return nil, nil
	}
}

func (r *request) getGame() error {
	finished, err := r.takeSeat()
	switch {
	case err != nil:
		return err
	case finished != nil:
		ended := gameFeed{client: r.client, reports: r.server.Reports}
		return r.writeGame(encodeGame(gamejson.Of(*finished, nil, ended.endingOf(*finished))))
	}
	return r.writeGame(r.device.publish(true))
}

func (r *request) decodeMove() (move string, after int, err error) {
	var body struct {
		Move  string `json:"move"`
		After *int   `json:"after"`
	}
	if err := r.decode(&body); err != nil {
		return "", 0, err
	}
	if body.Move == "" || body.After == nil {
		return "", 0, refuse(http.StatusBadRequest, `a move needs "move", and "after" with the game's "moves"`)
	}
	return body.Move, *body.After, nil
}

func (r *request) move() error {
	move, after, err := r.decodeMove()
	if err != nil {
		return err
	}
	finished, err := r.takeSeat()
	if err != nil {
		return err
	}
	var game app.Snapshot
	if finished != nil {
		game = *finished
	} else {
		r.device.feed.collect() // a time-out that is due comes first
		game = r.device.feed.seat.Snapshot()
	}
	switch made := game.Own().Moves; {
	case made != after:
		return refuse(http.StatusConflict, `this seat has made %s, and "after" says %d; fetch the game to see how it stands`, phrase.Count(made, "move"), after)
	case finished != nil:
		return withStatus(http.StatusUnprocessableEntity, games.ErrOver)
	}
	seat := r.device.feed.seat
	if !game.Own().Running {
		seat.StartClock()
	}
	if err := seat.Play(move); err != nil {
		return withStatus(http.StatusUnprocessableEntity, err)
	}
	return r.writeGame(r.device.publish(false))
}

func (r *request) setClock() error {
	var body struct {
		Running *bool `json:"running"`
	}
	if err := r.decode(&body); err != nil {
		return err
	}
	if body.Running == nil {
		return refuse(http.StatusBadRequest, `"running" is missing; it is true or false`)
	}
	// Pausing must not take the seat, or a hidden tab would steal it from the player's other device.
	if !*body.Running && !r.device.feed.holds(r.PathValue("key")) {
		return refuse(http.StatusForbidden, "this device is not playing that game, so it has no clock to pause")
	}
	finished, err := r.takeSeat()
	switch table := &r.device.feed; {
	case err != nil:
		return err
	case finished != nil:
		return r.getGame()
	case *body.Running:
		table.collect() // no clock starts before a time-out has been taken
		table.seat.StartClock()
		r.device.keepComputerMoving()
	default:
		table.seat.PauseClock()
	}
	return r.writeGame(r.device.publish(false))
}

func (r *request) writeGame(game []byte) error {
	return r.answer(http.StatusOK, "application/json", game)
}
