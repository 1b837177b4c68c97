package narrate

import "tmge/cmd/tmge/internal/club/news"

func moderationNews(happening news.Happening) string {
	switch h := happening.(type) {
	case news.Notice:
		return "New notice: " + h.Text
	case news.ModeratorActed:
		return "Moderator " + h.By + ": " + h.Text
	}
	return ""
}
