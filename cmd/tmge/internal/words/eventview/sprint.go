package eventview

import (
	"context"
	"fmt"
	"slices"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players/events"
	"tmge/repo"
	"tmge/reports"
)

// Run is how far a seat has come in a match-3 game.
type Run struct {
	// Score includes the points of the level being played, which the ledger has only as moves.
	Score int
	// Progress is that level. It is zero once the run is over.
	kinds.Progress
}

// RunOf replays a game for one seat's [Run]. One that does not replay has just its stored score.
func RunOf(game repo.Record, seat int) Run {
	_, contest, err := kinds.Rerun(game)
	if err != nil {
		return Run{Score: game.Result.Seats[seat-1].Score}
	}
	run := Run{Score: contest.State().Result().Seats[seat-1].Score}
	if kind, _ := kinds.Find(game.Game); contest.MayMove(seat) {
		run.Progress = kind.View(contest.State(), seat, nil).Progress()
		run.Score += run.Points
	}
	return run
}

// UpdateLiveScores updates a sprint's scores and standings with the attempts in progress, and returns those by seed.
func UpdateLiveScores(ctx context.Context, ledger *repo.Ledger, e *reports.Event) (runs map[int]Run, err error) {
	if e.Kind != events.Sprint || e.Over {
		return nil, nil
	}
	runs = map[int]Run{}
	err = ledger.View(ctx, func(r *repo.Reader) error {
		for i, f := range e.Fixtures {
			if f.Status != events.Playing {
				continue
			}
			if game, err := r.Game(f.Game); err == nil { // a damaged game keeps the score of its levels
				runs[f.Seeds[0]] = RunOf(game, 1)
				e.Fixtures[i].Score[0] = runs[f.Seeds[0]].Score
			}
		}
		return nil
	})
	e.Standings = e.Rank(e.Fixtures)
	return runs, err
}

// attemptStatus says in a word or two how an entrant's attempt in a sprint stands.
func attemptStatus(f events.Fixture) string {
	switch {
	case f.Status == events.Ready:
		return "yet to play"
	case f.Status == events.Playing:
		return "playing"
	case f.Reason == events.ReasonVoided:
		return "void"
	case f.Reason == events.ReasonWithdrew:
		return "withdrawn"
	case f.Status == events.Lapsed:
		return "did not play"
	case f.Reason == events.ReasonCutShort:
		return "cut short"
	}
	return "finished"
}

func attemptText(e events.Event, f events.Fixture) string {
	if f.Status == events.Played && f.Reason == "" {
		return fmt.Sprintf("%s scored %d", Name(e, f.Seeds[0]), f.Score[0])
	} else if Scored(e, f) {
		return fmt.Sprintf("%s has %d, %s", Name(e, f.Seeds[0]), f.Score[0], attemptStatus(f))
	}
	return Name(e, f.Seeds[0]) + ": " + attemptStatus(f)
}

// sprintProgress says how far a sprint has come, such as "3 of 5 attempts finished".
func sprintProgress(e reports.Event) string {
	if len(e.Fixtures) == 0 {
		return "nobody has played yet"
	}
	return fmt.Sprintf("%d of %s finished", len(e.Fixtures)-len(Playable(e)), phrase.Count(len(e.Fixtures), "attempt"))
}

// Place says where in its game a run is, such as "level 3, 40/60". It is "" in a game without targets.
func (r Run) Place() string {
	if r.Target == 0 {
		return ""
	}
	return fmt.Sprintf("level %d, %d/%d", r.Level, r.Points, r.Target)
}

// Commentary describes the changes between two states of a sprint's table, such as "Kit passes Ann."
func Commentary(before, now reports.Event) (lines []string) {
	was, wasPlaying := map[string]events.Standing{}, map[string]bool{}
	for _, s := range before.Standings {
		name := Name(before.Event, s.Seed)
		was[name], wasPlaying[name] = s, before.Fixtures[s.Seed-1].Status == events.Playing
	}
	for i, s := range now.Standings {
		name, status := Name(now.Event, s.Seed), now.Fixtures[s.Seed-1].Status
		var next events.Standing
		if i+1 < len(now.Standings) {
			next = now.Standings[i+1]
		}
		rival := Name(now.Event, next.Seed)
		passed := s.Score > next.Score && next.Score > 0 && was[rival].Score >= was[name].Score
		switch {
		case passed && s.Rank == 1:
			lines = append(lines, name+" takes the lead from "+rival+"!")
		case status == events.Played && wasPlaying[name] && !now.Over:
			lines = append(lines, fmt.Sprintf("%s finishes with %d.", name, s.Score))
		case passed:
			lines = append(lines, name+" passes "+rival+".")
		case status == events.Playing && was[name].Played == 0:
			lines = append(lines, name+" begins.")
		}
	}
	return lines
}

// gapToNext returns the gap from an attempt in progress to the next higher score, such as ", 35 behind Kit".
func gapToNext(e reports.Event, f events.Fixture) string {
	for _, s := range slices.Backward(e.Standings) {
		if f.Status == events.Playing && s.Score > f.Score[0] {
			return fmt.Sprintf(", %d behind %s", s.Score-f.Score[0], Name(e.Event, s.Seed))
		}
	}
	return ""
}
