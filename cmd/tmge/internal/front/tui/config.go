package tui

import (
	"cmp"
	"context"
	"io"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/event"
	"tmge/cmd/tmge/internal/front/tui/home"
	"tmge/cmd/tmge/internal/front/tui/launch"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/front/tui/terminal"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/cmd/tmge/internal/words/render"
)

// Config says where the full screen runs and what it opens with.
type Config struct {
	Client  *app.Client
	Reports render.Source
	// Commands is nil at a keyboard.
	Commands    phrase.Commands
	In          io.Reader
	Out         io.Writer
	Environ     []string
	NoAnimation bool
	// Remote is set if In and Out are a connection, and Environ is its client's.
	Remote *terminal.Remote

	// Options is what the flags chose. With a game, the screen goes straight to it, asking who
	// plays if nobody is named; otherwise the home opens with these as its starting choices.
	Options app.Options
	// Rival is whom Options.Against means, while it is still to be asked who plays.
	Rival app.Person
	// Seat is one that has been taken already. With ThenHome, leaving it leads to the home.
	Seat     *app.Seat
	ThenHome bool
	// Unfinished asks which of these games to resume.
	Unfinished []app.OpenGame
	// Replay opens the replay viewer.
	Replay []kinds.Recording
	// Review opens the review of this game.
	Review *kinds.Recording
	// Train and Puzzles open those of the one person in Options, or ask whose.
	Train, Puzzles bool
	// Event opens the event with this name.
	Event string
}

func newStage(ctx context.Context, config Config, look canvas.Look, now time.Time) *stage.Stage {
	return &stage.Stage{
		Context: ctx, Client: config.Client, Reports: config.Reports,
		Commands: config.Commands, Animate: !config.NoAnimation, ASCII: look.ASCII || look.Console, Now: now,
	}
}

func firstScreen(s *stage.Stage, config Config) (stage.Screen, error) {
	switch {
	case config.Replay != nil:
		return launch.Replay(s, config.Replay...), nil
	case config.Review != nil:
		return launch.Review(s, *config.Review)
	case config.Train:
		return home.Train(s, config.Options.People), nil
	case config.Puzzles:
		return home.Puzzles(s, config.Options.People), nil
	case config.Event != "":
		return event.Open(s, config.Event)
	case config.Seat != nil:
		if config.ThenHome {
			s.Push(home.New(s, config.Options))
		}
		event.PushEventOf(s, config.Seat)
		return launch.Seat(s, config.Seat), nil
	case config.Unfinished != nil:
		return home.Resume(s, config.Unfinished), nil
	case config.Options.Kind != nil:
		return home.Play(s, config.Options, config.Rival)
	}
	return home.New(s, config.Options), nil
}

// changed signals that the client has changed, as when another member has moved.
func (d *dispatcher) changed() <-chan struct{} { return d.stage.Client.Changed() }

// collectNotes shows the client's notes and news, and reports whether there was any news.
func (d *dispatcher) collectNotes() (news bool) {
	for _, note := range d.stage.Client.Notes() {
		if note.Lasting {
			d.stage.PrintOnExit(note.Text)
		}
		d.stage.Note(cmp.Or(note.WithoutID, note.Text))
	}
	all := d.stage.Client.TakeNews()
	if len(all) > 0 {
		d.stage.Announce(narrate.News(app.Headline(all)))
	}
	return len(all) > 0
}
