package reports

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"tmge/games"
	"tmge/players"
	"tmge/repo"
)

const curvePoints = 60

// Profile is all that the ledger tells of one player.
type Profile struct {
	Player  string
	IsBot   bool
	Careers []Career
}

// Career is a player's part in one kind of game. Streaks and form pass over solo games, and
// over those dated in the future.
type Career struct {
	Game string
	Record
	// Rating is the current one, or nil without a rated game. Curve is its history, oldest first: a long one is
	// thinned, but keeps its ends and its peak. Dates change neither.
	Rating *players.Rating
	Curve  []RatingPoint
	// Bests has the three highest scores. Paper, Rock, Scissors has none.
	Bests []Score
	// Streak is the current one.
	Streak                     Streak
	LongestWins, LongestLosses int
	// Form has the last ten outcomes, oldest first.
	Form []games.Outcome
	// Nemesis beat the player most often, of those whom the player does not lead. Favourite
	// was played most often. Either may be nil.
	Nemesis, Favourite *Rival
	// Titles are the events that the player won, the latest first.
	Titles []repo.Title
	// Campaign is set in a campaign. Its Rank is always 1 here.
	Campaign *CampaignStanding

	// The habits, each set in the games that have it.
	Throws          *ThrowHabits
	Weapons, Armors []Choice
	Levels          []Level
}

// Peak returns the highest point of the curve, and whether there is a curve.
func (c Career) Peak() (RatingPoint, bool) {
	if len(c.Curve) == 0 {
		return RatingPoint{}, false
	}
	return slices.MaxFunc(c.Curve, func(a, b RatingPoint) int { return cmp.Compare(a.Value, b.Value) }), true
}

// RatingPoint is a rating after one game.
type RatingPoint struct {
	At time.Time
	players.Rating
}

// Score is a player's score in one game.
type Score struct {
	ID    int64
	At    time.Time
	Score int
}

// Streak is a number of games in a row with one outcome.
type Streak struct {
	Outcome games.Outcome
	Length  int
}

// Rival is an opponent, with the player's record against them.
type Rival struct {
	Player string
	Record
}

// Player returns the profile of the player with this current or former name, within the
// filter's game and dates. Only with dates does it take longer for more games.
func Player(ctx context.Context, ledger *repo.Ledger, filter Filter, name string) (Profile, error) {
	filter.Players = []string{name}
	return compute(ctx, ledger, filter, (*snapshot).profile)
}

// EachPerson streams the profile of everyone but the computer players, in the order of their
// names. The filter's players do not apply.
func EachPerson(ctx context.Context, ledger *repo.Ledger, filter Filter, visit func(Profile) error) error {
	return view(ctx, ledger, filter, func(s *snapshot) error {
		byName := func(a, b players.Player) int { return s.compareNames(a.Name, b.Name) }
		for _, player := range slices.SortedFunc(maps.Values(s.players), byName) {
			if player.IsBot {
				continue
			}
			s.scope.Players = []int64{player.ID}
			profile, err := s.profile()
			if err == nil {
				err = visit(profile)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// profile returns that of the one player in scope.
func (s *snapshot) profile() (Profile, error) {
	player := s.players[s.scope.Players[0]]
	profile := Profile{Player: player.Name, IsBot: player.IsBot}
	totals, err := s.Totals(s.scope)
	if err != nil {
		return profile, err
	}
	for _, t := range totals {
		career, err := s.career(t)
		if err != nil {
			return profile, err
		}
		profile.Careers = append(profile.Careers, career)
	}
	titles, err := s.Titles(player.ID, s.scope)
	if err != nil {
		return profile, err
	}
	for _, title := range titles {
		career := profile.careerIn(title.Game)
		career.Titles = append(career.Titles, title)
	}
	standings, err := s.campaigns(s.scope)
	if err != nil {
		return profile, err
	}
	for _, standing := range standings {
		profile.careerIn(standing.Game).Campaign = &standing
	}
	levels, err := s.levels()
	for _, level := range levels {
		career := profile.careerIn(level.Game)
		career.Levels = append(career.Levels, level)
	}
	return profile, err
}

// careerIn returns the career in a game, which is added if the player has finished none.
func (p *Profile) careerIn(game string) *Career {
	i, found := slices.BinarySearchFunc(p.Careers, game, func(c Career, game string) int { return cmp.Compare(c.Game, game) })
	if !found {
		p.Careers = slices.Insert(p.Careers, i, Career{Game: game})
	}
	return &p.Careers[i]
}

func (s *snapshot) career(totals repo.Totals) (Career, error) {
	c := Career{Game: totals.Game, Record: recordOf(totals), Rating: totals.Rating}
	scope := s.scope
	scope.Game = c.Game
	course, err := s.Career(totals.Player, scope)
	if err != nil {
		return c, err
	}
	c.Form, c.LongestWins, c.LongestLosses = course.Form, course.LongestWins, course.LongestLosses
	if len(c.Form) > 0 {
		c.Streak = Streak{c.Form[len(c.Form)-1], course.Streak}
	}
	if len(course.Throws) > 0 {
		c.Throws = habitsIn(course.Throws)
	}
	for _, best := range course.Bests {
		c.Bests = append(c.Bests, Score{best.ID, best.At, best.Score})
	}
	against, err := s.PairsAgainst(scope, nil)
	if err != nil {
		return c, err
	}
	c.Nemesis, c.Favourite = s.rivals(against)
	arms, err := s.Arms(totals.Player, scope)
	if err != nil {
		return c, err
	}
	c.Weapons, c.Armors = choicesIn(arms)
	curve, err := s.RatingCurve(totals.Player, c.Game, curvePoints)
	for _, point := range curve {
		c.Curve = append(c.Curve, RatingPoint(point))
	}
	return c, err
}

func (s *snapshot) rivals(against []repo.Pair) (nemesis, favourite *Rival) {
	all := make([]Rival, len(against))
	for i, pair := range against {
		all[i].Player = s.name(pair.Opponent)
		all[i].addAll(pair.Wins, pair.Losses, pair.Ties)
	}
	if len(all) == 0 {
		return nil, nil
	}
	first := func(compare func(a, b Rival) int) *Rival {
		return new(slices.MinFunc(all, func(a, b Rival) int {
			if order := compare(a, b); order != 0 {
				return order
			}
			return s.compareNames(a.Player, b.Player)
		}))
	}
	harm := func(r Rival) int {
		if r.Wins > r.Losses {
			return 0
		}
		return r.Losses
	}
	nemesis = first(func(a, b Rival) int { return cmp.Or(harm(b)-harm(a), a.Wins-b.Wins) })
	if harm(*nemesis) == 0 {
		nemesis = nil
	}
	return nemesis, first(func(a, b Rival) int { return cmp.Or(b.Played-a.Played, b.Wins-a.Wins) })
}
