package scenefile_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine/internal/scenefile"
	"github.com/ingot3d/ingot/engine/internal/scenetest"
	"github.com/ingot3d/ingot/engine/scene"
)

func TestAPrefabThatIsSavedAgainCountsOnceTowardsTheLimit(t *testing.T) {
	s, err := scenetest.New(scene.Options{})
	require.NoError(t, err)
	defer s.Close()
	root, path := s.Spawn(), filepath.Join(t.TempDir(), "a.prefab")
	for range 3 {
		require.NoError(t, s.Tools().SavePrefab(root, path))
		_, err := s.Instantiate(scene.Prefab(path), scene.InstanceOptions{})
		require.NoError(t, err)
	}
	assert.Equal(t, 1, scenefile.Of(s).InPrefabs())
}
