package soak

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/store/archive"
	"tmge/cmd/tmge/internal/store/roster"
	"tmge/players/events"
	"tmge/repo"
	"tmge/reports"
)

func organiserActions() []action {
	return []action{
		{"new event", 6, correction((*world).newEvent)},
		{"ruling", 14, correction((*world).rule)},
		{"void", 6, correction((*world).void)},
		{"change players", 2, correction((*world).changePlayers)},
		{"export or import", 1, correction((*world).transfer)},
		{"sign up", 10, correction(func(w *world) { onScreen(anyScreen, (*world).signUp)(w) })},
	}
}

// correction returns an action that runs act unless the ledger is locked, and accepts the fixtures that act changes.
func correction(act func(*world)) func(*world) bool {
	return func(w *world) bool {
		if w.locked() {
			return false
		}
		act(w)
		w.decided = w.decidedFixtures()
		return true
	}
}

func (w *world) newName(prefix string) string {
	w.named++
	return fmt.Sprint(prefix, w.named)
}

func (w *world) admitMember() {
	name := w.newName("Member")
	w.ok(w.shell.Ledger().Update(w.Context(), func(tx *repo.Writer) error {
		player, err := tx.AddPlayer(name)
		if err != nil {
			return err
		}
		if err := tx.SetModerator(player.ID, w.oneIn(2)); err != nil {
			return err
		}
		return tx.SaveClubKey(repo.ClubKey{Fingerprint: name, Player: player, AddedAt: w.clock.Now()})
	}))
}

// actor returns the organiser's client, or now and then any member's, whether or not they are a moderator.
func (w *world) actor() *app.Client {
	if s, found := pick(w, w.screens); found && w.oneIn(3) {
		w.notef("by %s", s.name)
		return s.Client
	}
	return w.organiser
}

func (w *world) events() []reports.Event {
	all, err := reports.Events(w.Context(), w.shell.Ledger(), reports.Filter{})
	w.ok(err)
	return all
}

// newEvent keeps the number of events small, so that each gets played.
func (w *world) newEvent() {
	const most = 3
	if all := w.events(); len(all) >= most {
		oldest := all[len(all)-1]
		if over := slices.IndexFunc(all, func(e reports.Event) bool { return e.Over }); over >= 0 {
			oldest = all[over]
		} else if !w.oneIn(3) {
			return
		}
		w.ruled(w.organiser.Events.Remove(w.Context(), oldest.Name))
		return
	}
	prs, _ := kinds.Find("prs")
	plan := app.EventPlan{Name: w.newName("Event"), Kind: oneOf(w, events.League, events.Knockout, events.Knockout, events.Sprint)}
	plan.Game = oneOf(w, oneOf(w, app.GamesForTwo()...), prs)
	if plan.Game.Newest().Match {
		plan.Wins = 1 + w.random.IntN(3)
	}
	switch w.random.IntN(4) {
	case 0:
		plan.Starts, plan.Every = "2m", oneOf(w, "", "day")
		fallthrough
	case 1:
		plan.Ends = "3h"
		if plan.Kind != events.Sprint {
			plan.Round = oneOf(w, "5m", "1h")
		}
	}
	for _, key := range w.keys() {
		if plan.Starts == "" && !slices.Contains(plan.Players, key.Player.Name) {
			plan.Players = append(plan.Players, key.Player.Name)
		}
	}
	by := w.actor()
	_, _, err := by.Events.New(w.Context(), plan)
	if w.notef("%s %s %s", plan.Name, plan.Kind, plan.Game.ID); w.tried(err) {
		w.checkWasAllowed(by, false)
	}
}

func (w *world) ruled(done string, err error) {
	w.notef("%s", done)
	w.tried(err)
}

func (w *world) rule() {
	event, _ := pick(w, w.events())
	f, found := pick(w, event.Fixtures)
	if !found {
		return
	}
	ctx, by, seed := w.Context(), w.actor(), oneOf(w, f.Seeds[:]...)
	one, other := event.Entrant(seed).Name, event.Entrant(f.Opponent(seed)).Name
	ruled := func(done string, err error) {
		if w.ruled(done, err); err == nil {
			w.checkWasAllowed(by, event.SeedOf(by.MemberID()) != 0)
		}
	}
	switch n := w.random.IntN(20); {
	case f.Status == events.Awarded && n < 14:
		ruled(by.Events.UndoAward(ctx, event.Name, event.Entrant(f.Winner).Name, event.Entrant(f.Opponent(f.Winner)).Name))
	case n < 12:
		ruled(by.Events.Award(ctx, event.Name, one, other))
	case seed != 0 && event.Withdrawn(seed):
		ruled(by.Events.UndoWithdrawal(ctx, event.Name, one))
	case n < 16:
		ruled(by.Events.Withdraw(ctx, event.Name, one))
	case n == 16:
		ruled(by.Events.Disqualify(ctx, event.Name, one))
	case n == 17:
		ruled(by.Events.Extend(ctx, event.Name, 10*time.Minute))
	case n == 18:
		ruled(by.Events.Add(ctx, event.Name, oneOf(w, w.keys()...).Player.Name))
	default:
		ruled(by.Events.Close(ctx, event.Name))
	}
}

func (w *world) signUp(s *screen) {
	event, found := pick(w, slices.DeleteFunc(w.events(), func(e reports.Event) bool { return !e.SignUp }))
	if found && w.oneIn(8) {
		w.ruled(s.Events.Leave(w.Context(), event.Name, ""))
	} else if found {
		w.ruled(s.Events.Join(w.Context(), event.Name, ""))
	}
}

// recentGame returns the ID of one of the latest games, which are those most likely to be at a table, or 0.
func (w *world) recentGame() int64 {
	return max(0, w.latestID-int64(w.random.IntN(12)))
}

func (w *world) void() {
	id, void, by := w.recentGame(), !w.oneIn(3), w.actor()
	changed, err := by.Void(w.Context(), []app.IDRange{{First: id, Last: id}}, void)
	if w.notef("%d %t", id, void); w.tried(err) && changed > 0 {
		me, _ := by.Member()
		w.view(func(r *repo.Reader) error {
			game, err := r.Game(id)
			w.checkWasAllowed(by, slices.Contains(game.Players, me.Name) || game.Setup.Daily || isSprint(game))
			return err
		})
	}
	w.forgetDailies()
}

// changePlayers renames, merges, removes or shuts out a member, and admits another in the place of one who is gone.
func (w *world) changePlayers() {
	ctx, ledger, now := w.Context(), w.shell.Ledger(), w.clock.Now()
	one, other := oneOf(w, w.keys()...), oneOf(w, w.keys()...)
	switch w.random.IntN(4) {
	case 0:
		w.ruled(roster.Rename(ctx, ledger, one.Player.Name, w.newName("Renamed"), now))
	case 1:
		w.ruled(roster.Merge(ctx, ledger, one.Player.Name, other.Player.Name, now))
	case 2:
		w.checkShownIsStored()
		w.ruled(roster.Remove(ctx, ledger, one.Player.Name, true))
		w.forgetRemovedGames()
	case 3:
		w.notef("shuts out %s", one.Player.Name)
		w.ok(ledger.Update(ctx, func(tx *repo.Writer) error { return tx.RemoveClubKey(one.Fingerprint) }))
	}
	for len(w.keys()) < members {
		w.admitMember()
	}
	w.forgetDailies()
	w.oddsUnknown = true
	clear(w.odds)
	clear(w.ratedPuzzles)
}

// transfer imports an earlier export, which has stale copies of all that has changed since.
func (w *world) transfer() {
	if w.exported == nil {
		var file bytes.Buffer
		exported, err := archive.Export(w.Context(), w.shell.Ledger(), kinds.Rerun, archive.Filter{}, &file, func(_, _ int64) {})
		w.ok(err)
		w.ok(exported.Fault)
		w.exported = file.Bytes()
		return
	}
	importer := archive.Importer{Ledger: w.shell.Ledger(), Rules: kinds.Rerun, LockTimeout: time.Minute, Now: w.clock.Now()}
	_, _, err := importer.Import(w.Context(), bytes.NewReader(w.exported))
	w.tried(err)
	w.exported = nil
	w.forgetDailies()
}
