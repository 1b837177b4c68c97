package events

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/club/news"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/games"
	"tmge/players/events"
	"tmge/repo"
)

// sprintRig has a sprint for everyone until 13:00, and a keyboard that knows these people.
func sprintRig(t *testing.T, people string) *rig {
	r := datedRig(t, Plan{Kind: events.Sprint, Game: kind("candycrush"), Ends: "1h"}, "")
	for _, name := range strings.Fields(people) {
		_, err := r.session.LookupOrAdd(name)
		r.ok(err)
	}
	return r
}

// swaps returns the first legal swaps of the sprint's boards, one after another, and the points that they make.
func (r *rig) swaps(count int) (moves []string, points int) {
	var boards []int64
	r.query(&boards, `SELECT calendar ->> 'boards' FROM events`)
	contest, err := kind("candycrush").Start(games.Setup{Rules: 1, Seed: boards[0], Seats: 1})
	r.ok(err)
	for range count {
		moves = append(moves, contest.State().Legal()[0])
		_, err := contest.Apply(games.Move{Seat: 1, Text: moves[len(moves)-1]})
		r.ok(err)
	}
	return moves, contest.State().Result().Seats[0].Score + kind("candycrush").View(contest.State(), 1, nil).Progress().Points
}

func (r *rig) wantTable(want string, scores ...any) {
	r.Helper()
	e := r.event()
	_, err := eventview.UpdateLiveScores(r.Context(), r.ledger, &e)
	r.ok(err)
	var rows []string
	for _, s := range e.Standings {
		rows = append(rows, fmt.Sprintf("%d %s %d %s", s.Rank, e.Entrant(s.Seed).Name, s.Score, eventview.Note(e, s)))
	}
	if got, want := strings.Join(rows, ", "), fmt.Sprintf(want, scores...); got != want {
		r.Fatalf("\n got %s\nwant %s", got, want)
	}
	r.wantSound()
}

func (r *rig) wantRefusal(sv *Service, player, want string) {
	r.Helper()
	if _, err := sv.Turns(r.Context(), cup, player, ""); err == nil || !strings.Contains(err.Error(), want) {
		r.Errorf("%s got %v, want %q", player, err, want)
	}
}

func TestASprintGivesEachOneAttemptAndCountsItToTheLastMove(t *testing.T) {
	r := sprintRig(t, "Ann Bob Cy Dee")
	three, most := r.swaps(3)
	_, fewer := r.swaps(2)
	r.moves(r.sit(r.Service, "Ann", ""), three[0], three[1], kinds.Resign)
	r.moves(r.sit(r.Service, "Bob", ""), three[0])
	r.moves(r.sit(r.Service, "Bob", ""), three[1])
	r.moves(r.sit(r.Service, "Cy", ""), three...)
	r.moves(r.sit(r.Service, "Dee", ""))
	r.wantTable("1 Cy %d playing, 2 Ann %d finished, 2 Bob %[2]d playing, 4 Dee 0 playing", most, fewer)
	r.wantRefusal(r.Service, "Ann", "has had their one attempt")
	r.void(r.event().Fixtures[3].Game, true)
	r.wantRefusal(r.Service, "Dee", "has had their one attempt")

	late := r.sit(r.Service, "Bob", "")
	late.StartClock()                                     // as a screen does; a late move is taken back by the time that it took
	r.at(time.Hour + time.Second).ok(late.Play(three[2])) // before anyone has kept the time
	r.keepAt(time.Hour + time.Second)
	r.moves(late, kinds.Resign)
	r.wantTable("1 Cy %d winner, 2 Ann %d finished, 2 Bob %[2]d cut short, 4 Dee 0 void", most, fewer)
	r.wantViewsToAgree()
	r.wantRefusal(r.Service, "Eve", "has ended")
	newRig(t).take(r.export()).wantTable("1 Cy %d winner, 2 Ann %d finished, 2 Bob %[2]d cut short, 4 Dee 0 void", most, fewer)
	if rated := slices.ContainsFunc(r.games(), repo.Record.Rated); rated || len(r.games()) != 4 {
		t.Errorf("of %d attempts, one is rated: %v", len(r.games()), rated)
	}
}

func TestASecondScreenGivesNoSecondAttempt(t *testing.T) {
	r := sprintRig(t, "Ann")
	first, second := r.member("Ann"), r.member("Ann")
	turns, err := second.Turns(t.Context(), cup, "Ann", "")
	r.ok(err)
	seat := r.sit(first, "Ann", "")
	r.moves(seat, kinds.Resign)
	if _, err := second.Sit(t.Context(), turns[0]); err == nil {
		t.Error("a stale turn gave a second attempt")
	}
	if _, err := second.session.Sit(seat.Options()); err == nil || len(r.games()) != 1 {
		t.Errorf("the first attempt's options gave %v, and %d games", err, len(r.games()))
	}
}

func TestASprintsSeedAndPlayStayHidden(t *testing.T) {
	r := sprintRig(t, "Ann Bob Cy")
	ann, bob, cy := r.member("Ann"), r.member("Bob"), r.member("Cy")
	moves, _ := r.swaps(2)
	seat := r.sit(ann, "Ann", "")
	r.ok(seat.Play(moves[0]))
	id := seat.Snapshot().Record.ID
	sees := func(who string, sv *Service, frames int, seed bool) {
		t.Helper()
		recording, err := sv.session.Recording(id)
		r.ok(err)
		if len(recording.Frames) != frames || (recording.Record.Setup.Seed != 0) != seed || len(recording.Record.Moves) != frames {
			t.Errorf("%s sees %d frames and the seed %d", who, len(recording.Frames), recording.Record.Setup.Seed)
		}
	}
	watches := func(sv *Service) bool {
		watching, err := sv.session.Watch(play.Person{ID: ann.session.MemberID(), Name: "Ann"})
		r.ok(err)
		return watching.Snapshot().Sides[0].View != nil
	}
	r.moves(r.sit(bob, "Bob", ""), moves[0])
	if watches(bob) || watches(cy) {
		t.Error("the board is shown to someone who has it still to play")
	}
	r.moves(r.sit(bob, "Bob", ""), kinds.Resign)
	if !watches(bob) {
		t.Error("Bob has finished, and cannot watch")
	}
	r.ok(seat.Play(kinds.Resign))
	if game := seat.Snapshot(); game.Record.Setup.Seed != 0 || game.Event != cup {
		t.Errorf("Ann's screen has the seed %d, and the event %q", game.Record.Setup.Seed, game.Event)
	}
	if turns, err := cy.Turns(t.Context(), cup, "Cy", ""); err != nil || turns[0].Event.BoardSeed != 0 || r.event().BoardSeed != 0 {
		t.Errorf("a turn or a report has the seed, or %v", err)
	}
	sees("Ann", ann, 2, false)
	sees("Bob", bob, 2, false)
	sees("Cy", cy, 0, false)
	sees("the keyboard", r.Service, 0, false)
	r.keepAt(time.Hour)
	sees("Cy afterwards", cy, 2, true)
}

func TestTwoLedgersPlayOneSprint(t *testing.T) {
	home := sprintRig(t, "")
	away := newRig(t).at(time.Minute).take(home.export())
	moves, most := home.swaps(2)
	_, fewer := home.swaps(1)
	home.moves(home.sit(home.Service, "Ann", ""), moves[0], kinds.Resign)
	away.moves(away.sit(away.Service, "Bob", ""), moves[0], moves[1], kinds.Resign)
	away.moves(away.sit(away.Service, "Ann", ""), moves[0], moves[1], kinds.Resign) // her second, by the clock
	home.keepAt(2 * time.Hour)
	ours, theirs := home.export(), away.export()
	for _, r := range []*rig{home.take(theirs), away.take(ours)} {
		r.wantTable("1 Bob %d winner, 2 Ann %d finished", most, fewer)
	}
}

func TestASprintOfNamedPlayersEndsWithItsLastAttempt(t *testing.T) {
	r := datedRig(t, Plan{Kind: events.Sprint, Game: kind("candycrush"), Ends: "1h"}, "Ann Bob")
	_, err := r.session.LookupOrAdd("Cy")
	r.ok(err)
	r.wantRefusal(r.Service, "Cy", "Cy is not in Cup")
	moves, points := r.swaps(1)
	for _, name := range []string{"Ann", "Bob"} {
		r.moves(r.sit(r.Service, name, ""), moves[0], kinds.Resign)
	}
	r.wantTable("1 Ann %d winner, 1 Bob %[1]d winner", points)
	r.keepAt(time.Hour)
	r.wantTable("1 Ann %d winner, 1 Bob %[1]d winner", points)
}

func TestADailySprintIsTakenUpWhileItCanStillBePlayed(t *testing.T) {
	r := datedRig(t, Plan{Kind: events.Sprint, Game: kind("candycrush"), Starts: "13:00", Ends: "17:00", Every: "day"}, "")
	r.keepAt((5*24 + 2) * time.Hour)
	want := []string{
		"Cup, Fri 27 Mar 2026 13:00 CET: called off, with fewer than two players",
		"Cup 2026-04-01, Wed 1 Apr 2026 13:00 CEST: nobody has played yet", "Cup 2026-04-02, Thu 2 Apr 2026 13:00 CEST: open to everyone",
	}
	if got := r.all(); !slices.Equal(got, want) || r.RunningInSeries(t.Context(), cup) != "Cup 2026-04-01" {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestAMatchGoesToWhoeverWaitedInItsLastCall(t *testing.T) {
	r := datedRig(t, Plan{Kind: events.League, Game: kind("knightfight"), Ends: "4h"}, "Ann Bob Cy")
	ann, bob, cy := r.member("Ann"), r.member("Bob"), r.member("Cy")
	r.at(time.Hour).moves(r.sit(ann, "Ann", "Cy")) // too early to count
	r.at(3 * time.Hour).moves(r.sit(bob, "Bob", "Ann"))
	r.moves(r.sit(bob, "Bob", "Cy"))
	r.at(200 * time.Minute).moves(r.sit(cy, "Cy", "Bob"))
	var told []string
	items, _ := newsOf(r.event(), nil, r.hall.Clock().Now())
	for _, item := range items {
		if waited, ok := item.Happening.(news.RivalWaited); ok {
			told = append(told, fmt.Sprint(item.Player == ann.session.MemberID(), " ", waited.Rival))
		}
	}
	turns, err := ann.Turns(t.Context(), cup, "Ann", "Bob")
	r.ok(err)
	if !slices.Equal(told, []string{"true Bob"}) || turns[0].String() != "Cup: Ann v Bob; due today 16:00, waiting for Ann" {
		t.Errorf("the news is %q, and the call %q", told, turns[0])
	}
	r.keepAt(4 * time.Hour)
	r.want("Bob and Cy were level at the deadline; Ann and Cy did not play in time; Bob beat Ann at the deadline, having waited at the table: won by Bob")
	items, _ = newsOf(r.event(), nil, r.hall.Clock().Now())
	passed := slices.DeleteFunc(items, func(item news.Item) bool {
		_, atDeadline := item.Happening.(news.DeadlinePassed)
		return !atDeadline
	})
	if len(passed) != 6 {
		t.Errorf("of three fixtures, their players are told %v", passed)
	}
	r.wantViewsToAgree()
}

func TestSomeoneWhoNeverJoinedTheClubIsSuggestedLastAndWarnedOf(t *testing.T) {
	r := datedRig(t, Plan{Kind: events.League, Game: kind("candycrush"), Round: "1h"}, "Ann Bob Cy Dee")
	r.update(func(w *repo.Writer) error {
		for _, name := range []string{"Ann", "Bob", "Cy"} {
			player, err := w.Player(name)
			r.ok(err)
			r.ok(w.SaveClubKey(repo.ClubKey{Fingerprint: name, Player: player, AddedAt: noon()}))
		}
		return nil
	})
	turns, err := r.member("Ann").Turns(t.Context(), cup, "Ann", "")
	r.ok(err)
	warnings := r.Warnings(t.Context(), r.event().Event)
	if turns[2].Opponent().Name != "Dee" || len(warnings) != 1 || !strings.HasPrefix(warnings[0], "Dee is entered, but") {
		t.Errorf("the turns are %v, and the warnings %q", turns, warnings)
	}

	// In the last call she wins by turning up, so that fixture comes first.
	turns, err = r.at(turns[2].Fixture.LastCallAt.Sub(noon())+time.Second).member("Ann").Turns(t.Context(), cup, "Ann", "")
	if r.ok(err); turns[0].Opponent().Name != "Dee" || turns[0].OpponentOutside {
		t.Errorf("in the last call the turns are %v", turns)
	}
}

func TestAskingForAnOrdinaryGameDoesNotReturnToASprint(t *testing.T) {
	r := sprintRig(t, "Ann")
	attempt := r.sit(r.member("Ann"), "Ann", "")
	ordinary := play.Options{Kind: kind("candycrush"), Lineup: attempt.Options().Lineup}
	if seat := r.member("Ann").session.ReturnTo(ordinary); seat != nil {
		t.Errorf("she is seated in %s", seat.Snapshot().Event)
	}
}
