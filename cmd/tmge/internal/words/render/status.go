package render

import (
	"context"
	"time"
)

// StatusLine is a line of a player's status. Event, Opponent and DueAt may be zero.
type StatusLine struct {
	// Kind is "challenge", "turn", "fixture" or "sprint".
	Kind                          string
	Player, Game, Event, Opponent string
	DueAt                         time.Time
	Text                          string
}

type statusLineData struct {
	Kind     string     `json:"kind"`
	Game     string     `json:"game"`
	Event    *userText  `json:"event"`
	Opponent *userText  `json:"opponent"`
	DueAt    *timestamp `json:"due_at"`
	Text     userText   `json:"text"`
	Player   userText   `json:"player"`
}

func (w statusLineData) csv() [][]string {
	return [][]string{fields(w.Kind, w.Game, w.Event, w.Opponent, w.DueAt, w.Text, w.Player)}
}

// Status writes a player's pending challenges, turns and fixtures. As text that is one line each and nothing else, so that a
// shell prompt can count them.
func (p Printer) Status(ctx context.Context, waiting []StatusLine) error {
	return p.print(func(s *sheet) error {
		if s.Format != Table {
			return exportAll(ctx, s, "kind,game,event,opponent,due_at,text,player", convert(waiting, func(w StatusLine) statusLineData {
				return statusLineData{
					w.Kind, w.Game, unlessZero(userText(w.Event)), unlessZero(userText(w.Opponent)), optionalTimestamp(w.DueAt), userText(w.Text), userText(w.Player),
				}
			}))
		}
		for _, w := range waiting {
			s.line(s.name(w.Text))
		}
		return nil
	})
}
