package web

import (
	"cmp"
	"context"
	"encoding/json"
	"sync/atomic"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/web/gamejson"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/render"
)

// versions numbers the states that are sent, so that a client can tell the later of two.
var versions atomic.Int64

// readTimeout is the timeout of optional reads, such as ratings and scores to beat.
const readTimeout = 5 * time.Second

// gameFeed follows a client's seat, and encodes its game for the API.
type gameFeed struct {
	client  *app.Client
	reports render.Source
	// seat is nil until one is taken.
	seat *app.Seat
	// steps have yet to be sent, and sent is how the game stood when it last was.
	steps []app.Step
	sent  visibleState
	// before is the player's progress in a campaign as they sat down.
	before app.CampaignProgress
	// toBeat are the best scores of a Blitz as they sat down.
	toBeat []narrate.ScoreToBeat
	// ending is kept once the ledger has the finished game, since it takes several reads.
	ending *gamejson.Ending
}

// visibleState is the part of a snapshot that a browser shows. Comparing two tells whether there is anything new to send.
type visibleState struct {
	key               string
	over, ended, kept bool
	awaited, watchers int
	trouble           string
	sides             [2]struct {
		moves                             int
		mayMove, present, running, viewed bool
	}
}

func (t *gameFeed) stateOf(game app.Snapshot) visibleState {
	o := visibleState{
		key: app.KeyOf(game.Record), over: game.Over, ended: game.Ended != nil, kept: game.Over && game.InLedger,
		awaited: game.Awaited, watchers: game.Watchers, trouble: t.client.SaveWarning(),
	}
	for i, side := range game.Sides {
		to := &o.sides[i]
		to.moves, to.mayMove, to.present, to.running, to.viewed = side.Moves, side.MayMove, side.Present, side.Running, side.View != nil
	}
	return o
}

func (t *gameFeed) take(seat *app.Seat) {
	*t = gameFeed{client: t.client, reports: t.reports, seat: seat}
	game := seat.Snapshot()
	t.before = t.progress(game)
	ctx, cancel := context.WithTimeout(context.Background(), readTimeout)
	defer cancel()
	if bests := t.client.BestScores(ctx, game); bests != nil {
		t.toBeat = t.client.ToBeat(bests, game.Own().Name)
	}
}

// progress is nil outside a campaign, and for a watcher.
func (t *gameFeed) progress(game app.Snapshot) app.CampaignProgress {
	if game.Record.Setup.Level == 0 || game.Seat == 0 {
		return nil
	}
	me, _ := t.client.Member()
	return t.client.Progress(game.Kind, me)
}

// holds reports whether the seat is at the game with this key or ID, and has not been left or taken over.
func (t *gameFeed) holds(key string) bool {
	if t.seat == nil {
		return false
	}
	game := t.seat.Snapshot()
	return app.HasKey(game.Record, key) && game.Ended == nil
}

// collect takes the moves that were made, which lets the computer make its own. It says whether there is anything new to send.
func (t *gameFeed) collect() bool {
	for step, ok := t.seat.Next(); ok; step, ok = t.seat.Next() {
		t.steps = append(t.steps, step)
	}
	return len(t.steps) > 0 || t.stateOf(t.seat.Snapshot()) != t.sent
}

// encode returns the game with the steps that have not been sent.
func (t *gameFeed) encode(withRules bool) []byte {
	t.collect()
	snapshot := t.seat.Snapshot()
	if snapshot.Over && (t.ending == nil || !t.sent.kept) {
		t.ending = t.endingOf(snapshot)
	}
	game := gamejson.Of(snapshot, t.steps, t.ending)
	t.steps, t.sent = nil, t.stateOf(snapshot)
	game.Notice, game.ToBeat = cmp.Or(t.sent.trouble, game.Notice), gamejson.ScoresOf(t.toBeat)
	if snapshot.Ended != nil && snapshot.Seat != 0 {
		game.Stopped = errorSentence(snapshot.Ended)
	}
	if withRules {
		game.Rules = gamejson.Rules(snapshot)
	}
	return encodeGame(game)
}

func encodeGame(game gamejson.Game) []byte {
	game.Version = versions.Add(1)
	encoded, _ := json.Marshal(game) // its types hold nothing that JSON cannot
	return encoded
}

// endingOf reads a finished game's rating changes, achievements and next level.
func (t *gameFeed) endingOf(game app.Snapshot) *gamejson.Ending {
	ctx, cancel := context.WithTimeout(context.Background(), readTimeout)
	defer cancel()
	ending := &gamejson.Ending{ToBeat: t.toBeat, Earned: t.client.Celebrations(ctx, game)}
	if after := t.progress(game); after != nil {
		ending.NextLevel = after.Following(game.Record)
		if t.before != nil && game.Kind.Levels != nil {
			ending.Lines = narrate.AttemptNews(game.Record, t.before, after)
		}
	}
	switch {
	case !game.InLedger, gamejson.IsOpenEndedRound(game), game.Record.Wins > 0 && t.seat == nil:
	case game.Record.Wins > 0:
		if first, last, ok := t.seat.Finished(); ok {
			ending.Lines = t.reports.SittingRatings(ctx, first, last)
		}
	default:
		ending.Lines = append(ending.Lines, t.reports.ResultNotes(ctx, game.Record)...)
	}
	if game.Record.Setup.Daily && game.Seat != 0 {
		if comparison, err := t.client.CompareDaily(ctx, game.Record); err == nil {
			ending.Lines, ending.ToBeat = append(ending.Lines, comparison.Verdict()), comparison.ToBeat()
		}
	}
	for i, line := range ending.Lines {
		ending.Lines[i] = render.WithoutRemarks(line)
	}
	return ending
}
