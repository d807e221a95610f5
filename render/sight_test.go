package render_test

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

func TestSightHasEveryViewAndShadow(t *testing.T) {
	g := newRig(t)
	g.patch(red, placed(0, 0, 0, 1))
	sees := func(at math32.Vector3, radius float32, mask render.Mask, noShadow bool) (seen bool) {
		g.scene.OnSight(func(s *render.Sight) { seen = s.Sees(at, radius, mask, noShadow) })
		g.render()
		return seen
	}
	beside, behind, above := math32.Vec3(1.8, 0, 0), math32.Vec3(0, 0, 9), math32.Vec3(0, 500, 0)
	assert.True(t, sees(math32.Vec3(0.9, 0, 0), 0, 0, false))
	assert.False(t, sees(beside, 0.1, 0, false))
	assert.True(t, sees(beside, 1, 0, false))
	assert.True(t, sees(behind, math32.Inf(1), 0, false))

	own := g.frame.Camera
	wide, err := g.NewTarget(render.TargetOptions{Width: 32, Height: 16})
	require.NoError(t, err)
	for _, v := range []render.View{{Camera: own, Target: wide, Mask: 1}, {Camera: own, Viewport: image.Rect(0, 0, side, side/2), Mask: 1}} {
		g.frame.Views = []render.View{v}
		assert.True(t, sees(beside, 0.1, 0, false), "a view that is twice as wide")
		assert.False(t, sees(beside, 0.1, 2, false), "in another group")
	}
	assert.False(t, sees(behind, 0.1, 0, false))
	g.frame.Views = []render.View{{Camera: own, Target: wide, Mirror: opt.Of(render.Plane{Normal: math32.Vec3(0, 0, 1)})}}
	assert.True(t, sees(behind, 0.1, 0, false))

	assert.False(t, sees(above, 0.1, 0, false))
	g.frame.Environment.Sun = render.Sun{Direction: math32.Vec3(0, -1, 0)}
	assert.True(t, sees(above, 0.1, 0, false))
	assert.False(t, sees(above, 0.1, 0, true))
	g.frame.NoCulling = true
	assert.True(t, sees(above, 0.1, 0, true))
}

func TestWhatChangesOnSightIsInThatFrame(t *testing.T) {
	g := newRig(t)
	source := g.mesh(sheet())
	g.scene.OnSight(func(*render.Sight) {
		mesh, err := g.NewDeformable(source)
		require.NoError(t, err)
		require.NoError(t, mesh.Deform(nil, []float32{1}))
		g.scene.Add(render.InstanceOptions{Mesh: mesh, Material: g.flat})
	})
	got := g.draw()
	got.shows(0, 0.75, white)
	got.shows(0, 0, black)
}
