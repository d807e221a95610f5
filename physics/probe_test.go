package physics_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

var compass = []vec{{X: 1}, {X: -1}, {Z: 1}, {X: 3, Z: -1}, {Y: 1}, {X: 5, Y: 1}}

func TestACastFromRestPassesWhatItRestsOn(t *testing.T) {
	floors := pavings()
	for name, ground := range grounds() {
		floors[name] = func(r *rig, _ int, _ math32.Quaternion) { r.add(ground) }
	}
	floors["a wide box"] = func(r *rig, _ int, _ math32.Quaternion) { r.floor() }
	floors["a wide cylinder"] = func(r *rig, _ int, _ math32.Quaternion) {
		r.add(options{Shape: must(physics.NewCylinder(30, 2)), Motion: physics.Static, Position: v3(0, -1, 0)})
	}
	floors["a crate"] = func(r *rig, _ int, _ math32.Quaternion) {
		r.add(options{Shape: box(9, 1, 9), Motion: physics.Static, Position: v3(0, -2, 0)})
		r.add(options{Shape: box(1, 0.5, 1), Position: v3(0.2, -0.5, 0), Density: 100})
	}
	shapes := movers()
	shapes["lying cylinder"] = compound(physics.Part{Shape: must(physics.NewCylinder(0.5, 1)), Rotation: math32.QuatEuler(math32.Pi/2, 0, 0)})
	for floorName, pave := range floors {
		for name, shape := range shapes {
			t.Run(name+" on "+floorName, func(t *testing.T) {
				r := newRig(t, physics.Options{})
				pave(r, 8, upright)
				b := r.add(options{Shape: shape, Position: v3(0, 0.5, 0)})
				others := physics.QueryFilter{Ignore: b}
				var probe physics.Probe
				for _, steps := range []int{0, 40} {
					r.step(steps)
					probe = physics.Probe{Shape: shape, Position: r.Position(b), Rotation: r.Rotation(b)}
					for _, direction := range compass {
						hit, ok, err := r.CastShape(probe, direction, 20, others)
						r.ok(err)
						require.False(t, ok, "along %v after %d steps: %+v", direction, steps, hit)
					}
					hit, ok, _ := r.CastShape(probe, v3(1, -1, 0), 0.01, others)
					require.True(t, ok)
					assert.InDelta(t, 0, hit.Distance, 1e-3)
					near(t, v3(0, 1, 0), hit.Normal, 0.02)
				}
				kerb := r.add(options{Shape: box(0.5, 0.3, 2), Motion: physics.Static, Position: v3(4.5, 0.3, 0)})
				hit, _, _ := r.CastShape(probe, vec{X: 1}, 20, others)
				assert.Equal(t, kerb, hit.Body)
				assert.InDelta(t, 3.45, hit.Distance, 0.2)
			})
		}
	}
}

func TestACastFromWellInsideHitsAtOnce(t *testing.T) {
	targets := grounds()
	for name, shape := range movers() {
		targets[name] = options{Shape: shape, Position: v3(0, -0.5, 0)}
	}
	for targetName, target := range targets {
		r := newRig(t, weightless)
		b := r.add(target)
		for name, shape := range movers() {
			for _, depth := range []float32{0.03, 0.3, 0.5, 0.8} {
				for _, direction := range append(compass, down) {
					hit, ok, err := r.CastShape(physics.Probe{Shape: shape, Position: v3(0, 0.5-depth, 0)}, direction, 5, anything)
					r.ok(err)
					require.True(t, ok, "%s, %v m into %s, along %v", name, depth, targetName, direction)
					assert.Equal(t, b, hit.Body)
					assert.Zero(t, hit.Distance)
					assert.InDelta(t, 1, hit.Normal.Length(), 1e-4)
				}
			}
		}
	}
}

func TestACastAllocatesNothing(t *testing.T) {
	r := newRig(t, weightless)
	pavings()["meshes"](r, 8, upright)
	probe := physics.Probe{Shape: unitCube, Position: v3(0, 0.5, 0)}
	assert.Zero(t, testing.AllocsPerRun(2, func() { _, _, _ = r.CastShape(probe, vec{X: 1}, 20, anything) }))
}
