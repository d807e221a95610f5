package physics_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

func TestStaticRevisionFollowsOnlyStaticBodies(t *testing.T) {
	w, err := physics.NewWorld(physics.Options{})
	require.NoError(t, err)
	defer w.Close()
	ball, err := physics.NewSphere(1)
	require.NoError(t, err)
	for _, motion := range []physics.Motion{physics.Static, physics.Dynamic} {
		var b physics.Body
		for i, change := range []func() error{
			func() (err error) { b, err = w.AddBody(physics.BodyOptions{Shape: ball, Motion: motion}); return err },
			func() error { return w.SetPose(b, math32.Vec3(1, 0, 0), math32.QuatIdentity()) },
			func() error { return w.SetShape(b, ball) },
			func() error { return w.SetFilter(b, physics.Filter{Layers: 2}) },
			func() error { return w.SetSensor(b, true) },
			func() error { return w.SetMotion(b, physics.Kinematic) },
			func() error { return w.SetMotion(b, motion) },
			func() error { return w.SetEnabled(b, false) },
			func() error { return w.RemoveBody(b) },
		} {
			before := w.StaticRevision()
			require.NoError(t, change())
			assert.Equal(t, motion == physics.Static, w.StaticRevision() > before, "%v, change %d", motion, i)
			before = w.StaticRevision()
			require.NoError(t, w.Step(1.0/60))
			assert.Equal(t, before, w.StaticRevision())
		}
	}
}
