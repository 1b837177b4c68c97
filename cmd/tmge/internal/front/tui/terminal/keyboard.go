package terminal

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	uv "github.com/charmbracelet/ultraviolet"
)

// Key is a key press.
type Key struct {
	// Name is such as "a", "A", "enter" or "ctrl+c", whatever the layout and Caps Lock.
	Name string
	// Text is what the key types, if anything.
	Text string
	// Held is true if the keyboard is repeating the key.
	Held bool
}

// Most terminals send a held key as repeated presses, so it is recognised by timing: one press, a delay, and then presses
// faster than anyone types.
const (
	// Keys less than burstGap apart were sent together, which says nothing of how they were pressed.
	burstGap  = 8 * time.Millisecond
	repeatGap = 100 * time.Millisecond
	// A held key stays held through a gap shorter than releaseGap.
	releaseGap   = 200 * time.Millisecond
	longestDelay = time.Second
	// heldRunLength is how many quick presses make a held key even without the delay.
	heldRunLength = 3
)

// keyboard gives keys their names, and detects auto-repeat.
type keyboard struct {
	last   Key
	lastAt time.Time
	// delayed is true if the last press came a repeat delay after one of the same key.
	delayed bool
	// run counts the quick presses in a row.
	run int
}

// press returns a key, unless it only modifies others.
func (k *keyboard) press(raw uv.Key, now time.Time) (Key, bool) {
	if uv.KeyLeftShift <= raw.Code && raw.Code <= uv.KeyIsoLevel5Shift ||
		raw.Code == uv.KeyCapsLock || raw.Code == uv.KeyNumLock || raw.Code == uv.KeyScrollLock {
		return Key{}, false
	}
	key := Key{Name: nameOf(raw), Text: raw.Text}
	if raw.Mod&commandModifiers != 0 {
		key.Text = ""
	}
	key.Held = k.seemsHeld(key, now.Sub(k.lastAt)) || raw.IsRepeat
	k.last, k.lastAt = key, now
	return key, true
}

func (k *keyboard) seemsHeld(key Key, gap time.Duration) bool {
	switch {
	case key.Name != k.last.Name:
		k.delayed, k.run = false, 0
	case gap < burstGap, k.last.Held && gap < releaseGap:
		return k.last.Held
	case gap < repeatGap:
		k.run++
		// Enter is often pressed in a hurry through several screens, so it needs the surer sign.
		return k.run >= heldRunLength || k.delayed && len(key.Name) == 1
	default:
		k.delayed, k.run = releaseGap <= gap && gap < longestDelay, 0
	}
	return false
}

// commandModifiers is the modifiers with which a key types nothing.
const commandModifiers = uv.ModCtrl | uv.ModAlt | uv.ModMeta | uv.ModHyper | uv.ModSuper

func nameOf(key uv.Key) string {
	if key.Mod&commandModifiers != 0 {
		key.Code = latinKey(key.Code, key.BaseCode)
		if name := key.Keystroke(); name != "ctrl+j" {
			return name
		}
		return "enter" // what Enter became if it was typed before the terminal was ours
	}
	typed, size := utf8.DecodeRuneInString(key.Text)
	if size == 0 || size < len(key.Text) || typed == ' ' {
		return key.String()
	}
	latin := latinKey(unicode.ToLower(typed), key.BaseCode)
	shifted := key.Mod.Contains(uv.ModShift) || unicode.IsUpper(typed) && !key.Mod.Contains(uv.ModCapsLock)
	if shifted {
		latin = unicode.ToUpper(latin)
	}
	return string(latin)
}

// latinKey returns the Latin character on the key of one from another script. The terminal may
// have reported it as base; otherwise the script's usual layout is assumed.
func latinKey(typed, base rune) rune {
	const fullWidth = '！' - '!' // what East Asian input methods add
	switch {
	case typed < utf8.RuneSelf || typed > unicode.MaxRune:
		return typed
	case '！' <= typed && typed <= '～':
		return typed - fullWidth
	case typed == '؟':
		return '?'
	case unicode.Is(unicode.Latin, typed):
		return typed
	case ' ' < base && base < utf8.RuneSelf:
		return base
	}
	for _, layout := range layouts() {
		if before, _, found := strings.Cut(layout, string(typed)); found {
			return rune(latinLayout[utf8.RuneCountInString(before)])
		}
	}
	return typed
}

const latinLayout = "qwertyuiopasdfghjklzxcvbnm"

// layouts lists what the keys of latinLayout type in other scripts, with a dot where that
// is no letter of its own.
func layouts() []string {
	return []string{
		"йцукенгшщзфывапролдячсмить", // Russian
		"...........і..............", // Ukrainian, where it differs
		".ςερτυθιοπασδφγηξκλζχψωβνμ", // Greek
		"..קראטוןםפשדגכעיחלךזסבהנמצ", // Hebrew
		"ضصثقفغعهخحشسيبلاتنمئءؤر.ىة", // Arabic
		"............ی......ظطز.ذدپ", // Persian, where it differs
		"ქწერტყუიოპასდფგჰჯკლზხცვბნმ", // Georgian
		"ๆไำพะัีรนยฟหกดเ้่าสผปแอิืท", // Thai
		"ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ", // Korean
	}
}
