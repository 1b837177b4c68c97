package stage

import (
	"context"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/cmd/tmge/internal/words/render"
)

// Stage holds the open screens and what they share. It belongs to one goroutine.
type Stage struct {
	Context context.Context
	Client  *app.Client
	// Reports is all that a screen may read of the ledger.
	Reports render.Source
	// Commands rewrites suggested commands for a member.
	Commands phrase.Commands
	// Animate is false under --no-animation.
	Animate bool
	// ASCII is true if the terminal shows nothing else.
	ASCII bool
	// Width is the window's.
	Width int
	// Now is the real time of the event being handled. Games are timed by their table.
	Now time.Time

	screens []Screen
	notes   []string
	// celebrations are dismissed together with the notes.
	celebrations []app.Celebration
	notedAt      time.Time
	// news is shown in the top row, since newsAt.
	news      string
	newsAt    time.Time
	exitLines []string
	jobs      []Job
	copied    string
}

// Job is slow work. It runs on a goroutine of its own, and what it returns runs on the stage's.
type Job func() (finish func())

// The least time that a note, and news, stay on the screen before a key dismisses them.
const (
	minNoteTime = 3 * time.Second
	minNewsTime = 10 * time.Second
)

// Top returns the screen being shown, or nil once the last has closed.
func (s *Stage) Top() Screen {
	if len(s.screens) == 0 {
		return nil
	}
	return s.screens[len(s.screens)-1]
}

// Push opens a screen above the present one.
func (s *Stage) Push(screen Screen) {
	s.Hide()
	s.dropOldNotes()
	s.dropOldNews()
	s.screens = append(s.screens, screen)
}

// PushOrShowError opens a screen, or notes why there is none.
func (s *Stage) PushOrShowError(screen Screen, err error) {
	if err != nil {
		s.ShowError(err)
		return
	}
	s.Push(screen)
}

// Replace closes the present screen and opens another in its place.
func (s *Stage) Replace(screen Screen) {
	s.closeTop()
	s.screens = append(s.screens, screen)
}

// Pop closes the present screen. Closing the last one ends the program.
func (s *Stage) Pop() {
	s.closeTop()
	if screen, ok := s.Top().(Refresher); ok {
		screen.Refresh()
	}
}

// Quit closes every screen.
func (s *Stage) Quit() {
	s.Hide()
	for s.Top() != nil {
		s.closeTop()
	}
}

// Hide describes the present screen that it cannot be seen.
func (s *Stage) Hide() {
	if screen, ok := s.Top().(Hider); ok {
		screen.Hide()
	}
}

func (s *Stage) closeTop() {
	top := s.Top()
	s.dropOldNotes()
	s.dropOldNews()
	s.screens = s.screens[:len(s.screens)-1]
	if screen, ok := top.(Closer); ok {
		screen.Close()
	}
}

// Zone returns the time zone in which dates are shown.
func (s *Stage) Zone() *time.Location { return s.Client.Zone() }

// Note shows a sentence until the screen changes or there is newer news.
func (s *Stage) Note(text string) {
	if text == "" {
		return
	}
	s.dropOldNotes()
	s.dropOldNews()
	s.notes, s.notedAt = append(s.notes, text), s.Now
}

// Reason formats an error as a sentence, with advice that this player can follow.
func (s *Stage) Reason(err error) string { return s.Commands.Reason(err) }

// ShowError shows an error as a note. It ignores nil.
func (s *Stage) ShowError(err error) {
	if err != nil {
		s.Note(s.Reason(err))
	}
}

// ShowResult shows done as a note or, if there is one, the error.
func (s *Stage) ShowResult(done string, err error) {
	if err != nil {
		done = s.Reason(err)
	}
	s.Note(done)
}

// Announce shows what others did in the top row, where it covers nothing of a game.
func (s *Stage) Announce(news string) { s.news, s.newsAt = news, s.Now }

// dropOldNews drops the news of an earlier event.
func (s *Stage) dropOldNews() {
	if !s.newsAt.Equal(s.Now) {
		s.news = ""
	}
}

// dropOldNotes drops the notes of earlier events.
func (s *Stage) dropOldNotes() {
	if !s.notedAt.Equal(s.Now) {
		s.notes, s.celebrations = nil, nil
	}
}

// Dismiss drops the notes if there has been time to read them. A key does this, not a
// timer, so that no note goes unseen and a still screen needs no tick.
func (s *Stage) Dismiss() {
	if s.Now.Sub(s.notedAt) >= minNoteTime {
		s.notes, s.celebrations = nil, nil
	}
	if s.Now.Sub(s.newsAt) >= minNewsTime {
		s.news = ""
	}
}

// PrintOnExit queues lines to print on the normal screen when the program ends.
func (s *Stage) PrintOnExit(lines ...string) { s.exitLines = append(s.exitLines, lines...) }

// ExitLines returns those lines.
func (s *Stage) ExitLines() []string { return s.exitLines }

// Copy asks for text to be put on the clipboard.
func (s *Stage) Copy(text string) { s.copied = text }

// TakeCopied returns that text once.
func (s *Stage) TakeCopied() string {
	text := s.copied
	s.copied = ""
	return text
}

// Go asks for a job to be run.
func (s *Stage) Go(job Job) { s.jobs = append(s.jobs, job) }

// TakeJobs returns the jobs that have not been started.
func (s *Stage) TakeJobs() []Job {
	jobs := s.jobs
	s.jobs = nil
	return jobs
}

// Progress returns how far an animation of length span, begun at since, has come, from 0 to 1. It is 1 if animation is off.
func (s *Stage) Progress(since time.Time, span time.Duration) float64 {
	if !s.Animate {
		return 1
	}
	return min(1, float64(s.Now.Sub(since))/float64(span))
}
