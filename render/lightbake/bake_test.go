package lightbake_test

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/lightbake"
)

var (
	box = asset.NewBox(asset.BoxOptions{})
	up  = math32.Vec3(0, 1, 0)
)

func gray(x float32) *asset.Material {
	return &asset.Material{BaseColor: opt.Of(math32.RGBA(x, x, x, 1))}
}

func dark(objects ...lightbake.Object) lightbake.Level {
	black := opt.Of(math32.Color{})
	return lightbake.Level{Objects: objects, Sky: black, Ground: black, Sun: render.Sun{Intensity: opt.Float(0)}}
}

func block(m *asset.Material, x, y, z, width, height, depth float32) lightbake.Object {
	return lightbake.Object{Mesh: box, Material: m, Matrix: math32.Mat4Compose(math32.Vec3(x, y, z), math32.Quaternion{}, math32.Vec3(width, height, depth))}
}

// hall is 6 x 2 x 3 m inside, about the origin.
func hall(m *asset.Material) (walls []lightbake.Object) {
	for _, side := range []float32{-1, 1} {
		walls = append(walls, block(m, 3.1*side, 0, 0, 0.2, 2.4, 3.4), block(m, 0, 1.1*side, 0, 6.4, 0.2, 3.4), block(m, 0, 0, 1.6*side, 6.4, 2.4, 0.2))
	}
	return walls
}

func bake(t testing.TB, l lightbake.Level, o lightbake.Options) *render.ProbeVolume {
	v, err := lightbake.Bake(t.Context(), l, o)
	require.NoError(t, err)
	return v
}

func lightAt(t *testing.T, v *render.ProbeVolume, point, normal math32.Vector3) float32 {
	light, inside := v.Light(point, normal)
	require.True(t, inside, point)
	return light.G
}

func direction(r *rand.Rand) math32.Vector3 {
	return math32.Vec3(float32(r.NormFloat64()), float32(r.NormFloat64()), float32(r.NormFloat64())).Normalize()
}

// In a closed room whose walls all give off E and reflect a, the radiance everywhere is E / (1 - a).
func TestAGlowingRoomHasEveryBounce(t *testing.T) {
	m, r := gray(0.8), rand.New(rand.NewPCG(1, 1))
	m.Emissive = math32.RGB(0.1, 0.1, 0.1)
	v := bake(t, dark(hall(m)...), lightbake.Options{Spacing: 0.7})
	for range 50 {
		assert.InEpsilon(t, 0.5, lightAt(t, v, direction(r).Scale(0.9), direction(r)), 0.06)
	}
}

// An integrating sphere spreads a lamp's first bounce evenly, wherever the lamp is: also where it lights one small, bright patch.
func TestALampInASphereGivesTheIntegratingSpheresLight(t *testing.T) {
	const radius, albedo, intensity = 2, 0.5, 3
	m, r := gray(albedo), rand.New(rand.NewPCG(1, 1))
	m.DoubleSided = true
	l := dark(lightbake.Object{Mesh: asset.NewSphere(asset.SphereOptions{Radius: radius}), Material: m, Matrix: math32.Mat4Identity()})
	for _, x := range []float32{0, 1.8} {
		l.Lights = []render.Light{{Position: math32.Vec3(x, 0, 0), Intensity: opt.Float(intensity), Range: 1000}}
		v, bounced := bake(t, l, lightbake.Options{Spacing: 0.9, Rays: 512}), albedo*intensity/(math.Pi*radius*radius)
		for range 30 {
			// The first bounce is even only on the wall, so this faces inwards from near it, away from the patch.
			d := direction(r)
			d.X = -math32.Abs(d.X)
			assert.InEpsilon(t, bounced/(1-albedo), lightAt(t, v, d.Scale(1.97), d.Neg()), 0.2, "lamp at %v", x)
		}
	}
}

// A small ball of radiance L and radius r gives a surface that faces it from d away the mean radiance L r² / d².
func TestASmallGlowingThingIsNotNoisy(t *testing.T) {
	m := gray(0)
	m.Emissive = math32.RGB(1000, 1000, 1000)
	l := dark(lightbake.Object{Mesh: asset.NewSphere(asset.SphereOptions{Radius: 0.02}), Material: m, Matrix: math32.Mat4Identity()})
	v := bake(t, l, lightbake.Options{Spacing: 0.25, Rays: 512, Bounds: opt.Of(math32.Box3{Min: math32.Vec3(-0.1, -3, -0.1), Max: math32.Vec3(0.1, -2, 0.1)})})
	for d := float32(2.1); d < 3; d += 0.1 {
		assert.InEpsilon(t, 1000*0.02*0.02/(d*d), lightAt(t, v, math32.Vec3(0, -d-0.03, 0), up), 0.1)
	}
}

func TestGroundShowsTheSkyAboveAndTheSunsBounceBelow(t *testing.T) {
	l := dark(block(gray(0.5), 0, -0.5, 0, 2000, 1, 2000))
	l.Sky, l.Sun = opt.Of(math32.RGB(0.2, 0.2, 0.2)), render.Sun{Direction: up.Neg(), Color: opt.Of(math32.RGB(1, 1, 1)), Intensity: opt.Float(math.Pi)}
	o := lightbake.Options{Spacing: 1, Bounds: opt.Of(math32.Box3{Max: math32.Vec3(2, 2, 2)})}
	v := bake(t, l, o)
	assert.InEpsilon(t, 0.2, lightAt(t, v, math32.Vec3(1, 0, 1), up), 0.02)
	assert.InEpsilon(t, 0.5*1.2, lightAt(t, v, math32.Vec3(1, 1, 1), up.Neg()), 0.02)

	// A panorama that is white round +X, turned to -Z.
	l.Sun.Intensity, l.Map, l.MapRotation = opt.Float(0), &asset.Image{Width: 4, Height: 1, Pix: slices.Concat(make([]byte, 4), slices.Repeat([]byte{255}, 8), make([]byte, 4))}, math.Pi/2
	l.Objects[0].Material = gray(0)
	v = bake(t, l, o)
	assert.InDelta(t, 0.5, lightAt(t, v, math32.Vec3(1, 1, 1), math32.Vec3(0, 0, -1)), 0.02)
	assert.InDelta(t, 0, lightAt(t, v, math32.Vec3(1, 1, 1), math32.Vec3(0, 0, 1)), 0.02)
}

func TestLightDoesNotLeakThroughAWallOfFifteenCentimetres(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for n, spacing := range slices.Repeat([]float32{0.5, 0.7, 0.85, 1}, 2) {
		m, x := gray(0.7), r.Float32()-0.5
		m.DoubleSided = n%3 == 2 // as Blender exports
		l := dark(append(hall(m), block(m, x, 0, 0, 0.15, 2, 3))...)
		turn := math32.Mat4Compose(math32.Vector3{}, math32.QuatAxisAngle(up, float32(n%2)*r.Float32()), math32.Vector3{})
		for i := range l.Objects {
			l.Objects[i].Matrix = turn.Mul(l.Objects[i].Matrix)
		}
		l.Lights, l.Sky = []render.Light{{Position: turn.MulPoint(math32.Vec3(-2, 0, 0))}}, opt.Of(math32.RGB(1, 1, 1))
		v := bake(t, l, lightbake.Options{Spacing: spacing, Rays: 64})
		at := func(p, normal math32.Vector3) float32 {
			return lightAt(t, v, turn.MulPoint(p), turn.MulDirection(normal))
		}
		lit := at(math32.Vec3(x-0.075, 0, 0), math32.Vec3(-1, 0, 0))
		require.Greater(t, lit, float32(0.3))
		for range 300 {
			y, z := 2*r.Float32()-1, 3*r.Float32()-1.5
			require.Less(t, at(math32.Vec3(x+0.075, y, z), math32.Vec3(1, 0, 0)), lit/200, "the wall at %v, %v; spacing %v", y, z, spacing)
			require.Less(t, at(math32.Vec3(x+0.08, -1, z), up), lit/200, "its foot at %v; spacing %v", z, spacing)
			require.Greater(t, at(math32.Vec3(x-0.08, -1, z), up), lit/4, "nor does darkness leak")
		}
	}
}

// The inside of a solid is never seen, so it should not matter that Blender exports it as double-sided.
func TestTheFloorUnderADoubleSidedBallIsLitAsUnderAnyOther(t *testing.T) {
	under := func(doubleSided bool) *render.ProbeVolume {
		m := gray(0.5)
		m.DoubleSided = doubleSided
		ball := block(m, 0, 0.5, 0, 1, 1, 1)
		ball.Mesh = asset.NewSphere(asset.SphereOptions{Radius: 0.5})
		l := dark(block(m, 0, -0.05, 0, 90, 0.1, 90), ball)
		l.Sky = opt.Of(math32.RGB(1, 1, 1))
		return bake(t, l, lightbake.Options{Spacing: 0.3, Rays: 64, Bounds: opt.Of(math32.Box3{Min: math32.Vec3(-0.7, -0.3, -0.7), Max: math32.Vec3(0.7, 0.7, 0.7)})})
	}
	single, double, r := under(false), under(true), rand.New(rand.NewPCG(1, 1))
	for range 200 {
		p := math32.Vec3(r.Float32()-0.5, 0, r.Float32()-0.5)
		require.InDelta(t, lightAt(t, single, p, up), lightAt(t, double, p, up), 0.05, p)
	}
}

func TestASmallDoubleSidedCaseKeepsItsLampsLight(t *testing.T) {
	const radius, albedo = 0.9, 0.5
	m := gray(albedo)
	m.DoubleSided = true
	l := dark(lightbake.Object{Mesh: asset.NewSphere(asset.SphereOptions{Radius: radius}), Material: m, Matrix: math32.Mat4Identity()})
	l.Lights = []render.Light{{Intensity: opt.Float(1), Range: 1000}}
	v, r := bake(t, l, lightbake.Options{Spacing: 0.3, Rays: 128}), rand.New(rand.NewPCG(1, 1))
	for range 30 {
		d := direction(r)
		assert.InEpsilon(t, albedo/(1-albedo)/(math.Pi*radius*radius), lightAt(t, v, d.Scale(0.88), d.Neg()), 0.2)
	}
}

func TestTexturesColourBouncesAndHolesLetLightThrough(t *testing.T) {
	m := &asset.Material{AlphaMode: asset.AlphaMask}
	// The left half is red, and the right a hole.
	m.BaseColorTexture.Image = &asset.Image{Width: 2, Height: 1, Pix: []byte{255, 0, 0, 255, 0, 255, 0, 0}}
	glass := block(&asset.Material{Transmission: 1}, 0, 3, 0, 900, 0.1, 900)
	l := dark(lightbake.Object{Mesh: asset.NewPlane(asset.PlaneOptions{Size: math32.Vec2(900, 900)}), Material: m, Matrix: math32.Mat4Identity()}, glass)
	l.Sky, l.Ground = opt.Of(math32.RGB(1, 1, 1)), opt.Of(math32.RGB(0, 0, 1))
	v := bake(t, l, lightbake.Options{Spacing: 1, Bounds: opt.Of(math32.Box3{Min: math32.Vec3(-1, 1, -1), Max: math32.Vec3(1, 2, 1)})})
	below, _ := v.Light(math32.Vec3(0, 1.5, 0), up.Neg())
	assert.InDelta(t, 0.5, below.R, 0.03)
	assert.InDelta(t, 0, below.G, 0.01)
	assert.InDelta(t, 0.5, below.B, 0.03)
}

func lampInAHall() lightbake.Level {
	l := dark(hall(gray(0.5))...)
	l.Lights = []render.Light{{Position: math32.Vec3(-2, 0, 0)}, {Direction: up}}
	return l
}

func TestALanternDoesNotHideItsOwnLight(t *testing.T) {
	l, o := lampInAHall(), lightbake.Options{Spacing: 1.5, Rays: 256}
	bare := lightAt(t, bake(t, l, o), math32.Vector3{}, up)
	l.Objects = append(l.Objects, block(nil, -2, 0, 0, 0.2, 0.3, 0.2))
	assert.InEpsilon(t, bare, lightAt(t, bake(t, l, o), math32.Vector3{}, up), 0.05)
}

func TestABakeIsTheSameOnAnyWorkersAndReportsAllOfItsProgress(t *testing.T) {
	var done []int
	total := 0
	one := bake(t, lampInAHall(), lightbake.Options{Spacing: 1, Rays: 64, Workers: 1})
	five := bake(t, lampInAHall(), lightbake.Options{Spacing: 1, Rays: 64, Workers: 5, Progress: func(d, all int) { done, total = append(done, d), all }})
	assert.Equal(t, one.Encode(), five.Encode())
	assert.True(t, slices.IsSorted(done))
	assert.Equal(t, total, done[len(done)-1])
}

func TestCancellingStopsABakeAtOnce(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	calls := 0
	_, err := lightbake.Bake(ctx, lampInAHall(), lightbake.Options{Workers: 2, Progress: func(int, int) { calls++; cancel() }})
	require.ErrorIs(t, err, context.Canceled)
	assert.LessOrEqual(t, calls, 2)
}

func TestAnyChangeThatCountsMakesABakeStale(t *testing.T) {
	o := lightbake.Options{Spacing: 2, Rays: 64}
	v := bake(t, lampInAHall(), o)
	for name, change := range map[string]func(*lightbake.Level){
		"move":   func(l *lightbake.Level) { l.Objects[0].Matrix[12] += 0.01 },
		"mesh":   func(l *lightbake.Level) { l.Objects[0].Mesh = asset.NewSphere(asset.SphereOptions{}) },
		"colour": func(l *lightbake.Level) { l.Objects[0].Material = gray(0.4) },
		"glow":   func(l *lightbake.Level) { l.Objects[0].Look.Glow.R = 1 },
		"copy":   func(l *lightbake.Level) { l.Objects = append(l.Objects, l.Objects[0]) },
		"lamp":   func(l *lightbake.Level) { l.Lights[1].OuterAngle = 1 },
		"sun":    func(l *lightbake.Level) { l.Sun = render.Sun{} },
		"sky":    func(l *lightbake.Level) { l.Map = render.SkyImage() },
	} {
		l := lampInAHall()
		change(&l)
		assert.True(t, lightbake.Stale(v, l, o), name)
	}
	l := lampInAHall()
	slices.Reverse(l.Objects)
	slices.Reverse(l.Lights)
	assert.False(t, lightbake.Stale(v, l, o))
	assert.True(t, lightbake.Stale(v, l, lightbake.Options{Spacing: 1, Rays: 64}))
}

func TestWhatCannotBeBakedIsRefusedByItsCause(t *testing.T) {
	for cause, o := range map[string]lightbake.Options{
		"over the limit of 1048576": {Spacing: 0.01}, "Spacing is -1": {Spacing: -1}, "Rays is 3": {Rays: 3}, "bounds": {Bounds: opt.Of(math32.EmptyBox3())},
	} {
		_, err := lightbake.Bake(t.Context(), lampInAHall(), o)
		require.ErrorContains(t, err, cause)
	}
	for cause, objects := range map[string][]lightbake.Object{
		"no opaque triangles": nil, "matrix that is zero": {{Mesh: box}}, "object 0": {{Mesh: &asset.Mesh{Indices: []uint32{0, 1, 2}}}},
	} {
		_, err := lightbake.Bake(t.Context(), dark(objects...), lightbake.Options{})
		require.ErrorContains(t, err, cause)
	}
}

// BenchmarkBake has ten times the probes at its second spacing.
func BenchmarkBake(b *testing.B) {
	for _, spacing := range []float32{0.34, 0.148} {
		b.Run(strconv.FormatFloat(float64(spacing), 'g', 3, 32)+"m", func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(float64(bake(b, lampInAHall(), lightbake.Options{Spacing: spacing}).Len()), "probes")
			}
		})
	}
}
