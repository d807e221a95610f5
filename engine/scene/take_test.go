package scene_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
)

func TestPutBackUndoesTake(t *testing.T) {
	const text = `{"format": "ingot.scene", "version": 1, "entities": [
		{"id": "a", "note": 1, "components": {"ingot.Sprite": {}}},
		{"id": "b", "parent": "a", "components": {"ingot.Name": {"Text": "B"}}},
		{"id": "c", "parent": "a"},
		{"id": "d", "components": {"ingot.Sprite": {}}}]}`
	s, err := scene.Unmarshal(library.New(library.Options{}), "a.scene", []byte(text), scene.Options{})
	require.NoError(t, err)
	defer s.Close()
	before, err := s.Marshal("a.scene")
	require.NoError(t, err)
	copied, err := s.Copy(s.Find("c"))
	require.NoError(t, err)

	taken := s.Take(s.Find("a"))
	assert.Equal(t, 1, s.World().Len())
	assert.Nil(t, s.Take(s.Find("a")))

	usurpers, err := s.Paste(copied, ecs.None)
	require.NoError(t, err)
	_, err = s.PutBack(taken, ecs.None)
	assert.ErrorContains(t, err, `id "c"`)
	s.Destroy(usurpers[0])

	root, err := s.PutBack(taken, ecs.None)
	require.NoError(t, err)
	assert.Equal(t, s.Find("a"), root)
	after, err := s.Marshal("a.scene")
	require.NoError(t, err)
	assert.Equal(t, string(before), string(after))
	_, err = s.PutBack(taken, ecs.None)
	assert.ErrorContains(t, err, "back already")
}
