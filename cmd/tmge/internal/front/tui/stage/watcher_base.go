package stage

import (
	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/narrate"
)

// WatcherBase is embedded in every screen for watching a game. It has the watcher's seat, the keys and the frame.
type WatcherBase struct {
	Seat  *app.Seat
	stage *Stage
	// endNote is the last note shown about the end of play.
	endNote string
}

// NewWatcherBase returns the shared part of a watcher's screen.
func (s *Stage) NewWatcherBase(seat *app.Seat) WatcherBase { return WatcherBase{Seat: seat, stage: s} }

// Key leaves. Nothing else is up to a watcher.
func (g *WatcherBase) Key(key Key) {
	if key.Leaves() || key.Confirms() {
		g.stage.Pop()
	}
}

// Close gives up the seat.
func (g *WatcherBase) Close() { g.Seat.Leave() }

// Poll returns a snapshot of the game, and shows a note once no more will be played.
func (g *WatcherBase) Poll() app.Snapshot {
	game := g.Seat.Snapshot()
	if endNote := ShortenNames(narrate.NothingToWatch(game), game); endNote != g.endNote {
		g.endNote = endNote
		g.stage.Note(endNote)
	}
	return game
}

// Frame sets the title and the keys, and returns a snapshot of the game.
func (g *WatcherBase) Frame(f *Frame) app.Snapshot {
	game := g.Seat.Snapshot()
	f.Title, f.Subtitle, f.Keys = "Watching: "+narrate.Title(game.Record), ShortenNames(narrate.PlayersAndWatchers(game), game), Hints("q stop watching")
	if g.endNote != "" {
		f.Subtitle, f.Keys = "Play has ended", Hints("q back")
	}
	return game
}
