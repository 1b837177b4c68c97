package kinds

// FirstRelease returns the number of the first release that could replay a game under a version
// of its rules. What no earlier release knew belongs to this one, so a new game needs no entry.
func FirstRelease(id string, rules int) int {
	if rules == 1 {
		switch id {
		case "bejeweled", "candycrush", "knightfight", "prs":
			return 1
		case "quest":
			return 2
		}
	}
	return 3
}
