package tiles

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/replay"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games"
	"tmge/games/match3"
)

// tallyTime is how long the bars of the level table take to grow.
const tallyTime = 600 * time.Millisecond

// endScreen is the end screen of a game, or of a run that waits for its rival's.
type endScreen struct {
	stage.PlayerBase
	stage *stage.Stage
	// last is the level that ended the run or the game, unless that was on another day.
	last        *match3.Ending
	opened      time.Time
	resultNotes stage.ResultNotes
	// bests are the scores that a Blitz had to beat.
	bests app.BestScores
	// daily is nil until it has been worked out.
	daily *app.DailyComparison
}

func newEndScreen(s *stage.Stage, seat *app.Seat, last *match3.Ending, bests app.BestScores) *endScreen {
	e := &endScreen{PlayerBase: s.NewPlayerBase(seat), stage: s, last: last, opened: s.Now, bests: bests}
	if record := seat.Snapshot().Record; record.Setup.Daily {
		s.Go(func() func() {
			daily, err := s.Client.CompareDaily(s.Context, record)
			return func() {
				if err == nil { // the comparison is optional
					e.daily = &daily
				}
			}
		})
	}
	return e
}

func rulesOf(game app.Snapshot) match3.Rules {
	if seen, ok := game.Side(max(game.Seat, 1)).View.(kinds.Board); ok {
		return seen.Rules
	}
	return kinds.TileRules(game.Kind.Game, game.Record.Setup.Rules)
}

// Key ignores the board's keys, so that a late swap cannot close the result unseen.
func (e *endScreen) Key(key stage.Key) {
	switch game := e.Seat.Snapshot(); {
	case key.Is("n") || key.Leaves():
		e.stage.Pop()
	case key.Is("?"):
		e.stage.Push(rulesPage(e.stage, rulesOf(game)))
	case key.Is("t") && e.mayHandOver(game):
		e.handOver(game)
	case !game.Over:
	case key.Is("y"):
		// Another Blitz starts at once, unless the player may have had to wait for a rival.
		ready := rulesOf(game).Blitz && !e.Seat.Options().Against
		e.Again(func(seat *app.Seat) stage.Screen { return open(e.stage, seat, ready) })
	case key.Is("r", "v"):
		OpenReviewOrReplay(e.stage, game, key.Is("r"))
	case key.Is("c") && game.Record.Setup.Daily:
		e.stage.Copy(strings.Join(narrate.ShareText(game, e.stage.ASCII), "\n"))
		e.stage.Note("Sent to the clipboard, if this terminal allows it. It is also printed when you leave tmge.")
	}
}

// OpenReviewOrReplay opens the review of a game that has just ended, or else its replay.
func OpenReviewOrReplay(s *stage.Stage, game app.Snapshot, review bool) {
	recording, err := kinds.RecordingOf(game.Record)
	if game.Record.Moves == nil { // a sprint's snapshot has no moves or seed
		recording, err = s.Client.Recording(game.Record.ID)
	}
	if err != nil {
		s.ShowError(err)
		return
	}
	OpenRecording(s, recording, review)
}

// OpenRecording opens the review of a stored game, or else its replay.
func OpenRecording(s *stage.Stage, recording kinds.Recording, review bool) {
	if review {
		s.Push(Review(s, recording))
	} else {
		s.Push(replay.New(s, recording.Record, NewPlayback(s, recording)))
	}
}

// mayHandOver reports whether the rival could play their run at this keyboard now.
func (e *endScreen) mayHandOver(game app.Snapshot) bool {
	return !game.Over && game.Record.ID != 0 && e.stage.Client.MemberID() == 0
}

func (e *endScreen) handOver(game app.Snapshot) {
	id := game.Record.ID
	seat, err := e.stage.Client.Resume(id, 3-game.Seat)
	if err != nil {
		e.stage.ShowError(err)
		if seat, err = e.stage.Client.Resume(id, game.Seat); err != nil {
			return
		}
	}
	e.stage.Replace(Play(e.stage, seat))
}

func (e *endScreen) Tick() time.Duration {
	if e.stage.Progress(e.opened, tallyTime) < 1 {
		return stage.NextFrame
	}
	return stage.NoTick
}

func (e *endScreen) Draw(f *stage.Frame) {
	game := e.Seat.Snapshot()
	record := game.Record
	f.Title, f.Subtitle, f.Keys = narrate.Title(record), stage.GameOver, e.keys(game)
	c := f.Middle(76, 22)
	y := max(e.drawHead(c, f.Theme, game), 8)
	if !game.Over {
		f.Subtitle = "The race goes on"
		y += 1 + e.drawScores(c.Sub(1, y, c.W-2, c.H-y-4), f.Theme, game)
		c.Centre(y, stage.ShortenNames(narrate.RacePending(game), game), f.Plain)
		f.Buttons(c.Row(y+2), e, f.Keys[:len(f.Keys)-1]...)
		return
	}

	var news []string
	for _, line := range e.resultNotes.Lines(e.stage, game) {
		news = append(news, canvas.Lines(line, c.W-2)...)
	}
	foot := news
	if record.Setup.Daily {
		foot = slices.Concat(news, []string{""}, narrate.ShareText(game, e.stage.ASCII))
	}
	y += 1 + e.drawScores(c.Sub(1, y, c.W-2, c.H-y-len(foot)-2), f.Theme, game)
	y = min(y, c.H-1-len(foot))
	for i, line := range foot {
		if i < len(news) {
			c.Text(1, y+i, line, f.Gold)
		} else {
			c.Text(1, y+i, line, f.Plain)
		}
	}
	y = min(y+len(foot)+1, c.H-1)
	e.AskAgain(c.Row(y), f.Theme, e)
	offer := c.Row(y+2).Middle(51, 1)
	f.Toggle(offer, f.Toggle(offer, 0, e, stage.Hint{Key: "r", Label: "Review: see what you missed"})+4, e, stage.Hint{Key: "v", Label: "Watch the replay"})
}

func (e *endScreen) keys(game app.Snapshot) []stage.Hint {
	keys := stage.Hints("q leave")
	if game.Over {
		keys = append(e.EndKeys(), stage.Hints("r review", "v replay")...)
	} else if e.mayHandOver(game) {
		keys = append(keys, stage.Hints(stage.ShortenNames("t hand the keyboard to "+game.Rival().Name, game))...)
	}
	if game.Record.Setup.Daily {
		keys = append(keys, stage.Hints("c copy result")...)
	}
	return append(keys, stage.Hints("? rules")...)
}

// drawHead shows the trophy and how it ended, and returns the row below.
func (e *endScreen) drawHead(c canvas.Canvas, theme stage.Theme, game app.Snapshot) int {
	record := game.Record
	if c.HasPictures() {
		c.Picture(1, 1, trophy(game))
		c = c.Sub(17, 0, c.W-17, c.H)
	}
	var verdict, scores string
	lastTurn := e.lastTurn(game)
	if game.Over {
		verdict, scores = narrate.TileVerdict(record), narrate.FinalScore(record.Players, record.Result)
	} else {
		verdict, scores = narrate.RunOver(game), narrate.RivalRun(game)
	}
	if last := e.last; last != nil && last.TopMultiplier > 0 && len(record.Players) == 1 {
		scores, lastTurn = narrate.BlitzFacts(*last), "" // the verdict has the score
	}
	c.Text(0, 2, stage.ShortenNames(verdict, game), theme.Accent.Strong())
	y := c.Wrap(3, stage.ShortenNames(scores, game), theme.Strong)
	if lastTurn != "" {
		y = c.Wrap(y, stage.ShortenNames(lastTurn, game), theme.Muted)
	}
	if e.daily != nil {
		y = c.Wrap(y, e.daily.Verdict(), theme.Cool.Strong())
	}
	return y
}

func (e *endScreen) lastTurn(game app.Snapshot) string {
	for _, move := range game.Record.Moves {
		if resigner := game.Side(move.Seat); move.Text == match3.MoveResign && rulesOf(game).Blitz {
			return resigner.Name + " resigned."
		} else if move.Text == match3.MoveResign {
			return fmt.Sprintf("%s resigned in level %d.", resigner.Name, resigner.Level)
		}
	}
	for i, seat := range game.Record.Result.Seats {
		if game.Seat == 0 && seat.Run == games.RunResigned { // a watcher is given no moves
			return game.Sides[i].Name + " resigned."
		}
	}
	if e.last == nil {
		return ""
	}
	return narrate.LevelEnd(game.Side(e.last.Seat).Name, *e.last)
}

// trophy is gold, unless nothing was cleared, or nobody at this keyboard has won yet.
func trophy(game app.Snapshot) canvas.Picture {
	const art = `
		..+########-..
		#++########--#
		#.+#+######-.#
		#.+#+######-.#
		.#.+######-.#.
		..#.+####-.#..
		.....+##-.....
		......#-......
		......#-......
		....+####-....
		...bbbbbbbb...
		...bbbbbbbb...`
	metal := canvas.Silver | 0x9aa0b4
	result := game.Record.Result
	beaten := game.Seat != 0 && !game.Shared() && result.Seats[game.Seat-1].Outcome == games.Loss
	for _, level := range result.Levels {
		if level.Cleared && game.Over && !beaten {
			metal = canvas.BrightYellow | 0xf5b82e
		}
	}
	return canvas.Sprite(art, func(letter byte) canvas.Colour {
		return map[byte]canvas.Colour{
			'#': metal, '+': metal.Mix(canvas.White, 0.45), '-': metal.Mix(stage.BoardBackground, 0.3), 'b': canvas.Red | 0x8f5630,
		}[letter]
	})
}
