package page

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"tmge/players"
)

// colours is how many the style sheet has for people.
const colours = 10

// Badge is a player as every page shows them.
type Badge struct {
	players.Player
	Initial string
	// Colour is the number of a colour in the style sheet. 0 is grey, for computer players and removed ones.
	Colour int
	// URL is that of their page or section, or "".
	URL string
	// Own is true if this is the signed-in reader.
	Own bool
}

// BadgeOf returns a player's badge without a link.
func BadgeOf(player players.Player) Badge {
	player.Name = sanitized(player.Name)
	first, _ := ansi.FirstGraphemeCluster(player.Name, ansi.GraphemeWidth)
	b := Badge{Player: player, Initial: strings.ToUpper(first)}
	if player.ID != 0 && !player.IsBot {
		b.Colour = int(player.ID%colours) + 1
	}
	return b
}

func (m *builder) linked(player players.Player) Badge {
	b := BadgeOf(player)
	if player.ID != 0 {
		b.URL, b.Own = m.link(memberAddress(player.ID)), player.ID == m.Reader
	}
	return b
}

func (m *builder) badge(name string) Badge {
	player := m.byName[name]
	player.Name = name // it may have been given since the players were read
	return m.linked(player)
}
