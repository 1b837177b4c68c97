package play

import (
	"errors"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/games/match3"
	"tmge/repo"
)

// levelsShown counts the levels of a seat's play that a member's replay has.
func (h *household) levelsShown(session *Session, id int64, seat int) (levels int) {
	h.Helper()
	recording, err := session.WholeRecording(id)
	h.ok(err)
	if record := recording.Record; !record.Result.Over && !record.Setup.Daily && (record.Setup.Seed != 0 || !recording.SeedHidden) {
		h.Errorf("the seed of unfinished game %d is shown", id)
	}
	for _, frame := range recording.Frames {
		if frame.Move.Seat == seat {
			levels = frame.Event.(match3.Event).Level
		}
	}
	return levels
}

func TestNobodySeesPlayOnBoardsThatTheyHaveStillToPlay(t *testing.T) {
	h := newHousehold(t)
	p := h.pair("candy")
	h.playLevels(p.kit, 3)
	h.playLevels(p.ann, 1)
	annAgain, _ := h.connect(p.hall, "Ann")
	ben, _ := h.connect(p.hall, "Ben")
	for session, want := range map[*Session]int{annAgain: 1, ben: 3} {
		watcher, err := session.Watch(*p.kit.session.member)
		h.ok(err)
		if sees := watcher.Snapshot().Side(2).View != nil; sees != (session == ben) || h.levelsShown(session, 1, 2) != want || watcher.Play("hint") == nil {
			t.Errorf("player %d sees Kit's board: %v", session.MemberID(), sees)
		}
	}

	h.playLevels(h.sitAt(p.kit.session, "candy", Options{Daily: true}, "Kit"), 5)
	h.playLevels(h.sitAt(annAgain, "candy", Options{Daily: true}), 2)
	today := [2]int{h.levelsShown(annAgain, 2, 1), h.levelsShown(ben, 2, 1)}
	h.pass(24 * time.Hour)
	if tomorrow := [2]int{h.levelsShown(annAgain, 2, 1), h.levelsShown(ben, 2, 1)}; today != [2]int{2, 0} || tomorrow != [2]int{2, 5} {
		t.Errorf("of Kit's daily, Ann and Ben see %v levels, and next day %v", today, tomorrow)
	}
}

func TestAWatcherSeesNoBoardWhoseClockStands(t *testing.T) {
	h := newHousehold(t)
	hall := h.hall()
	ann, _ := h.connect(hall, "Ann")
	annAgain, _ := h.connect(hall, "Ann")
	seat := h.sitAt(ann, "bejeweled", Options{})
	watcher, err := annAgain.Watch(*ann.member)
	h.ok(err)
	var sees [3]bool
	for i, act := range []func(){func() {}, seat.StartClock, seat.PauseClock} {
		act()
		sees[i] = watcher.Snapshot().Side(1).View != nil
	}
	if sees != [3]bool{false, true, false} {
		t.Errorf("before, during and after the clock: %v", sees)
	}
}

func TestAFinishedGameGivesAwayNoUnfinishedOne(t *testing.T) {
	h := newHousehold(t)
	hall := h.hall()
	keyboard, seeded := hall.Keyboard(t.Context()), Options{Seed: new(int64(7))}
	h.playLevels(h.sitAt(keyboard, "candy", seeded, "Kit"), 5)
	h.playLevels(h.sitAt(keyboard, "candy", seeded, "Ann"), 2)
	keyboard.Leave()
	ann, _ := h.connect(hall, "Ann")
	ben, _ := h.connect(hall, "Ben")
	hidden := func() bool {
		recording, err := ben.Recording(1)
		h.ok(err)
		return recording.SeedHidden && recording.Record.Setup.Seed == 0
	}
	if shown := [2]int{h.levelsShown(ann, 1, 1), h.levelsShown(ben, 1, 1)}; shown != [2]int{2, 5} || !hidden() {
		t.Errorf("of Kit's game on Ann's boards, Ann and Ben see %v levels; the seed is hidden: %v", shown, hidden())
	}
	seat, err := keyboard.Resume(2, 0)
	h.ok(err)
	h.play(seat, kinds.Resign)
	if h.levelsShown(ann, 1, 1) != 5 || hidden() {
		t.Error("Kit's game is still withheld once Ann's is over")
	}

	// The later games of a sitting follow from the seed of its first.
	seat = h.sitAt(keyboard, "candy", Options{Seed: new(int64(8))}, "Kit")
	h.play(seat, kinds.Resign)
	h.play(h.again(seat), "hint")
	if first, err := ben.Recording(3); err != nil || !first.SeedHidden {
		t.Errorf("the seed of a sitting that goes on is shown (%v)", err)
	}
}

func TestAnUnfinishedPracticeKeepsAPastDailyClosed(t *testing.T) {
	h := newHousehold(t)
	hall, daily := h.hall(), Options{Daily: true}
	ann, _ := h.connect(hall, "Ann")
	kit, _ := h.connect(hall, "Kit")
	h.playLevels(h.sitAt(kit, "candy", daily, "Kit"), 5)
	h.play(h.sitAt(ann, "candy", daily), kinds.Resign)
	h.pass(time.Second) // the earlier attempt is the ranked one
	h.play(h.sitAt(ann, "candy", daily), "hint")
	h.pass(24 * time.Hour)
	if levels := h.levelsShown(ann, 1, 1); levels != 1 {
		t.Errorf("Ann has ended one level, and sees %d", levels)
	}
}

func TestADailyIsWatchedOnlyAsFarAsItWasPlayed(t *testing.T) {
	h := newHousehold(t)
	hall, daily := h.hall(), Options{Daily: true}
	ann, _ := h.connect(hall, "Ann")
	kit, _ := h.connect(hall, "Kit")
	h.playLevels(h.sitAt(ann, "candy", daily), 2)
	seat := h.sitAt(kit, "candy", daily, "Kit")
	watcher, err := ann.Watch(*kit.member)
	h.ok(err)
	lastLevelShown := func() (level int) {
		for step, ok := watcher.Next(); ok; step, ok = watcher.Next() {
			level = step.Event.(match3.Event).Level
			if side := step.After.Side(1); side.View != nil {
				level = side.Level
			}
		}
		return level
	}
	h.playLevels(seat, 5)
	if game := watcher.Snapshot(); lastLevelShown() != 2 || game.Side(1).View != nil || game.Record.Moves != nil {
		t.Errorf("Ann is shown more than two levels: %+v", game)
	}
	h.pass(24 * time.Hour)
	h.playLevels(h.again(seat), 1)
	if lastLevelShown() != 0 || watcher.Snapshot().Side(1).View != nil {
		t.Error("Ann is shown the next day's challenge")
	}
}

func TestAWatcherGetsNoMoveOfALevelThatHasSinceBeenPaused(t *testing.T) {
	h := newHousehold(t)
	hall := h.hall()
	seat := h.sitAt(hall.Keyboard(t.Context()), "bejeweled", Options{Seed: new(int64(7))})
	h.playLevels(seat, 3)
	ann, _ := h.connect(hall, "Ann")
	watcher, err := ann.Watch(*ann.member)
	h.ok(err)
	h.play(seat, bestSwap(seat))
	_, running := watcher.Next()
	h.play(seat, bestSwap(seat))
	seat.PauseClock()
	if _, paused := watcher.Next(); !running || paused {
		t.Errorf("a move is shown while the clock runs: %v; once it stands: %v", running, paused)
	}
}

func TestAWatcherIsGivenNoThrowAndNoSeed(t *testing.T) {
	h := newHousehold(t)
	p := h.pair("prs")
	kitAgain, _ := h.connect(p.hall, "Kit")
	watcher, err := kitAgain.Watch(*p.ann.session.member)
	h.ok(err)
	h.play(p.ann, "scissors")
	for _, seat := range []*Seat{watcher, p.kit} {
		step, stepped := seat.Next()
		if record := seat.Snapshot().Record; stepped || record.Moves != nil || record.Setup.Seed != 0 || record.Result.Seats[0].Throw != "" {
			t.Errorf("before Kit has thrown, he is given %+v and %+v", step.Event, record)
		}
	}
	if _, err := kitAgain.Recording(1); !errors.Is(err, repo.ErrNotFound) {
		t.Errorf("half a round can be replayed (%v)", err)
	}
}

// A move holds the table's moving lock for as long as its save takes.
func TestWatchersComeAndGoWithoutTheLockOfMoves(t *testing.T) {
	h := newHousehold(t)
	p := h.pair("candy")
	ben, _ := h.connect(p.hall, "Ben")
	p.ann.table.moving.Lock()
	watcher, err := ben.Watch(*p.ann.session.member)
	h.ok(err)
	watcher.Next()
	watching := p.ann.Snapshot().Watchers
	watcher.Leave()
	watcher.Leave()
	p.ann.table.moving.Unlock()
	if left := p.ann.Snapshot().Watchers; watching != 1 || left != 0 {
		t.Errorf("%d watchers, and then %d", watching, left)
	}
}

// BenchmarkWatchedMove compares a saved move with no watcher and with 200 who never read.
func BenchmarkWatchedMove(b *testing.B) {
	h := newHousehold(b)
	hall := h.hall()
	var seats [2]*Seat
	for i, name := range []string{"Ann", "Kit"} {
		session, _ := h.connect(hall, name)
		seats[i] = h.sitAt(session, "candy", Options{}, name)
	}
	for range 200 {
		ben, _ := h.connect(hall, "Ben")
		_, err := ben.Watch(*seats[1].session.member)
		h.ok(err)
	}
	var spent [2]time.Duration
	for b.Loop() {
		for i, seat := range seats {
			if seat.Snapshot().Over {
				h.again(seat)
			}
			swap, start := bestSwap(seat), time.Now()
			h.play(seat, swap)
			spent[i] += time.Since(start)
		}
	}
	b.ReportMetric(float64(spent[1])/float64(spent[0]), "watched/alone")
}
