package tui

import (
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"tmge/cmd/tmge/internal/front/tui/terminal"
)

func TestEveryEndGivesTheTerminalBack(t *testing.T) {
	for name, end := range map[string]func(*client){
		"q":                func(c *client) { c.press("q") },
		"Ctrl-C":           func(c *client) { c.press("\x03") },
		"the context":      func(c *client) { c.cancel() },
		"the end of input": func(c *client) { c.keyboard.Close() },
	} {
		withClient(t, func(c *client) {
			end(c)
			if err := <-c.ended; err != nil {
				c.Errorf("%s: %v", name, err)
			}
			c.getsTheTerminalBack()
		})
	}
}

func TestAPanicEndsOnlyItsScreen(t *testing.T) {
	for key, cause := range map[string]string{"1": "in a key", "2": "in a job", "3": "in drawing"} {
		withClient(t, func(c *client) {
			c.press(key)
			if err := <-c.ended; err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "\n") {
				c.Errorf("%s: %v", cause, err)
			}
			c.getsTheTerminalBack()
		})
	}
}

func TestAnyWindowSizeIsSafe(t *testing.T) {
	withClient(t, func(c *client) {
		for size, want := range map[terminal.Size]terminal.Size{
			{W: 100, H: 30}: {W: 100, H: 30}, {}: {W: 80, H: 24}, {W: -1, H: 50}: {W: 80, H: 24}, {W: 1 << 30, H: 1 << 30}: {W: 400, H: 120},
		} {
			c.resizes <- terminal.Size{W: 1, H: 1}
			c.take()
			c.resizes <- size
			c.gets(ansi.EraseEntireScreen)
			if got := (terminal.Size{W: c.width, H: c.height}); got != want {
				c.Errorf("%v is drawn at %v, want %v", size, got, want)
			}
		}
	})
}

func TestAStillScreenDoesNothing(t *testing.T) {
	withClient(t, func(c *client) {
		c.press("m")
		c.pass(time.Second)
		if c.frames < 28 || c.frames > 34 {
			c.Errorf("%d frames in a second", c.frames)
		}
		c.press("m")
		c.take()
		frames := c.frames
		c.pass(time.Hour)
		if sent := c.take(); sent != "" || c.frames != frames {
			c.Errorf("%d frames and %q in an idle hour", c.frames-frames, sent)
		}
	})
}

func TestAClientThatNeverReadsStillPlaysAndEnds(t *testing.T) {
	withClient(t, func(c *client) {
		c.stall <- struct{}{}
		c.press("m")
		frames := c.frames
		c.pass(time.Minute)
		c.press("ab")
		if got := strings.Join(c.keys, ""); got != "mab" || c.frames > frames+2 {
			c.Errorf("keys %q, and %d frames for nobody", got, c.frames-frames)
		}
		start := time.Now()
		c.cancel()
		if err := <-c.ended; err != nil || !c.closed || time.Since(start) > 3*time.Second {
			c.Errorf("ended after %v with %v; closed: %t", time.Since(start), err, c.closed)
		}
	})
}

func TestASlowLinkLosesFramesButNoKeyWaits(t *testing.T) {
	withClient(t, func(c *client) {
		c.answerAll(c.take())
		c.press("m")
		c.pass(3 * time.Second)
		onTheWay := c.take()
		if len(onTheWay) > 12<<10 {
			c.Errorf("%d bytes are ahead of the next key's frame", len(onTheWay))
		}
		c.press("x")
		c.gets("x")
		c.pass(time.Second)
		if sent := c.take(); sent != "" {
			c.Errorf("%d more bytes for a link that is behind", len(sent))
		}
		c.answerAll(onTheWay)
		c.gets(ansi.SetModeSynchronizedOutput)
	})
}

func TestFramesThinOutOnABusyMachine(t *testing.T) {
	p := framePacer{fastest: remoteFrame}
	for _, step := range []struct{ late, least, most time.Duration }{
		{time.Millisecond, remoteFrame, remoteFrame},
		{6 * time.Millisecond, 90 * time.Millisecond, 100 * time.Millisecond},
		{time.Second, slowestFrame, slowestFrame},
		{0, remoteFrame, remoteFrame},
	} {
		var gap time.Duration
		for range 40 {
			gap = p.after(step.late)
		}
		if gap < step.least || gap > step.most {
			t.Errorf("frames that are %v late come every %v", step.late, gap)
		}
	}
}

func TestAPlayerWhoIsAwayStopsOnlyAClockThatCanPause(t *testing.T) {
	const blur, focus, ctrlZ, click = "\x1b[O", "\x1b[I", "\x1a", "\x1b[<0;5;5M"
	for _, trip := range [][2]string{{blur, focus}, {blur, click}, {ctrlZ, "x"}} {
		withClient(t, func(c *client) {
			c.press(trip[0])
			if c.hidden {
				c.Errorf("%q hides a screen without a clock", trip[0])
			}
			c.press("tm" + trip[0])
			c.gets("Paused")
			frames := c.frames
			c.pass(time.Minute)
			if !c.hidden || c.frames != frames {
				c.Errorf("after %q the screen goes on", trip[0])
			}
			c.press(trip[1])
			if got := strings.Join(c.keys, ""); c.hidden || got != "tm" {
				c.Errorf("after %q: hidden %t, keys %q", trip[1], c.hidden, got)
			}
		})
	}
}

func TestOnlyKeysThatSteerOrEditRepeat(t *testing.T) {
	withClient(t, func(c *client) {
		hold := func(key string) {
			c.press(key)
			c.pass(500 * time.Millisecond)
			for range 4 {
				c.press(key)
				c.pass(30 * time.Millisecond)
			}
		}
		for _, key := range []string{"r", "d", "D"} {
			hold(key)
		}
		if got := strings.Join(c.keys, ""); got != "rrdddddDD" {
			c.Errorf("keys: %q", got)
		}
		c.press("f")
		c.take()
		hold("z")
		if got := strings.Count(c.take(), "z"); got != 5 {
			c.Errorf("a field took %d of 5 letters", got)
		}
	})
}

func TestAFieldHasTheRealCursor(t *testing.T) {
	withClient(t, func(c *client) {
		c.press("f")
		c.gets("\x1b[10;17H" + ansi.ShowCursor)
		c.press("Я世")
		c.gets("Я世\x1b[10;20H")
		c.press("\x1b[27u")
		c.gets(ansi.HideCursor)
	})
}

func TestTheRestOfQuitIsReadAndNoMore(t *testing.T) {
	for word, want := range map[string]time.Duration{"quit\r": 0, "quit": laterLetter, "q": secondLetter, "qx": 0} {
		withClient(t, func(c *client) {
			c.pass(time.Minute)
			for _, letter := range word {
				c.pass(300 * time.Millisecond)
				if len(c.ended) > 0 {
					c.Fatalf("%q of %q is left to the shell", letter, word)
				}
				c.press(string(letter))
			}
			start := time.Now()
			<-c.ended
			if waited := time.Since(start); waited != want {
				c.Errorf("after %q the end takes %v, want %v", word, waited, want)
			}
		})
	}
}

func TestTheRestOfQuitIsKeptFromTheScreenBeneath(t *testing.T) {
	r := newRig(t).open(Config{}, fullColour())
	r.keys("b q u i t enter")
	r.shows("Latest results")
	r.keys("b q enter")
	r.lacks("Latest results")
}
