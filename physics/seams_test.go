package physics_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

func eachPaving(t *testing.T, test func(t *testing.T, pave paving)) {
	for name, pave := range pavings() {
		t.Run(name, func(t *testing.T) { test(t, pave) })
	}
}

// drive sets a body's speed along the turned X axis in each step. It returns how far that took it, and its highest hop.
func drive(t *testing.T, pave paving, turn math32.Quaternion, o options, speed float32, steps int) (travel, hop float32) {
	along, normal := turn.Rotate(vec{X: 1}), turn.Rotate(vec{Y: 1})
	r := newRig(t, physics.Options{Gravity: opt.Of(normal.Scale(-10))})
	pave(r, 6+int(speed*dt*float32(steps)), turn)
	height := -o.Shape.Bounds().Min.Y
	o.Position, o.Rotation = normal.Scale(height+o.Position.Y), turn
	b, landed := r.add(o), false
	for range steps {
		v := r.Velocity(b)
		r.ok(r.SetVelocity(b, v.AddScaled(along, speed-v.Dot(along))))
		r.step(1)
		above := r.Position(b).Dot(normal) - height
		if landed = landed || above < 0.001; landed {
			hop = max(hop, above)
		}
	}
	return r.Position(b).Dot(along), hop
}

func TestABoxIsPushedOverTilesAsOverOneFloor(t *testing.T) {
	eachPaving(t, func(t *testing.T, pave paving) {
		// Friction of 0.6 takes 6 m/s² × 1/120 s off the mean speed of each step.
		travel, hop := drive(t, pave, upright, options{Shape: box(0.4, 0.5, 0.4), Locks: physics.LockSpin}, 6, 300)
		assert.InDelta(t, 29.7, travel, 0.1)
		assert.Less(t, hop, float32(0.001))
	})
}

func TestNoShapeCatchesOnASeam(t *testing.T) {
	shapes := movers()
	shapes["pebble"], shapes["plank"], shapes["upright capsule"] = box(0.03, 0.03, 0.03), box(1.3, 0.05, 0.2), must(physics.NewCapsule(0.3, 1.8))
	turns := []math32.Quaternion{upright, math32.QuatEuler(0.3, 0.7, -0.4), math32.QuatAxisAngle(vec{Z: 1}, -math32.Pi/2)}
	eachPaving(t, func(t *testing.T, pave paving) {
		for name, shape := range shapes {
			for i, c := range []struct {
				speed, drop float32
				locks       physics.Locks
			}{{0.7, 0, physics.LockSpin}, {7, 0, 0}, {23, 0, physics.LockSpin}, {9, 0.3, physics.LockSpin}, {17, 1.7, physics.LockSpin}} {
				o := options{Shape: shape, Locks: c.locks, Surface: slippery, Position: vec{Y: c.drop}}
				want, wantHop := drive(t, slab, turns[i%3], o, c.speed, 70)
				travel, hop := drive(t, pave, turns[i%3], o, c.speed, 70)
				assert.InDelta(t, want, travel, 0.01+float64(min(c.drop, 0.05)), "%s: %+v", name, c)
				assert.Less(t, hop, wantHop+0.003, "%s: %+v", name, c)
			}
		}
	})
}

func TestABallRollsOverTiles(t *testing.T) {
	eachPaving(t, func(t *testing.T, pave paving) {
		for _, c := range []struct{ radius, speed float32 }{{0.05, 4}, {0.025, 4}, {0.05, 0.9}, {0.05, 13}, {0.5, 19}} {
			r := newRig(t, physics.Options{})
			pave(r, 6+2*int(c.speed), upright)
			b := r.add(options{Shape: sphere(c.radius), Position: vec{Y: c.radius}, Velocity: vec{X: c.speed}, Spin: vec{Z: -c.speed / c.radius}})
			for range 120 {
				r.step(1)
				require.InDelta(t, c.radius, r.Position(b).Y, 0.001, "%+v", c)
			}
			near(t, vec{X: c.speed}, r.Velocity(b), 0.005*c.speed)
		}
	})
}

func TestAStepAmongTilesStillStops(t *testing.T) {
	eachPaving(t, func(t *testing.T, pave paving) {
		for _, rise := range []float32{0.01, 0.2, 1} {
			for _, kerb := range []*physics.Shape{unitCube, cubeMesh()} {
				travel, _ := drive(t, func(r *rig, count int, turn math32.Quaternion) {
					pave(r, count, turn)
					r.add(options{Shape: kerb, Motion: physics.Static, Position: v3(3, rise-0.5, 0)})
				}, upright, options{Shape: box(0.4, 0.5, 0.4), Locks: physics.LockSpin}, 1, 180)
				assert.InDelta(t, 2.1, travel, 0.02, "a rise of %v", rise)
			}
		}
	})
}

func TestABoxSlidesOntoARampThatStartsAtTheFloor(t *testing.T) {
	corners := []vec{{X: 2, Z: -1}, {X: 2, Z: 1}, {X: 12, Y: 2, Z: 1}, {X: 12, Y: 2, Z: -1}, {X: 12, Z: 1}, {X: 12, Z: -1}}
	for _, ramp := range []*physics.Shape{must(physics.NewHull(corners, physics.HullOptions{})), must(physics.NewMesh(corners, []uint32{0, 1, 2, 0, 2, 3}))} {
		for i := range 8 {
			r := newRig(t, physics.Options{})
			r.floor()
			r.add(options{Shape: ramp, Motion: physics.Static})
			b := r.add(options{Shape: unitCube, Position: v3(float32(i)/100, 0.5, 0), Velocity: vec{X: 5}, Locks: physics.LockSpin, Surface: slippery})
			top := float32(0)
			for range 180 {
				r.step(1)
				top = max(top, r.Position(b).Y-0.5)
			}
			assert.InDelta(t, 25/1.04/20, top, 0.06) // (v cos θ)²/2g
		}
	}
}

func TestADrivenCylinderRollsStraightAndLevel(t *testing.T) {
	const radius, mass, torque = 0.4, 20, 36
	floors := map[string]paving{"tiles": pavings()["boxes"]}
	for _, cell := range []float32{0.7, 4} {
		var points []vec
		var indices []uint32
		columns, rows := uint32(170/cell), uint32(2+8/cell)
		for i := range columns * rows {
			points = append(points, v3(float32(i%columns), 0, float32(i/columns)).Scale(cell))
			if i%columns < columns-1 && i/columns < rows-1 {
				indices = append(indices, i, i+columns, i+1, i+columns+1, i+1, i+columns)
			}
		}
		field := must(physics.NewHeightField(make([]float32, len(points)), physics.HeightFieldOptions{Columns: int(columns), Scale: v3(cell, 1, cell)}))
		for name, shape := range map[string]*physics.Shape{"height field": field, "mesh": must(physics.NewMesh(points, indices))} {
			floors[fmt.Sprint(name, cell)] = func(r *rig, _ int, _ math32.Quaternion) {
				r.add(options{Shape: shape, Motion: physics.Static, Position: v3(-4, 0, -4.05)})
			}
		}
	}
	for name, pave := range floors {
		for _, width := range []float32{0.3, 1} {
			t.Run(fmt.Sprint(name, " ", width), func(t *testing.T) {
				r := newRig(t, physics.Options{})
				pave(r, 45, upright)
				seconds := 10
				if name == "tiles" { // along whose seam it drifts, and they are only 2 m wide
					seconds = 5
				}
				b := r.add(options{
					Shape: must(physics.NewCylinder(radius, width)), Mass: mass, Position: vec{Y: radius}, Rotation: math32.QuatAxisAngle(vec{X: 1}, math32.Pi/2),
				})
				for range 60 * seconds {
					r.ok(r.ApplyTorque(b, vec{Z: -torque}))
					r.step(1)
					require.InDelta(t, radius, r.Position(b).Y, 0.001, "step %d", r.steps)
				}
				assert.InDelta(t, float32(seconds)*torque/(1.5*mass*radius), r.Velocity(b).X, 0.1)
				assert.InDelta(t, 0, r.Position(b).Z, 0.1)
			})
		}
	}
}
