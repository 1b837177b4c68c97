package stage

import (
	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/narrate"
)

// Gallery is what all screens for watching share: the watcher's seat, the keys and the frame.
type Gallery struct {
	Seat  *app.Seat
	stage *Stage
	// endNote is what was last told of the end of play.
	endNote string
}

// Watching returns the gallery for a watcher's seat.
func (s *Stage) Watching(seat *app.Seat) Gallery { return Gallery{Seat: seat, stage: s} }

// Key leaves. Nothing else is up to a watcher.
func (g *Gallery) Key(key Key) {
	if key.Leaves() || key.Confirms() {
		g.stage.Pop()
	}
}

// Close gives up the seat.
func (g *Gallery) Close() { g.Seat.Leave() }

// Look returns the game as it stands, and leaves a note once no more will be played. The last
// picture stays until the watcher goes.
func (g *Gallery) Look() app.Snapshot {
	game := g.Seat.Snapshot()
	if endNote := Brief(narrate.NothingToWatch(game), game); endNote != g.endNote {
		g.endNote = endNote
		g.stage.Note(endNote)
	}
	return game
}

// Frame sets the title and the keys, and returns the game as it stands.
func (g *Gallery) Frame(f *Frame) app.Snapshot {
	game := g.Seat.Snapshot()
	f.Title, f.Aside, f.Keys = "Watching: "+narrate.Title(game.Record), Brief(narrate.Audience(game), game), Hints("q stop watching")
	if g.endNote != "" {
		f.Aside, f.Keys = "Play has ended", Hints("q back")
	}
	return game
}
