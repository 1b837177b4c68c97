package web

import (
	"errors"
	"net/http"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/web/gamejson"
	"tmge/games/match3"
)

func (r *request) puzzlePage() error { return r.render("stage", gamePageData{Puzzle: true}) }

func (r *request) currentPuzzle() error {
	puzzle, err := r.client.Tutor.Puzzle(r.Context(), r.key.Player)
	if err != nil {
		return err
	}
	return r.writeGame(encodeGame(gamejson.OfPuzzle(puzzle, r.key.Player.Name)))
}

// answerPuzzle takes a swap or "resign" as the API takes a move, with the puzzle's number in "after".
func (r *request) answerPuzzle() error {
	move, number, err := r.decodeMove()
	if err != nil {
		return err
	}
	var result app.PuzzleResult
	swap, err := match3.ParseSwap(move)
	if move == kinds.Resign {
		result, err = r.client.Tutor.GiveUpPuzzle(r.Context(), r.key.Player, number)
	} else if err == nil {
		result, err = r.client.Tutor.TryPuzzle(r.Context(), r.key.Player, number, swap)
	}
	switch {
	case errors.Is(err, app.ErrPuzzleOver):
		return withStatus(http.StatusConflict, err)
	case err != nil:
		return withStatus(http.StatusUnprocessableEntity, err)
	}
	return r.writeGame(encodeGame(gamejson.OfPuzzleResult(result, r.key.Player.Name)))
}
