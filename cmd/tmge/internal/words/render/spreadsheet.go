package render

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// userText is a name. In CSV it gets an apostrophe if a spreadsheet would take it for anything but text.
type userText string

func (t userText) String() string {
	if text := string(t); isFormula(text) || isConstant(text) || looksNumeric(text) {
		return "'" + text
	}
	return string(t)
}

// The words that spreadsheets know in English, German, French, Spanish, Portuguese, Italian and Dutch.
const (
	constantWords = "true false wahr falsch vrai faux verdadero falso verdadeiro vero waar onwaar " +
		"#n/a #ref! #name? #value! #num! #null! #div/0!"
	monthWords = "january february march april may june july august september october november december " +
		"januar februar märz mrz mai juni juli oktober dezember " +
		"janvier février mars avril juin juillet août septembre octobre novembre décembre " +
		"enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre " +
		"janeiro fevereiro março maio junho julho setembro outubro novembro dezembro " +
		"gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre januari februari maart mrt mei augustus"
	// numericWords may stand in a number or a time: 1e5, 3 pm.
	numericWords = "e a p am pm"
)

func isFormula(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return strings.ContainsRune("=+-@\t\r＝＋－＠", first)
}

func isConstant(text string) bool {
	return len(text) <= len("verdadeiro") && slices.Contains(strings.Fields(constantWords), strings.ToLower(text))
}

// looksNumeric reports whether a text reads as a number, an amount, a date or a time.
func looksNumeric(text string) bool {
	if !strings.ContainsFunc(text, unicode.IsDigit) {
		return false
	}
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return unicode.IsDigit(r) || unicode.Is(unicode.Sc, r) || strings.ContainsRune(" .,:/-+%()", r)
	})
	first, _ := utf8.DecodeRuneInString(text)
	return !slices.ContainsFunc(words, func(word string) bool {
		isUnit := slices.Contains(strings.Fields(numericWords), word) && (word == "e" || unicode.IsDigit(first))
		return !isUnit && !isMonth(word)
	})
}

// isMonth knows a month by its name, or by its first three or four letters.
func isMonth(word string) bool {
	letters := utf8.RuneCountInString(word)
	for month := range strings.FieldsSeq(monthWords) {
		if word == month || (letters == 3 || letters == 4) && strings.HasPrefix(month, word) {
			return true
		}
	}
	return false
}

// withDecimalComma rewrites a field that is a fraction. A name that looks like one has its apostrophe by then.
func withDecimalComma(field string) string {
	digits := func(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
	whole, fraction, _ := strings.Cut(field, ".")
	if digits(strings.TrimPrefix(whole, "-")) && digits(fraction) {
		return whole + "," + fraction
	}
	return field
}
