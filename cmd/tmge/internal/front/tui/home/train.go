package home

import (
	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/front/tui/tiles"
)

// Train returns the training of whoever is playing, or first asks whose.
func Train(s *stage.Stage, playing []app.Person) stage.Screen {
	return withPlayer(s, playing, tiles.Train)
}

// Puzzles returns the puzzles of whoever is playing, or first asks whose.
func Puzzles(s *stage.Stage, playing []app.Person) stage.Screen {
	return withPlayer(s, playing, tiles.Puzzles)
}

func withPlayer(s *stage.Stage, playing []app.Person, open func(*stage.Stage, app.Person) stage.Screen) stage.Screen {
	people := s.Client.Tutor.Trainees(playing)
	switch len(people) {
	case 0:
		return open(s, app.Person{})
	case 1:
		return open(s, people[0])
	}
	names, last := app.Names(people), ""
	if recent := s.Client.LastLineup().People; len(recent) > 0 {
		last = recent[0].Name
	}
	return stage.NewPicker(s, "Who is training?", names, last, func(i int) { s.Push(open(s, people[i])) })
}
