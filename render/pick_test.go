package render_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// scatter deals out sprites that use every field, and whose pixels are white or clear.
type scatter struct {
	*rand.Rand
	images []*asset.Image
}

func newScatter(random *rand.Rand) *scatter {
	s := &scatter{Rand: random}
	for n := range 5 {
		s.images = append(s.images, painted(6+n, 9-n, func(int, int) uint32 { return 0xffffff00 | 255*min(random.Uint32N(3), 1) }))
	}
	return s
}

func (s *scatter) point() math32.Vector2 { return v2(s.Float32(), s.Float32()).Scale(side) }

func (s *scatter) sprite() render.Sprite {
	sometimes := func() bool { return s.IntN(3) == 0 }
	p := render.Sprite{
		Position: s.point(), Scale: v2(1+2*s.Float32(), 1+2*s.Float32()), Tint: opt.Of(numbered(s.IntN(1000)).Alpha(1)),
		Image: s.images[s.IntN(len(s.images))], FlipX: sometimes(), FlipY: sometimes(), Hidden: s.IntN(10) == 0,
	}
	if sometimes() {
		p.Rotation, p.Pivot = 7*s.Float32(), opt.Of(v2(s.Float32(), s.Float32()))
	}
	if sometimes() {
		p.Source, p.Order = math32.Rect(1, 2, 5, 4), float32(s.IntN(3)-1)
	}
	if sometimes() {
		p.Size, p.Slice = s.point().Scale(0.25), render.Insets{Left: 1, Top: 1, Right: 2, Bottom: 1}
	}
	if sometimes() {
		p.Clip, p.Scale.X = opt.Of(math32.Rect(p.Position.X-3, p.Position.Y-4, 12, 9)), -p.Scale.X
	}
	return p
}

func TestPickingAgreesWithThePicture(t *testing.T) {
	g := newRig(t)
	scatter := newScatter(rand.New(rand.NewPCG(5, 6)))
	g.frame.Camera2D = render.Camera2D{Position: v2(30, 35), Rotation: 0.3, Zoom: 0.8, PixelsPerUnit: 1.5}
	for _, o := range []render.LayerOptions{{Order: 2, Screen: true, YSort: true}, {Order: 1, YSort: true}, {Parallax: opt.Of(v2(0.8, 1.1))}} {
		o.Filter = asset.FilterNearest
		l := g.layer(o)
		for range 150 - 65*o.Order {
			l.Add(scatter.sprite())
		}
	}
	p, wrong := g.draw(), 0
	for i := range side * side {
		x, y, want := i%side, i/side, black
		o := render.SpritePickOptions{Pixel: v2(float32(x)+0.5, float32(y)+0.5), Width: side, Height: side, Camera: g.frame.Camera2D, MinAlpha: 0.5}
		if l, i := render.PickSprite(g.frame.Layers, o); l != nil {
			want = l.At(i).Tint.Or(math32.Color4{}).RGB()
		}
		if c := p.RGBAAt(x, y); max(srgb(want.R)-float64(c.R), float64(c.R)-srgb(want.R), srgb(want.B)-float64(c.B), float64(c.B)-srgb(want.B)) > 2 {
			wrong++
		}
	}
	assert.Greater(t, p.lit(), side*side/2)
	assert.Less(t, wrong, side*side/200, "only a pixel whose middle is on an edge may differ")
}

func TestPickingByShapeOrByPixels(t *testing.T) {
	l := render.NewLayer(onScreen)
	floor := l.Add(block(0, 0, 100, 100, red))
	holed := l.Add(stretched(drawing("r."), 0, 0, 20, 10))
	ring := l.Add(render.Sprite{Position: v2(50, 50), Size: v2(20, 20), Radius: 10, Outline: 2})
	at := func(x, y, minAlpha float32, accept func(*render.Layer, int) bool) int {
		_, i := render.PickSprite([]*render.Layer{nil, l}, render.SpritePickOptions{Pixel: v2(x, y), MinAlpha: minAlpha, Accept: accept})
		return i
	}
	assert.Equal(t, holed, at(15, 5, 0, nil))
	assert.Equal(t, floor, at(15, 5, 0.5, nil))
	assert.Equal(t, holed, at(5, 5, 0.5, nil))
	assert.Equal(t, floor, at(5, 5, 0, func(_ *render.Layer, i int) bool { return i != holed }))
	assert.Equal(t, ring, at(50, 50, 0, nil))
	assert.Equal(t, floor, at(50, 50, 0.5, nil))
	assert.Equal(t, ring, at(59, 50, 0.5, nil))
	assert.Equal(t, floor, at(58, 58, 0, nil), "outside the circle")
	assert.Equal(t, -1, at(100, 50, 0, nil))
}
