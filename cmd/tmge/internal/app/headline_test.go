package app

import (
	"testing"

	"tmge/cmd/tmge/internal/club/news"
)

func TestNextWeeksSignUpDoesNotHideACall(t *testing.T) {
	call, signUp := news.FixtureReady{Event: "Friday"}, news.EventOpened{Event: "Friday 2027-01-08"}
	if got := Headline([]Happening{call, signUp}); got != call {
		t.Errorf("of both, the headline is %+v", got)
	}
	if got := Headline([]Happening{signUp}); got != signUp {
		t.Errorf("alone, the headline is %+v", got)
	}
}
