package render

import (
	"cmp"
	"context"
	"fmt"

	"tmge/cmd/tmge/internal/words/dates"
	"tmge/repo"
)

type destinationData struct {
	ID            int64      `json:"id"`
	Host          userText   `json:"host"`
	As            string     `json:"as"`
	Player        *userText  `json:"player"`
	LastSuccessAt *timestamp `json:"last_success_at"`
	LastErrorAt   *timestamp `json:"last_error_at"`
	LastError     *string    `json:"last_error"`
}

func (d destinationData) csv() [][]string {
	return [][]string{fields(d.ID, d.Host, d.As, d.Player, d.LastSuccessAt, d.LastErrorAt, d.LastError)}
}

// Destinations writes where notifications go, and how the last one fared.
func (p Printer) Destinations(ctx context.Context, destinations []repo.Destination) error {
	return p.print(func(s *sheet) error {
		if s.Format != Table {
			return exportAll(ctx, s, "id,host,as,player,last_success_at,last_error_at,last_error", convert(destinations, func(d repo.Destination) destinationData {
				return destinationData{
					d.ID, userText(d.Host), d.Format, unlessZero(userText(d.Player.Name)), optionalTimestamp(d.SucceededAt), optionalTimestamp(d.FailedAt), unlessZero(d.Error),
				}
			}))
		}
		if len(destinations) == 0 {
			s.advise(plain, "No notifications are sent.", " %s adds the club's channel.", "club notify add URL")
			return nil
		}
		t := s.table(numberColumn("ID"), textColumn("For", 10), textColumn("As", 0), textColumn("Host", 12), textColumn("Last message", 16))
		var troubles []string
		for _, d := range destinations {
			last := "none yet"
			if d.Error != "" {
				last = s.paint(red, "failed "+dates.Near(d.FailedAt, s.Now))
				troubles = append(troubles, fmt.Sprintf("Destination %d: %s.", d.ID, d.Error))
			} else if !d.SucceededAt.IsZero() {
				last = s.paint(green, "sent "+dates.Near(d.SucceededAt, s.Now))
			}
			t.row(fmt.Sprint(d.ID), s.name(cmp.Or(d.Player.Name, "the channel")), s.name(d.Format), s.name(d.Host), last)
		}
		t.end()
		for _, trouble := range troubles {
			s.paragraph(plain, s.name(trouble))
		}
		return nil
	})
}
