package scene_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/anim"
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/scenetest"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// dancer is an entity whose model has clips "0" to "11". In a second, clip n takes
// its one node from x = n to n + 1, with a turn of its own.
type dancer struct {
	*project
	scene  *scene.Scene
	model  scene.Model
	entity ecs.Entity
}

func newDancer(t *testing.T, first scene.Playback) *dancer {
	model := asset.NewModel(asset.Primitive{Mesh: asset.NewBox(asset.BoxOptions{})})
	for n := range 12 {
		x := float32(n)
		q := math32.QuatEuler(x/8, float32(n%3)/2, -x/12)
		model.Animations = append(model.Animations, &asset.Animation{Duration: 1, Channels: []asset.Channel{
			{Property: asset.PropertyPosition, Times: []float32{0, 1}, Values: []float32{x, 0, 0, x + 1, 0, 0}},
			{Property: asset.PropertyRotation, Times: []float32{0}, Values: []float32{q.X, q.Y, q.Z, q.W}},
		}})
	}
	d := &dancer{project: newProject(t)}
	handle, err := d.assets.AddModel(model)
	require.NoError(t, err)
	require.NoError(t, d.assets.SetName(handle, "dancer"))
	d.scene, d.model = d.empty(), scene.Model{Asset: handle}
	d.entity = d.scene.Spawn(scene.Name{Text: "Dancer"}, d.model, scene.Animator{Playback: first})
	return d
}

func (d *dancer) animator() *scene.Animator { return scene.Edit[scene.Animator](d.scene, d.entity) }

func (d *dancer) finished() bool { return d.animator().Finished(d.assets.Model(d.model.Asset)) }

func (d *dancer) shown() anim.Transform { return d.scene.Pose(d.entity).Local(0) }

// isAt advances, and checks where the node is.
func (d *dancer) isAt(after, x float32) {
	d.Helper()
	scenetest.Animate(d.scene, after)
	assert.InDelta(d, x, d.shown().Position.X, 1e-5)
}

// reloaded goes on in a scene that was saved and loaded.
func (d *dancer) reloaded() {
	d.scene = d.reload(d.scene)
	d.entity = d.scene.ByName("Dancer")
}

func held(clip string) scene.Playback { return scene.Playback{Clip: clip, Speed: opt.Float(0)} }

func TestAnInterruptedFadeGoesOnFromThePoseShown(t *testing.T) {
	d := newDancer(t, held("0"))
	d.animator().Play(held("8"), 0.5)
	d.isAt(0.25, 4)
	d.animator().Play(held("2"), 0.5)
	d.isAt(0, 4)
	d.isAt(0.25, 3)
	d.animator().Play(held("11"), 0.5)
	d.isAt(0, 3)
	d.isAt(0.25, 7)
	d.animator().Play(held("0"), 1)
	d.isAt(0, 7)
	d.isAt(0.5, 3.5)
	d.isAt(0.5, 0)
}

func TestNoRunOfInterruptionsJumps(t *testing.T) {
	for _, c := range []struct {
		clips, changes int
		within         float32 // 0.4 is a frame's worth of a fade across the range of 12
	}{{12, 11, 1e-5}, {3, 300, 0.1}, {12, 300, 0.4}} {
		random, d := rand.New(rand.NewPCG(1, uint64(c.clips))), newDancer(t, scene.Playback{Clip: "0"})
		for range c.changes {
			before := d.shown()
			next := scene.Playback{Clip: fmt.Sprint(random.IntN(c.clips)), Once: random.IntN(2) == 0}
			if random.IntN(4) == 0 {
				d.animator().Restart(0.5)
			} else {
				d.animator().Play(next, 0.5)
			}
			after := d.shown()
			near(t, before.Position, after.Position, c.within)
			near(t, before.Rotation.Rotate(vec(3, 4, 5)), after.Rotation.Rotate(vec(3, 4, 5)), c.within)
			scenetest.Animate(d.scene, 0.25*random.Float32())
		}
	}
}

func TestAClipPlayedOnceBackwardsStartsAtItsEnd(t *testing.T) {
	back := scene.Playback{Clip: "3", Once: true, Speed: opt.Float(-1)}
	for name, start := range map[string]func() *dancer{
		"spawned": func() *dancer { return newDancer(t, back) },
		"after another": func() *dancer {
			d := newDancer(t, held("0"))
			d.animator().Play(back, 0)
			return d
		},
		"after playing forwards": func() *dancer {
			d := newDancer(t, scene.Playback{Clip: "3", Once: true})
			d.isAt(2, 4)
			d.animator().Play(back, 0)
			return d
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := start()
			for _, again := range []func(){func() { d.animator().Restart(0) }, func() { d.animator().Time = 0 }, func() {}} {
				assert.EqualValues(t, 4, d.shown().Position.X)
				assert.False(t, d.finished())
				d.isAt(0.25, 3.75)
				d.isAt(5, 3)
				d.reloaded()
				d.animator().Play(back, 0.2)
				d.isAt(0.25, 3)
				assert.True(t, d.finished())
				again()
			}
		})
	}
}

func TestRestartPlaysAFinishedClipAgain(t *testing.T) {
	punch := scene.Playback{Clip: "3", Once: true}
	d := newDancer(t, punch)
	d.isAt(2, 4)
	d.animator().Play(punch, 0.5)
	d.isAt(0.25, 4)
	d.animator().Restart(0.5)
	assert.False(t, d.finished())
	d.isAt(0, 4)
	d.isAt(0.25, (4+3.25)/2)
	d.isAt(0.25, 3.5)
}

func TestASpritePlayedOnceBackwardsStartsAtItsLastCell(t *testing.T) {
	s := newProject(t).empty()
	clip := render.Flipbook{Sheet: render.Sheet{Width: 1, Height: 1}, Count: 4, Rate: 4, Once: true}
	e := s.Spawn(scene.Sprite{}, scene.SpriteAnimator{Clip: clip, Speed: opt.Float(-1)})
	for range 2 {
		var cells []float32
		for i := range 6 {
			a := scene.Edit[scene.SpriteAnimator](s, e)
			a.Play(clip)
			assert.Equal(t, i > 3, a.Finished())
			cells = append(cells, a.Source().Min.X)
			scenetest.Animate(s, 0.26)
		}
		assert.Equal(t, []float32{3, 2, 1, 0, 0, 0}, cells)
		scene.Edit[scene.SpriteAnimator](s, e).Restart()
	}
}

func TestAnAnimatorThatCannotPlayIsWarnedOfOnceByName(t *testing.T) {
	d := newDancer(t, scene.Playback{Clip: "Wlak", Once: true})
	for range 3 {
		d.scene.Spawn(scene.Name{Text: "Ghost"}, scene.Animator{})
		d.scene.Spawn(scene.Name{Text: "Shell"}, scene.Animator{}, scene.Model{})
		d.scene.Spawn(scene.Name{Text: "Spark"}, scene.SpriteAnimator{})
		d.animator().Play(held("5"), 0)
		d.isAt(0.1, 5)
		d.animator().Play(scene.Playback{Clip: "Wlak", Once: true}, 0)
		d.isAt(0.1, 0)
		assert.True(t, d.finished())
	}
	said := fmt.Sprint(d.scene.Warnings())
	assert.Len(t, d.scene.Warnings(), 4)
	for name, fault := range map[string]string{"Dancer": `no clip "Wlak"`, "Ghost": "no Model", "Shell": "no Model", "Spark": "no Sprite"} {
		assert.Regexp(t, `"`+name+`"[^:]*: [^:]*`+fault, said)
		assert.Equal(t, 1, strings.Count(said, name))
	}
	assert.Zero(t, testing.AllocsPerRun(2, func() { scenetest.Animate(d.scene, 0.1) }))
}

func TestAnAnimatedModelThatIsMissingIsOneWarning(t *testing.T) {
	p := newProject(t)
	s := p.keep(p.parse(sceneFile(`{"id": "a1", "components": {
		"ingot.Animator": {"Clip": "Walk"}, "ingot.Model": {"Asset": "renamed.glb"}, "ingot.Name": {"Text": "Fox"}}}`)))
	scenetest.Animate(s, 0.1)
	require.Len(t, s.Warnings(), 1)
	assert.ErrorContains(t, s.Warnings()[0], "renamed.glb")
	assert.Equal(t, "Walk", byID[scene.Animator](t, s, "a1").Clip)
}
