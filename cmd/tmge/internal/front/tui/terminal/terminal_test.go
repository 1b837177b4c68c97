package terminal

import (
	"regexp"
	"strings"
	"testing"

	"tmge/cmd/tmge/internal/front/tui/canvas"
)

func TestARemoteKeyboardIsLeftAsItIs(t *testing.T) {
	var sent strings.Builder
	terminal, err := Open(Config{In: strings.NewReader(""), Out: &sent, Remote: &Remote{}}, canvas.Look{})
	if err != nil {
		t.Fatal(err)
	}
	terminal.Leave()
	terminal.Close()
	if kitty := regexp.MustCompile(`\x1b\[[<=>][\d;]*u`).FindString(sent.String()); kitty != "" || !strings.Contains(sent.String(), enterModes) {
		t.Errorf("it was sent %q", sent.String())
	}
}
