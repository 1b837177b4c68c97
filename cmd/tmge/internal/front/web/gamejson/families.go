package gamejson

import "tmge/cmd/tmge/internal/catalog/kinds"

// familyOf is the web server's table of games. static/games.js has the screens.
func familyOf(kind *kinds.Kind) family {
	switch kind.Family {
	case kinds.Throws:
		return family{view: throwsView, event: throwsEvent, after: throwsAfter, rules: throwsRules}
	case kinds.Duel:
		return family{view: duelView, event: duelEvent, after: duelAfter, rules: duelRules}
	case kinds.Melee:
		return family{view: meleeView, event: meleeEvent, after: meleeAfter, rules: meleeRules, levels: ladderLevels, reword: meleeResult}
	case kinds.Tiles, kinds.Campaign:
		return family{view: tilesView, event: tilesEvent, after: tilesAfter, rules: tilesRules, levels: puzzleLevels}
	}
	panic("gamejson.familyOf has no case for " + kind.ID + ", of the family " + string(kind.Family))
}

// Look is a game's position and icon on the home page.
type Look struct {
	// Place orders the games. Style and Pictures are a class and names of static/art.css.
	Place    int
	Style    string
	Pictures []string
}

// LookOf returns a game's look.
func LookOf(kind *kinds.Kind) Look {
	look, found := map[string]Look{
		"quest":       {1, "sweets", []string{"k", "crown", "~"}},
		"blitz":       {2, "gems", []string{"P", "bolt", "G"}},
		"candycrush":  {3, "sweets", []string{"O", "*", "R"}},
		"melee":       {4, "knights", []string{"battle-axe", "plate", "guard"}},
		"bejeweled":   {5, "gems", []string{"R", "B", "Y"}},
		"prs":         {6, "throws", []string{"paper", "rock", "scissors"}},
		"knightfight": {7, "knights", []string{"spear", "leather", "long-sword"}},
	}[kind.ID]
	if !found {
		return Look{99, "sweets", []string{"?"}}
	}
	return look
}

// Level is a stop on a game's map.
type Level struct {
	// Land names its part of the map. Picture, if set, is a name of static/art.css.
	Name, Land, Picture string
}

// Levels describes the levels of a game that has them.
func Levels(kind *kinds.Kind) []Level { return familyOf(kind).levels(kind) }
