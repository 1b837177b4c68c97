package tiles

import (
	"fmt"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/games"
)

// rivalRun is the current state of the rival's run in a race. Unlike the board, it does not wait for animations.
type rivalRun struct {
	seat   int
	side   app.Side
	begun  bool
	result games.SeatResult
	game   games.Result
}

func rivalOf(game app.Snapshot) *rivalRun {
	seat, record := 3-game.Seat, game.Record
	return &rivalRun{seat, game.Rival(), record.Setup.Computer || !record.RunsPlayedAt[seat-1].IsZero(), record.Result.Seats[seat-1], record.Result}
}

// playing returns the level that the rival is in, or 0.
func (r *rivalRun) playing() int {
	if !r.begun || r.result.Run != games.RunOpen {
		return 0
	}
	return r.side.Level
}

// heading names the rival in a Blitz, with the time that they have left.
func (r *rivalRun) heading() string {
	name := shortName(r.side.Name, 9)
	switch {
	case r.result.Run == games.RunResigned:
		return name + ", gave up"
	case r.result.Run == games.RunEnded:
		return name + ", done"
	}
	return fmt.Sprintf("%s, %d s", name, int(r.side.TimeLeft.Seconds()))
}

// draw takes two rows: where the rival is, and a bar of that level's points.
func (r *rivalRun) draw(c canvas.Canvas, theme stage.Theme) {
	state := fmt.Sprintf("level %d: %d/%d", r.side.Level, r.side.Points, r.side.Target)
	switch {
	case r.result.Run == games.RunResigned:
		state = "has resigned"
	case r.result.Run == games.RunEnded:
		state = "has finished"
	case !r.begun && r.side.Present:
		state = "is at the board"
	case !r.begun:
		state = "has not begun"
	default:
		c.Bar(1, float64(r.side.Points)/float64(r.side.Target), theme.Seat(r.seat), theme.Line)
	}
	c.Text(0, 0, shortName(r.side.Name, c.W-len(state)-1), theme.Seat(r.seat).Strong())
	c.Right(0, state, theme.Muted)
}
