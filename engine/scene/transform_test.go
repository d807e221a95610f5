package scene_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/scenetest"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

var (
	vec         = math32.Vec3
	quarterTurn = math32.QuatAxisAngle(vec(0, 1, 0), math32.Pi/2) // takes +X to -Z
)

// rig is a scene with a gravity of 10, stepped at 60 Hz.
type rig struct {
	*scene.Scene
	t *testing.T
}

func newRig(t *testing.T) rig {
	t.Helper()
	s, err := scenetest.New(scene.Options{Physics: physics.Options{Gravity: opt.Of(vec(0, -10, 0))}})
	require.NoError(t, err)
	t.Cleanup(s.Close)
	return rig{s, t}
}

func (r rig) steps(n int) {
	r.t.Helper()
	for range n {
		require.NoError(r.t, r.Step(1.0/60))
	}
}

func (r rig) under(parent ecs.Entity, components ...any) ecs.Entity {
	r.t.Helper()
	e := r.Spawn(components...)
	require.NoError(r.t, r.World().SetParent(e, parent))
	return e
}

func (r rig) transform(e ecs.Entity) *scene.Transform { return scene.Edit[scene.Transform](r.Scene, e) }
func (r rig) body(e ecs.Entity) *scene.Body           { return scene.Edit[scene.Body](r.Scene, e) }
func (r rig) at(e ecs.Entity) math32.Vector3          { return r.WorldMatrix(e).Translation() }

func near(t *testing.T, want, got math32.Vector3, within float32) {
	t.Helper()
	assert.True(t, want.Distance(got) <= within, "want %v, got %v", want, got)
}

func TestAChildIsScaledTurnedAndMovedByItsAncestors(t *testing.T) {
	r := newRig(t)
	root := r.Spawn(scene.Transform{Position: vec(10, 0, 0), Rotation: quarterTurn, Scale: vec(2, 2, 2)})
	bare := r.World().Spawn() // with no Transform
	require.NoError(t, r.World().SetParent(bare, root))
	leaf := r.under(bare, scene.At(1, 3, 0))
	near(t, vec(10, 6, -2), r.at(leaf), 1e-5)

	r.transform(root).Position.X = 20
	near(t, vec(20, 6, -2), r.at(leaf), 1e-5)

	r.Destroy(root)
	assert.Equal(t, math32.Mat4Identity(), r.WorldMatrix(leaf))
}

func TestAZeroTransformIsTheIdentity(t *testing.T) {
	assert.Equal(t, math32.Mat4Identity(), scene.Transform{}.Matrix())
	assert.Equal(t, vec(0, 0, -1), scene.Transform{}.Forward())
	near(t, vec(0.6, 0.8, 0), scene.At(1, 1, 1).LookAt(vec(4, 5, 1)).Forward(), 1e-5)
}

func TestSpawnAddsATransformOnlyIfThereIsNone(t *testing.T) {
	r := newRig(t)
	assert.Equal(t, new(scene.At(0, 0, 0)), r.transform(r.Spawn()))
	assert.Equal(t, vec(1, 2, 3), r.at(r.Spawn(&scene.Transform{Position: vec(1, 2, 3)})))
}

func TestTheCameraWithTheHighestPriorityIsUsed(t *testing.T) {
	r := newRig(t)
	assert.Equal(t, vec(0, 2, 6), r.Camera().Position)

	r.Spawn(scene.At(1, 0, 0), scene.Camera{Priority: -1})
	chase := r.under(r.Spawn(scene.At(0, 5, 0)), scene.At(2, 0, 0), scene.Camera{Far: 50})
	r.Spawn(scene.At(3, 0, 0), scene.Camera{})
	assert.Equal(t, vec(2, 5, 0), r.Camera().Position)
	assert.EqualValues(t, 50, r.Camera().Far)

	r.Destroy(chase)
	assert.Equal(t, vec(3, 0, 0), r.Camera().Position)
}

func TestABodyIsDrawnBetweenItsStepsButNotAcrossATeleport(t *testing.T) {
	r := newRig(t)
	ship := r.Spawn(scene.Collider{}, scene.Body{Velocity: vec(60, 0, 0), GravityScale: opt.Float(0)})
	flag := r.under(ship, scene.At(0, 2, 0))
	r.steps(2)

	r.Scene.Tools().Clock().Blend = 0.25
	m, moving := r.Scene.Tools().Drawn(flag)
	assert.True(t, moving)
	near(t, vec(1.25, 2, 0), m.Translation(), 1e-4)
	near(t, vec(2, 2, 0), r.at(flag), 1e-4)

	r.transform(ship).Position = vec(100, 0, 0)
	m = r.DrawnMatrix(ship)
	near(t, vec(100, 0, 0), m.Translation(), 0)
	r.steps(1)
	m = r.DrawnMatrix(ship)
	near(t, vec(100.25, 0, 0), m.Translation(), 1e-4)
}
