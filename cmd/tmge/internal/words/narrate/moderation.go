package narrate

import "tmge/cmd/tmge/internal/club/news"

func moderationNews(happening news.Happening) string {
	switch h := happening.(type) {
	case news.Notice:
		return "New notice: " + h.Text
	case news.RoleChanged:
		if h.Moderator {
			return "You are a moderator now. The menu's Club entry has what you can do."
		}
		return "You are no longer a moderator."
	case news.ModeratorActed:
		return "Moderator " + h.By + ": " + h.Text
	}
	return ""
}
