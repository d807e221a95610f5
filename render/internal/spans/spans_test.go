package spans

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestFreeListAgreesWithAMapOfBytes(t *testing.T) {
	const total = 4096
	random := rand.New(rand.NewPCG(1, 2))
	free, used := Free{{0, total}}, make([]bool, total)
	mark := func(s Span, to bool) {
		for i := range s.Size {
			used[s.Offset+i] = to
		}
	}
	firstFit := func(size, alignment uint64) (Span, bool) {
		for at := uint64(0); at+size <= total; at += alignment {
			if !slices.Contains(used[at:at+size], true) {
				return Span{at, size}, true
			}
		}
		return Span{}, false
	}
	var held []Span
	refusals := 0
	for range 3000 {
		if i := random.IntN(len(held) + 1); i < len(held) && random.IntN(5) < 2 {
			free.Give(held[i])
			mark(held[i], false)
			held = slices.Delete(held, i, i+1)
			continue
		}
		size, alignment := 1+random.Uint64N(200), uint64(1)<<random.IntN(9)
		want, fits := firstFit(size, alignment)
		got, ok := free.Take(size, alignment)
		require.Equal(t, fits, ok)
		require.Equal(t, want, got)
		if mark(got, true); ok {
			held = append(held, got)
		} else {
			refusals++
		}
	}
	require.Positive(t, refusals)
	for _, s := range held {
		free.Give(s)
	}
	require.Equal(t, Free{{0, total}}, free)
}
