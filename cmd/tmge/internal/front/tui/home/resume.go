package home

import (
	"fmt"
	"slices"
	"strings"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/launch"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/repo"
)

type resumeScreen struct {
	stage *stage.Stage
	games []app.OpenGame
	list  stage.List
}

// Resume returns the screen that asks which of some unfinished games to go on with.
func Resume(s *stage.Stage, games []app.OpenGame) stage.Screen {
	return &resumeScreen{stage: s, games: games}
}

func (r *resumeScreen) Key(key stage.Key) {
	switch {
	case key.Leaves():
		r.stage.Pop()
	case key.Confirms():
		r.open()
	case key.Is("x"):
		r.discard()
	default:
		r.list.Move(key, len(r.games))
	}
}

func (r *resumeScreen) open() {
	open := r.games[r.list.At]
	seat, err := r.stage.Client.Resume(open.Record.ID, open.Run)
	if err != nil {
		r.stage.ShowError(err)
		return
	}
	r.stage.Replace(launch.Seat(r.stage, seat))
}

func (r *resumeScreen) discard() {
	open := r.games[r.list.At]
	if !r.stage.Client.DiscardResigns(open) {
		r.remove(open)
		return
	}
	text := fmt.Sprintf("Discarding game %d resigns it, and that counts. Resign?", open.Record.ID)
	if open.Run != 0 {
		text = fmt.Sprintf("Discarding resigns %s's run of game %d, and that counts. Resign?", open.Record.Players[open.Run-1], open.Record.ID)
	}
	r.stage.Push(&stage.Question{
		Stage: r.stage, Title: "Unfinished games", Yes: "resign", No: "keep it",
		Text: text,
		Answered: func(yes bool) {
			if yes {
				r.remove(open)
			}
		},
	})
}

func (r *resumeScreen) remove(open app.OpenGame) {
	done, err := r.stage.Client.Discard(open)
	if err != nil {
		r.stage.ShowError(err)
		return
	}
	left := r.stage.Client.Unfinished() // a race's other run outlasts a resignation
	r.games = slices.DeleteFunc(slices.Clone(r.games), func(listed app.OpenGame) bool {
		return !slices.ContainsFunc(left, func(other app.OpenGame) bool { return other.Record.ID == listed.Record.ID && other.Run == listed.Run })
	})
	r.list.At = max(min(r.list.At-1, len(r.games)-1), 0)
	if len(r.games) == 0 {
		r.stage.Pop()
	}
	r.stage.Note(done)
}

func (r *resumeScreen) Draw(f *stage.Frame) {
	f.Title, f.Keys = "Unfinished games", stage.Hints("↑↓ choose", "Enter resume", "x discard", "q back")
	labels := make([]string, len(r.games))
	for i, open := range r.games {
		labels[i] = fmt.Sprintf("%d  %s", open.Record.ID, narrate.Unfinished(open, r.stage.Zone()))
	}
	c := f.Middle(min(f.W-2, 110), min(len(labels)+6, f.H-3))
	f.Heading(c, 0, "Which game goes on?")
	r.list.Draw(c.Sub(0, 2, c.W, c.H-6), f.Theme, labels, true, r.open)
	const margins = 3 // the cursor and the scroll marks
	isCut := canvas.Width(labels[r.list.At])+margins > c.W
	c.Sub(2, c.H-3, c.W-4, 3).Wrap(0, r.details(r.games[r.list.At].Record, isCut), f.Muted)
}

// details returns what a game's line leaves out: the scores so far and, if the line was truncated, when it was last played.
func (r *resumeScreen) details(record repo.Record, isCut bool) string {
	var sentences []string
	if isCut {
		sentences = append(sentences, "Last played "+record.PlayedAt.In(r.stage.Zone()).Format("Monday 2 January 2006 at 15:04")+".")
	}
	if len(record.Result.Levels) > 0 {
		sentences = append(sentences, "Scores so far: "+narrate.Scores(record.Players, record.Result)+".")
	}
	return strings.Join(sentences, " ")
}
