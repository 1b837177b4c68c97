package render

import (
	"context"
	"strconv"

	"tmge/cmd/tmge/internal/club/members"
	"tmge/cmd/tmge/internal/words/phrase"
)

// These stand in place of a list that is empty.
const (
	NoModeratorActs = "No moderator has done anything lately."
	NoKnightNames   = "No knight in the latest duels has a name of its own."
)

type actData struct {
	At        timestamp `json:"at"`
	Moderator userText  `json:"moderator"`
	Text      userText  `json:"text"`
}

func (a actData) csv() [][]string { return [][]string{fields(a.At, a.Moderator, a.Text)} }

// ModeratorActs writes the moderators' log.
func (p Printer) ModeratorActs(ctx context.Context, acts []members.Act) error {
	return p.print(func(s *sheet) error {
		if s.Format != Table {
			return exportAll(ctx, s, "at,moderator,text", convert(acts, func(act members.Act) actData {
				return actData{timestampOf(act.At), userText(act.By), userText(act.Text)}
			}))
		}
		if len(acts) == 0 {
			s.paragraph(plain, NoModeratorActs)
		}
		for _, act := range acts {
			s.paragraph(plain, phrase.Sanitize(act.At.In(s.Zone).Format("2006-01-02 15:04")+" "+act.By+": "+act.Text))
		}
		return nil
	})
}

type knightData struct {
	GameID int64    `json:"game_id"`
	Player userText `json:"player"`
	Name   userText `json:"name"`
	Hidden bool     `json:"hidden"`
}

func (k knightData) csv() [][]string { return [][]string{fields(k.GameID, k.Player, k.Name, k.Hidden)} }

// KnightNames writes the names of the latest duels.
func (p Printer) KnightNames(ctx context.Context, names []members.KnightName) error {
	return p.print(func(s *sheet) error {
		if s.Format != Table {
			return exportAll(ctx, s, "game_id,player,name,hidden", convert(names, func(k members.KnightName) knightData {
				return knightData{k.Game, userText(k.Player), userText(k.Name), k.Hidden}
			}))
		}
		if len(names) == 0 {
			s.paragraph(plain, NoKnightNames)
			return nil
		}
		t := s.table(textColumn("Game", 0), textColumn("Player", 12), textColumn("Knight", 12), textColumn("Shown", 0))
		for _, k := range names {
			shown := "yes"
			if k.Hidden {
				shown = "hidden"
			}
			t.row(strconv.FormatInt(k.Game, 10), s.name(k.Player), s.name(phrase.Sanitize(k.Name)), shown)
		}
		t.end()
		return nil
	})
}
