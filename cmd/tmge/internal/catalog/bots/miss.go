package bots

// Miss is a kind of thing that a swap can overlook.
type Miss string

// The kinds of miss.
const (
	// MissedFinish left a swap that was sure to clear the level.
	MissedFinish Miss = "finish"
	// MissedSpecial left a swap that makes a special tile, or a stronger one.
	MissedSpecial Miss = "special"
	// MissedGoal left a swap that does more for the goals of a campaign's level.
	MissedGoal Miss = "goal"
	// SpentEarly set off a special tile that the best swap keeps.
	SpentEarly Miss = "spent"
	// MissedBlast left a swap that clears more by setting off a special tile.
	MissedBlast Miss = "blast"
	// EndedEarly cleared the level when one more swap would have scored more.
	EndedEarly Miss = "early"
	// MissedMatch left a swap that clears more tiles at once.
	MissedMatch Miss = "match"
	// MissedCascade left a swap after which more of the board's tiles fall into line.
	MissedCascade Miss = "cascade"
	// MissedNext left a swap after which a stronger one is ready, or more to choose from.
	MissedNext Miss = "next"
	// MissedChance left a swap that gives the new tiles more chances to match.
	MissedChance Miss = "chance"
	// MissedSetup is what remains: the best swap leaves a better board.
	MissedSetup Miss = "setup"
)

// Clear reports whether the best swap shows its worth at once, and not by odds or in later swaps.
func (m Miss) Clear() bool { return m != MissedNext && m != MissedChance && m != MissedSetup }

// Describe names a kind of miss, and says how to avoid it.
func (m Miss) Describe() (name, advice string) {
	switch m {
	case MissedFinish:
		return "not finishing a level", "Near the end, count whether one swap is enough."
	case MissedSpecial:
		return "passing up a special tile", "Look for four or five in a group before you take three."
	case MissedGoal:
		return "swapping away from the goals", "Only the goals clear a level, so look there first."
	case SpentEarly:
		return "spending a special tile too soon", "Two side by side, or one on the last swap, bring more."
	case MissedBlast:
		return "leaving a special tile unused", "Count what each one would clear before you swap elsewhere."
	case EndedEarly:
		return "finishing with a small swap", "Everything that the last swap clears counts, so line up a big one."
	case MissedMatch:
		return "taking a smaller match", "Look over the whole board before you take the first three you see."
	case MissedCascade:
		return "overlooking a cascade", "See what will line up once the tiles have fallen."
	case MissedNext:
		return "not setting up the next swap", "Picture the board after the fall, and keep a four or a five within one swap."
	case MissedChance:
		return "giving new tiles few chances", "Pairs beside the gaps, and more gaps, let more fall into line."
	}
	return "leaving a poor board", "Keep near-matches intact, and ask what your next swap will be."
}
