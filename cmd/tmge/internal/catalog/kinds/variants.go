package kinds

import (
	"cmp"
	"slices"

	"tmge/games"
)

// variantOf marks a kind as a variant of an older game. The home screen shows the two on one card.
func variantOf(classic games.Game, kind *Kind) *Kind {
	kind.original = classic.ID
	return kind
}

// Variants returns the games that share this one's card on the home screen, itself included, the newest first.
func (k *Kind) Variants() (sisters []*Kind) {
	classic := func(kind *Kind) string { return cmp.Or(kind.original, kind.ID) }
	for _, kind := range slices.Backward(list()) {
		if classic(kind) == classic(k) {
			sisters = append(sisters, kind)
		}
	}
	return sisters
}

// NextVariant returns the following one of [Kind.Variants], and after the last the first.
func (k *Kind) NextVariant() *Kind {
	sisters := k.Variants()
	return sisters[(slices.Index(sisters, k)+1)%len(sisters)]
}
