package members

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"time"

	"tmge/cmd/tmge/internal/club/news"
	"tmge/repo"
)

// The most characters in the club's name and in its notice.
const (
	maxClubName = 40
	MaxNotice   = 200
)

// The names of their settings in the ledger.
const (
	settingName   = "name"
	settingNotice = "notice"
)

// ClubInfo is the club's name and notice, which every home screen shows. Either may be "".
type ClubInfo struct{ Name, Notice string }

// ReadClubInfo returns the club's name and notice.
func ReadClubInfo(r *repo.Reader) (ClubInfo, error) {
	name, nameErr := r.ClubSetting(settingName)
	notice, err := r.ClubSetting(settingNotice)
	return ClubInfo{name, notice}, cmp.Or(nameErr, err)
}

// cleanLine makes one line of a typed text, without the direction marks that come with pasting.
func cleanLine(what, typed string, most int) (string, error) {
	if !utf8.ValidString(typed) {
		return "", Refusal(what + " must be valid UTF-8 text")
	}
	isMark := func(r rune) bool { return unicode.Is(unicode.Bidi_Control, r) || r == '\ufeff' || r == '\u200b' }
	line := strings.Join(strings.Fields(strings.Join(strings.FieldsFunc(typed, isMark), "")), " ")
	if strings.ContainsFunc(line, unicode.IsControl) {
		return "", Refusal(what + " cannot contain control characters")
	}
	if length := utf8.RuneCountInString(line); length > most {
		return "", Refusal(fmt.Sprintf("%s has at most %d characters, and this has %d", what, most, length))
	}
	return line, nil
}

// SetClubName names the club, or with "" leaves it without a name, and says what it did.
func (r Registry) SetClubName(ctx context.Context, typed string) (done string, err error) {
	name, err := cleanLine("the club's name", typed, maxClubName)
	if err != nil {
		return "", err
	}
	err = r.update(ctx, RoleOrganiser, "name the club", func(w *repo.Writer, _ Authority) error {
		return w.SetClubSetting(settingName, name)
	})
	if name == "" {
		return "The club has no name now.", err
	}
	return "The club is now called " + name + ".", err
}

// SetNotice replaces the notice, or with "" clears it, and says what it did.
func (r Registry) SetNotice(ctx context.Context, typed string) (done string, err error) {
	notice, err := cleanLine("the notice", typed, MaxNotice)
	if err != nil {
		return "", err
	}
	err = r.update(ctx, RoleModerator, "set the notice", func(w *repo.Writer, by Authority) error {
		old, err := w.ClubSetting(settingNotice)
		if err != nil || old == notice {
			done = "That is the notice already; nothing changed."
			if notice == "" {
				done = "There is no notice; nothing changed."
			}
			return err
		}
		if err := replaceNotice(w, notice); err != nil || notice == "" {
			done = "Cleared the notice."
			return cmp.Or(err, by.Log(w, r.Now(), done))
		}
		done = "The notice is on every home now."
		posted := news.For(0, r.Now(), news.Notice{Text: notice})
		posted.Key = repo.NewsKeyNotice
		return cmp.Or(by.Log(w, r.Now(), "Set the notice: "+notice), news.Post(w, posted))
	})
	return done, err
}

// replaceNotice stores a notice, and removes the news of the one before.
func replaceNotice(w *repo.Writer, notice string) error {
	update, err := news.Compare(w.Reader, news.OfTypes(news.Notice{}), nil, time.Time{})
	return cmp.Or(err, update.Apply(w), w.SetClubSetting(settingNotice, notice))
}
