package scene_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/scenetest"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
)

func TestPutBackUndoesTake(t *testing.T) {
	const text = `{"format": "ingot.scene", "version": 1, "entities": [
		{"id": "a", "note": 1, "components": {"ingot.Sprite": {}}},
		{"id": "b", "parent": "a", "components": {"ingot.Name": {"Text": "B"}}},
		{"id": "c", "parent": "a"},
		{"id": "d", "components": {"ingot.Sprite": {}}}]}`
	s, err := scenetest.Factory(library.New(library.Options{}), scenetest.NewTypes()).Parse("a.scene", []byte(text), scene.Options{})
	require.NoError(t, err)
	defer s.Close()
	before, err := s.Marshal("a.scene")
	require.NoError(t, err)
	copied, err := s.Tools().Copy(s.ByID("c"))
	require.NoError(t, err)

	taken := s.Tools().Take(s.ByID("a"))
	assert.Equal(t, 1, s.World().Len())
	assert.Nil(t, s.Tools().Take(s.ByID("a")))

	usurpers, err := s.Tools().Paste(copied, ecs.None)
	require.NoError(t, err)
	_, err = s.Tools().PutBack(taken, ecs.None)
	assert.ErrorContains(t, err, `id "c"`)
	s.Destroy(usurpers[0])

	root, err := s.Tools().PutBack(taken, ecs.None)
	require.NoError(t, err)
	assert.Equal(t, s.ByID("a"), root)
	after, err := s.Marshal("a.scene")
	require.NoError(t, err)
	assert.Equal(t, string(before), string(after))
	_, err = s.Tools().PutBack(taken, ecs.None)
	assert.ErrorContains(t, err, "back already")
}

func TestPasteAfterACutPointsReferencesAtThePasted(t *testing.T) {
	p := newProject(t)
	s := p.load("hall.scene")
	watcher := s.Spawn(patrol{Target: s.ByID("front/leaf")})
	copied, err := s.Tools().Copy(s.ByID("front"))
	require.NoError(t, err)
	paste := func() ecs.Entity {
		_, err := s.Tools().Paste(copied, ecs.None)
		require.NoError(t, err)
		watching, _ := scene.Get[patrol](s, watcher)
		return watching.Target
	}
	for range 2 {
		s.Destroy(s.ByID("front"))
		s.ID(s.Spawn()) // in a slot that the cut has freed
		target := paste()
		assert.Equal(t, scene.ID("front/leaf"), s.ID(target))
		assert.Equal(t, target, paste(), "a second paste is a duplicate")
	}
}
