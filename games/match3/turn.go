package match3

import (
	"errors"

	"tmge/games"
)

// turn is one seat playing one level.
type turn struct {
	View
	random games.Stream
	tally  games.LevelResult
}

func newTurn(rules Rules, setup games.Setup, level, seat, secondsCarried int) turn {
	spec := rules.Levels[level-1]
	t := turn{
		View: View{
			Rules: rules, Level: level, Spec: spec, Seat: seat, Seats: setup.Seats,
			MovesLeft: spec.Moves, HintsLeft: rules.Hints, Fresh: true,
		},
		random: setup.Stream(uint32(2*(level-1) + seat - 1)),
		tally:  games.LevelResult{Level: level, Seat: seat, Target: spec.Target},
	}
	if t.timed() {
		t.MillisAllowed = 1000 * int64(spec.Seconds+secondsCarried)
		t.MillisLeft = t.MillisAllowed
	}
	start := plainLayout(spec)
	if len(rules.Campaign) > 0 {
		t.Puzzle = rules.Campaign[level-1]
		start = *t.Puzzle.layout
	}
	t.Board = start.deal(&t.random)
	return t
}

// check returns the reason why a move is refused, or nil. Nothing after it can fail.
func (t *turn) check(kind Kind, swap Swap, millis int64) error {
	late := t.timed() && millis >= t.MillisLeft
	switch {
	case kind == KindTimeout && !t.timed():
		return errors.New("this level has no clock")
	case kind == KindTimeout && !late:
		return errors.New("there is still time left")
	case kind != KindTimeout && late:
		return errors.New("the time has run out")
	case kind == KindHint && t.Rules.Hints == 0:
		return errors.New("this game has no hints")
	case kind == KindHint && t.HintsLeft == 0:
		return errors.New("no hints are left in this level")
	case kind == KindSwap:
		return t.checkSwap(swap)
	}
	return nil
}

// apply makes a move that check has accepted.
func (t *turn) apply(kind Kind, swap Swap, millis int64) Event {
	if t.Rules.Blitz {
		t.streak.idleMillis += min(millis, t.MillisLeft)
		if kind == KindSwap {
			millis = max(millis, minSwapMillis)
		}
	}
	if t.timed() {
		millis = min(millis, t.MillisLeft)
		t.MillisLeft -= millis
	}
	t.tally.MillisUsed += millis
	t.Fresh = false

	event := Event{Kind: kind, Seat: t.Seat, Level: t.Level, Before: t.Board, Swap: swap}
	switch kind {
	case KindSwap:
		t.swap(&event)
	case KindHint:
		t.HintsLeft--
		t.tally.HintsUsed++
		event.Swap = t.rankByFirstStep(nil)[0].Swap
	case KindResign, KindTimeout:
		event.Ended = t.ending()
	}
	if t.Rules.Blitz && t.MillisLeft == 0 {
		t.endMinute(&event)
	}
	event.After = t.Board
	return event
}

func (t *turn) swap(event *Event) {
	if t.Rules.Blitz {
		event.Multiplier = t.nextMultiplier()
	}
	engine, log := t.engine(), stepLog{frame: t.Board, multiplier: event.Multiplier}
	t.Board.tiles, event.Points = engine.play(t.Board.tiles, moveOf(event.Swap), &t.random, &log)
	event.Points *= max(event.Multiplier, 1)
	event.Steps, t.Board.terrain = log.steps, engine.terrain
	t.Points += event.Points
	t.count(log.steps)
	if t.Spec.Moves > 0 {
		t.MovesLeft--
	}

	switch {
	case t.cleared() && engine.puzzle:
		event.Ended = t.ending()
		t.playFinale(&engine, event)
	case t.cleared() || t.tally.MovesUsed == t.Spec.Moves:
		event.Ended = t.ending()
	default:
		t.prepareNextSwap(&engine, event)
	}
}

// playFinale plays the finale, whose points go to the bonus.
func (t *turn) playFinale(engine *engine, event *Event) {
	log := stepLog{frame: t.Board}
	after, points := engine.finale(t.Board.tiles, t.MovesLeft, &t.random, &log)
	t.Board.tiles, t.Board.terrain, event.Finale = after, engine.terrain, log.steps
	event.Ended.Stars = t.Puzzle.stars(t.MovesLeft)
	event.Ended.MoveBonus += points
	event.Ended.Score += points
}

// prepareNextSwap readies the board for the next swap. If it cannot be dealt, the level fails.
func (t *turn) prepareNextSwap(engine *engine, event *Event) {
	t.Board.tiles = engine.spread(t.Board.tiles, &t.random)
	t.Board.terrain = engine.terrain
	if !engine.legal(t.Board.tiles).empty() {
		return
	}
	dealt, ok := engine.redeal(t.Board.tiles, &t.random)
	if !ok {
		event.Ended = t.ending()
		return
	}
	t.Board.tiles = dealt
	event.Redealt = new(t.Board)
}

func (t *turn) count(steps []Step) {
	t.tally.MovesUsed++
	t.tally.LongestCascade = max(t.tally.LongestCascade, len(steps))
	for _, step := range steps {
		t.tally.Points += len(step.Cleared)
		for _, made := range step.Made {
			switch made.Tile {
			case Rocket:
				t.tally.Rockets++
			case Bomb:
				t.tally.Bombs++
			case Sprinkle:
				t.tally.Sprinkles++
			}
		}
	}
}

func (t *turn) ending() *Ending {
	var end Ending
	cleared := t.cleared()
	if cleared {
		end = t.bonus(t.MovesLeft, t.MillisLeft)
	}
	end.LevelResult = t.tally
	end.Cleared, end.Score = cleared, t.Points+end.MoveBonus+end.SecondsScored
	if t.Rules.Blitz {
		end.TopMultiplier = max(t.streak.top, 1)
	}
	return &end
}
