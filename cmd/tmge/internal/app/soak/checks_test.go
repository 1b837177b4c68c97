package soak

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/club/news"
	"tmge/cmd/tmge/internal/store/audit"
	"tmge/games"
	"tmge/games/knightfight"
	"tmge/players"
	"tmge/players/events"
	"tmge/repo"
	"tmge/reports"
)

type gameKey struct {
	sitting string
	number  int
}

func keyOf(record repo.Record) gameKey { return gameKey{record.Sitting, record.Number} }

func isSprint(record repo.Record) bool { return record.Fixture != "" && record.Setup.Seats == 1 }

// shownGame is what the screens were shown of one game that is saved.
type shownGame struct {
	// events has the text of each move's event, by seat and then by the seat's move number.
	events [2]map[int]string
	// end is the record as it was shown at its end.
	end repo.Record
}

// witness remembers what the screens were shown and what was decided.
type witness struct {
	shown    map[gameKey]*shownGame
	latestID int64
	// decided has the fixtures that were played or awarded, by event and seeds.
	decided map[string]events.Fixture
	// odds has, by player, the hitpoints of a duel against the computer that they were shown and have not fought.
	// oddsUnknown says that a restart may have lost some.
	odds                   map[int64]string
	oddsUnknown, wasLocked bool
	// ranked has the scores of finished daily attempts that counted, by their games' IDs.
	ranked map[int64]int
	// ratedPuzzles has, by player, the latest puzzle that changed their rating in the ledger.
	ratedPuzzles map[int64]int
}

func newWitness() witness {
	return witness{shown: map[gameKey]*shownGame{}, odds: map[int64]string{}, ranked: map[int64]int{}, ratedPuzzles: map[int64]int{}}
}

func (w *world) witnessStep(s *screen, step app.Step) {
	game := step.After
	record := game.Record
	w.checkNothingHidden(s, game)
	w.latestID = max(w.latestID, record.ID)
	if game.Seat == 0 {
		return // a watcher is shown nothing that its players are not
	}
	w.checkOdds(s, game)
	if !record.Result.Over && !game.Can.Resumable {
		return
	}
	shown := w.shown[keyOf(record)]
	if shown == nil {
		shown = &shownGame{events: [2]map[int]string{{}, {}}}
		w.shown[keyOf(record)] = shown
	}
	if game.Can.Resumable {
		count, event := game.Side(step.Seat).Moves, step.Event.String()
		if earlier, again := shown.events[step.Seat-1][count]; again && earlier != event {
			w.Fatalf("move %d of seat %d in %v was shown as %q, and then as %q", count, step.Seat, keyOf(record), earlier, event)
		}
		shown.events[step.Seat-1][count] = event
	}
	if !record.Result.Over {
		return
	}
	if shown.end.Sitting != "" && (!slices.Equal(shown.end.Moves, record.Moves) || !shown.end.PlayedAt.Equal(record.PlayedAt)) {
		w.Fatalf("%v was shown ending twice: by %v, and by %v", keyOf(record), shown.end.Moves, record.Moves)
	}
	shown.end = record
	if game.InLedger {
		w.checkMatchScore(game)
		w.noteDaily(game)
	}
}

func (w *world) storedGames() map[gameKey]repo.Record {
	stored := map[gameKey]repo.Record{}
	w.view(func(r *repo.Reader) error {
		return r.EachGame(func(record repo.Record, flaw error) error {
			stored[keyOf(record)] = record
			return flaw
		})
	})
	return stored
}

// checkShownIsStored checks that each move and each result that was shown is in the ledger, as it was shown.
func (w *world) checkShownIsStored() {
	stored := w.storedGames()
	for key, shown := range w.shown {
		record, found := stored[key]
		if !found {
			w.Fatalf("%v was shown, and is not in the ledger", key)
		}
		sameMoves := slices.Equal(shown.end.Moves, record.Moves) || isSprint(record) // a sprint's screens are given no moves to compare
		sameEnd := sameMoves && reflect.DeepEqual(shown.end.Result.Seats, record.Result.Seats)
		if shown.end.Sitting != "" && (!sameEnd || shown.end.Rated() != record.Rated()) {
			w.Fatalf("a game was shown as\n%+v\nand is stored as\n%+v", shown.end, record)
		}
		recording, err := kinds.RecordingOf(record)
		w.ok(err)
		var made [2][]string
		for _, frame := range recording.Frames {
			if frame.Move.Text != kinds.Pause {
				made[frame.Move.Seat-1] = append(made[frame.Move.Seat-1], frame.Event.String())
			}
		}
		for i := range made {
			for count, event := range shown.events[i] {
				if count > len(made[i]) || made[i][count-1] != event && !record.Setup.Race {
					w.Fatalf("move %d of seat %d was shown as %q, and the ledger has %q in %+v", count, i+1, event, made[i], record)
				}
			}
		}
	}
}

func (w *world) forgetRemovedGames() {
	stored := w.storedGames()
	maps.DeleteFunc(w.shown, func(key gameKey, _ *shownGame) bool { return stored[key].ID == 0 })
}

// checkMatchScore compares the score that a screen announces after a round with the ledger's rounds.
func (w *world) checkMatchScore(game app.Snapshot) {
	if game.Record.Wins == 0 {
		return
	}
	var wins [2]int
	w.view(func(r *repo.Reader) error {
		rounds, err := r.MatchRounds(game.Record.Sitting, game.Record.Fixture)
		for seat, name := range game.Record.Players {
			player, _ := r.Player(name)
			wins[seat] = len(slices.DeleteFunc(slices.Clone(rounds), func(round repo.MatchRound) bool { return round.Winner != player.ID }))
		}
		return err
	})
	if announced := [2]int{game.Side(1).Wins, game.Side(2).Wins}; announced != wins {
		w.Fatalf("after game %d the screen has the match at %v, and the ledger at %v", game.Record.ID, announced, wins)
	}
}

// whyMoveCannotCount says why the next move must not be saved, such as a removed key, or returns "".
func (w *world) whyMoveCannotCount(s *screen, game app.Snapshot) (whyNot string) {
	w.view(func(r *repo.Reader) error {
		if _, found, _ := r.ClubKey(s.key.Fingerprint); !found {
			whyNot = "its player's key is gone"
		}
		status, _, err := r.FixtureStatus(game.Record.Fixture)
		if game.Record.Fixture != "" && !game.Can.Resumable && !status.Playable() {
			whyNot = fmt.Sprintf("its fixture is %q", status)
		}
		return err
	})
	return whyNot
}

// checkMoveMayCount checks that a correction has reached a table before its next move counts.
func (w *world) checkMoveMayCount(s *screen, before app.Snapshot, whyNot string) {
	after := s.seat.Snapshot()
	ended := after.Record.Result.Over || after.Record.Number > before.Record.Number
	if timed := before.Own().Timed; whyNot != "" && !timed && (ended || after.Can.Resumable) {
		w.Fatalf("a move has counted although %s", whyNot)
	}
}

func (w *world) decidedFixtures() map[string]events.Fixture {
	decided := map[string]events.Fixture{}
	for _, event := range w.events() {
		for _, f := range event.Fixtures {
			undatedForfeit := f.Reason == events.ReasonWithdrew && f.At.IsZero() // by an imported merge; a game in play still counts
			if f.Status == events.Awarded && !undatedForfeit || f.Status == events.Played {
				// By names, since a sprint's seeds change with a clock that is set back.
				decided[fmt.Sprint(event.Name, ": ", event.Entrant(f.Seeds[0]).Name, " v ", event.Entrant(f.Seeds[1]).Name, " in round ", f.Round)] = f
			}
		}
	}
	return decided
}

// checkRulingsStand checks that nothing but a correction changes a fixture that is decided, or a ranked daily score.
func (w *world) checkRulingsStand() {
	const every = 10 // steps between checks; a wrong result lasts until the next correction, so most are still caught
	if len(w.log)%every != 0 {
		return
	}
	now := w.decidedFixtures()
	for key, was := range w.decided {
		if is := now[key]; is.Winner != was.Winner || is.Status != was.Status {
			w.Fatalf("%s was %+v, and is %+v", key, was, is)
		}
	}
	w.decided = now
	for id, score := range w.ranked {
		if placing, err := reports.DailyPlacing(w.Context(), w.shell.Ledger(), id); err != nil || !placing.Ranked || placing.Score != score {
			w.Fatalf("game %d was ranked with %d points, and is now at %+v (%v)", id, score, placing, err)
		}
	}
}

// noteDaily compares what a screen says of a daily attempt with the ranking, and remembers a score that counts.
func (w *world) noteDaily(game app.Snapshot) {
	if !game.Record.Setup.Daily {
		return
	}
	placing, err := reports.DailyPlacing(w.Context(), w.shell.Ledger(), game.Record.ID)
	if err == nil && !placing.Ranked && game.Practice == nil {
		w.Fatalf("game %d was played as the ranked attempt, and game %d is that", game.Record.ID, placing.ID)
	} else if placing.Ranked && placing.Finished {
		w.ranked[game.Record.ID] = placing.Score
	}
}

func (w *world) forgetDailies() { clear(w.ranked) }

// oddsOnShow returns the hitpoints of a rated duel against the computer, while its player is asked whether to fight.
func oddsOnShow(game app.Snapshot) string {
	if game.Seat == 0 || !game.Record.Setup.Computer || !game.Record.Rated() {
		return ""
	}
	if arming, isDuel := game.Own().View.(kinds.DuelView); isDuel && arming.Stage == knightfight.StageBegin {
		return fmt.Sprint(arming.Knights[0].Hitpoints, "-", arming.Knights[1].Hitpoints)
	}
	return ""
}

// checkOdds checks that a player is shown the same hitpoints until they fight them, and fights them once.
func (w *world) checkOdds(s *screen, game app.Snapshot) {
	owed, known := w.odds[s.key.Player.ID]
	known = known || !w.oddsUnknown
	if shown := oddsOnShow(game); shown != "" {
		if owed != "" && shown != owed {
			w.Fatalf("%s declined %s, and is shown %s", s.name, owed, shown)
		}
		w.odds[s.key.Player.ID] = shown
	}
	seats := game.Record.Result.Seats
	if _, isDuel := game.Own().View.(kinds.DuelView); isDuel && game.Over && game.Record.Setup.Computer && game.Record.Rated() {
		if fought := fmt.Sprint(seats[0].Knight.Hitpoints, "-", seats[1].Knight.Hitpoints); known && fought != owed {
			w.Fatalf("%s has fought %s, with %q on show", s.name, fought, owed)
		}
		w.odds[s.key.Player.ID] = ""
	}
}

func (w *world) checkNothingHidden(s *screen, game app.Snapshot) {
	record := game.Record
	if (!record.Result.Over || isSprint(record)) && (record.Moves != nil || record.Setup.Seed != 0 && !record.Setup.Daily) {
		w.Fatalf("%s is given the secrets of %+v", s.name, record)
	}
	for i, side := range game.Sides {
		if game.Seat != 0 && !side.Mine && side.View != nil || !record.Result.Over && record.Result.Seats[i].Throw != "" {
			w.Fatalf("%s is given the rival's side in %+v", s.name, game)
		}
	}
}

// replay checks that a member's replay has no unfinished game's seed, no unseen move of another's, and none of a rival's levels that they have still to play.
func (w *world) replay(s *screen) {
	recording, err := s.WholeRecording(w.recentGame())
	record := recording.Record
	if !w.tried(err) {
		return
	} else if w.checkSprintIsSecret(s, recording); record.Result.Over {
		return
	}
	me, _ := s.Member()
	own := slices.Index(record.Players, me.Name) + 1
	ended := len(slices.DeleteFunc(slices.Clone(record.Result.Levels), func(level games.LevelResult) bool { return level.Seat != own }))
	for _, frame := range recording.Frames {
		ahead := record.Setup.Race && own != 0 && frame.Before.Progress().Level > ended
		if frame.Move.Seat != own && (frame.Unseen || ahead) {
			w.Fatalf("%s is shown %+v of game %d", s.name, frame.Move, record.ID)
		}
	}
	if record.Setup.Seed != 0 && !record.Setup.Daily {
		w.Fatalf("%s is shown the seed of game %d", s.name, record.ID)
	}
}

// checkSprintIsSecret checks that nobody sees the seed of a running sprint, or another's play before their own is over.
func (w *world) checkSprintIsSecret(s *screen, recording kinds.Recording) {
	record := recording.Record
	for _, event := range w.events() {
		if !isSprint(record) || event.Over || !strings.HasPrefix(record.Fixture, event.Key) {
			continue
		}
		seed := event.SeedOf(s.MemberID())
		maySee := seed != 0 && (event.Fixtures[seed-1].Game == record.ID || event.Fixtures[seed-1].Status == events.Played)
		if record.Setup.Seed != 0 || len(recording.Frames) > 0 && !maySee {
			w.Fatalf("%s is shown the seed or the play of game %d in %s", s.name, record.ID, event.Name)
		}
	}
}

// checkWasAllowed checks that a member whose act succeeded is a moderator and has no stake in it.
func (w *world) checkWasAllowed(by *app.Client, hasStake bool) {
	if by == w.organiser {
		return
	}
	w.view(func(r *repo.Reader) error {
		moderators, err := r.Moderators()
		if hasStake || !slices.ContainsFunc(moderators, func(p players.Player) bool { return p.ID == by.MemberID() }) {
			w.Errorf("member %d was let do that, with a stake: %t; the moderators are %v", by.MemberID(), hasStake, moderators)
		}
		return err
	})
	if w.Failed() {
		w.FailNow()
	}
}

// checkNews checks, after a poll, that every award and every event's end that a screen lists agrees with the ledger.
func (w *world) checkNews() {
	var truths []string
	for _, event := range w.events() {
		var winners []string
		for _, seed := range event.Champions {
			winners = append(winners, event.Entrant(seed).Name)
		}
		if event.Over {
			truths = append(truths, fmt.Sprint(event.Name, " ended ", winners))
		}
		for _, f := range event.Fixtures {
			if f.Status == events.Awarded || f.Status == events.Lapsed {
				truths = append(truths, event.Name+" awarded "+event.Entrant(f.Winner).Name)
			}
		}
	}
	for _, s := range w.screens {
		for _, happening := range s.RecentNews() {
			claim := ""
			switch h := happening.(type) {
			case news.EventEnded:
				claim = fmt.Sprint(h.Event, " ended ", h.Winners)
			case news.FixtureAwarded:
				claim = h.Event + " awarded " + h.Winner
			case news.DeadlinePassed:
				claim = h.Event + " awarded " + h.Winner
			}
			if claim != "" && !slices.Contains(truths, claim) {
				w.Fatalf("%s is told %+v, and the ledger has %q", s.name, happening, truths)
			}
		}
	}
}

func (w *world) checkLedgerIsSound() {
	_, err := audit.Check(w.Context(), w.shell.Ledger(), func(fault string) { w.Error(fault) }, func(_, _ int64) {})
	w.ok(err)
}
