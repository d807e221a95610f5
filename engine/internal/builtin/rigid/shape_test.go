package rigid

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

func TestTheShapeOfAFreedModelIsForgotten(t *testing.T) {
	assets := library.New(library.Options{})
	cache := newShapeCache(assets, &hulls{of: map[hullKey]hull{}})
	model, err := assets.AddModel(asset.NewModel(asset.Primitive{Mesh: asset.NewBox(asset.BoxOptions{})}))
	require.NoError(t, err)
	for _, c := range []scene.Collider{{Shape: scene.ShapeSphere}, {Shape: scene.ShapeMesh, Model: model}, {Model: model}, {Shape: scene.ShapeDecomposed, Model: model}} {
		_, err := cache.get(assets, &c, math32.Vec3(1, 1, 1), "")
		require.NoError(t, err)
	}
	require.Len(t, cache.shapes, 4)
	require.Len(t, cache.hulls.of, 2)

	assets.Release(model)
	cache.sweep(assets)
	assert.Len(t, cache.shapes, 1)
	assert.Empty(t, cache.hulls.of)
}
