package render_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

func TestALayerIsIndexedLikeASlice(t *testing.T) {
	scatter, l := newScatter(rand.New(rand.NewPCG(7, 8))), render.NewLayer(onScreen)
	for range 3 {
		want := []render.Sprite{{}, {Additive: true, Radius: 1, Outline: 2, User: math32.Vec4(1, 2, 3, 4)}}
		for range 100 {
			want = append(want, scatter.sprite())
		}
		l.Clear()
		for i, s := range want {
			require.Equal(t, i, l.Add(s))
		}
		want[5] = scatter.sprite()
		l.Set(5, want[5])
		l.Delete(10, 30)
		want = slices.Delete(want, 10, 30)
		require.Equal(t, len(want), l.Len())
		for i, s := range want {
			require.Equal(t, s, l.At(i))
		}
	}
	assert.PanicsWithValue(t, "render: no sprite 82 in a layer of 82", func() { l.At(82) })
	assert.Panics(t, func() { l.EditPositions(0, 83) })
}

func TestALayerThatIsNeverDrawnForgetsOldImages(t *testing.T) {
	l := render.NewLayer(onScreen)
	kept := solid(1, 1, green)
	l.Add(render.Sprite{Image: kept})
	l.Add(render.Sprite{})
	for range 1000 {
		l.Set(1, render.Sprite{Image: solid(1, 1, red)})
	}
	assert.Less(t, l.ImageSlots(), 50)
	assert.Same(t, kept, l.At(0).Image)
}

func TestSortingIsByOrderThenHeightThenIndex(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for _, count := range []int{50, 3000} {
		l := render.NewLayer(render.LayerOptions{})
		for range count {
			l.Add(render.Sprite{Size: v2(1e4, 1e4), Position: v2(0, float32(random.IntN(99)-50)*0.37), Order: float32(random.IntN(5)-2) * 1.3})
		}
		for _, o := range []render.LayerOptions{{}, {YSort: true}, {YSort: true, Screen: true}} {
			l.SetOptions(o)
			for range 2 {
				var want, got []int
				for i := range count {
					want = append(want, i)
				}
				slices.SortStableFunc(want, func(i, j int) int {
					a, b := l.At(i), l.At(j)
					lower := map[render.LayerOptions]int{{YSort: true}: -1, {YSort: true, Screen: true}: 1}[o]
					return cmp.Or(cmp.Compare(a.Order, b.Order), lower*cmp.Compare(a.Position.Y, b.Position.Y))
				})
				render.PickSprite([]*render.Layer{l}, render.SpritePickOptions{Accept: func(_ *render.Layer, i int) bool { got = append(got, i); return false }})
				slices.Reverse(got)
				require.Equal(t, want, got)
				l.EditPositions(3, 4)[0].Y += 9
			}
		}
	}
}

func TestWhatIsLowerIsDrawnOnTop(t *testing.T) {
	g := newRig(t)
	l := g.layer(render.LayerOptions{YSort: true}, block(-10, -12, 20, 20, red), block(-10, -8, 20, 20, green))
	g.draw().shows(0, 0, red)
	l.Place(1, v2(0, -5), 0, math32.Vector2{})
	g.draw().shows(0, 0, green)
	s := l.At(0)
	s.Order = 1
	l.Set(0, s)
	g.draw().shows(0, 0, red)
}

func TestFlipbooks(t *testing.T) {
	sheet := render.Sheet{Width: 16, Height: 8, Columns: 3, Left: 1, Top: 2, Spacing: 4}
	assert.Equal(t, math32.Rect(21, 14, 16, 8), render.Flipbook{Sheet: sheet, First: 2, Count: 4}.Source(0.25))
	assert.Equal(t, math32.Rect(64, 0, 16, 8), render.Sheet{Width: 16, Height: 8}.Cell(4))
	for book, want := range map[render.Flipbook][]int{
		{First: 4, Rate: 2}:                                                           {4, 4, 4, 4, 4, 4, 4},
		{First: 4, Count: 3, Rate: 2}:                                                 {4, 5, 6, 4, 5, 6, 4},
		{Count: 3, Rate: -2}:                                                          {2, 1, 0, 2, 1, 0, 2},
		{Count: 3, Rate: 2, Once: true}:                                               {0, 1, 2, 2, 2, 2, 2},
		{Count: 3, Rate: 2, PingPong: true}:                                           {0, 1, 2, 1, 0, 1, 2},
		{Count: 3, Rate: 2, PingPong: true, Once: true}:                               {0, 1, 2, 1, 0, 0, 0},
		{Count: 3, Rate: 2, Holds: render.Holds{3, 0, 2}}:                             {0, 0, 0, 1, 2, 2, 0},
		{Count: 3, Rate: -2, PingPong: true, Holds: render.Holds{2, 2, 2}}:            {2, 2, 1, 1, 0, 0, 1, 1, 2, 2, 1},
		{Count: 2, Rate: 2, PingPong: true, Once: true, Holds: render.Holds{2, 3, 9}}: {0, 0, 1, 1, 1, 0, 0, 0},
	} {
		for step, cell := range want {
			assert.Equal(t, cell, book.Cell(float32(step)/2), "%+v at step %d", book, step)
		}
		assert.Equal(t, want[0], book.Cell(-0.7))
		assert.Equal(t, want[0], book.Cell(math32.NaN()))
	}
	assert.InDelta(t, 2, render.Flipbook{Count: 3, Rate: 2, PingPong: true}.Duration(), 1e-6)
	assert.InDelta(t, 3.5, render.Flipbook{Count: 2, Rate: 2, PingPong: true, Once: true, Holds: render.Holds{2, 3, 9}}.Duration(), 1e-6)
}

func BenchmarkRefillALayerOf100k(b *testing.B) {
	scatter, l := newScatter(rand.New(rand.NewPCG(1, 2))), render.NewLayer(onScreen)
	var x float32
	for b.Loop() {
		x++
		l.Clear()
		for i := range 100_000 {
			l.Add(render.Sprite{Image: scatter.images[i%4], Position: v2(x, float32(i))})
		}
	}
}

func BenchmarkYSortALayerOf100k(b *testing.B) {
	scatter, l := newScatter(rand.New(rand.NewPCG(1, 2))), render.NewLayer(render.LayerOptions{YSort: true})
	for range 100_000 {
		l.Add(render.Sprite{Position: scatter.point(), Size: v2(999, 999)})
	}
	for b.Loop() {
		l.EditPositions(0, 1)[0].Y++
		render.PickSprite([]*render.Layer{l}, render.SpritePickOptions{})
	}
}
