package play

import (
	"errors"
	"slices"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/games"
)

// Callers in this file hold table.moving.

// play makes a person's move, or the time-out if that is due instead.
func (t *table) play(seat int, text string) error {
	g := t.game
	if t.kind.NormalizeMove != nil {
		text = t.kind.NormalizeMove(text)
	}
	if word := strings.ToLower(strings.TrimSpace(text)); slices.Contains([]string{kinds.Pause, kinds.Resign, kinds.Stop}, word) {
		text = word // the rules take any spelling, but the table tells these moves by their text
	}
	if text == kinds.Pause && t.clocks == NeverPauses {
		return errors.New("in a club, this game's clock never pauses")
	}
	move, due := t.chargeTime(games.Move{Seat: seat, Text: text})
	if !due && text == kinds.Resign && t.format == Race {
		t.readStored()
		if g.record.Result.Seats[2-seat].Run == games.RunResigned {
			move.Text = kinds.Stop // there is nobody left to give up to
		}
	}
	t.restoreDeclinedOdds(text)
	if err := t.apply(move, due); err != nil {
		return err
	}
	if t.options.Against && t.oddsShown(1) != "" {
		return t.apply(games.Move{Seat: g.contest.State().Turn(), Text: t.kind.Odds.Accept()}, false)
	}
	return nil
}

// chargeTime charges a move the time on its seat's stopwatch. If no time is left, it returns the time-out instead.
func (t *table) chargeTime(move games.Move) (_ games.Move, due bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.shown.can.Resumable {
		return move, false
	}
	spent := t.spent(move.Seat).Truncate(time.Millisecond)
	if progress := t.shown.views[move.Seat-1].Progress(); progress.Timed && spent >= progress.TimeLeft {
		return games.Move{Seat: move.Seat, Text: kinds.Timeout, Millis: progress.TimeLeft.Milliseconds()}, true
	}
	move.Millis = spent.Milliseconds()
	return move, false
}

// pause puts the time that a seat has spent into the game, so that it is resumed at the same clock.
func (t *table) pause(seat int) {
	g := t.game
	move, due := t.chargeTime(games.Move{Seat: seat, Text: kinds.Pause})
	t.mu.Lock()
	t.stopwatches[seat-1] = stopwatch{}
	live := t.ended == nil
	t.mu.Unlock()
	if !live || t.clocks == SinceOwed || !t.mustBeSaved() || !g.contest.MayMove(seat) {
		return
	}
	if spentTime := due || move.Millis > 0; spentTime && g.view(seat).Progress().Timed {
		t.apply(move, due) // a failure ends the table, and the players are shown why
	}
}

// mustBeSaved reports whether a game is saved even if it is left now. That holds after the first move, and from the start for a
// race, a correspondence game, a sprint and the day's ranked attempt.
func (t *table) mustBeSaved() bool {
	g, setup := t.game, t.game.record.Setup
	return g.traits().Resumable && (len(g.record.Moves) > 0 || t.format != OneScreen || t.options.Sprint() || setup.Daily && g.practice == nil)
}

// apply makes a move, saves it, and only then shows it. A forced move is one that its seat did not choose.
func (t *table) apply(move games.Move, forced bool) error {
	g := t.game
	level, odds := g.view(move.Seat).Progress().Level, t.oddsShown(1)
	event, err := g.apply(move, t.now())
	if err != nil {
		return err
	}
	if t.computer != nil {
		t.computer.Observe(event)
	}
	if err := errors.Join(t.advanceRacingComputer(), t.settleOdds(odds)); err != nil {
		t.lockAndEnd(err)
		return err
	}
	over := g.record.Result.Over
	if over || g.traits().Resumable {
		if err := t.save(t.sessionsToAuthorize(move, forced)); err != nil {
			return err
		}
	}
	for i, seat := range g.record.Result.Seats {
		if over && seat.Outcome == games.Win {
			t.sitting.wins[i]++
		}
	}
	if !g.contest.MayMove(move.Seat) && t.rivalIsElsewhere() {
		t.readStored() // the rival's run may have ended in another process, which ends the race
	}
	nextRoundDue := t.publishMove(move, event, level, forced)
	if nextRoundDue {
		err = t.deal()
	}
	return err
}

// publishMove passes a move on to those who may see it, and reports whether a match's next round is due.
func (t *table) publishMove(move games.Move, event games.Event, level int, forced bool) (nextRound bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	watch, progress := &t.stopwatches[move.Seat-1], t.game.view(move.Seat).Progress()
	sameLevel := progress.Level == level && t.game.contest.MayMove(move.Seat) && move.Text != kinds.Pause
	*watch = stopwatch{boardVisible: sameLevel}
	if sameLevel && progress.Timed && t.remote && !t.players[move.Seat-1].IsBot {
		watch.since = t.clock().Now().Add(progress.MaxAnimation)
	}
	t.deadlines.awaited = 0
	t.publish()
	if progress.Level != level || t.over() {
		signal(t.hall.seatsChanged)
	}
	played := moveInfo{move.Seat, level, t.game.unseen(move.Seat)}
	for _, seat := range t.seats {
		if move.Text != kinds.Pause && seat.mayReceive(played) {
			seat.deliver(Step{Seat: move.Seat, Event: event, After: seat.snapshot(), forced: forced, level: level})
		}
	}
	return t.shown.record.Result.Over && !t.over()
}
