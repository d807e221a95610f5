package scene_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

var slippery = physics.Surface{Friction: opt.Float(0)}

// ground is a chain through points from left to right, cut into an entity for each few edges as a tile map's is.
func (r rig) ground(points []math32.Vector2, edges int, c scene.Collider) {
	for ; len(points) > 1; points = points[min(edges, len(points)-1):] {
		piece := slices.Clone(points[:min(edges+1, len(points))])
		for i := range piece {
			piece[i] = piece[i].Sub(points[0])
		}
		slices.Reverse(piece)
		r.Spawn(scene.At(points[0].X, points[0].Y, 0), outlineOf(scene.Path{Points: piece, Open: true}), c)
	}
}

// With no friction, a body on a straight slope gains speed at g sin(angle), and none across it.
func TestNoBodyCatchesOrHopsOnAChainsJoints(t *testing.T) {
	for name, c := range map[string]scene.Collider{
		"box":     {Shape: scene.ShapeBox},
		"ball":    {Shape: scene.ShapeSphere},
		"capsule": {Shape: scene.ShapeCapsule, Radius: 0.25},
		"polygon": asPolygon,
	} {
		for _, rise := range []float32{0, 0.5, -0.5, 1, -1} {
			for _, speed := range []float32{3, 30} {
				for _, edges := range []int{1000, 3} {
					r, along := newRig(t), vec2(1, rise).Normalize()
					across := vec2(-along.Y, along.X)
					var points []math32.Vector2
					for x := float32(-12); x < 80; x++ {
						points = append(points, vec2(x, x*rise))
					}
					r.ground(points, edges, scene.Collider{Shape: scene.ShapeChain, Surface: slippery})
					e := r.Spawn(scene.At(across.X/2, across.Y/2, 0).WithAngle(math32.Atan2(rise, 1)), scene.Sprite{}, c,
						outlineOf(closed(-0.5, -0.5, 0.5, -0.5, 0, 0.5)), scene.Body{Velocity: vec(along.X*speed, along.Y*speed, 0)})
					if name == "capsule" {
						r.body(e).Locks = physics.LockSpin
					}
					var hop, lag float32
					for step := 1; step <= 100; step++ {
						r.steps(1)
						v := vec2(r.body(e).Velocity.X, r.body(e).Velocity.Y)
						if lag = max(lag, math32.Abs(speed-10*along.Y*float32(step)/60-v.Dot(along))); step > 10 {
							hop = max(hop, math32.Abs(v.Dot(across)))
						}
					}
					assert.True(t, hop < 0.03 && lag < 0.03, "%s at %v m/s, rise %v, %d edges: hop %v, lag %v", name, speed, rise, edges, hop, lag)
				}
			}
		}
	}
}

func TestACharacterKeepsItsPaceAndItsGroundOverDiagonals(t *testing.T) {
	heights := []float32{0, 0, 0, 0, 0, 1, 2, 3, 3, 3, 2, 1, 0, -1, -1, -1, 0, 1, 0, -0.5, -1, -1, -0.5, 0, 0, 0, 0, 0, 0, 0}
	for _, origin := range []float32{0, 4000} {
		for _, edges := range []int{1000, 1, 3} {
			for _, speed := range []float32{2, 15, -7} {
				t.Run(fmt.Sprint(origin, edges, speed), func(t *testing.T) {
					r := newRig(t)
					var points []math32.Vector2
					for x, y := range heights {
						points = append(points, vec2(origin+float32(x), y-origin))
					}
					r.ground(points, edges, asChain)
					e := r.Spawn(scene.At(origin+14.5-math32.Copysign(12.5, speed), 0.01-origin, 0), scene.Sprite{}, scene.Character{AtFeet: true})
					r.steps(10)
					r.character(e).Walk = vec(speed, 0, 1)
					for range int(25 * 60 / math32.Abs(speed)) {
						before := r.at(e)
						r.steps(1)
						require.True(t, r.character(e).Grounded, "at %v", before)
						require.InDelta(t, speed/60, r.at(e).X-before.X, 0.002, "at %v", before)
					}
					assert.InDelta(t, -origin, r.at(e).Y, 0.02)
					assert.Zero(t, r.simulated(e).Z)
				})
			}
		}
	}
}

func TestAOneWayChainIsJumpedUpThroughAndDroppedThrough(t *testing.T) {
	ledge := scene.Collider{Shape: scene.ShapeChain, OneWay: vec(0, 1, 0)}
	for name, paths := range map[string][]scene.Path{
		"line": {open(3, 2.5, -3, 2.5)},
		"tile": {closed(3, 2.5, -3, 2.5, -3, 2, 3, 2)},
		"cut":  {open(3, 2.5, 0, 2.5), open(0, 2.5, -3, 2.5)},
	} {
		for _, walks := range []bool{true, false} {
			r := newRig(t)
			r.Spawn(outlineOf(open(9, 0, -9, 0)), asChain)
			for _, path := range paths {
				r.Spawn(outlineOf(path), ledge)
			}
			e := r.Spawn(scene.At(0, 0.9, 0), scene.Sprite{Size: vec2(0.6, 1.8)})
			jump := func(speed float32) { r.body(e).Velocity.Y = speed }
			if walks {
				r.World().Add(e, scene.Character{})
				jump = func(speed float32) { r.character(e).Jump = speed }
			} else {
				r.World().Add(e, scene.Collider{}, scene.Body{Locks: physics.LockSpin})
			}
			for _, c := range [][2]float32{{5, 0}, {6.5, 0}, {8, 2.5}} { // which rise 1.25, 2.1 and 3.2 m
				jump(c[0])
				r.steps(100)
				assert.InDelta(t, c[1]+0.9, r.at(e).Y, 0.02, "%s, walks %v, at %v m/s", name, walks, c[0])
			}
			on, err := r.Physics().DropThrough(r.BodyOf(e))
			require.NoError(t, err)
			r.steps(60)
			assert.True(t, on)
			assert.InDelta(t, 0.9, r.at(e).Y, 0.02, "%s, walks %v", name, walks)
		}
	}
}

func TestZMakesNoDifferenceToFlatBodies(t *testing.T) {
	r := newRig(t)
	r.Spawn(scene.At(0, -0.5, -40), scene.Sprite{}, scene.Collider{Shape: scene.ShapeBox, Size: vec(40, 1, 0)})
	var all []ecs.Entity
	for i, components := range [][]any{
		{scene.Collider{Shape: scene.ShapeBox, Size: vec(4, 2, 0), Offset: vec(0, 0, 9)}, scene.Body{Velocity: vec(0, 0, 3), Spin: vec(3, 3, 0)}},
		{scene.Collider{Shape: scene.ShapeSphere, Radius: 1}, scene.Body{Velocity: vec(0, 0, 3)}},
		{scene.Collider{Shape: scene.ShapeCapsule, Height: 2}, scene.Body{Locks: physics.LockSpinZ}},
		{scene.Character{Height: 1, Walk: vec(0, 0, 2), Velocity: vec(0, 0, 5)}},
	} {
		e := r.Spawn(append(components, scene.Transform{Position: vec(float32(3*i), 2, float32(7*i+1)), Scale: vec(0.5, 0.5, float32(i))})...)
		r.under(e, scene.Sprite{})
		all = append(all, e)
	}
	probe := r.under(all[3], scene.At(0, 4, 1), scene.Collider{Shape: scene.ShapeSphere}, scene.Body{Motion: physics.Kinematic})
	r.steps(90)
	for i, e := range all {
		near(t, vec(float32(3*i), 0.5, float32(7*i+1)), r.at(e), 0.02)
		near(t, vec(float32(3*i), 0.5, 0), r.simulated(e), 0.02)
	}
	near(t, vec(9, 2.5, 0), r.simulated(probe), 0.02)
	state, _ := r.Physics().BodyState(r.BodyOf(all[0]))
	assert.InEpsilon(t, 2000, state.Mass, 1e-4)

	hit, ok := r.CastRay2D(vec2(-5, 0.5), vec2(5, 0.5), physics.QueryFilter{})
	require.True(t, ok)
	assert.Equal(t, all[0], hit.Entity)
	assert.InDeltaSlice(t, []float32{4, -1, -1}, []float32{hit.Distance, hit.Point.X, hit.Normal.X}, 0.02)
	_, ok = r.CastRay2D(vec2(-5, 0.5), vec2(-1.1, 0.5), physics.QueryFilter{})
	assert.False(t, ok)
	var found []ecs.Entity
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		found, _ = r.OverlapCircle(found[:0], vec2(9, 0.5), 0, physics.QueryFilter{})
		found, _ = r.OverlapRect(found, math32.Rect(2, 0.25, 4, 1), physics.QueryFilter{})
	}))
	assert.ElementsMatch(t, all[1:], found)
	_, err := r.OverlapRect(nil, math32.Box2{}, physics.QueryFilter{})
	assert.ErrorIs(t, err, physics.ErrInvalid)
}

func TestAFlatCharacterCannotSlipRoundABall(t *testing.T) {
	r := newYard(t)
	r.Spawn(scene.At(2, 1, 0.3), scene.Model{}, scene.Collider{Shape: scene.ShapeSphere})
	e := r.Spawn(scene.At(0, 0.9, 0), scene.Sprite{}, scene.Character{Walk: vec(3, 0, 0)})
	r.steps(90)
	near(t, vec(2-math32.Sqrt(0.8*0.8-0.3*0.3), 0.9, 0), r.simulated(e), 0.02)
}

func TestWhatIsDrawnForABodyDecidesWhetherItIsFlat(t *testing.T) {
	for _, components := range [][]any{{scene.Character{}}, {scene.Collider{Shape: scene.ShapeSphere}, scene.Body{}}} {
		r := newRig(t)
		e := r.Spawn(append(components, scene.At(0, 0, 5))...)
		holder, hud := r.under(e), r.Spawn(scene.SpriteLayer{ID: 1, Screen: true})
		is := func(flat bool, why string) {
			t.Helper()
			r.steps(1)
			hits, err := r.OverlapRect(nil, math32.Rect(-0.1, -2, 0.2, 2), physics.QueryFilter{})
			require.NoError(t, err)
			assert.Equal(t, flat, len(hits) > 0, why)
			assert.EqualValues(t, 5, r.at(e).Z)
		}
		is(false, "unseen")
		sprite := r.under(holder, scene.Sprite{Layer: 1})
		is(false, "a crosshair")
		scene.Edit[scene.Sprite](r.Scene, sprite).Layer = 0
		is(true, "a sprite")
		model := r.under(holder, scene.Model{})
		is(false, "a model")
		require.NoError(t, r.World().SetParent(model, ecs.None))
		is(true, "the model has left")
		r.World().Add(holder, scene.Camera{})
		is(false, "a first person")
		ecs.StoreOf[scene.Camera](r.World()).Remove(holder)
		is(true, "the camera has gone")
		scene.Edit[scene.SpriteLayer](r.Scene, hud).ID = 0
		is(false, "its layer is the screen")
		r.Destroy(hud)
		is(true, "its layer is the world")
		r.Destroy(sprite)
		is(false, "the sprite has gone")
	}
}

func TestAFlatHingeNeedsNoAxis(t *testing.T) {
	r := newRig(t)
	post := r.Spawn(scene.At(0, 0, -3), scene.Sprite{}, scene.Collider{})
	bob := r.Spawn(scene.At(0.2, -2, 4), scene.Sprite{Size: vec2(0.1, 0.1)}, scene.Collider{}, scene.Body{},
		scene.Joint{Kind: physics.JointHinge, A: post, Anchor: vec(-0.2, 2, 0), AnchorA: opt.Of(vec(0, 0, 1))})
	r.steps(int(60 * math.Pi * math.Sqrt(2.0/10)))
	near(t, vec(-0.2, -2, 4), r.at(bob), 0.02)
}

// A cut at a bend must be as the bend is within one chain.
func TestACutAtABendChangesNoBodysWay(t *testing.T) {
	var points []math32.Vector2
	for x, y := range []float32{0, 0, 0, 0, -0.5, -1, -2, -3, -3.5, -3.5, -3.5, -3.25, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3} {
		points = append(points, vec2(float32(2*x), 2*y))
	}
	for _, shape := range []scene.Shape{scene.ShapeBox, scene.ShapeSphere, scene.ShapeCapsule} {
		for _, speed := range []float32{2, 6} {
			var ends [2]math32.Vector3
			for i, edges := range []int{1000, 1} {
				r := newRig(t)
				r.ground(points, edges, scene.Collider{Shape: scene.ShapeChain, Surface: slippery})
				e := r.Spawn(scene.At(4, 0.5, 0), scene.Sprite{}, scene.Collider{Shape: shape, Height: 1.001}, scene.Body{Locks: physics.LockSpin, Velocity: vec(speed, 0, 0)})
				r.steps(230)
				ends[i] = r.at(e)
			}
			assert.Greater(t, ends[0].X, float32(22), "shape %d at %v m/s is out of the dip", shape, speed)
			assert.Less(t, ends[0].Distance(ends[1]), float32(0.25), "shape %d at %v m/s: %v", shape, speed, ends)
		}
	}
}
