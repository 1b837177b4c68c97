package terminal

// Size is a window's, in cells. One that is unknown is 0 by 0, and is taken for 80 by 24.
type Size struct{ W, H int }

// Remote is a terminal at the far end of a connection. Its owner has made it raw, and
// closes the connection afterwards, which ends any read or write that is still waiting.
type Remote struct {
	Size Size
	// Resizes has the later sizes. It may be nil, or be closed.
	Resizes <-chan Size
}
