package repo

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"tmge/games"
)

const (
	formLength = 10
	bestsKept  = 3
	// careerStride is how many games lie between two stored states of a career. A report reads
	// the games since the last one, and a game that arrives late costs no more than those.
	careerStride = 256
)

// Career has the figures that depend on the order of a player's finished games of one kind. Streaks and form leave out
// solo games, and those dated in the future.
type Career struct {
	// Bests has the three highest scores above 0 that were not relaxed, the earlier of equal ones first.
	Bests []Played
	// Form has the last ten outcomes, oldest first, and Streak says how often in a row the last one came.
	Form                               []games.Outcome
	Streak, LongestWins, LongestLosses int
	// Throws counts the throws by the outcome of the round just before in the same sitting, or else under "".
	Throws map[games.Outcome]ThrowCounts
}

// ThrowCounts counts throws by kind.
type ThrowCounts struct {
	Paper, Rock, Scissors int
	// Repeats counts those that were the same as in the round before.
	Repeats int
}

// careerState is a career after a number of games, as derived_careers keeps it.
type careerState struct {
	Career
	Games int
	Last  Played
}

// Career returns a player's career in the scope's game and dates. Without a first date it takes
// the same time however many games there are.
func (r *Reader) Career(player int64, scope Scope) (Career, error) {
	var state careerState
	key, future := careerKey{player, scope.Game}, r.futureMillis()
	if scope.Since.IsZero() {
		_, until := scope.bounds()
		var err error
		if state, err = r.storedCareer(key, min(until, future)); err != nil {
			return Career{}, err
		}
	}
	err := r.eachAfter(key, state.Last, scope.Since, scope.Until, func(game Played) error {
		state.add(game, millis(game.At) >= future)
		return nil
	})
	return state.Career, err
}

// storedCareer returns the last stored state before a moment, or else an empty career.
func (r *Reader) storedCareer(key careerKey, before int64) (state careerState, err error) {
	var text []byte
	found, err := r.find(&text, `SELECT state FROM derived_careers WHERE player_id = ? AND game = ? AND finished_at < ?
		ORDER BY finished_at DESC, games DESC LIMIT 1`, key.Player, key.Game, before)
	if found && json.Unmarshal(text, &state) != nil {
		return careerState{}, nil // the row was edited, so compute from the games
	}
	return state, err
}

// eachAfter streams the games of a career that follow last, within two dates.
func (r *Reader) eachAfter(key careerKey, last Played, since, until time.Time, visit func(Played) error) error {
	return r.EachPlayed(key.Player, Scope{Game: key.Game, Since: cmp.Or(since, last.At), Until: until}, false, func(game Played) error {
		order := cmp.Or(game.At.Compare(last.At), cmp.Compare(game.Sitting, last.Sitting), cmp.Compare(game.Number, last.Number))
		if last.ID != 0 && order <= 0 {
			return nil
		}
		return visit(game)
	})
}

// replayCareer replaces the stored states of a career from one moment up to another.
func (r *Reader) replayCareer(key careerKey, from, until int64) error {
	var played int
	_, err := r.find(&played, `SELECT played FROM derived_totals WHERE game = ? AND player_id = ?`, key.Game, key.Player)
	if err != nil || played < careerStride {
		return err // so short a career stores no states; if it was longer once, rebuildCareers has deleted them
	}
	err = r.exec(`DELETE FROM derived_careers WHERE player_id = ? AND game = ? AND finished_at >= ?`, key.Player, key.Game, from)
	if err != nil {
		return err
	}
	state, err := r.storedCareer(key, endOfTime)
	if err != nil || played < state.Games+careerStride {
		return err
	}
	return r.eachAfter(key, state.Last, time.Time{}, fromMillis(until), func(game Played) error {
		state.add(game, false)
		if state.Games%careerStride != 0 {
			return nil
		}
		text, err := json.Marshal(state)
		if err != nil {
			return nil // a year that JSON cannot write; reports start from an earlier state
		}
		return r.exec(`INSERT OR REPLACE INTO derived_careers VALUES (?, ?, ?, ?, ?)`, key.Player, key.Game, millis(game.At), state.Games, string(text))
	})
}

func (s *careerState) add(game Played, inFuture bool) {
	if game.Throw != "" {
		s.addThrow(game)
	} else if !game.Relaxed && game.Score > 0 {
		s.addScore(game)
	}
	if game.Opponent != 0 && !inFuture {
		s.addOutcome(game.Outcome)
	}
	s.Games, s.Last = s.Games+1, game
}

func (s *careerState) addThrow(round Played) {
	var after games.Outcome
	if s.Last.Sitting == round.Sitting && s.Last.Number+1 == round.Number {
		after = s.Last.Outcome
	}
	counts := s.Throws[after]
	switch round.Throw {
	case "paper":
		counts.Paper++
	case "rock":
		counts.Rock++
	case "scissors":
		counts.Scissors++
	}
	if after != "" && s.Last.Throw == round.Throw {
		counts.Repeats++
	}
	if s.Throws == nil {
		s.Throws = map[games.Outcome]ThrowCounts{}
	}
	s.Throws[after] = counts
}

func (c *Career) addScore(game Played) {
	place := len(c.Bests)
	for place > 0 && c.Bests[place-1].Score < game.Score {
		place--
	}
	if place < bestsKept {
		c.Bests = slices.Insert(c.Bests, place, game)
		c.Bests = c.Bests[:min(len(c.Bests), bestsKept)]
	}
}

func (c *Career) addOutcome(outcome games.Outcome) {
	if len(c.Form) > 0 && c.Form[len(c.Form)-1] != outcome {
		c.Streak = 0
	}
	c.Streak++
	switch outcome {
	case games.Win:
		c.LongestWins = max(c.LongestWins, c.Streak)
	case games.Loss:
		c.LongestLosses = max(c.LongestLosses, c.Streak)
	}
	if len(c.Form) == formLength {
		c.Form = slices.Delete(c.Form, 0, 1)
	}
	c.Form = append(c.Form, outcome)
}
