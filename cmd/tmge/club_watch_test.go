//go:build unix

package main

import (
	"strings"
	"testing"
)

func TestAThirdMemberWatchesARaceOnBothFrontEnds(t *testing.T) {
	t.Parallel()
	s := newHome(t).serve()
	members := map[string]*computer{"Ann": s.member("Ann"), "Kit": s.member("Kit"), "Zoe": s.member("Zoe")}
	talk := func(name, line string) *conversation { return s.talkTo(members[name].sshCommand("anyone", "-T", line)) }
	ann, kit := talk("Ann", "play candy --against Kit"), talk("Kit", "play candy --against Ann")
	ann.await("Moves left: 10")
	kit.await("Moves left: 10")

	screen := members["Zoe"].sshOnScreen("--no-animation")
	screen.step("▶ Kit", "m")
	screen.step("Members", "\x1b[B")
	screen.step("v watches", "v")
	screen.await("Watching: Candy Crush race", "1 watching", "Level 1: 0/5")
	text := talk("Zoe", "")
	text.say("watch ann")
	text.await("Kit, level 1, target 5:")
	rival := talk("Kit", "")
	rival.say("watch ann")
	rival.await("Ann, level 1, has 0 of 5. You see this board once you have ended level 1 yourself.")

	ann.say("hint")
	screen.await("Ann takes a hint.", "3 watching")
	text.await("Ann takes a hint. Try:")
	ann.say("resign")
	screen.await("Ann has resigned.")
	kit.say("stop")
	screen.await("Kit wins!", "Ann resigned.", "The players have left.")
	text.await("Kit wins!")
	text.await("Your choice:")
	if told := rival.await("Kit wins!"); strings.Contains(told, "takes a hint") {
		t.Errorf("Kit is told of Ann's play in a level that he had not ended:\n%s", told)
	}
	screen.press("q")
	screen.await("Lobby")
}
