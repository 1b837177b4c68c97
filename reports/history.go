package reports

import (
	"context"
	"time"

	"tmge/games"
	"tmge/repo"
)

// Entry is one game, or one folded sitting: of Paper, Rock, Scissors, or of attempts at a campaign.
type Entry struct {
	// ID is the game's. In a folded sitting it is that of the round which the list came to first.
	ID   int64
	Game string
	// At is the finish, or the last move of an unfinished game.
	At                              time.Time
	Finished, Rated, Relaxed, Daily bool
	// Practice says that a daily game is not its player's first attempt.
	Race, Practice bool
	// Sprint says that the game is an attempt in a sprint.
	Sprint bool
	// Future says that the game is dated ahead of the ledger's clock.
	Future bool
	// Wins is the number that wins the match of which this is a round, or 0. A folded match
	// is Finished once a side has so many.
	Wins  int
	Seats []Seat
	// Sitting is set in a folded sitting. Each seat then scores its wins, and the outcome compares those.
	Sitting *Sitting
	// Campaign is set in a campaign. It has only the levels unless the listing folds.
	Campaign *repo.CampaignSitting
	// Level is that of a campaign or a ladder at which the game with this ID was played, or 0.
	Level int
}

// Seat is one player's part in an [Entry].
type Seat struct {
	Player string
	IsBot  bool
	Score  int
	// Outcome is empty while the game is unfinished.
	Outcome games.Outcome
}

// Sitting tells of the rounds folded into an [Entry].
type Sitting struct {
	Rounds, Ties int
	// IDs has the first and last of each run of consecutive IDs among the rounds.
	IDs [][2]int64
}

// Listing says how games are listed.
type Listing struct {
	// Fold makes each sitting of Paper, Rock, Scissors one entry, and so too a player's
	// attempts at a campaign until they pause for an hour, with the unfinished ones apart.
	Fold bool
	// Limit is the most entries to list; 0 means all.
	Limit int
}

// History streams the games, unfinished ones too, newest first, and reports whether the limit left any out. Games dated in the
// future come last.
func History(ctx context.Context, ledger *repo.Ledger, filter Filter, listing Listing, visit func(Entry) error) (more bool, err error) {
	return compute(ctx, ledger, filter, func(s *snapshot) (bool, error) { return s.list(listing, true, visit) })
}

// Stats is the classic "Player Stats". It calls count with the number of games, whatever the
// limit, then streams them like [History] but oldest first.
func Stats(ctx context.Context, ledger *repo.Ledger, filter Filter, listing Listing, count func(games int) error, visit func(Entry) error) (more bool, err error) {
	return compute(ctx, ledger, filter, func(s *snapshot) (bool, error) {
		summaries, err := s.summaries()
		if err != nil {
			return false, err
		}
		total := 0
		for _, summary := range summaries {
			total += summary.Played + summary.Unfinished
		}
		if err := count(total); err != nil {
			return false, err
		}
		return s.list(listing, false, visit)
	})
}

func (s *snapshot) list(listing Listing, newestFirst bool, visit func(Entry) error) (more bool, err error) {
	type sitting struct {
		key           string
		first, second int64
		unfinished    bool
	}
	// Sittings may overlap in time. Each is remembered only until its last round has passed.
	roundsToCome := map[sitting]int{}
	listed := 0
	var part repo.Scope // the one being listed
	list := func(game repo.Listing) error {
		var key sitting
		switch {
		case !listing.Fold:
		case inCampaign(game):
			key = sitting{key: game.Game, first: game.Seats[0].Player, unfinished: !game.Finished}
		case game.Finished && isRounds(game.Game) && len(game.Seats) == 2:
			key = sitting{key: game.Sitting, first: game.Seats[0].Player, second: game.Seats[1].Player}
		}
		if left, seen := roundsToCome[key]; seen {
			roundsToCome[key] = left - 1
			if left == 1 {
				delete(roundsToCome, key)
			}
			return nil
		}
		listed++
		if listing.Limit > 0 && listed > listing.Limit {
			return stopStream{}
		}
		entry := s.entry(game)
		if key != (sitting{}) {
			if err := s.fold(&entry, game, part, newestFirst); err != nil {
				return err
			}
		}
		if entry.Sitting != nil && entry.Sitting.Rounds > 1 {
			roundsToCome[key] = entry.Sitting.Rounds - 1
		}
		return visit(entry)
	}
	scopes := []repo.Scope{s.scope}
	if newestFirst {
		scopes = s.futureLast(s.scope)
	}
	for i := 0; i < len(scopes) && err == nil; i++ {
		part = scopes[i]
		err = s.EachListing(part, newestFirst, list)
	}
	return stopped(err)
}

func (s *snapshot) entry(game repo.Listing) Entry {
	entry := Entry{
		ID: game.ID, Game: game.Game, At: game.At, Seats: make([]Seat, len(game.Seats)),
		Finished: game.Finished, Rated: game.Rated, Relaxed: game.Relaxed, Daily: game.Daily,
		Race: game.Race, Practice: game.Practice, Sprint: game.Sprint, Future: s.inFuture(game.At), Wins: game.Wins, Level: game.Level,
	}
	for i, seat := range game.Seats {
		player := s.players[seat.Player]
		entry.Seats[i] = Seat{player.Name, player.IsBot, seat.Score, seat.Outcome}
	}
	if inCampaign(game) {
		entry.Campaign = &repo.CampaignSitting{Lowest: game.Level, Highest: game.Level}
	}
	return entry
}

// inCampaign tells an attempt at a level from a fight on a ladder, which has an opponent.
func inCampaign(game repo.Listing) bool { return game.Level > 0 && len(game.Seats) == 1 }

// fold makes a game's entry that of its whole sitting. A lone attempt stays as it is.
func (s *snapshot) fold(entry *Entry, game repo.Listing, part repo.Scope, newestFirst bool) error {
	if inCampaign(game) {
		fold, sitting, err := s.FoldCampaign(part, game, newestFirst)
		if fold.Games > 1 {
			entry.Sitting, entry.Seats[0].Score = &Sitting{Rounds: fold.Games, IDs: fold.IDs}, fold.Scores[0]
		}
		entry.Campaign = &sitting
		return err
	}
	scope := s.scope
	if game.Wins > 0 {
		scope = repo.Scope{} // a match that the dates cut would seem undecided
	}
	fold, err := s.FoldSitting(scope, game)
	entry.fold(fold)
	return err
}

func (e *Entry) fold(fold repo.Fold) {
	e.Sitting = &Sitting{fold.Games, fold.Ties, fold.IDs}
	sums := []games.SeatResult{{Score: fold.Scores[0]}, {Score: fold.Scores[1]}}
	e.Finished = max(sums[0].Score, sums[1].Score) >= e.Wins
	if e.Finished {
		games.Decide(sums)
	}
	for i, sum := range sums {
		e.Seats[i].Score, e.Seats[i].Outcome = sum.Score, sum.Outcome
	}
}
