package board

import (
	"math"
	"slices"
	"time"

	"tmge/games/match3"
)

// A cascade step is a clear and a fall: a quarter of a second.
const (
	swapTime   = 110 * time.Millisecond
	clearTime  = 100 * time.Millisecond
	fallTime   = 150 * time.Millisecond
	blastTime  = 220 * time.Millisecond // a clear in which special tiles go off
	bounceTime = 260 * time.Millisecond
	dealTime   = 320 * time.Millisecond
	creepTime  = 240 * time.Millisecond
	// A finale is a cheer, a launch for each spare move, and blasts, in at most finaleTime after the cheer.
	cheerTime  = 700 * time.Millisecond
	launchTime = 110 * time.Millisecond
	finaleTime = 5 * time.Second
)

// Motion is a scene for each moment of an animation. The zero value is over at once.
type Motion []phase

type phase struct {
	span time.Duration
	// scene takes the share of the span that has passed.
	scene func(t float64) Scene
}

// At returns the scene some time after the start, and false once the motion is over.
func (m Motion) At(elapsed time.Duration) (Scene, bool) {
	for _, p := range m {
		if elapsed < p.span {
			return p.scene(float64(elapsed) / float64(p.span)), true
		}
		elapsed -= p.span
	}
	return Scene{}, false
}

// Span returns how long the motion lasts.
func (m Motion) Span() (span time.Duration) {
	for _, p := range m {
		span += p.span
	}
	return span
}

// Hold shows a board at rest for a while, with the points of the move that led to it.
func Hold(b match3.Board, points int, span time.Duration, marks ...Mark) Motion {
	scene := Still(b)
	scene.Points, scene.Marks = points, marks
	return Motion{hold(scene, span)}
}

// Deal pours a new board in from above.
func Deal(b match3.Board) Motion { return Motion{deal(Still(b))} }

func deal(dealt Scene) phase {
	size := float64(dealt.Board.Size())
	dealt.Step = 0
	return phase{dealTime, func(t float64) Scene {
		scene := dealt.clone()
		for i, p := range scene.pieces {
			late := 0.4 * (p.col + size - 1 - p.row) / (2 * size)
			fallen := min(max((t-late)/0.6, 0), 1)
			if !p.fixed() {
				scene.pieces[i].row -= size * (1 - fallen*fallen)
			}
		}
		return scene
	}}
}

// Bounce shows a refused swap: the tiles set out, and spring back.
func Bounce(b match3.Board, swap match3.Swap) Motion {
	reach := 0.7
	if b.At(swap.To()) == 0 {
		reach = 0.3
	}
	return Motion{{bounceTime, func(t float64) Scene {
		scene := exchanging(b, swap, reach*math.Sin(t*math.Pi))
		scene.Marks = []Mark{{Kind: Wrong, At: swap.From}, {Kind: Wrong, At: Clamp(swap.To(), b.Size())}}
		return scene
	}}}
}

// exchanging returns the board with a swap's tiles a share of the way to each other's place.
func exchanging(b match3.Board, swap match3.Swap, share float64) Scene {
	scene, to := Still(b), swap.To()
	down, across := share*float64(to.Row-swap.From.Row), share*float64(to.Col-swap.From.Col)
	if b.At(to) != 0 && !scene.at(to).fixed() {
		scene.at(to).row -= down
		scene.at(to).col -= across
	}
	chosen, i := *scene.at(swap.From), swap.From.Row*b.Size()+swap.From.Col
	if !chosen.fixed() {
		chosen.row, chosen.col = chosen.row+down, chosen.col+across
	}
	scene.pieces = append(slices.Delete(scene.pieces, i, i+1), chosen) // the chosen tile passes in front
	return scene
}

// AnimateMove shows a swap with its whole cascade, and the moss, the new deal or the finale that
// comes after it. Other moves have no motion, but for the time-out of a Blitz.
func AnimateMove(event match3.Event) Motion {
	motion, after := Motion(nil), Still(event.Before)
	if event.Kind == match3.KindSwap {
		motion, after = swapping(event)
	}
	if HasFinale(event) {
		after.Multiplier, after.MultiplierTimeLeft = event.Ended.TopMultiplier, 0
		motion = append(motion, finale(after, event.Finale)...)
	}
	return motion
}

// HasFinale reports whether a move meets a level's goals or ends the minute of a Blitz.
func HasFinale(event match3.Event) bool {
	end := event.Ended
	return end != nil && end.Cleared && (end.Stars > 0 || end.TopMultiplier > 0)
}

// swapping returns a swap's motion up to any finale, and the scene that it ends on.
func swapping(event match3.Event) (Motion, Scene) {
	motion := Motion{{swapTime, func(t float64) Scene {
		scene := exchanging(event.Before, event.Swap, t*t*(3-2*t))
		scene.Multiplier, scene.MultiplierTimeLeft = event.Multiplier, 1
		return scene
	}}}
	before := Still(event.Before)
	before.Multiplier, before.MultiplierTimeLeft = event.Multiplier, 1
	from, to := before.at(event.Swap.From), before.at(event.Swap.To())
	from.tile, to.tile = to.tile, from.tile
	for i, step := range event.Steps {
		before.Points += step.Points
		before.Step = i + 1
		motion = append(motion, cascade(before, step)...)
		before = before.withBoard(step.Board)
	}
	motion = append(motion, growMoss(before, event.After)...)
	if event.Redealt != nil {
		motion = append(motion, deal(before.withBoard(*event.Redealt)))
	}
	return motion, before
}

// withBoard returns a still scene of another board, with this scene's points, step and multiplier.
func (s Scene) withBoard(b match3.Board) Scene {
	next := Still(b)
	next.Points, next.Step, next.Finale, next.RocketsMade = s.Points, s.Step, s.Finale, s.RocketsMade
	next.Multiplier, next.MultiplierTimeLeft = s.Multiplier, s.MultiplierTimeLeft
	return next
}

// clone returns a copy of the scene whose pieces can be modified.
func (s Scene) clone() Scene {
	s.pieces = slices.Clone(s.pieces)
	return s
}

// growMoss animates the moss that has grown on a board, if any has.
func growMoss(before Scene, after match3.Board) Motion {
	for i, grown := range Still(after).pieces {
		if grown.tile == match3.Moss && before.pieces[i].tile != match3.Moss {
			return Motion{{creepTime, func(t float64) Scene {
				scene, moss := before.clone(), grown
				moss.gone = 1 - t
				scene.pieces, scene.Step = append(scene.pieces, moss), 0
				return scene
			}}}
		}
	}
	return nil
}

// finale pauses on the goals met, turns the spare moves into rockets one by one, and lets them fly.
func finale(before Scene, steps []match3.Step) Motion {
	before.Finale, before.Step = true, 0
	cheer := before
	cheer.Cheering = true
	motion := Motion{hold(cheer, cheerTime)}
	for _, step := range steps {
		if len(step.Made) == 0 {
			before.Points += step.Points
			motion = append(motion, cascade(before, step)...)
			before = before.withBoard(step.Board)
			continue
		}
		for _, made := range step.Made {
			before = before.clone()
			before.at(made.At).tile = made.Tile
			before.RocketsMade++
			before.Points++
			motion = append(motion, appear(before, made.At))
		}
	}
	// Speed a long finale up, so that it fits finaleTime.
	if span := motion[1:].Span(); span > finaleTime {
		for i := range motion[1:] {
			motion[1+i].span = time.Duration(float64(motion[1+i].span) * float64(finaleTime) / float64(span))
		}
	}
	if len(before.Board.Goals()) == 0 {
		motion = append(motion, hold(before, cheerTime)) // on the final score of a Blitz
	}
	return motion
}

func hold(scene Scene, span time.Duration) phase {
	return phase{span, func(float64) Scene { return scene }}
}

// appear grows the tile in one cell out of nothing.
func appear(whole Scene, at match3.Cell) phase {
	return phase{launchTime, func(t float64) Scene {
		scene := whole.clone()
		scene.at(at).gone = 0.7 * (1 - t)
		return scene
	}}
}
