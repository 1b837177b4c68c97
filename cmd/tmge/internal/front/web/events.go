package web

import (
	"cmp"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/words/dates"
	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/cmd/tmge/internal/words/page"
	"tmge/players/events"
	"tmge/reports"
)

type eventPage struct {
	page.Part
	Event reports.Event
	// Polled is true for a running sprint, whose page must poll, since no stream reports its moves.
	Polled bool

	// The rest is for a member, whose ID is Reader.
	Reader             int64
	Turns, FoldedTurns []fixtureRow
	InPlay             []fixtureRow
	Entry              app.EntryOffers
	MayRule            bool
}

// fixtureRow is a fixture with the player whom one meets or watches there.
type fixtureRow struct{ Text, Player string }

func eventPath(key string) string { return "event/" + url.PathEscape(key) }

func (r *request) mayRule() (may bool) {
	r.ifMember(func() { may = r.client.Events.MayRule() })
	return may
}

func (r *request) eventPage() error {
	part, e, err := r.site().Event(r.Context(), r.PathValue("key"), r.query())
	if err != nil {
		return orNotFound(err)
	}
	shown := eventPage{Part: part, Event: e, Reader: r.key.Player.ID, Polled: e.Kind == events.Sprint && !e.Over && !e.Undrawn}
	r.ifMember(func() {
		shown.Entry, shown.MayRule = r.client.EntryOffers(e), r.client.Events.MayRuleIn(e.Event)
		turns, _ := r.client.Events.Turns(r.Context(), e.Name, r.key.Player.Name, "") // the error only says why there are none
		for _, turn := range turns {
			row := fixtureRow{Text: "Your one attempt"}
			if !turn.IsSprint() {
				row = fixtureRow{eventview.FixtureText(turn.Event, turn.Fixture) + eventview.Deadline(turn.Event, turn.Fixture, r.client.Now()), turn.Opponent().Name}
			}
			shown.Turns = append(shown.Turns, row)
		}
		shown.Turns, shown.FoldedTurns = fold(shown.Turns)
		own, playable := e.SeedOf(r.key.Player.ID), eventview.Playable(e)
		atTables := r.client.Events.PlayersAtFixtures(e.Event, playable...)
		for _, f := range playable {
			if player, found := atTables[f.Pair()]; found && (own == 0 || !f.Has(own)) {
				shown.InPlay = append(shown.InPlay, fixtureRow{eventview.FixtureText(e.Event, f), player.Name})
			}
		}
	})
	return r.render("event", shown)
}

// changeEvent takes a member's entry or a moderator's ruling.
func (r *request) changeEvent() error {
	ctx, service, form := r.Context(), r.client.Events, r.PostFormValue
	name, err := r.site().EventName(ctx, r.PathValue("key"))
	if err != nil {
		return orNotFound(err)
	}
	done, next := "", eventPath(r.PathValue("key"))
	switch form("act") {
	case "join":
		done, err = service.Join(ctx, name, "")
	case "leave":
		done, err = service.Leave(ctx, name, "")
	case "add":
		done, err = service.Add(ctx, name, form("player"))
	case "award":
		done, err = service.Award(ctx, name, form("winner"), form("loser"))
	case "undo-award":
		done, err = service.UndoAward(ctx, name, form("winner"), form("loser"))
	case "withdraw":
		done, err = service.Withdraw(ctx, name, form("player"))
	case "disqualify":
		done, err = service.Disqualify(ctx, name, form("player"))
	case "undo-withdrawal":
		done, err = service.UndoWithdrawal(ctx, name, form("player"))
	case "extend":
		span, unreadable := dates.ParseSpan(form("span"))
		if unreadable != nil {
			return withStatus(http.StatusBadRequest, unreadable)
		}
		done, err = service.Extend(ctx, name, span)
	case "close":
		done, err = service.Close(ctx, name)
	case "end-series":
		done, err = service.EndSeries(ctx, name)
	case "remove":
		done, err = service.Remove(ctx, name)
		next = "results/events"
	default:
		return errUnknownAction
	}
	return r.finishForm(next, done, err)
}

func (r *request) rulingsPage() error {
	name, err := r.site().EventName(r.Context(), r.PathValue("key"))
	if err != nil {
		return orNotFound(err)
	}
	e, err := r.client.Events.Event(r.Context(), name)
	if err != nil {
		return orNotFound(err)
	}
	if !r.client.Events.MayRuleIn(e.Event) {
		return refuse(http.StatusForbidden, "rulings are for the organiser, and for moderators who have not entered this event")
	}
	return r.render("rulings", struct {
		reports.Event
		Repeats bool
	}{e, e.Series != events.Series{}})
}

// eventForm is the form for a new event, as it was last sent.
type eventForm struct {
	url.Values
	Games   []*kinds.Kind
	Refusal string
}

func (r *request) renderEventForm(status int, refusal string) error {
	if !r.client.Events.MayRule() {
		return refuse(http.StatusForbidden, "events are made by the organiser and the moderators")
	}
	return r.renderStatus(status, "new-event", eventForm{r.PostForm, app.GamesForTwo(), refusal})
}

func (r *request) newEventPage() error { return r.renderEventForm(http.StatusOK, "") }

func (r *request) newEvent() error {
	event, err := r.planEvent()
	if err != nil {
		return r.renderEventForm(statusOf(err), errorSentence(err))
	}
	said := append([]string{"The event is made."}, r.client.Events.Warnings(r.Context(), event)...)
	return r.finishForm(eventPath(event.Key), strings.Join(said, " "), nil)
}

func (r *request) planEvent() (event events.Event, err error) {
	form := func(name string) string { return strings.TrimSpace(r.PostFormValue(name)) }
	plan := app.EventPlan{
		Name: form("name"), Kind: events.Kind(form("kind")), Everyone: form("everyone") != "",
		Starts: form("starts"), Ends: form("ends"), Round: form("round"), Every: form("every"),
	}
	if plan.Kind == events.Sprint {
		plan.Round = "" // the form hides that field, but still sends it
	}
	if plan.Game, err = kinds.Find(form("game")); err != nil {
		return event, err
	}
	if plan.Wins, err = r.formWins(plan.Game); err != nil {
		return event, err
	}
	event, _, err = r.client.Events.New(r.Context(), plan)
	return event, err
}

// formWins reads the length of a match. A form sends it with any game, so it counts only in one that has matches.
func (r *request) formWins(kind *kinds.Kind) (int, error) {
	if !kind.Newest().Match {
		return 0, nil
	}
	wins, err := strconv.Atoi(cmp.Or(r.PostFormValue("wins"), strconv.Itoa(app.DefaultWins)))
	if err != nil {
		return 0, refuse(http.StatusBadRequest, "the wins of a match must be a whole number")
	}
	return wins, nil
}
