package players

import (
	"fmt"
	"strings"
)

// Bot is the strength of a computer player. The zero value is no computer player.
type Bot string

const (
	Easy   Bot = "easy"
	Medium Bot = "medium"
	Hard   Bot = "hard"
)

// Bots lists the computer players, weakest first.
func Bots() []Bot { return []Bot{Easy, Medium, Hard} }

// ParseBot reads "easy", "medium" or "hard", in any case.
func ParseBot(text string) (Bot, error) {
	for _, bot := range Bots() {
		if strings.EqualFold(strings.TrimSpace(text), string(bot)) {
			return bot, nil
		}
	}
	return "", fmt.Errorf("there is no computer player %q; choose easy, medium or hard", text)
}

// BotNamed returns the computer player that has this name, in any spelling of it.
func BotNamed(name string) (Bot, bool) {
	key := Key(name)
	for _, bot := range Bots() {
		if key == strings.ToLower(bot.Name()) || key == "computer ("+string(bot)+")" {
			return bot, true
		}
	}
	return "", false
}

// Name returns the name under which the computer player stands in the ledger.
func (b Bot) Name() string {
	switch b {
	case "":
		return ""
	case Easy:
		return "Computer"
	}
	return "Computer (" + string(b) + ")"
}
