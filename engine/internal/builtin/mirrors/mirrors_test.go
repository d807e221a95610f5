package mirrors_test

import (
	"image/color"
	"math"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/internal/vktest"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/internal/race"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

var (
	vec = math32.Vec3

	red, green, blue = color.RGBA{255, 0, 0, 255}, color.RGBA{0, 255, 0, 255}, color.RGBA{0, 0, 255, 255}
)

// room is blue, with a mirror 8 m square at z = -1, a red box in front of it, and a green one behind it.
type room struct {
	*enginetest.Game
	scene          *scene.Scene
	mirror, redBox ecs.Entity
	renderer       *render.Renderer
	reflections    int // in the last picture
}

// image is where the red box at (2, 0, 2) seems to be.
var image = vec(2, 0, -4)

func newRoom(t *testing.T) *room {
	t.Helper()
	g := enginetest.New(t, engine.Options{Width: 96, Height: 48, Samples: 1, Offscreen: true, Validate: true}, nil)
	r := &room{Game: g, scene: g.Engine().Scene()}
	unlit, err := r.scene.Assets().AddPBR(asset.Material{Unlit: true})
	require.NoError(t, err)
	r.scene.Spawn(scene.Environment{Background: opt.Of(math32.RGB(0, 0, 1)), ToneMap: render.ToneMapNone}, scene.Sun{NoShadow: true})
	r.mirror = r.scene.Spawn(scene.At(0, 0, -1), scene.Mirror{Size: math32.Vec2(8, 8)})
	r.redBox = r.scene.Spawn(scene.At(2, 0, 2), scene.Model{Asset: library.Box, Material: unlit, Tint: opt.Of(math32.RGBA(1, 0, 0, 1))})
	r.scene.Spawn(scene.At(0, 0, -3), scene.Model{Asset: library.Box, Material: unlit, Tint: opt.Of(math32.RGBA(0, 1, 0, 1))})
	require.NoError(t, g.Engine().Use(plugin.Plugin{Name: "watch", Subsystem: func(*scene.Scene) (plugin.Subsystem, error) {
		return plugin.Subsystem{Prepare: func(f *plugin.Frame) { r.renderer, r.reflections = f.Renderer, len(f.Views) }}, nil
	}}))
	return r
}

// seen returns the colour that each view of the picture has where a point is.
func (r *room) seen(point math32.Vector3) (colors []color.RGBA) {
	picture := r.Screenshot()
	for _, v := range r.Engine().Views().Picture() {
		if at, _ := v.WorldToScreen(point); !v.Overlay {
			colors = append(colors, picture.RGBAAt(int(at.X), int(at.Y)))
		}
	}
	return colors
}

func TestAMirrorShowsWhatIsInFrontOfItAsFarBehind(t *testing.T) {
	r := newRoom(t)
	camera := r.scene.Spawn(scene.At(0, 1, 7), scene.Camera{})
	assert.Equal(t, []color.RGBA{red}, r.seen(image))
	assert.Equal(t, []color.RGBA{blue}, r.seen(vec(-2, 0, -4)))
	assert.Equal(t, []color.RGBA{blue}, r.seen(vec(0, 0, -3)), "it hides the green box")
	assert.Equal(t, []color.RGBA{blue}, r.seen(vec(0, 0, 1)), "and does not reflect that")

	*scene.Edit[scene.Transform](r.scene, camera) = scene.At(-3, 2, 5).LookAt(vec(0, 0, -1))
	scene.Edit[scene.Transform](r.scene, r.mirror).Scale = vec(-1, 1, 1)
	assert.Equal(t, []color.RGBA{red}, r.seen(image))
	vktest.LoseDevice(r.renderer)
	assert.Equal(t, []color.RGBA{red}, r.seen(image))

	mirror := scene.Edit[scene.Mirror](r.scene, r.mirror)
	mirror.Tint, mirror.Resolution = opt.Of(math32.RGB(0.25, 0, 0)), 0.9
	assert.InDelta(t, 137, r.seen(image)[0].R, 1, "a quarter, in sRGB")
	*scene.Edit[scene.Mirror](r.scene, r.mirror) = scene.Mirror{Size: math32.Vec2(8, 8), Reflects: 2}
	assert.Equal(t, []color.RGBA{blue}, r.seen(image))

	r.scene.World().Destroy(r.mirror)
	assert.Equal(t, []color.RGBA{green}, r.seen(vec(0, 0, -3)))
}

func TestAMirrorMeetsTheFloorWithoutASeam(t *testing.T) {
	g := enginetest.New(t, engine.Options{Width: 48, Height: 48, Samples: 4, Offscreen: true, Validate: true}, nil)
	s := g.Engine().Scene()
	unlit, err := s.Assets().AddPBR(asset.Material{Unlit: true, BaseColor: opt.Of(math32.RGBA(1, 0, 0, 1))})
	require.NoError(t, err)
	s.Spawn(scene.Environment{Background: opt.Of(math32.RGB(0, 0, 1)), ToneMap: render.ToneMapNone}, scene.Sun{NoShadow: true})
	s.Spawn(scene.Transform{Scale: vec(100, 1, 100)}, scene.Model{Asset: library.Plane, Material: unlit})
	mirror := s.Spawn(scene.At(0, 4, 0), scene.Mirror{Size: math32.Vec2(40, 8)})
	camera := s.Spawn(scene.Transform{}, scene.Camera{Near: 0.001})
	for _, resolution := range []float32{1, 0.5} {
		scene.Edit[scene.Mirror](s, mirror).Resolution = resolution
		for _, eye := range []math32.Vector3{vec(0, 3, 2), vec(1, 3, 2), vec(0, 0.03, 0.02)} {
			*scene.Edit[scene.Transform](s, camera) = scene.At(eye.X, eye.Y, eye.Z).LookAt(math32.Vector3{})
			picture, bluest := g.Screenshot(), uint8(0)
			for i := 2; i < len(picture.Pix); i += 4 { // the horizon is out of view, so all is floor
				bluest = max(bluest, picture.Pix[i])
			}
			assert.Zero(t, bluest, "from %v at resolution %v", eye, resolution)
		}
	}
}

func TestAReflectionHasItsShadows(t *testing.T) {
	r := newRoom(t)
	sun, _ := enginetest.Find[scene.Sun](r.Game)
	*scene.Edit[scene.Sun](r.scene, sun) = scene.Sun{ShadowResolution: 256}
	*scene.Edit[scene.Transform](r.scene, sun) = scene.At(0, 1, 0).LookAt(math32.Vector3{})
	scene.Edit[scene.Transform](r.scene, r.redBox).Scale = vec(3, 0.2, 3)
	r.scene.Spawn(scene.Transform{Position: vec(0, -2, 0), Scale: vec(20, 1, 20)}, scene.Model{Asset: library.Plane})
	r.scene.Spawn(scene.At(0, 0, 3).LookAt(vec(0, -2, -4)), scene.Camera{})
	under, beside := r.seen(vec(2, -2, -4))[0], r.seen(vec(-2, -2, -4))[0]
	assert.Less(t, int(under.R), int(beside.R)-60)
}

func TestEachCameraHasItsOwnReflection(t *testing.T) {
	r := newRoom(t)
	r.scene.Spawn(scene.At(-3, 0, 6).LookAt(image), scene.Camera{Viewport: math32.Rect(0, 0, 0.5, 1)})
	r.scene.Spawn(scene.At(2, 3, 6).LookAt(vec(0, 2, -4)), scene.Camera{Viewport: math32.Rect(0.5, 0, 0.5, 1), Height: 9})
	assert.Equal(t, []color.RGBA{red, red}, r.seen(image))
	assert.Equal(t, 2, r.reflections)
	if r.Run(5); !race.Enabled {
		frames := func() { r.Run(5) }
		assert.Zero(t, min(testing.AllocsPerRun(2, frames), testing.AllocsPerRun(2, frames)))
	}

	r.Engine().Host().AddHooks(engine.Hooks{Camera: func(render.Camera) render.Camera { return render.Camera{Position: vec(0, -2, 7)} }})
	assert.Equal(t, []color.RGBA{red}, r.seen(image), "an editor's")
}

func TestAMirrorThatIsNotSeenCostsNoView(t *testing.T) {
	r := newRoom(t)
	camera := r.scene.Spawn(scene.Camera{})
	about := math32.QuatAxisAngle(vec(0, 1, 0), math.Pi)
	for name, at := range map[string]scene.Transform{
		"behind it": {Position: vec(0, 0, -9), Rotation: about}, "looking away": {Position: vec(0, 0, 5), Rotation: about},
		"beside it": scene.At(12, 0, 5), "above it": scene.At(0, 8, 5), "too far": scene.At(0, 0, 1001),
	} {
		*scene.Edit[scene.Transform](r.scene, camera) = at
		r.Run(1)
		assert.Zero(t, r.reflections, name)
	}
	*scene.Edit[scene.Transform](r.scene, camera) = scene.At(0, 0, 0)
	r.Run(1)
	assert.Equal(t, 1, r.reflections, "so near that no corner is in view")
	scene.Edit[scene.Camera](r.scene, camera).Mask = 2
	r.Run(1)
	assert.Zero(t, r.reflections, "masked")
}

func TestTheCompiledShaderIsFresh(t *testing.T) {
	need.Program(t, "glslc")
	output, err := exec.Command("go", "run", "github.com/ingot3d/ingot/render/cmd/ingot-shader", "-check", "mirror.glsl").CombinedOutput()
	assert.NoError(t, err, "%s", output)
}
