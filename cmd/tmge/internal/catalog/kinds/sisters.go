package kinds

import (
	"cmp"
	"slices"

	"tmge/games"
)

// sisterOf has a kind share the card of the older game that it grew out of.
func sisterOf(classic games.Game, kind *Kind) *Kind {
	kind.classic = classic.ID
	return kind
}

// Sisters returns the games that a home offers as one with this one, itself included, the newest first.
func (k *Kind) Sisters() (sisters []*Kind) {
	classic := func(kind *Kind) string { return cmp.Or(kind.classic, kind.ID) }
	for _, kind := range slices.Backward(list()) {
		if classic(kind) == classic(k) {
			sisters = append(sisters, kind)
		}
	}
	return sisters
}

// NextSister returns the following one of [Kind.Sisters], and after the last the first.
func (k *Kind) NextSister() *Kind {
	sisters := k.Sisters()
	return sisters[(slices.Index(sisters, k)+1)%len(sisters)]
}
