package scene_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

func TestChildCollidersArePartsOfOneBody(t *testing.T) {
	r := newRig(t)
	r.floor()
	table := r.Spawn(scene.Transform{Position: vec(0, 4.1, 0), Scale: vec(2, 2, 2)}, scene.Body{Locks: physics.LockSpin})
	top := r.under(table, scene.Collider{})
	group := r.under(table, scene.At(0, -1, 0))
	leg := r.under(group, scene.At(0, -0.5, 0), scene.Collider{})
	rests := func(height float32) {
		t.Helper()
		r.untilAsleep()
		near(t, vec(0, height, 0), r.at(table), 0.03)
		assert.Equal(t, 2, r.Physics().Stats().Bodies)
	}
	rests(4)
	body := r.BodyOf(table)
	assert.Equal(t, body, r.BodyOf(leg))
	hit, _ := r.Physics().CastRay(math32.Ray{Origin: vec(5, 1, 0), Direction: vec(-1, 0, 0)}, 9, physics.QueryFilter{})
	assert.Equal(t, leg, r.PartOf(ecs.Entity(hit.User), hit.Part))

	r.transform(table).Position.Y = 4.5
	rests(4)
	assert.Equal(t, body, r.BodyOf(table), "moving the whole rebuilds nothing")
	r.transform(group).Position.Y = -0.5
	rests(3)
	scene.Edit[scene.Collider](r.Scene, leg).Sensor = true
	rests(1)
	r.Destroy(group)
	r.under(table, scene.At(0, -0.01, 0), scene.Collider{Shape: scene.ShapeSphere, Radius: 0.25})
	r.Destroy(top)
	rests(0.52)
}

func TestBallsRestOnMeshesAndHeightFields(t *testing.T) {
	r := newRig(t)
	r.Spawn(scene.Transform{Position: vec(-20, 1, 0), Scale: vec(-8, 1, 8)}, scene.Model{Asset: library.Plane}, scene.Collider{Shape: scene.ShapeMesh})
	ground := r.Spawn(scene.Transform{Scale: vec(10, 2, 10)}, scene.Collider{Shape: scene.ShapeHeightField}, scene.HeightField{Columns: 2, Heights: []float32{1, 1, 1, 1}})
	onMesh, onField := r.Spawn(scene.At(-17, 2, 0), bob, scene.Body{}), r.Spawn(scene.At(7, 3, 7), bob, scene.Body{})
	r.untilAsleep()
	near(t, vec(-17, 1.05, 0), r.at(onMesh), 0.02)
	near(t, vec(7, 2.05, 7), r.at(onField), 0.02)

	clear(scene.Edit[scene.HeightField](r.Scene, ground).Heights)
	r.untilAsleep()
	near(t, vec(7, 0.05, 7), r.at(onField), 0.02)
}

func TestALivingBodyTakesNewSettings(t *testing.T) {
	r := newRig(t)
	r.floor()
	e := r.Spawn(scene.At(0, 0.5, 0), scene.Collider{}, scene.Body{})
	r.untilAsleep()
	body := r.BodyOf(e)
	scene.Edit[scene.Collider](r.Scene, e).Filter.Mask = opt.Of(physics.Layers(0))
	r.body(e).GravityScale = opt.Float(2)
	r.steps(30)
	assert.InDelta(t, -10, r.body(e).Velocity.Y, 0.01)
	assert.Equal(t, body, r.BodyOf(e))
}

// After any changes, physics holds what the components say, counted afresh.
func TestRandomChangesLeaveTheBodiesAndJointsThatComponentsDescribe(t *testing.T) {
	for seed := range uint64(40) {
		r, random := newRig(t), rand.New(rand.NewPCG(seed, 1))
		w, all := r.World(), make([]ecs.Entity, 10)
		for turn := range 300 {
			i, other := random.IntN(len(all)), all[random.IntN(len(all))]
			switch e, op := all[i], random.IntN(13); {
			case !w.Alive(e):
				all[i] = r.Spawn(scene.At(random.Float32()*9, random.Float32()*9, 0))
			case op < 3:
				w.Add(e, scene.Collider{})
			case op < 5:
				w.Add(e, scene.Body{})
			case op == 5:
				ecs.StoreOf[scene.Collider](w).Remove(e)
			case op == 6:
				ecs.StoreOf[scene.Body](w).Remove(e)
			case op < 9:
				_ = w.SetParent(e, other) // a cycle is refused
			case op == 9:
				_ = w.SetParent(e, ecs.None)
			case op < 12:
				w.Add(e, scene.Joint{Kind: physics.JointBall, A: other})
			default:
				r.Destroy(e)
			}
			if random.IntN(3) == 0 {
				_ = r.Step(1.0 / 60) // some joints tie a body to itself
				stats := r.Physics().Stats()
				require.Equal(t, described(r, all), [2]int{stats.Bodies, stats.Joints}, "seed %d, turn %d", seed, turn)
			}
		}
	}
}

func described(r rig, all []ecs.Entity) (counts [2]int) {
	w, moves, solid := r.World(), ecs.StoreOf[scene.Body](r.World()).Has, ecs.StoreOf[scene.Collider](r.World()).Has
	owner := func(e ecs.Entity) ecs.Entity {
		for p := e; p != ecs.None && (solid(e) || moves(e)); p = w.Parent(p) {
			if moves(p) {
				return p
			}
		}
		return e
	}
	bodies := map[ecs.Entity]bool{}
	for _, e := range all {
		if solid(e) {
			bodies[owner(e)] = true
		}
	}
	for _, e := range all {
		if j, ok := scene.Get[scene.Joint](r.Scene, e); ok && bodies[owner(e)] && (j.A == ecs.None || bodies[owner(j.A)]) && owner(e) != owner(j.A) {
			counts[1]++
		}
	}
	counts[0] = len(bodies)
	return counts
}
