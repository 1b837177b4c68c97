package phrase

import (
	"strings"
	"unicode"
)

// zeroWidthSpace is invisible, but splits what a chat would parse as one token.
const zeroWidthSpace = "\u200b"

var (
	// outerUnderscores are those that can begin or end emphasis.
	outerUnderscores = LazyRegexp(`\b_+|_+\b`)
	// blockStart matches a line that would be a list, a heading or a quotation.
	blockStart = LazyRegexp(`(?m)^([-+#>=]|\d+[.)] )`)
)

// Unlinked keeps a chat or a phone from reading @name, #channel, :emoji:, scheme://host or example.org
// in a text as more than text. Times and decimals stay as they are.
func Unlinked(text string) string {
	var out strings.Builder
	var twoBack, last rune
	for _, r := range text {
		inTime := unicode.IsDigit(twoBack) && unicode.IsDigit(r)
		if !unicode.IsSpace(r) && (last == '@' || last == '#' || last == ':' && !inTime || last == '.' && unicode.IsLetter(r)) {
			out.WriteString(zeroWidthSpace)
		}
		out.WriteRune(r)
		twoBack, last = last, r
	}
	return out.String()
}

// Markdown escapes a text so that Markdown, and Discord's dialect of it, shows it as it is.
func Markdown(text string) string {
	escape := strings.NewReplacer(`\`, `\\`, "*", `\*`, "_", `\_`, "~", `\~`, "`", "\\`", "|", `\|`, "[", `\[`, "]", `\]`, "<", `\<`, "&", "&"+zeroWidthSpace)
	return blockStart().ReplaceAllString(escape.Replace(Unlinked(text)), zeroWidthSpace+"$1")
}

// Slack is [Markdown] for Slack and Mattermost. They share no way to escape emphasis, so its signs are replaced by look-alikes.
func Slack(text string) string {
	text = outerUnderscores().ReplaceAllStringFunc(Unlinked(text), func(signs string) string { return strings.Repeat("ˍ", len(signs)) })
	escape := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "*", "∗", "~", "∼", "`", "ˋ", "](", "]"+zeroWidthSpace+"(", `\`, `\`+zeroWidthSpace)
	return escape.Replace(blockStart().ReplaceAllString(text, zeroWidthSpace+"$1"))
}
