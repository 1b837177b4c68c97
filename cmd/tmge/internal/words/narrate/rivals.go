package narrate

import (
	"fmt"
	"time"

	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games"
	"tmge/games/prs"
)

// RivalRun describes the rival's progress in a race.
func RivalRun(game play.Snapshot) string {
	rival, result := game.Rival(), game.Record.Result.Seats[2-game.Seat]
	total := phrase.Count(result.Score, "point")
	switch {
	case result.Run == games.RunResigned:
		return rival.Name + " has resigned."
	case result.Run == games.RunEnded:
		return fmt.Sprintf("%s has finished with %s.", rival.Name, total)
	case game.Record.RunsPlayedAt[2-game.Seat].IsZero() && rival.Computer:
		return rival.Name + " races you on the same boards."
	case game.Record.RunsPlayedAt[2-game.Seat].IsZero():
		return rival.Name + " has not begun."
	case rival.Target == 0:
		return fmt.Sprintf("%s has %s, with %s left.", rival.Name, phrase.Count(rival.Points, "point"), phrase.Count(int(rival.TimeLeft.Seconds()), "second"))
	}
	return fmt.Sprintf("%s is in level %d, at %d of %d, and has %s in all.", rival.Name, rival.Level, rival.Points, rival.Target,
		phrase.Count(result.Score+rival.Points, "point"))
}

// RivalResigned reports whether the player can end a race now, and win it.
func RivalResigned(game play.Snapshot) bool {
	return game.Record.Setup.Race && game.Record.Result.Seats[2-game.Seat].Run == games.RunResigned
}

// RunOver announces that a player's run has ended while the rival's has not.
func RunOver(game play.Snapshot) string {
	result := game.Record.Result.Seats[game.Seat-1]
	if result.Run == games.RunResigned {
		return game.Own().Name + " has resigned."
	}
	return fmt.Sprintf("%s's run is over, with %s.", game.Own().Name, phrase.Count(result.Score, "point"))
}

// RacePending says when a race with one run still open will be decided.
func RacePending(game play.Snapshot) string {
	text := fmt.Sprintf("The race is decided when %s's run ends.", game.Rival().Name)
	if game.InClub && game.Event == "" && !game.Record.Setup.Computer {
		text += " A run left for 7 days ends by itself."
	}
	return text
}

// YourTurn reminds a player of their turn in an open game. If you is false, it begins with the player's name.
func YourTurn(open play.OpenGame, you bool) string {
	record := open.Record
	if you {
		return fmt.Sprintf("It is your turn against %s: %s", record.Players[2-open.Run], openTitle(open))
	}
	return fmt.Sprintf("%s, your turn against %s: %s", record.Players[open.Run-1], record.Players[2-open.Run], openTitle(open))
}

// MatchScore returns a line such as "First to 3: Ann 2, Kit 1".
func MatchScore(game play.Snapshot) string {
	return fmt.Sprintf("First to %d: %s", game.Record.Wins, matchWins(game))
}

func matchWins(game play.Snapshot) string {
	return fmt.Sprintf("%s %d, %s %d", game.Side(1).Name, game.Side(1).Wins, game.Side(2).Name, game.Side(2).Wins)
}

// MatchVerdict says who won a finished match.
func MatchVerdict(game play.Snapshot) string {
	winner, loser := game.Side(1), game.Side(2)
	if loser.Wins > winner.Wins {
		winner, loser = loser, winner
	}
	return fmt.Sprintf("%s wins the match, %d to %d!", winner.Name, winner.Wins, loser.Wins)
}

// Round describes what each side threw, and who won. Against the computer it has the classic words.
func Round(round prs.Event, names []string, computer bool) (first, second, verdict string) {
	if computer {
		return "You entered: " + round.Player.String(), "Computer chose: " + round.Computer.String(), round.String()
	}
	verdict = "The round is tied."
	if round.Verdict != prs.Tie {
		verdict = names[round.Verdict-prs.PlayerWins] + " wins the round."
	}
	return names[0] + " threw: " + round.Player.String(), names[1] + " threw: " + round.Computer.String(), verdict
}

// WaitingText says for whom a game between members waits, and how much longer. It is "" if it does not.
func WaitingText(game play.Snapshot) string {
	if game.Awaited == 0 {
		return ""
	}
	awaited, seconds := game.Side(game.Awaited), int((game.WaitLeft+time.Second-1)/time.Second)
	switch {
	case awaited.Mine:
		return fmt.Sprintf("%s is waiting for you (%d s).", game.Rival().Name, seconds)
	case !awaited.Present:
		return fmt.Sprintf("Waiting for %s to come to the table (%d s).", awaited.Name, seconds)
	}
	return fmt.Sprintf("Waiting for %s (%d s).", awaited.Name, seconds)
}
