package lobby

import (
	"reflect"
	"slices"

	"tmge/cmd/tmge/internal/club/members"
	"tmge/cmd/tmge/internal/play"
	"tmge/games"
	"tmge/reports"
)

// Member is someone with a key, and what they are doing.
type Member struct {
	play.Person
	// Playing says that they have a game, which can be watched.
	Here, Playing, Watching bool
	Game                    GameSummary
	// Rival is set if another member's run or seat is shown along with theirs.
	Rival play.Person
}

// GameSummary is what the lobby shows of a game. It leaves out the points, so that a move changes nothing in the lobby.
type GameSummary struct {
	ID string
	// Setup has no seed but a daily challenge's.
	Setup games.Setup
	// Opponent is "" in a solo game, and Level is 0 unless the game goes from one to the next.
	Opponent string
	Level    int
}

// Busy reports whether they are playing or watching a game.
func (m Member) Busy() bool { return m.Playing || m.Watching }

// snapshot is the lobby at one moment, for screens to draw. All visitors share its slices, which are never modified.
type snapshot struct {
	// members has those who are here first, and is otherwise in the order of the names.
	members    []Member
	challenges []Challenge
	results    []reports.Entry
	info       members.ClubInfo
}

func (r snapshot) equal(other snapshot) bool {
	return r.info == other.info && slices.Equal(r.members, other.members) && slices.Equal(r.challenges, other.challenges) && reflect.DeepEqual(r.results, other.results)
}

// publish makes the snapshot that screens draw, from the last reading of the ledger and the hall as it is.
func (l *Lobby) publish() snapshot {
	l.publishing.Lock()
	defer l.publishing.Unlock()
	l.mu.Lock()
	next, everyone := snapshot{challenges: slices.Clone(l.latest.challenges), results: l.results, info: l.latest.info}, l.latest.members
	l.mu.Unlock()
	present := map[int64]Member{}
	for _, v := range l.present() {
		game, playing := v.session.PublicSnapshot()
		switch {
		case playing:
			present[v.id] = Member{Here: true, Playing: true, Game: summaryOf(game), Rival: v.rival()}
		case present[v.id].Playing:
		default:
			present[v.id] = Member{Here: true, Watching: v.watching()}
		}
		if options, waits := l.waitsAtTable(v); waits {
			next.addWaitingTable(options)
		}
	}
	var away []Member
	for _, known := range everyone {
		member, here := present[known.ID]
		member.Person = known
		if here {
			next.members = append(next.members, member)
		} else {
			away = append(away, member)
		}
	}
	next.members = append(next.members, away...)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.published = next
	return next
}

// waitsAtTable returns the match or duel of a visitor whose rival has yet to sit down. A rival with two connections
// counts as not seated, since the one that holds their seat may be dead.
func (l *Lobby) waitsAtTable(v *Visitor) (options play.Options, waits bool) {
	seat := v.session.Current()
	if seat == nil {
		return options, false
	}
	options, game := seat.Options(), seat.Snapshot()
	if !game.Format.NeedsBoth() || game.Seat == 0 || game.Over || game.Ended != nil {
		return options, false
	}
	return options, !game.Rival().Present || len(l.visitorsOf(options.People[1].ID)) > 1
}

// addWaitingTable notes that the first of two people sits and waits for the second.
func (r *snapshot) addWaitingTable(options play.Options) {
	from, to := options.People[0], options.People[1]
	i := slices.IndexFunc(r.challenges, func(c Challenge) bool { return c.Kind == options.Kind && c.From.ID == from.ID && c.To.ID == to.ID })
	if i < 0 {
		i, r.challenges = len(r.challenges), append(r.challenges, Challenge{From: from, To: to, Kind: options.Kind, Wins: options.Wins})
	}
	r.challenges[i].AtTable, r.challenges[i].Event = true, options.Event
}

func summaryOf(game play.Snapshot) GameSummary {
	glimpse := GameSummary{ID: game.Kind.ID, Setup: game.Record.Setup}
	if len(game.Sides) == 2 {
		glimpse.Opponent = game.Rival().Name
	}
	if game.Record.Setup.Level == 0 && game.Own().Target > 0 && !game.Over {
		glimpse.Level = game.Own().Level
	}
	return glimpse
}
