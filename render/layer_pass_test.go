package render_test

import (
	"math/rand/v2"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/internal/vk"
)

func TestLayersAreDrawnInAscendingIDWithOneDrawEach(t *testing.T) {
	g := newRig(t)
	top := g.layer(render.LayerOptions{Order: 7, Screen: true}, block(0, 0, 10, 64, red), stretched(solid(3, 5, red), 60, 60, 4, 4))
	g.layer(render.LayerOptions{Order: -2, Screen: true}, block(0, 0, 40, 64, blue))
	g.layer(onScreen, block(0, 0, 30, 64, white))
	g.layer(onScreen, block(0, 0, 20, 64, green))
	g.layer(onScreen)
	g.layer(render.LayerOptions{Order: 9, Hidden: true}, block(-99, -99, 200, 200, white))
	g.frame.Layers = append(g.frame.Layers, nil, top)
	p := g.draw()
	for i, want := range []math32.Color{red, green, white, blue, black} {
		p.allIs(10*i, 0, 10, side, want)
	}
	assert.Equal(t, 4, g.Stats().DrawCalls)

	top.SetOptions(render.LayerOptions{Order: -3, Screen: true})
	g.draw().pixelIs(0, 0, green)
}

func TestLayersGoOverASceneAfterToneMapping(t *testing.T) {
	g := newRigWith(t, render.Options{Validate: true, Samples: 4})
	g.patch(green, placed(0, 0, 0, 2))
	g.frame.Environment.Exposure = 0.5
	g.layer(onScreen, render.RectSprite(math32.Rect(0, 0, 32, 64), red.Alpha(0.5)))
	p := g.draw()
	p.pixelIs(10, 30, math32.RGB(0.5, 0.25, 0))
	p.pixelIs(50, 30, math32.RGB(0, 0.5, 0))
}

func TestTheBackgroundIsTheSameWithoutThe3DPasses(t *testing.T) {
	g := newRig(t)
	g.scene.Add(render.InstanceOptions{Hidden: true})
	for _, tone := range []render.ToneMap{render.ToneMapNeutral, render.ToneMapNone, render.ToneMapACES} {
		for _, c := range []math32.Color{math32.RGB(0.01, 0.02, 0.05), math32.RGB(0.3, 0.5, 0.7), math32.RGB(4, 1, 0)} {
			g.frame.Environment = render.Environment{Background: opt.Of(c), ToneMap: tone, Exposure: 1.3, Bloom: 0.1}
			g.frame.Scene = g.scene
			full := g.draw()
			require.Positive(t, g.Stats().DrawCalls)
			g.frame.Scene = nil
			assert.InDeltaSlice(t, full.Pix[:4], g.draw().Pix[:4], 1, "%v under %d", c, tone)
			require.Zero(t, g.Stats().DrawCalls)
		}
	}
}

func TestLayersDrawToATarget(t *testing.T) {
	g := newRig(t)
	target, err := g.NewTarget(render.TargetOptions{Width: 16, Height: 16})
	require.NoError(t, err)
	source := render.NewLayer(render.LayerOptions{})
	source.Add(block(-8, -8, 8, 16, red))
	values := compile(t, spriteShader("uniform sampler2D shown; // @color", "texture(shown, ingotUV())"))
	require.NoError(t, values.SetTexture("shown", target))
	g.layer(render.LayerOptions{Screen: true, Material: g.material(values)}, block(0, 0, side, side, white))

	require.NoError(t, g.Render(render.Frame{Layers: []*render.Layer{source}, Environment: g.frame.Environment, Target: target}))
	p := g.draw()
	p.pixelIs(16, 30, red)
	p.pixelIs(48, 30, black)

	g.frame.Target = target
	oneLine(t, g.Render(g.frame), "layer 0", "own target")
}

func dot(i int, c math32.Color) render.Sprite {
	return block(float32(i%side), float32(i/side), 1, 1, c)
}

func TestALayerGrowsAndShrinksBetweenFrames(t *testing.T) {
	g := newRig(t)
	l := g.layer(onScreen)
	for _, n := range []int{1, 5, 255, 256, 257, 1000, side * side} {
		for l.Len() < n {
			l.Add(dot(l.Len(), green))
		}
		g.render() // so that a frame is in flight
		require.Equal(t, n, g.draw().lit())
	}
	l.Delete(side, 3*side)
	l.SetHidden(0, true)
	p := g.draw()
	p.allIs(0, 1, side, 2, black)
	assert.Equal(t, side*(side-2)-1, p.lit())
}

func TestALayerUploadsAboutWhatChanged(t *testing.T) {
	g := newRig(t)
	img := solid(64, 64, green)
	l := g.layer(render.LayerOptions{Screen: true, YSort: true})
	fill := func() {
		l.Clear()
		for i := range 10_000 {
			l.Add(stretched(img, 100+float32(i), 0, 1, 1))
		}
	}
	fill()
	assert.Greater(t, g.uploaded(), 10_000*8+len(img.Pix))
	assert.Zero(t, g.uploaded())
	fill()
	assert.Zero(t, g.uploaded(), "the same sprites again")

	for i := range 10 {
		l.Place(i*999, v2(float32(i), 0), 0, math32.Vector2{})
	}
	assert.Equal(t, 10*8, g.uploaded())
	assert.Equal(t, 10, g.draw().lit())
	for i := range l.EditPositions(70, 90) {
		l.EditPositions(70, 90)[i].X = float32(20 + i)
	}
	assert.Equal(t, 20*8, g.uploaded())
	assert.Equal(t, 30, g.draw().lit())
}

// Whatever the edits, the picture is that of a new layer with the same sprites.
func TestEditsReachEveryRenderer(t *testing.T) {
	rigs := []*rig{newRig(t), newRig(t)}
	random := rand.New(rand.NewPCG(3, 4))
	scatter := newScatter(random)
	l := render.NewLayer(crisp)
	for round := range 40 {
		for range random.IntN(60) {
			switch n, i := random.IntN(100), random.IntN(l.Len()+1); {
			case n == 0:
				l.Clear()
			case n < 50 || i == l.Len():
				l.Add(scatter.sprite())
			case n < 75:
				l.Set(i, scatter.sprite())
			case n < 85:
				l.Delete(i, i+1)
			case n < 95:
				l.Place(i, scatter.point(), 1, v2(1, 2))
			default:
				l.SetOptions(render.LayerOptions{Screen: true, YSort: n%2 == 0})
			}
		}
		g := rigs[random.IntN(2)]
		g.frame.Layers = []*render.Layer{l}
		edited := g.draw()
		g.frame.Layers = nil
		fresh := g.layer(l.Options())
		for i := range l.Len() {
			fresh.Add(l.At(i))
		}
		require.Equal(t, g.draw().Pix, edited.Pix, "round %d", round)
	}
}

func TestLargeLayersFilledAtOnceArriveWhole(t *testing.T) {
	g := newRig(t)
	var filling sync.WaitGroup
	for n := range 4 {
		l := g.layer(render.LayerOptions{Order: n, Screen: true, YSort: true})
		filling.Go(func() {
			for i := range 1024 {
				for range 15 {
					l.Add(block(-9, float32(i), 1, 1, red))
				}
				l.Add(dot(4*i+n, green))
			}
		})
	}
	filling.Wait()
	g.draw().allIs(0, 0, side, side, green)
}

func TestASteadyFrameOfSpritesAllocatesNothing(t *testing.T) {
	g := newRigWith(t, render.Options{})
	moving, text := g.layer(render.LayerOptions{YSort: true}), g.layer(onScreen)
	for i := range 40_000 {
		moving.Add(block(500, float32(i%977), 1, 1, red))
	}
	scatter, frame := newScatter(rand.New(rand.NewPCG(1, 2))), 0
	step := func() {
		frame++
		for i, p := range moving.EditPositions(0, moving.Len()) {
			moving.EditPositions(i, i+1)[0].Y = -p.Y
		}
		text.Clear()
		for i := range 2 {
			text.Add(render.Sprite{Image: scatter.images[(frame+i)%len(scatter.images)], Radius: 1})
		}
		render.PickSprite(g.frame.Layers, render.SpritePickOptions{Width: side, Height: side, MinAlpha: 0.5})
		g.render()
	}
	for range 8 {
		step()
	}
	assertNoAllocations(t, step)
}

func TestClosedAndDroppedLayersAreReleased(t *testing.T) {
	g := newRig(t)
	closed := g.layer(onScreen, stretched(solid(900, 900, red), 0, 0, 8, 8))
	g.layer(onScreen, block(0, 0, 4, 4, green))
	g.render()
	require.Equal(t, 2, g.LayerCopies())
	closed.Close()
	assert.Equal(t, 16, g.draw().lit())
	assert.Equal(t, 1, g.LayerCopies())
	g.AgeAtlas(2000)
	g.render()
	pixels, _ := g.AtlasPixels()
	assert.Less(t, pixels, 900*900)

	g.frame.Layers = nil
	for try := 0; g.LayerCopies() > 0 && try < 500; try++ {
		runtime.GC()
		time.Sleep(time.Millisecond)
		g.render()
	}
	assert.Zero(t, g.LayerCopies())

	closed.Add(block(0, 0, 3, 3, blue))
	g.frame.Layers = []*render.Layer{closed}
	assert.Equal(t, 9, g.draw().lit())
}

func TestLayersLoseNothingWhenMemoryRunsOut(t *testing.T) {
	for _, command := range []string{"vkCreateBuffer", "vkCreateImage"} {
		g := newRig(t)
		l := g.layer(onScreen, stretched(solid(2, 2, red), 0, 0, side, side))
		g.render()
		l.Add(stretched(solid(700, 300, blue), 0, 32, side, 32))
		for i := range 1024 {
			l.Add(dot(i, green))
		}
		mend := g.failing(command, vk.ERROR_OUT_OF_DEVICE_MEMORY)
		require.ErrorIs(t, g.Render(g.frame), render.ErrOutOfMemory)
		mend()
		p := g.draw()
		p.allIs(0, 0, side, 16, green)
		p.allIs(0, 16, side, 16, red)
		p.allIs(0, 32, side, 32, blue)
	}
}
