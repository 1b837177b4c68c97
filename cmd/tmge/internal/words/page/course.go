package page

import (
	"slices"
	"strconv"
	"strings"

	"tmge/cmd/tmge/internal/words/render"
	"tmge/games"
	"tmge/games/knightfight"
	"tmge/repo"
)

// gameDetails is the table of how a game or a sitting went: its levels, strikes or throws.
type gameDetails struct {
	Lead string
	render.SmallTable
}

func (m *builder) detailsOf(records []repo.Record) gameDetails {
	if len(records) == 0 {
		return gameDetails{}
	}
	first := records[0]
	names := convert(first.Players, sanitized)
	switch seat := first.Result.Seats[0]; {
	case seat.Throw != "":
		return throwsOf(records, names)
	case first.Result.Rounds != nil:
		return roundsOf(first.Result, names)
	case seat.Knight.Name != "":
		return m.strikesOf(first)
	}
	return levelsOf(records, names)
}

func throwsOf(rounds []repo.Record, names []string) (c gameDetails) {
	c.Titles = append([]string{"Round"}, names...)
	for _, round := range rounds {
		c.Rows = append(c.Rows, append([]string{strconv.Itoa(round.Number)}, convert(round.Result.Seats, func(seat games.SeatResult) string {
			return ticked(seat.Throw, seat.Outcome == games.Win)
		})...))
	}
	c.Lead = "✓ marks the throw that won."
	return c
}

func roundsOf(melee games.Result, names []string) (c gameDetails) {
	c.Titles = append([]string{"Round"}, names...)
	for i, seat := range melee.Seats {
		c.Lead += names[i] + ": " + sanitized(seat.Knight.Weapon+", "+seat.Knight.Armor) + ". "
	}
	c.Lead += "After each choice stand the hitpoints left."
	for pair := range slices.Chunk(melee.Rounds, 2) {
		c.Rows = append(c.Rows, append([]string{strconv.Itoa(pair[0].Round)}, convert(pair, func(round games.RoundResult) string {
			return sanitized(round.Choice) + " " + strconv.Itoa(round.Hitpoints)
		})...))
	}
	return c
}

func levelsOf(records []repo.Record, names []string) (c gameDetails) {
	c.Titles = append([]string{"Level"}, names...)
	for _, record := range records {
		for i, level := range record.Result.Levels {
			if i == 0 || level.Level != record.Result.Levels[i-1].Level {
				c.Rows = append(c.Rows, append([]string{strconv.Itoa(level.Level)}, slices.Repeat([]string{"-"}, len(names))...))
			}
			c.Rows[len(c.Rows)-1][level.Seat] = ticked(strconv.Itoa(level.Score), level.Cleared)
		}
	}
	if len(c.Rows) > 0 {
		c.Lead = "✓ marks a level that was cleared."
	}
	return c
}

func ticked(text string, tick bool) string {
	if tick {
		return "✓ " + text
	}
	return text
}

// strikesOf replays a duel to list its strikes, since the ledger stores only its moves.
func (m *builder) strikesOf(duel repo.Record) (c gameDetails) {
	var knights []string
	for i, seat := range duel.Result.Seats {
		k := seat.Knight
		knights = append(knights, sanitized(duel.Players[i]+" as "+k.Name+": "+k.Weapon+", "+k.Armor+", "+countWithCommas(k.Hitpoints, "hitpoint")+"."))
	}
	c.Lead, c.Titles = strings.Join(knights, " ")+" Left is what the defender then had.", []string{"Round", "Attacker", "Damage", "Left"}
	contest, err := knightfight.Game().Start(duel.Setup)
	for i := 0; i < len(duel.Moves) && err == nil; i++ {
		var event games.Event
		event, err = contest.Apply(duel.Moves[i])
		fight, _ := event.(knightfight.Event)
		for _, strike := range fight.Strikes {
			c.Rows = append(c.Rows, []string{strconv.Itoa(strike.Round), sanitized(strike.Attacker), strconv.Itoa(strike.Damage), strconv.Itoa(strike.Left)})
		}
	}
	return c
}
