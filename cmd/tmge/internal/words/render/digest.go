package render

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/words/dates"
	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/reports"
)

// Markdown is a format of the digest alone.
const Markdown Format = "markdown"

const (
	digestClimbers = 3
	// digestEvents is the most lines of one kind in the text of a digest.
	digestEvents = 5
)

// digestLine is one fact of a digest.
type digestLine struct {
	Kind   string     `json:"kind"`
	Player *userText  `json:"player"`
	Game   *string    `json:"game"`
	Event  *userText  `json:"event"`
	Figure *int       `json:"figure"`
	At     *timestamp `json:"at"`
	Text   userText   `json:"text"`
}

func (l digestLine) csv() [][]string {
	return [][]string{fields(l.Kind, l.Player, l.Game, l.Event, l.Figure, l.At, l.Text)}
}

// Digest writes the highlights of the filter's dates in a few lines. Without a first day, those are seven days.
func (p Printer) Digest(ctx context.Context, filter reports.Filter) error {
	return p.print(func(s *sheet) error {
		title, lines, err := s.digest(ctx, filter)
		switch {
		case err != nil:
			return err
		case s.Format == CSV || s.Format == JSON:
			return exportAll(ctx, s, "kind,player,game,event,figure,at,text", lines)
		case s.Format == Markdown:
			s.line("**" + title + "**\n")
		default:
			s.heading(0, title)
		}
		if len(lines) == 0 {
			return s.line("Nothing was played.")
		}
		for _, text := range digestTexts(lines) {
			if s.Format == Markdown {
				s.line("- " + phrase.Markdown(phrase.Sanitize(text)))
			} else {
				s.paragraph(plain, s.name(text))
			}
		}
		return nil
	})
}

// DigestText returns the title and the lines of [Printer.Digest]. It has no lines if there is nothing to tell.
func (p Printer) DigestText(ctx context.Context, filter reports.Filter) (title string, lines []string, err error) {
	title, facts, err := p.sheet().digest(ctx, filter)
	return title, convert(digestTexts(facts), phrase.Sanitize), err
}

// digestTexts returns the lines' texts, and replaces those beyond digestEvents of one kind with a count.
func digestTexts(lines []digestLine) (texts []string) {
	counts := map[string]int{}
	for i, line := range lines {
		lastOfKind := i == len(lines)-1 || lines[i+1].Kind != line.Kind
		if counts[line.Kind]++; counts[line.Kind] <= digestEvents {
			texts = append(texts, string(line.Text))
		} else if lastOfKind {
			texts = append(texts, fmt.Sprintf("And %d more like that.", counts[line.Kind]-digestEvents))
		}
	}
	return texts
}

func (s *sheet) digest(ctx context.Context, filter reports.Filter) (title string, lines []digestLine, err error) {
	now := s.Now.In(s.Zone)
	end := cmp.Or(filter.Until, dates.Start(now, 1)).In(s.Zone)
	filter.Since = cmp.Or(filter.Since, dates.Start(end, -7)).In(s.Zone)
	title = "The digest of " + filter.Since.Format("Mon 2 Jan 2006")
	if last := dates.Start(end, -1); last.After(filter.Since) {
		title += " to " + last.Format("Mon 2 Jan 2006")
	}
	h, err := reports.Digest(ctx, s.ledger, filter)
	if h.Games > 0 {
		text := fmt.Sprintf("%s played %s.", phrase.Count(h.Players, "player"), phrase.Count(h.Games, "game"))
		lines = append(lines, digestLine{Kind: "games", Figure: &h.Games, Text: userText(text)})
	}
	for _, e := range slices.Backward(h.Won) {
		for _, seed := range e.Champions {
			verb := "won"
			if len(e.Champions) > 1 {
				verb = "shared"
			}
			line := eventLine("winner", e, e.EndedAt(e.Fixtures), fmt.Sprintf("%s %s %s.", e.Entrant(seed).Name, verb, e.Name))
			line.Player = new(userText(e.Entrant(seed).Name))
			lines = append(lines, line)
		}
	}
	add := func(kind string, feat reports.PlayerFigure, text string) {
		lines = append(lines, digestLine{
			Kind: kind, Player: new(userText(feat.Player)), Game: unlessZero(feat.Game), Figure: &feat.Figure, Text: userText(feat.Player + text),
		})
	}
	for _, feat := range h.MostWins {
		if len(h.MostWins) > 1 {
			add("most_wins", feat, fmt.Sprintf(" tied for most wins: %d.", feat.Figure))
		} else {
			add("most_wins", feat, fmt.Sprintf(" won most games: %d.", feat.Figure))
		}
	}
	for _, feat := range h.Climbers[:min(len(h.Climbers), digestClimbers)] {
		add("climber", feat, fmt.Sprintf(" climbed %s in %s.", phrase.Count(feat.Figure, "rating point"), s.Title(feat.Game)))
	}
	for _, feat := range h.Records {
		if KindOf(feat.Game).Family == kinds.Tiles {
			add("record", feat, fmt.Sprintf(" set the record in %s: %d.", s.Title(feat.Game), feat.Figure))
		}
	}
	if !end.Before(dates.Start(now, -1)) { // the digest of an earlier week leaves out what is due now
		lines = append(lines, dueLines(h.Ongoing, now)...)
	}
	return title, lines, err
}

// dueLines describes the next date of each event, the soonest first and those without one last.
func dueLines(ongoing []reports.Event, now time.Time) (lines []digestLine) {
	for _, e := range ongoing {
		next, what := e.EndsAt, "ends"
		if e.Open() {
			next, what = e.StartsAt, "starts"
		}
		for _, f := range eventview.Playable(e) {
			if !f.DueAt.IsZero() && (next.IsZero() || f.DueAt.Before(next)) {
				next, what = f.DueAt, "next deadline"
			}
		}
		text := e.Name + ": " + eventview.State(e)
		if !next.IsZero() {
			text += fmt.Sprintf("; %s %s", what, dates.Short(next.In(now.Location())))
		}
		lines = append(lines, eventLine("due", e, next, text+"."))
	}
	never := new(timestamp("never")) // sorts after every year
	slices.SortStableFunc(lines, func(a, b digestLine) int { return cmp.Compare(*cmp.Or(a.At, never), *cmp.Or(b.At, never)) })
	return lines
}

func eventLine(kind string, e reports.Event, at time.Time, text string) digestLine {
	return digestLine{Kind: kind, Game: &e.Game, Event: new(userText(e.Name)), At: optionalTimestamp(at), Text: userText(text)}
}
