package notify

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"

	"tmge/cmd/tmge/internal/words/phrase"
)

// Format is the form in which a destination takes its messages.
type Format string

// The formats. Slack's is Mattermost's too.
const (
	JSON    Format = "json"
	Slack   Format = "slack"
	Discord Format = "discord"
	Ntfy    Format = "ntfy"
)

// Formats lists the formats, the default first.
func Formats() []Format { return []Format{JSON, Slack, Discord, Ntfy} }

// FormatFor returns the format of a well-known service's webhook, and otherwise the default.
func FormatFor(address *url.URL) Format {
	switch strings.ToLower(address.Hostname()) {
	case "hooks.slack.com":
		return Slack
	case "discord.com", "discordapp.com":
		return Discord
	case "ntfy.sh":
		return Ntfy
	}
	return JSON
}

// linkBytes is kept free for a message's link: a club's URL of 200 bytes, and an event's path.
const linkBytes = 300

// maxTextBytes returns how many bytes of text a message may have. Discord refuses over 2,000 characters,
// Slack splits a text at 4,000, and ntfy makes an attachment of over 4,096 bytes.
func (f Format) maxTextBytes() int {
	if f == Discord {
		return 2000 - linkBytes
	}
	return 4000 - linkBytes
}

// escape keeps a text, and so the names in it, from being read as more than text.
func (f Format) escape(text string) string {
	switch f {
	case Slack:
		return phrase.Slack(text)
	case Discord:
		return phrase.Markdown(text)
	case Ntfy:
		return phrase.Unlinked(text)
	}
	return text
}

// take returns the first lines that make one message, and at least one. In the JSON format, they all have one type.
func (f Format) take(lines []line) []line {
	for count := 2; count <= len(lines); count++ {
		if f == JSON && lines[count-1].kind != lines[0].kind || len(f.escape(join(lines[:count]))) > f.maxTextBytes() {
			return lines[:count-1]
		}
	}
	return lines
}

// text returns a message's text. It is cut short only if a line is too long by itself, or has grown since it was taken.
func (f Format) text(m message) string {
	text := f.escape(join(m.lines))
	if len(text) <= f.maxTextBytes() {
		return text
	}
	text = text[:f.maxTextBytes()-len("…")]
	if space := strings.LastIndexAny(text, " \n"); space > 0 {
		text = text[:space+1] // cut at a space, so that no escape sequence is split
	}
	return strings.ToValidUTF8(text, "") + "…"
}

type (
	jsonBody struct {
		ID     string  `json:"id"`
		Type   string  `json:"type"`
		Text   string  `json:"text"`
		Player *string `json:"player"`
		Event  *string `json:"event"`
		Game   *string `json:"game"`
		URL    *string `json:"url"`
		At     string  `json:"at"`
	}
	slackBody struct {
		Text string `json:"text"`
	}
	discordBody struct {
		Content  string `json:"content"`
		Mentions struct {
			Parse [0]string `json:"parse"`
		} `json:"allowed_mentions"`
	}
)

func (f Format) encode(m message) request {
	text, link := f.text(m), ""
	if m.link != "" {
		link = "\n<" + m.link + ">" // to Slack a link, and to Discord one without a preview
	}
	switch f {
	case Slack:
		return asJSON(slackBody{text + link})
	case Discord:
		return asJSON(discordBody{Content: text + link})
	case Ntfy:
		header := http.Header{"Content-Type": {"text/plain; charset=utf-8"}}
		if m.link != "" {
			header.Set("Click", m.link)
		}
		return request{header, []byte(text)}
	}
	event, game := m.common(func(l line) string { return l.event }), m.common(func(l line) string { return l.game })
	at := cmp.Or(m.lines[0].at, m.at).UTC().Format("2006-01-02T15:04:05.000Z")
	return asJSON(jsonBody{m.id, m.lines[0].kind, text, orNull(m.player), orNull(event), orNull(game), orNull(m.link), at})
}

func asJSON[Body any](body Body) request {
	encoded, _ := json.Marshal(body) // plain data always encodes
	return request{http.Header{"Content-Type": {"application/json"}}, encoded}
}

func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
