package play

// SignedInWith returns the fingerprint of a member's key or device, or "".
func (s *Session) SignedInWith() string { return s.key }
