package scene_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
)

func TestARestoreBringsBackIDsPrefabsAndTheOrderOfSprites(t *testing.T) {
	p := newProject(t)
	s := p.load("hall.scene")
	under, over := s.Spawn(scene.Sprite{}), s.Spawn(scene.Sprite{})
	before, leaf := p.text(s), s.ByID("front/leaf")
	var snapshot ecs.Snapshot
	require.NoError(t, s.World().Save(&snapshot))

	var nextIDs []scene.ID
	for range 2 {
		s.Tools().SetSpriteRank(under, s.Tools().SpriteRank(over)+1)
		taken := s.Tools().Take(s.ByID("front"))
		for range 300 { // so that the ids come back in slots of another page
			s.Spawn()
		}
		_, err := s.Tools().PutBack(taken, ecs.None)
		require.NoError(t, err)
		nextIDs = append(nextIDs, s.ID(s.Spawn()))

		require.NoError(t, s.World().Restore(&snapshot))
		assert.Equal(t, leaf, s.ByID("front/leaf"))
		assert.Equal(t, ecs.None, s.ByID(nextIDs[0]))
		assert.Equal(t, before, p.text(s))
	}
	assert.Equal(t, nextIDs[0], nextIDs[1])
}

func TestStoredSnapshotsKeepIDsAndPrefabs(t *testing.T) {
	p := newProject(t)
	s, other := p.empty(), p.empty()
	p.write("lamp.prefab", sceneFile(`{"id": "a"}, {"id": "b", "parent": "a", "components": {"ingot.Name": {"Text": "bulb"}}}`))
	lamp, err := s.Instantiate(scene.Prefab(p.path("lamp.prefab")), scene.InstanceOptions{})
	require.NoError(t, err)
	var snapshot ecs.Snapshot
	var codec ecs.Codec
	require.NoError(t, s.World().Save(&snapshot))
	data, err := codec.Append(nil, &snapshot)
	require.NoError(t, err)

	require.NoError(t, codec.Decode(data, other.World(), &snapshot))
	require.NoError(t, other.World().Restore(&snapshot))
	assert.Equal(t, lamp, other.ByID(s.ID(lamp)))
	assert.Equal(t, p.text(s), p.text(other))
}

func TestDisabledEntitiesAreFoundSavedAndCloned(t *testing.T) {
	p := newProject(t)
	s := p.empty()
	e := s.Spawn(scene.Name{Text: "ghost"})
	before := p.text(s)
	s.World().Add(e, ecs.Disabled{})
	assert.Equal(t, e, s.ByName("ghost"))
	assert.Equal(t, before, p.text(s))
	c, err := s.Clone()
	require.NoError(t, err)
	defer c.Close()
	assert.Equal(t, before, p.text(c))
}
