package terminal

import "time"

// Remote is a terminal at the far end of a connection. Its owner has made it raw, and
// closes the connection afterwards, which ends any read or write that is still waiting.
type Remote struct {
	Size Size
	// Resizes has the later sizes. It may be nil, or be closed.
	Resizes <-chan Size
}

// remoteWriteTimeout is how long a client is given to read its last bytes.
const remoteWriteTimeout = 2 * time.Second

// attach starts to read the client's keys and sizes, until detach is called.
func (r *Remote) attach(config Config, in *input) (detach func()) {
	done := make(chan struct{})
	in.resize(r.Size)
	go in.read(config.In)
	go func() {
		for {
			select {
			case size, open := <-r.Resizes:
				if !open {
					return
				}
				in.resize(size)
			case <-done:
				return
			}
		}
	}()
	return func() { close(done) }
}
