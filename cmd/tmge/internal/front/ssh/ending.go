package ssh

// ending is the cause with which the server ends a visit's context. Unless it is empty,
// the member reads it once they have their terminal back.
type ending string

func (e ending) Error() string { return string(e) }

const (
	errStopping    ending = "the club's server is stopping; what you played is saved"
	errRemoved     ending = "its owner or the organiser has taken this key out of the club"
	errFlood       ending = "this terminal sent far more than anyone can type, so the session was ended; what you played is saved"
	errFault       ending = "this session met a fault in tmge; what you played is saved, and the organiser's log has the details"
	errSlowNaming  ending = "no name was given in time; connect again to join"
	errInterrupted ending = "interrupted"
	// errGone is a client that has left, or that no longer answers or reads.
	errGone ending = ""
)

// Exit statuses, as a shell would give them.
const (
	statusFailed      = 1
	statusUsage       = 2
	statusInterrupted = 130
)
