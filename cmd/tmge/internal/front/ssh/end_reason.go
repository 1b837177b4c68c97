package ssh

// endReason is the cause with which the server cancels a session's context. Unless it is empty, it is printed for the member.
type endReason string

func (e endReason) Error() string { return string(e) }

const (
	errStopping    endReason = "the club's server is stopping; what you played is saved"
	errRemoved     endReason = "its owner or the organiser has taken this key out of the club"
	errFlood       endReason = "this terminal sent far more than anyone can type, so the session was ended; what you played is saved"
	errFault       endReason = "this session met a fault in tmge; what you played is saved, and the organiser's log has the details"
	errNameTimeout endReason = "no name was given in time; connect again to join"
	errInterrupted endReason = "interrupted"
	// errDisconnected is a client that has left, or that no longer answers or reads.
	errDisconnected endReason = ""
)

// Exit statuses, as a shell would give them.
const (
	statusFailed      = 1
	statusUsage       = 2
	statusInterrupted = 130
)
