package event

import (
	"strings"

	"tmge/cmd/tmge/internal/front/dialog"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/dates"
	"tmge/players/events"
)

// dateSettings returns the form's rows for the calendar.
func (f *form) dateSettings() []setting {
	start, end, round := "Now", "When all is played", "No deadline"
	zone, asked := f.stage.Zone(), f.shownPlan()
	asked.Every = "" // an invalid repeat is reported when the form is submitted
	calendar, _ := asked.Calendar(f.stage.Client.Now())
	if f.plan.Starts != "" {
		start = dates.Full(calendar.StartsAt.In(zone))
	}
	if f.plan.Ends != "" {
		end = dates.Full(calendar.EndsAt.In(zone))
	} else if f.plan.Kind == events.Sprint && f.forAnyone() {
		end = "When it is closed"
	}
	if calendar.RoundLength > 0 {
		round = dates.SpanText(calendar.RoundLength)
	}
	settings := []setting{{"Starts", start, f.promptFor(&f.plan.Starts, "When does it start?", dialog.WhenAdvice)}}
	if f.plan.Kind != events.Sprint {
		settings = append(settings, setting{"Round", round, f.promptFor(&f.plan.Round, "How long may a round take?", dialog.SpanAdvice)})
	}
	settings = append(settings, setting{"Ends", end, f.promptFor(&f.plan.Ends, "When does it end?", dialog.WhenAdvice)})
	if f.plan.Starts != "" {
		repeats := "No"
		if f.plan.Every != "" {
			repeats = "Every " + f.plan.Every
		}
		settings = append(settings, setting{"Repeats", repeats, func(step int) {
			f.plan.Every = cycle([]string{"", "day", "week", "month"}, f.plan.Every, step)
		}})
	}
	if f.plan.MayBeForAnyone() {
		who := "Those ticked"
		if f.forAnyone() {
			who = "Anyone"
		}
		settings = append(settings, setting{"For", who, func(int) { f.onlyTicked = !f.onlyTicked }})
	}
	return settings
}

func (f *form) forAnyone() bool { return f.plan.MayBeForAnyone() && !f.onlyTicked }

// promptFor returns a setting's change function that prompts for a date or span, and stores it in text if the calendar is then
// valid.
func (f *form) promptFor(text *string, question, advice string) func(int) {
	return func(int) {
		s := f.stage
		s.Push(&stage.Prompt{Stage: s, Title: "New event", Question: question, Advice: advice + " Leave it empty for none.", Accept: func(answer string) error {
			before := *text
			*text = strings.TrimSpace(answer)
			asked := f.shownPlan()
			asked.Every = ""
			if _, err := asked.Calendar(s.Client.Now()); err != nil {
				*text = before
				return err
			}
			s.Pop()
			return nil
		}})
	}
}
