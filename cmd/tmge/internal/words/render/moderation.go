package render

import (
	"context"
	"strconv"
	"time"

	"tmge/cmd/tmge/internal/words/phrase"
)

// ModeratorAct is a line of the moderators' log.
type ModeratorAct struct {
	At       time.Time
	By, Text string
}

type actData struct {
	At        stamp    `json:"at"`
	Moderator userText `json:"moderator"`
	Text      userText `json:"text"`
}

func (a actData) csv() [][]string { return [][]string{fields(a.At, a.Moderator, a.Text)} }

// ModeratorActs writes the moderators' log.
func (p Printer) ModeratorActs(ctx context.Context, acts []ModeratorAct) error {
	return p.print(func(s *sheet) error {
		if s.Format != Table {
			return exportAll(ctx, s, "at,moderator,text", convert(acts, func(act ModeratorAct) actData {
				return actData{stampOf(act.At), userText(act.By), userText(act.Text)}
			}))
		}
		if len(acts) == 0 {
			s.prose(plain, "No moderator has done anything lately.")
		}
		for _, act := range acts {
			s.prose(plain, phrase.Sanitize(act.At.In(s.Zone).Format("2006-01-02 15:04")+" "+act.By+": "+act.Text))
		}
		return nil
	})
}

// KnightName is a name that was typed for a knight, with its last duel.
type KnightName struct {
	Game         int64
	Player, Name string
	Hidden       bool
}

type knightData struct {
	GameID int64    `json:"game_id"`
	Player userText `json:"player"`
	Name   userText `json:"name"`
	Hidden bool     `json:"hidden"`
}

func (k knightData) csv() [][]string { return [][]string{fields(k.GameID, k.Player, k.Name, k.Hidden)} }

// KnightNames writes the names of the latest duels.
func (p Printer) KnightNames(ctx context.Context, names []KnightName) error {
	return p.print(func(s *sheet) error {
		if s.Format != Table {
			return exportAll(ctx, s, "game_id,player,name,hidden", convert(names, func(k KnightName) knightData {
				return knightData{k.Game, userText(k.Player), userText(k.Name), k.Hidden}
			}))
		}
		if len(names) == 0 {
			s.prose(plain, "No knight in the latest duels has a name of its own.")
			return nil
		}
		t := s.table(words("Game", 0), words("Player", 12), words("Knight", 12), words("Shown", 0))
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
