package narrate

import (
	"tmge/cmd/tmge/internal/club/news"
	"tmge/cmd/tmge/internal/words/phrase"
)

func moderationNews(happening news.Happening) string {
	switch h := happening.(type) {
	case news.Notice:
		return "New notice: " + h.Text
	case news.RoleChanged:
		if h.Moderator {
			return "You are a moderator now. Your tools are under Club."
		}
		return "You are no longer a moderator."
	case news.ModeratorActed:
		return "Moderator " + h.By + ": " + h.Text
	}
	return ""
}

// Voided confirms how many games were made void, or else put back.
func Voided(changed int, void bool) string {
	switch {
	case changed == 0 && void:
		return "Already void; nothing changed."
	case changed == 0:
		return "Not void; nothing changed."
	case void:
		return "Made " + phrase.Count(changed, "game") + " void."
	}
	return "Put " + phrase.Count(changed, "game") + " back."
}
