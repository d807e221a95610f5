package particles

import (
	"cmp"
	"math"
	"slices"

	"github.com/ingot3d/ingot/engine/particles/internal/device"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

const (
	defaultRate     = 20
	defaultDuration = 1
	defaultRadius   = 0.5
	defaultSpread   = 25 * math.Pi / 180

	// pixelsPerMetre gives the default lengths in a 2D layer.
	pixelsPerMetre = 64
)

var (
	defaultLifetime = Range{1.5, 2}
	defaultSpeed    = Range{1, 1.5}
	defaultSize     = Range{0.2, 0.3}

	white       = math32.RGBA(1, 1, 1, 1)
	unseen      = math32.RGBA(1, 1, 1, 0)
	defaultFade = []ColorKey{{0, unseen}, {0.05, white}, {0.5, white}, {1, unseen}}
)

func (r Range) ends() math32.Vector2 { return math32.Vec2(r.Min, max(r.Min, r.Max)) }

func (r Range) scaled(by float32) Range { return Range{r.Min * by, r.Max * by} }

func (e *Emitter) rate() float64 { return float64(e.Rate.Or(defaultRate)) }

func (e *Emitter) duration() float32 { return cmp.Or(e.Duration, defaultDuration) }

func (e *Emitter) lifetime() math32.Vector2 { return cmp.Or(e.Lifetime, defaultLifetime).ends() }

func (e *Emitter) inLayer() bool {
	_, ok := e.Layer.Get()
	return ok
}

func (e *Emitter) sorted() bool { return e.Shading != Additive && e.Model == 0 && !e.inLayer() }

func (e *Emitter) style() device.Style {
	return device.Style{Texture: e.Texture, Lit: e.Shading == Lit, Soft: e.Softness > 0 && !e.inLayer()}
}

// mostAlive is the most that its rate and bursts can have alive at once.
func (e *Emitter) mostAlive() float64 {
	seconds, cycle := float64(e.lifetime().Y), float64(e.duration())
	if e.Once && !e.Prewarm {
		seconds = min(seconds, cycle)
	}
	most := math.Ceil(e.rate() * seconds)
	for _, b := range e.Bursts {
		most += float64(b.Count) * math.Ceil(seconds/cycle)
	}
	return most
}

// describe gives the shaders the settings, with the defaults filled in. The layer is zero in 3D.
func (e *Emitter) describe(s *device.System, layer scene.SpriteLayer) {
	metre := float32(1)
	if e.inLayer() {
		metre = pixelsPerMetre / layer.PixelsPerUnit
	}
	var spread float32
	if e.Shape == Cone {
		spread = defaultSpread
	}
	bright, columns, rows := cmp.Or(e.Brightness, 1), max(e.Sheet.Columns, 1), max(e.Sheet.Rows, 1)
	s.Emitter = device.Emitter{
		Shape: uint32(e.Shape), Extent: e.extent(metre), Spread: e.Spread.Or(spread), Flags: e.flags(layer),
		Speed: e.Speed.Or(defaultSpeed.scaled(metre)).ends(), Size: cmp.Or(e.Size, defaultSize.scaled(metre)).ends(),
		Angle: e.Angle.ends(), Spin: e.Spin.ends(),
		Drag: e.Drag, Turbulence: e.Turbulence, TurbulenceSize: max(cmp.Or(e.TurbulenceSize, metre), 1/huge),
		Color:   e.Color.Or(white).Mul(math32.RGBA(bright, bright, bright, 1)),
		Stretch: e.Stretch, Softness: e.Softness, Noise: e.Noise,
		Columns: uint32(columns), Rows: uint32(rows), Cells: uint32(cmp.Or(e.Sheet.Count, columns*rows)), CellRate: e.Sheet.Rate,
	}
	colors := e.ColorOverLife
	if len(colors) == 0 && e.Model == 0 {
		colors = defaultFade
	}
	s.Keys = s.Keys[:0]
	s.Emitter.ColorKeys = addKeys(s, colors)
	s.Emitter.SizeKeys = addKeys(s, e.SizeOverLife)
	s.Emitter.SpeedKeys = addKeys(s, e.SpeedOverLife)
}

func (e *Emitter) extent(metre float32) (half math32.Vector3) {
	switch e.Shape {
	case Sphere, Disc, Ring:
		half = math32.Vec3(1, 1, 1).Scale(cmp.Or(e.Radius, defaultRadius*metre))
	case Box:
		half = cmp.Or(e.Box, math32.Vec3(metre, metre, metre)).Scale(0.5)
	}
	return half
}

func (e *Emitter) flags(layer scene.SpriteLayer) uint32 {
	bit := func(flag uint32, on bool) uint32 {
		if on {
			return flag
		}
		return 0
	}
	return bit(device.Flat2D, e.inLayer()) | bit(device.YDown, layer.Screen) |
		bit(device.Additive, e.Shading == Additive) | bit(device.Lit, e.Shading == Lit) |
		bit(device.Textured, e.Texture != 0) | bit(device.RandomCell, e.Sheet.Random) |
		bit(device.Sorted, e.sorted())
}

func (k Key) onDevice() device.Key { return device.Key{At: k.At, Value: math32.Vector4{X: k.Value}} }

func (k ColorKey) onDevice() device.Key {
	return device.Key{At: k.At, Value: math32.Vec4(k.Color.R, k.Color.G, k.Color.B, k.Color.A)}
}

func addKeys[K interface{ onDevice() device.Key }](s *device.System, keys []K) device.Span {
	first := len(s.Keys)
	for _, k := range keys {
		s.Keys = append(s.Keys, k.onDevice())
	}
	slices.SortStableFunc(s.Keys[first:], func(a, b device.Key) int { return cmp.Compare(a.At, b.At) })
	return device.Span{First: uint32(first), Count: uint32(len(keys))}
}

// peak returns the highest value of a curve.
func peak(keys []Key) float32 {
	if len(keys) == 0 {
		return 1
	}
	return slices.MaxFunc(keys, func(a, b Key) int { return cmp.Compare(a.Value, b.Value) }).Value
}
