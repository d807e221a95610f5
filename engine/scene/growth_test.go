package scene

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/internal/backstage/link"
	"github.com/ingot3d/ingot/engine/library"
)

func newBare() (*Scene, error) {
	assets := link.NewLibrary.(func(link.LibraryOptions) *library.Library)(link.LibraryOptions{})
	return newScene(assets, newTypes(), Options{})
}

func TestTheShapeOfAFreedModelIsForgotten(t *testing.T) {
	s, err := newBare()
	require.NoError(t, err)
	defer s.Close()
	model, err := s.assets.AddModel(asset.NewModel(asset.Primitive{Mesh: asset.NewBox(asset.BoxOptions{})}))
	require.NoError(t, err)
	s.Spawn(Collider{Shape: ShapeSphere})
	level := s.Spawn(Collider{Shape: ShapeMesh, Model: model})
	require.NoError(t, s.Sync())
	require.Len(t, s.bodies.shapes.shapes, 2)

	s.Destroy(level)
	s.assets.Release(model)
	require.NoError(t, s.Sync())
	assert.Len(t, s.bodies.shapes.shapes, 1)
}

func TestAPrefabThatIsSavedAgainCountsOnceTowardsTheLimit(t *testing.T) {
	s, err := newBare()
	require.NoError(t, err)
	defer s.Close()
	root, path := s.Spawn(), filepath.Join(t.TempDir(), "a.prefab")
	for range 3 {
		require.NoError(t, s.Tools().SavePrefab(root, path))
		_, err := s.Instantiate(Prefab(path), InstanceOptions{})
		require.NoError(t, err)
	}
	assert.Equal(t, 1, s.templated)
}
