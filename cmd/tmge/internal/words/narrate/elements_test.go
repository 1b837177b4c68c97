package narrate

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"tmge/games/quest"
)

func TestEachNoveltyIsDemonstratedAlone(t *testing.T) {
	novelties, met := NewElements(quest.Rules().Campaign), []string{}
	for _, level := range slices.Sorted(maps.Keys(novelties)) {
		if len(novelties[level]) > 1 {
			t.Errorf("level %d brings in more than the one element that its card has room for", level)
		}
		element := novelties[level][0]
		met = append(met, fmt.Sprint(level, " ", element.Name))
		if fault := demoFault(element); fault != "" {
			t.Errorf("%s: %s", element.Name, fault)
		}
	}
	want := []string{"1 Orders", "3 Special tiles", "6 Jelly", "9 Holes", "13 Crates", "18 Thick jelly", "23 Keys", "31 Cages", "41 Moss"}
	if !slices.Equal(met, want) {
		t.Errorf("the novelties are %q, want %q", met, want)
	}
}

func demoFault(element Element) string {
	events, err := element.Demonstrate()
	if err != nil {
		return err.Error()
	}
	for _, event := range events {
		steps := 1
		if element.Name == "Keys" {
			steps = 2 // the run, and the key's leaving
		}
		if len(event.Steps) != steps || event.Points > 4 || event.Redealt != nil || event.Ended != nil {
			return "too much happens: " + event.String()
		}
	}
	return ""
}
