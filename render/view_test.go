package render_test

import (
	"image"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/internal/vk"
)

func (g *rig) target(o render.TargetOptions) *render.Texture {
	g.t.Helper()
	t, err := g.NewTarget(o)
	require.NoError(g.t, err)
	return t
}

// viewAt is the rig's own, moved sideways.
func (g *rig) viewAt(x float32, viewport image.Rectangle) render.View {
	v := render.View{Camera: g.frame.Camera, Viewport: viewport}
	v.Camera.Position.X = x
	return v
}

func TestViewsShareThePictureInTheirOrder(t *testing.T) {
	g := newRigWith(t, render.Options{Validate: true, Samples: 4})
	for i, c := range []math32.Color{white, red, green, blue} {
		g.patch(c, placed(10*float32(i), 0, 0, 4))
	}
	marker := render.NewLayer(onScreen)
	marker.Add(block(0, 0, 2, 2, white))
	g.layer(onScreen, block(28, 0, 8, 2, gray(0.5)))
	g.frame.Views = []render.View{g.viewAt(10, image.Rect(0, 0, 32, 48)), g.viewAt(20, image.Rect(32, 0, 200, 48)), g.viewAt(30, image.Rect(24, 24, 40, 40))}
	g.frame.Views[2].Layers = []*render.Layer{marker}
	p := g.draw()
	p.allIs(0, 2, 24, 46, red)
	p.allIs(40, 2, 24, 46, green)
	p.allIs(26, 24, 14, 16, blue)
	p.allIs(24, 24, 2, 2, white)
	p.allIs(28, 0, 8, 2, gray(0.5))
	p.allIs(0, 48, side, 16, black)
	assertNoAllocations(t, g.render)

	g.frame.Views[1].NoScene, g.frame.Views[1].Environment = true, &render.Environment{Background: opt.Of(blue), ToneMap: render.ToneMapNone}
	g.frame.Viewport = image.Rect(8, 8, side, side)
	p = g.draw()
	p.allIs(8, 12, 24, 44, red)
	p.allIs(48, 12, 16, 44, blue)
}

func TestEachOfManyViewsHasItsOwnShadowsAndLights(t *testing.T) {
	g := newRig(t)
	g.frame.Environment.Sun = render.Sun{Direction: math32.Vec3(1, 0, -1), ShadowResolution: 128}
	const views = 6
	for i := range views {
		x := 100 * float32(i)
		g.scene.Add(render.InstanceOptions{Mesh: g.quad, Transform: placed(x, 0, 0, 2)})
		g.scene.Add(render.InstanceOptions{Mesh: g.quad, Transform: placed(x-3, 0.2*float32(i)-0.5, 3, 0.5)})
		g.frame.Lights = append(g.frame.Lights, render.Light{Position: math32.Vec3(x+0.7, 0, 0.2), Range: 0.4, Color: opt.Of(numbered(i))})
		v := g.viewAt(x, image.Rectangle{})
		v.Target = g.target(render.TargetOptions{Width: side, Height: side})
		g.frame.Views = append(g.frame.Views, v)
	}
	g.render()
	together := g.frame.Views
	g.frame.Views = nil
	for _, v := range together {
		g.frame.Camera = v.Camera
		alone := g.draw()
		alone.shows(0, v.Camera.Position.X/500-0.5, black)
		assert.Equal(t, alone.Pix, must(v.Target.ReadImage()).Pix)
	}
}

func TestAMaskChoosesWhatAViewSeesAndWhatShadesIt(t *testing.T) {
	g := newRig(t)
	g.frame.Environment.Sun = render.Sun{Direction: math32.Vec3(1, 0, -1), ShadowResolution: 128}
	g.scene.Add(render.InstanceOptions{Mesh: g.quad, Transform: placed(0, 0, 0, 2), Mask: 1 | 2})
	g.scene.Add(render.InstanceOptions{Mesh: g.quad, Transform: placed(-3, 0, 3, 0.5), Mask: 2})
	g.patch(red, placed(0.5, 0.5, 0.01, 0.3))
	g.scene.SetMask(g.patch(green, placed(-0.5, 0.5, 0.01, 0.3)), 2)
	for mask, want := range map[render.Mask][3]bool{0: {true, true, true}, 1: {true, false, false}, 2: {false, true, true}} {
		g.frame.Mask = mask
		p := g.draw()
		assert.Equal(t, want, [3]bool{p.RGBAAt(48, 16).G == 0, p.RGBAAt(16, 16).R == 0, p.RGBAAt(32, 32).R == 0}, "mask %d", mask)
	}
	g.frame.Mask = 4
	assert.Zero(t, g.draw().lit())
}

func TestAMirrorShowsWhatIsBeforeItAndNothingBehind(t *testing.T) {
	g := newRig(t)
	reflection := g.target(render.TargetOptions{Width: side, Height: side, HDR: true})
	values := compile(t, fragmentStage+"uniform sampler2D seen;\nvoid main() { ingotOutput(texture(seen, ingotScreenUV()).rgb / 8); }")
	require.NoError(t, values.SetTexture("seen", reflection))
	g.fill(g.material(values)) // in the plane, so it is cut off
	facingIt := placed(1.25, 0, 3, 1)
	facingIt.Rotation = math32.QuatAxisAngle(math32.Vec3(0, 1, 0), math.Pi)
	g.patch(red.Scale(4), facingIt)
	facingIt.Position = math32.Vec3(0, 0, -0.5)
	g.patch(green, facingIt)
	g.patch(blue, placed(-1.25, 0, 3, 1)) // the mirror has its back
	g.frame.Views = []render.View{{Camera: g.frame.Camera, Target: reflection, Mirror: opt.Of(render.Plane{Normal: math32.Vec3(0, 0, -3)})}}
	p := g.draw()
	p.shows(0.5, 0, red.Scale(0.5)) // its image is 5 m away, where the view is 5 m wide
	assert.InDelta(t, 12.8*12.8, p.lit(), 28)
	picture{must(reflection.ReadImage()), t}.shows(0.5, 0, red)

	g.frame.Camera.Height, g.frame.Views[0].Camera.Height = 4, 4
	g.scene.Add(render.InstanceOptions{Mesh: g.quad, Material: g.material(values), Transform: placed(0, 0, 0, 4)})
	g.draw().shows(0.625, 0, red.Scale(0.5))

	g.frame.Views[0].Mirror = opt.Of(render.Plane{})
	oneLine(t, g.Render(g.frame), "view 0", "mirror")
}

func TestAnImageThatStandsForATargetShowsOnSpritesAndMaterials(t *testing.T) {
	for _, hdr := range []bool{false, true} {
		g, img := newRig(t), solid(8, 8, blue)
		g.scene.SetTransform(g.fill(g.textured(asset.TextureRef{Image: img})), placed(0, 0, 0, 1))
		g.layer(onScreen, stretched(img, 0, 0, 8, 8))
		far := g.patch(red, placed(10, 0, 0, 4))
		check := func(want math32.Color) {
			p := g.draw()
			p.allIs(0, 0, 8, 8, want)
			p.shows(0, 0, want)
		}
		check(blue)
		target := g.target(render.TargetOptions{Image: img, HDR: hdr})
		check(black)
		g.frame.Views = []render.View{g.viewAt(10, image.Rectangle{})}
		g.frame.Views[0].Target = target
		check(red)
		g.scene.SetLook(far, tinted(gray(0.25)))
		check(gray(0.25))
		assertNoAllocations(t, g.render)

		_, err := g.NewTarget(render.TargetOptions{Image: img})
		oneLine(t, err, "already stands for a target")
		target.Close()
		oneLine(t, g.Render(g.frame), "view 0", "closed")
		g.frame.Views = nil
		check(blue)
	}
}

func TestAnImageIsUpdatedInPlace(t *testing.T) {
	g, img := newRig(t), solid(4, 4, blue)
	g.scene.SetTransform(g.fill(g.textured(asset.TextureRef{Image: img, Sampler: asset.Sampler{WrapU: asset.WrapClamp}})), placed(0, 0, 0, 1))
	g.layer(onScreen, stretched(img, 0, 0, 8, 8))
	g.render()
	for _, c := range []math32.Color{red, green} {
		copy(img.Pix, solid(4, 4, c).Pix)
		require.NoError(t, g.UpdateImage(img))
	}
	p := g.draw()
	p.allIs(0, 0, 8, 8, green)
	p.shows(0, 0, green)
	assertNoAllocations(t, func() { _, _ = g.UpdateImage(img), g.Render(g.frame) })
	*img = *solid(8, 8, red)
	oneLine(t, g.UpdateImage(img), "cannot change its size")
}

func TestARenderScaleChangesTheScenesPixelsAndNotTheLayers(t *testing.T) {
	g := newRig(t)
	g.fill(g.material(compile(t, fragmentStage+"void main() { ingotOutput(vec3(ingotResolution() / 128, int(gl_FragCoord.x) % 2)); }")))
	g.layer(onScreen, block(3, 3, 1, 1, red))
	g.frame.RenderScale = 0.5
	p := g.draw()
	p.pixelIs(3, 3, red)
	p.pixelIs(4, 3, math32.RGB(0.25, 0.25, 0.25))
	p.pixelIs(6, 3, math32.RGB(0.25, 0.25, 0.75))
	g.frame.RenderScale = 2
	g.draw().allIs(4, 4, 32, 32, math32.RGB(1, 1, 0.5))
	g.frame.RenderScale = 3
	oneLine(t, g.Render(g.frame), "render scale is 3")
}

func TestViewsOfOneSizeShareTheirImagesAndAResizeFreesThem(t *testing.T) {
	g := newRig(t)
	g.fill(g.flat)
	images := func() int {
		g.draw()
		g.draw()
		return g.Census().Objects["VkImage"]
	}
	g.frame.Views = []render.View{g.viewAt(0, image.Rect(0, 0, 16, 16))}
	one := images()
	for i := range 3 {
		g.frame.Views = append(g.frame.Views, g.viewAt(0, image.Rect(16*i, 16, 16*i+16, 32)))
	}
	assert.Equal(t, one, images())
	for i := range g.frame.Views {
		g.frame.Views[i].Viewport.Max.Y++
	}
	assert.Equal(t, one, images())
}

func TestViewsThatTakeTurnsKeepTheirImages(t *testing.T) {
	g := newRig(t)
	g.fill(g.flat)
	var views []render.View
	for i := range 3 {
		views = append(views, render.View{Camera: g.frame.Camera, Target: g.target(render.TargetOptions{Width: 8 << i, Height: 8})})
	}
	round := func() {
		for i := range views {
			g.frame.Views = views[i : i+1]
			g.render()
		}
	}
	round()
	round()
	defer g.failing("vkCreateImage", vk.ERROR_OUT_OF_DEVICE_MEMORY)()
	round()
}
