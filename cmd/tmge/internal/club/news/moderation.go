package news

// What the organiser and the moderators do.
type (
	// Notice is a new notice, which whoever is away finds on their home.
	Notice struct {
		onlyWhileHere
		Text string
	}
	// RoleChanged tells a member that they have become a moderator, or are none any more.
	RoleChanged struct {
		keptWhileAway
		Moderator bool
	}
	// ModeratorActed is an entry of the moderators' log.
	ModeratorActed struct {
		keptWhileAway
		By, Text string
		// ByID is the moderator's, and RuledIn has the keys of the events whose results the act has changed.
		ByID    int64
		RuledIn []string `json:",omitempty"`
	}
)
