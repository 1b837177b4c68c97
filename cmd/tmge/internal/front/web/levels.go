package web

import (
	"net/http"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/web/gamejson"
)

type levelMap struct {
	*kinds.Kind
	Stars, Cleared, Count int
	Lands                 []land
}

type land struct {
	Name   string
	Levels []level
}

type level struct {
	gamejson.Level
	Number, Stars int
	Open, Next    bool
}

func (r *request) levelsPage() error {
	kind, err := kinds.Find(r.PathValue("game"))
	if err != nil || kind.LastLevel() == 0 {
		return refuse(http.StatusNotFound, "there is no game of levels by that name")
	}
	progress := r.client.Progress(kind, r.key.Player)
	page := levelMap{Kind: kind, Count: len(progress)}
	page.Stars, page.Cleared = progress.Totals()
	for i, described := range gamejson.Levels(kind) {
		if i == 0 || described.Land != page.Lands[len(page.Lands)-1].Name {
			page.Lands = append(page.Lands, land{Name: described.Land})
		}
		last, number := &page.Lands[len(page.Lands)-1], i+1
		last.Levels = append(last.Levels, level{described, number, progress.At(number).Stars, progress.Open(number), number == progress.Next()})
	}
	return r.render("levels", page)
}
