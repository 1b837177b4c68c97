package events

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/club/members"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players"
	"tmge/players/events"
	"tmge/repo"
)

// This file has who may make and manage events, and a moderator's limits in them.

const errMember members.Refusal = "only the club's organiser or a moderator can start an event or rule on one"

// authority returns the session's role, and refuses one that is neither the organiser nor a moderator.
func (sv *Service) authority(r *repo.Reader) (members.Authority, error) {
	by, err := members.Actor{Member: sv.session.MemberID(), Key: sv.session.SignedInWith()}.Authority(r)
	if err == nil && !by.Role.Moderates() {
		err = errMember
	}
	return by, err
}

// MayRule reports whether the session is the organiser's or a moderator's.
func (sv *Service) MayRule() bool { return sv.MayRuleIn(events.Event{}) }

// MayRuleIn is [Service.MayRule] for one event. It is for choosing what to offer: each ruling is checked as it is made.
func (sv *Service) MayRuleIn(event events.Event) bool {
	return sv.session.MemberID() == 0 || sv.view(context.Background(), func(r *repo.Reader) error {
		by, err := sv.authority(r)
		if err != nil {
			return err
		}
		return refuseEntrant(by, event)
	}) == nil
}

func refuseEntrant(by members.Authority, event events.Event) error {
	if by.Role == members.RoleModerator && event.SeedOf(by.Player.ID) != 0 {
		return members.Refusal(fmt.Sprintf("you entered %s, so you make no ruling in it; its deadlines, the organiser or another moderator can", event.Name))
	}
	return nil
}

// refuseUnknownPlayers keeps a moderator from making a profile that nobody could sign in to.
func refuseUnknownPlayers(by members.Authority, event events.Event) error {
	i := slices.IndexFunc(event.Entrants, func(e events.Entrant) bool { return e.Player == 0 && !e.Withdrawn })
	if by.Role != members.RoleModerator || i < 0 {
		return nil
	}
	name := event.Entrants[i].Name
	cause := members.Refusal(fmt.Sprintf("there is no player %q", name))
	return phrase.Advice{Cause: cause.Error(), Err: cause, Remedy: "; %s makes them one", Command: "club invite " + phrase.ShellWord(name)}
}

// applyRuling is amend for the organiser and the moderators. A moderator's limits are checked against the changed
// event, so they hold for every kind of ruling.
func (sv *Service) applyRuling(ctx context.Context, name string, ruling func(s *eventState, at time.Time) (string, error)) (string, error) {
	if !sv.MayRule() {
		return "", errMember
	}
	return sv.amend(ctx, name, func(s *eventState, at time.Time) (string, error) {
		by, err := sv.authority(s.reader)
		if err == nil {
			err = refuseEntrant(by, s.Event)
		}
		if err != nil {
			return "", err
		}
		before := s.Event
		before.Entrants = slices.Clone(before.Entrants)
		done, err := ruling(s, at)
		if err != nil || by.Role == members.RoleOrganiser {
			return done, err
		}
		ruledIn, err := checkRuling(by, before, s)
		act := done
		if !strings.Contains(act, s.Name) {
			act = s.Name + ": " + act
		}
		s.log = func(w *repo.Writer) error { return by.Log(w, sv.now(), act, ruledIn...) }
		return done, err
	})
}

// checkRuling checks that a moderator was allowed to make a change. It returns the event's key if a result has changed.
func checkRuling(by members.Authority, before events.Event, after *eventState) (ruledIn []string, err error) {
	if after.Key != before.Key { // the ruling changed a later event of the series, and no entrant
		return nil, refuseEntrant(by, after.Event)
	}
	if after.SeedOf(by.Player.ID) != 0 {
		return nil, phrase.Advice{Cause: string(errAddsSelf), Err: errAddsSelf, Remedy: "; %s signs you up", Command: "event join " + phrase.ShellWord(after.Name)}
	}
	affected := affectedBy(before, after.Event)
	for _, entrant := range affected {
		if err := by.MayActOn(players.Player{ID: entrant.Player, Name: entrant.Name}); err != nil {
			return nil, err
		}
	}
	if len(affected) > 0 && !before.Undrawn {
		if before.Kind == events.Sprint && before.SignUp && !before.Over(after.fixtures) {
			return nil, members.Refusal("you could still play in " + before.Name + ", so you rule on its players only once it is over")
		}
		ruledIn = []string{before.Key}
	}
	return ruledIn, refuseUnknownPlayers(by, after.Event)
}

const errAddsSelf members.Refusal = "a moderator does not add themselves to an event"

// affectedBy returns the entrants who were taken out or brought back, or whose fixture was awarded or reopened.
func affectedBy(before, after events.Event) (affected []events.Entrant) {
	for _, was := range before.Entrants {
		unchanged := func(is events.Entrant) bool {
			return is.Name == was.Name && is.Withdrawn == was.Withdrawn && is.Disqualified == was.Disqualified
		}
		if !slices.ContainsFunc(after.Entrants, unchanged) {
			affected = append(affected, was)
		}
	}
	for _, award := range after.Awards {
		if !slices.Contains(before.Awards, award) {
			affected = append(affected, after.Entrant(award.Pair[0]), after.Entrant(award.Pair[1]))
		}
	}
	return affected
}

// refuseIfRuledIn keeps whoever changed an event's results as a moderator from then joining it.
func (s *eventState) refuseIfRuledIn(member int64) error {
	if member == 0 || s.Undrawn {
		return nil
	}
	acts, err := members.Acts(s.reader, 0)
	if slices.ContainsFunc(acts, func(act members.Act) bool { return act.ByID == member && slices.Contains(act.RuledIn, s.Key) }) {
		return members.Refusal("you have ruled in " + s.Name + " as a moderator, so you cannot join it")
	}
	return err
}
