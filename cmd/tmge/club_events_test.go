//go:build unix

package main

import "testing"

func TestMembersAreCalledToAFixtureAndPlayItOverSSH(t *testing.T) {
	t.Parallel()
	s := newHome(t).serve()
	ann, bob, cy := s.member("Ann"), s.member("Bob"), s.member("Cy")
	s.tmge("", "event", "new", "knockout", "Cup", "--game", "prs", "--wins", "1", "--everyone")
	s.wantRefusal(ann.run("", "event play Cup"), 1, "Ann waits for Bob or Cy")
	s.wantRefusal(cy.run("", "event play Cup --player Bob"), 2, "you play as yourself")
	s.wantRefusal(cy.run("", "event award Cup Cy Bob"), 2, "for the organiser")

	home := ann.sshOnScreen("--no-animation")
	home.await("Playing: Ann")
	s.tmge("", "event", "award", "Cup", "Bob", "Cy")
	home.step("g Cup, final: Ann v Bob", "g")
	home.await("Waiting for Bob")
	rival := bob.sshOnScreen("--no-animation")
	rival.step("g Ann is waiting for you now", "g")
	rival.step("Enter your choice", "s")
	home.step("Enter your choice", "r")
	for _, side := range []*screen{home, rival} {
		side.step("Ann wins the match", "n")
		side.await("Ann wins Cup!", "Final: Ann beat Bob 1-0")
	}
	s.tmge("", "event", "new", "league", "March", "--game", "candy", "--everyone")
	wantText(t, cy.run("resign\n", "event play March --against Bob").stdout, "The race is decided when Bob's run ends.")
	wantText(t, cy.run("", "event show Cup").stdout, "won by Ann")
}
