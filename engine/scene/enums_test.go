package scene_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

func TestConstantsAreStoredAsWords(t *testing.T) {
	type mine struct {
		Motion opt.Value[physics.Motion]
		Wraps  []asset.Wrap
		Locks  [4]physics.Locks
	}
	p := newProject(t)
	require.NoError(t, scene.Register(p.types, "Mine", scene.TypeOptions[mine]{}))
	s := p.keep(p.parse(sceneFile(`{"id": "a", "components": {
		"ingot.Collider": {"Shape": " SPHERE "}, "ingot.Body": {"Locks": 28},
		"Mine": {"Motion": 1, "Wraps": ["Mirror", 0, 9], "Locks": [["Y", "spin"], "x", 129]}}}`)))
	want := mine{opt.Of(physics.Kinematic), []asset.Wrap{asset.WrapMirror, asset.WrapRepeat, 9}, [4]physics.Locks{physics.LockY | physics.LockSpin, physics.LockX, 129}}
	assert.Equal(t, want, byID[mine](t, p.reload(s), "a"))
	for _, line := range []string{`"Shape": "sphere"`, `"Locks": ["plane"]`, `"Motion": "kinematic"`, `["mirror", "repeat", 9]`, `["y", "spin-x", "spin-y", "spin-z"]`, `[]`} {
		assert.Contains(t, p.text(s), line)
	}
	_, err := p.parse(sceneFile(`{"id": "a", "components": {"ingot.Body": {"Motion": "fixed"}}}`))
	assert.ErrorContains(t, err, `level.scene:2: entity "a": ingot.Body: Motion: want one of "dynamic", "kinematic", "static", not "fixed"`)
}
