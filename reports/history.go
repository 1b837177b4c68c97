package reports

import (
	"context"
	"time"

	"tmge/games"
	"tmge/games/prs"
	"tmge/repo"
)

// Entry is one game, or one folded sitting of Paper, Rock, Scissors.
type Entry struct {
	// ID is the game's. In a folded sitting it is that of the round which the list came to first.
	ID   int64
	Game string
	// At is the finish, or the last move of an unfinished game.
	At                              time.Time
	Finished, Rated, Relaxed, Daily bool
	// Practice says that a daily game is not its player's first attempt.
	Race, Practice bool
	// Future says that the game is dated ahead of the ledger's clock.
	Future bool
	// Wins is the number that wins the match of which this is a round, or 0. A folded match
	// is Finished once a side has so many.
	Wins  int
	Seats []Seat
	// Sitting is set in a folded sitting. Each seat then scores its wins, and the outcome compares those.
	Sitting *Sitting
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
	// Fold makes each sitting of Paper, Rock, Scissors one entry.
	Fold bool
	// Limit is the most entries to list; 0 means all.
	Limit int
}

// History streams the games, unfinished ones too, newest first, and says whether the limit left
// any out. Games dated in the future come last.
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
	}
	// Sittings may overlap in time. Each is remembered only until its last round has passed.
	roundsToCome := map[sitting]int{}
	listed, folded := 0, prs.Game().ID
	list := func(game repo.Listing) error {
		var key sitting
		folds := listing.Fold && game.Game == folded && game.Finished && len(game.Seats) == 2
		if folds {
			key = sitting{game.Sitting, game.Seats[0].Player, game.Seats[1].Player}
			if left, seen := roundsToCome[key]; seen {
				if roundsToCome[key] = left - 1; left == 1 {
					delete(roundsToCome, key)
				}
				return nil
			}
		}
		listed++
		if listing.Limit > 0 && listed > listing.Limit {
			return enough{}
		}
		entry := s.entry(game)
		if folds {
			scope := s.scope
			if game.Wins > 0 {
				scope = repo.Scope{} // a match that the dates cut would seem undecided
			}
			fold, err := s.FoldSitting(scope, game)
			if err != nil {
				return err
			}
			entry.fold(fold)
			if fold.Games > 1 {
				roundsToCome[key] = fold.Games - 1
			}
		}
		return visit(entry)
	}
	scopes := []repo.Scope{s.scope}
	if newestFirst {
		scopes = s.futureLast(s.scope)
	}
	for i := 0; i < len(scopes) && err == nil; i++ {
		err = s.EachListing(scopes[i], newestFirst, list)
	}
	return stopped(err)
}

func (s *snapshot) entry(game repo.Listing) Entry {
	entry := Entry{
		ID: game.ID, Game: game.Game, At: game.At, Seats: make([]Seat, len(game.Seats)),
		Finished: game.Finished, Rated: game.Rated, Relaxed: game.Relaxed, Daily: game.Daily,
		Race: game.Race, Practice: game.Practice, Future: s.inFuture(game.At), Wins: game.Wins,
	}
	for i, seat := range game.Seats {
		player := s.players[seat.Player]
		entry.Seats[i] = Seat{player.Name, player.IsBot, seat.Score, seat.Outcome}
	}
	return entry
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
