package shelf

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestPlacesNeverOverlapAndAllRoomComesBack(t *testing.T) {
	type taken struct {
		Place
		box image.Rectangle
	}
	random := rand.New(rand.NewPCG(1, 2))
	var p Packer
	var all []taken
	for _, size := range []Size{{64, 64, 1}, {128, 64, 1}, {128, 256, 1}, {128, 256, 3}} {
		p.Grow(size)
		for range 2000 {
			if i := random.IntN(3*len(all) + 1); i < len(all) {
				p.Give(all[i].Place)
				all = slices.Delete(all, i, i+1)
				continue
			}
			width, height := 1+random.IntN(40), 1+random.IntN(70)
			if place, ok := p.Take(width, height); ok {
				box := image.Rect(place.X, place.Y, place.X+width, place.Y+height)
				require.True(t, box.In(image.Rect(0, 0, size.Width, size.Height)) && place.Page < size.Pages)
				require.False(t, slices.ContainsFunc(all, func(o taken) bool { return o.Page == place.Page && o.box.Overlaps(box) }))
				all = append(all, taken{place, box})
			}
		}
		require.NotEmpty(t, all)
	}
	for _, o := range all {
		p.Give(o.Place)
	}
	for page := range 4 {
		_, ok := p.Take(128, 256)
		require.Equal(t, page < 3, ok)
	}
}
