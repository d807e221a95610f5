package engine_test

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

func TestAColliderFollowsItsReloadedModel(t *testing.T) {
	path := filepath.Join(t.TempDir(), "spike.obj")
	write := func(height int) {
		require.NoError(t, os.WriteFile(path, fmt.Appendf(nil, "v -1 0 1\nv 1 0 1\nv 0 0 -1\nv 0 %d 0\nf 1 2 4\nf 2 3 4\nf 3 1 4\n", height), 0o600))
	}
	write(2)
	g := enginetest.New(t, engine.Options{HotReload: true, Logger: slog.New(slog.DiscardHandler)}, nil)
	s := g.Engine().Scene()
	model, err := s.Assets().LoadModel(path)
	require.NoError(t, err)
	s.Spawn(scene.Collider{Model: model})
	s.Spawn(scene.At(5, 0, 0), scene.Collider{Model: model, Shape: scene.ShapeMesh})
	var first scene.Snapshot
	require.NoError(t, s.Snapshot(&first))
	for i, height := range []int{2, 10, 10} {
		if i < 2 {
			write(height)
		} else {
			require.NoError(t, s.Restore(&first))
		}
		g.Run(30)
		for _, x := range []float32{0, 5} {
			hit, _ := s.Physics().CastRay(math32.Ray{Origin: math32.Vec3(x, 20, 0.01), Direction: math32.Vec3(0, -1, 0)}, 30, physics.QueryFilter{})
			assert.InDelta(t, 20-height, hit.Distance, 0.2)
		}
	}
}
