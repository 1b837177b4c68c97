package phrase

import (
	"strings"
	"testing"
)

func TestANameIsNeverAMentionALinkOrMarkup(t *testing.T) {
	// A middle dot stands for the space that has no width.
	for _, c := range []struct{ text, unlinked, markdown, slack string }{
		{"Ann wins at 12:30, by 1.5.", "Ann wins at 12:30, by 1.5.", "Ann wins at 12:30, by 1.5.", "Ann wins at 12:30, by 1.5."},
		{"@@here #all", "@·@·here #·all", "@·@·here #·all", "@·@·here #·all"},
		{"<!channel> <@U1>", "<!channel> <@·U1>", `\<!channel> \<@·U1>`, "&lt;!channel&gt; &lt;@·U1&gt;"},
		{"[a](http://b.c)", "[a](http:·//b.·c)", `\[a\](http:·//b.·c)`, "[a]·(http:·//b.·c)"},
		{"*a* __b__ c_d ~e~ `f`", "*a* __b__ c_d ~e~ `f`", "\\*a\\* \\_\\_b\\_\\_ c\\_d \\~e\\~ \\`f\\`", "∗a∗ ˍˍbˍˍ c_d ∼e∼ ˋfˋ"},
		{"a :100: &lt;", "a :·100: &lt;", "a :·100: &·lt;", "a :·100: &amp;lt;"},
		{"> a\n1. b\n# c", "> a\n1. b\n# c", "·> a\n·1. b\n·# c", "·&gt; a\n·1. b\n·# c"},
	} {
		for i, got := range []string{Unlinked(c.text), Markdown(c.text), Slack(c.text)} {
			if got, want := strings.ReplaceAll(got, zeroWidthSpace, "·"), []string{c.unlinked, c.markdown, c.slack}[i]; got != want {
				t.Errorf("%q became %q, want %q", c.text, got, want)
			}
		}
	}
}
