package lobby

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/players"
	"tmge/repo"
	"tmge/reports"
)

// Member is someone with a key, and what they are doing.
type Member struct {
	play.Person
	Here bool
	// Playing says that they have a game, which can be watched.
	Playing bool
	// Game is the title of that game. Rival is set if another member's run or seat is shown along with theirs.
	Game  string
	Rival play.Person
	// Doing is a few words such as "Candy Crush race v Kit, level 2", "watching", "here" or "away".
	Doing string
}

// Busy says that Doing has more to tell than that they are here or away.
func (m Member) Busy() bool { return m.Here && m.Doing != "here" }

// registered is a member as the ledger has them.
type registered struct {
	play.Person
	joinedAt time.Time
}

// room is the lobby at one moment. Its slices are shared by all visitors, and never changed.
type room struct {
	// members has those who are here first, and is otherwise in the order of the names.
	members    []Member
	challenges []Challenge
	results    []reports.Entry
}

func (r room) equal(other room) bool {
	return slices.Equal(r.members, other.members) && slices.Equal(r.challenges, other.challenges) && reflect.DeepEqual(r.results, other.results)
}

// Everything below needs the lobby's changing lock.

// readClub reads the members, and the challenges that stand.
func (l *Lobby) readClub() error {
	return l.view(func(r *repo.Reader) error {
		keys, err := r.ClubKeys()
		if err != nil {
			return err
		}
		stored, err := r.Challenges()
		if err != nil {
			return err
		}
		l.register, l.stored = registerOf(keys), nil
		for _, row := range stored {
			if c, known := challengeOf(row); known && l.now().Before(c.ExpiresAt) {
				l.stored = append(l.stored, c)
			}
		}
		return nil
	})
}

// registerOf returns the owners of keys in the order of their names. The keys have the oldest first.
func registerOf(keys []repo.ClubKey) (register []registered) {
	sortKeys := map[int64]string{}
	for _, key := range keys {
		if _, listed := sortKeys[key.Player.ID]; !listed {
			sortKeys[key.Player.ID] = players.Key(key.Player.Name)
			register = append(register, registered{key.Player, key.AddedAt})
		}
	}
	slices.SortFunc(register, func(a, b registered) int { return cmp.Compare(sortKeys[a.ID], sortKeys[b.ID]) })
	return register
}

// member returns a member under their present name.
func (l *Lobby) member(id int64) (person play.Person, found bool) {
	i := slices.IndexFunc(l.register, func(member registered) bool { return member.ID == id })
	if i < 0 {
		return person, false
	}
	return l.register[i].Person, true
}

// publish makes the room that screens draw, from the last reading of the ledger and the hall as it is.
func (l *Lobby) publish() room {
	next := room{challenges: slices.Clone(l.stored), results: l.results}
	present := map[int64]Member{}
	for _, v := range l.present() {
		game, playing := v.session.Glance()
		switch {
		case playing:
			present[v.id] = Member{Here: true, Playing: true, Game: narrate.Title(game.Record), Rival: v.rival(), Doing: activity(game)}
		case present[v.id].Playing:
		case v.watching():
			present[v.id] = Member{Here: true, Doing: "watching"}
		default:
			present[v.id] = Member{Here: true, Doing: "here"}
		}
		if options, waits := l.waitsAtTable(v); waits {
			next.addTable(options)
		}
	}
	var away []Member
	for _, known := range l.register {
		member, here := present[known.ID]
		member.Person = known.Person
		if here {
			next.members = append(next.members, member)
		} else {
			member.Doing = "away"
			away = append(away, member)
		}
	}
	next.members = append(next.members, away...)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.room = next
	return next
}

// waitsAtTable returns the match or duel of a visitor whose rival has yet to sit down. So may a rival
// who is here twice, since the connection that holds their seat may be a dead one.
func (l *Lobby) waitsAtTable(v *Visitor) (options play.Options, waits bool) {
	seat := v.session.Current()
	if seat == nil {
		return options, false
	}
	options = seat.Options()
	if !options.Against || options.Race() {
		return options, false
	}
	game := seat.Snapshot()
	if game.Seat == 0 || game.Over || game.Ended != nil {
		return options, false
	}
	return options, !game.Rival().Present || len(l.visitorsOf(options.People[1].ID)) > 1
}

// addTable notes that the first of two people sits and waits for the second.
func (r *room) addTable(options play.Options) {
	from, to := options.People[0], options.People[1]
	i := slices.IndexFunc(r.challenges, func(c Challenge) bool { return c.Kind == options.Kind && c.From.ID == from.ID && c.To.ID == to.ID })
	if i < 0 {
		i, r.challenges = len(r.challenges), append(r.challenges, Challenge{From: from, To: to, Kind: options.Kind, Wins: options.Wins})
	}
	r.challenges[i].AtTable = true
}

// activity leaves out the points, so that a move changes nothing in the lobby.
func activity(game play.Snapshot) string {
	text := narrate.Title(game.Record)
	if game.Record.Setup.Daily {
		text = game.Kind.Title + " daily"
	}
	if len(game.Sides) == 2 {
		text += " v " + game.Rival().Name
	}
	if own := game.Own(); own.Level > 0 && game.Record.Setup.Level == 0 && !game.Over {
		text += fmt.Sprint(", level ", own.Level)
	}
	return text
}
