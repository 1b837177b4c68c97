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

// readLimit bounds the reads for what only adorns a game.
const readLimit = 5 * time.Second

// table turns what happens at a client's seat into the API's games.
type table struct {
	client  *app.Client
	reports render.Source
	// seat is nil until one is taken.
	seat *app.Seat
	// steps have yet to be sent, and sent is how the game stood when it last was.
	steps []app.Step
	sent  outline
	// before is the player's progress in a campaign as they sat down.
	before app.CampaignProgress
	// toBeat are the best scores of a Blitz as they sat down.
	toBeat []narrate.ScoreToBeat
	// ending is kept once the ledger has the finished game, since it takes several reads.
	ending *gamejson.Ending
}

// outline differs between two snapshots of a seat if a client would show them differently.
type outline struct {
	key               string
	over, ended, kept bool
	awaited, watchers int
	trouble           string
	sides             [2]struct {
		moves                             int
		mayMove, present, running, viewed bool
	}
}

func (t *table) outline(game app.Snapshot) outline {
	o := outline{
		key: app.KeyOf(game.Record), over: game.Over, ended: game.Ended != nil, kept: game.Over && game.InLedger,
		awaited: game.Awaited, watchers: game.Watchers, trouble: t.client.SaveWarning(),
	}
	for i, side := range game.Sides {
		to := &o.sides[i]
		to.moves, to.mayMove, to.present, to.running, to.viewed = side.Moves, side.MayMove, side.Present, side.Running, side.View != nil
	}
	return o
}

func (t *table) take(seat *app.Seat) {
	*t = table{client: t.client, reports: t.reports, seat: seat}
	game := seat.Snapshot()
	t.before = t.progress(game)
	ctx, cancel := context.WithTimeout(context.Background(), readLimit)
	defer cancel()
	if bests := t.client.BestScores(ctx, game); bests != nil {
		t.toBeat = t.client.ToBeat(bests, game.Own().Name)
	}
}

// progress is nil outside a campaign, and for a watcher.
func (t *table) progress(game app.Snapshot) app.CampaignProgress {
	if game.Record.Setup.Level == 0 || game.Seat == 0 {
		return nil
	}
	me, _ := t.client.Member()
	return t.client.Progress(game.Kind, me)
}

// holds says that the seat is at the game with this key, and has not been left or lost.
func (t *table) holds(key string) bool {
	if t.seat == nil {
		return false
	}
	game := t.seat.Snapshot()
	return app.KeyOf(game.Record) == key && game.Ended == nil
}

// collect takes the moves that were made, which lets the computer make its own. It says whether there is anything new to send.
func (t *table) collect() bool {
	for step, ok := t.seat.Next(); ok; step, ok = t.seat.Next() {
		t.steps = append(t.steps, step)
	}
	return len(t.steps) > 0 || t.outline(t.seat.Snapshot()) != t.sent
}

// encode returns the game with the steps that have not been sent.
func (t *table) encode(withRules bool) []byte {
	t.collect()
	snapshot := t.seat.Snapshot()
	if snapshot.Over && (t.ending == nil || !t.sent.kept) {
		t.ending = t.endingOf(snapshot)
	}
	game := gamejson.Of(snapshot, t.steps, t.ending)
	t.steps, t.sent = nil, t.outline(snapshot)
	game.Notice, game.ToBeat = cmp.Or(t.sent.trouble, game.Notice), gamejson.ScoresOf(t.toBeat)
	if snapshot.Ended != nil && snapshot.Seat != 0 {
		game.Stopped = sentence(snapshot.Ended)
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

// endingOf reads what a finished game meant.
func (t *table) endingOf(game app.Snapshot) *gamejson.Ending {
	ctx, cancel := context.WithTimeout(context.Background(), readLimit)
	defer cancel()
	ending := &gamejson.Ending{ToBeat: t.toBeat, Earned: t.client.Celebrations(ctx, game)}
	if after := t.progress(game); after != nil {
		ending.NextLevel = after.Following(game.Record)
		if t.before != nil && game.Kind.Levels != nil {
			ending.Lines = narrate.AttemptNews(game.Record, t.before, after)
		}
	}
	switch {
	case !game.InLedger, gamejson.Endless(game):
	case game.Record.Wins > 0:
		if first, last, ok := t.seat.Finished(); ok {
			ending.Lines = t.reports.SittingRatings(ctx, first, last)
		}
	default:
		ending.Lines = append(ending.Lines, t.reports.Aftermath(ctx, game.Record)...)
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
