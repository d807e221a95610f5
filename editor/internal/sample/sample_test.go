package sample_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/editor/internal/sample"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

func TestTheBallFellsTheCratesAndTheMarbleTheDominoes(t *testing.T) {
	e, err := engine.New(engine.Options{})
	require.NoError(t, err)
	defer e.Close()
	s := e.Scene()
	sample.Fill(s)
	heights := func() map[string]float32 {
		found := map[string]float32{}
		for _, root := range s.Tools().Roots() {
			for child := range s.World().Children(root) {
				name, _ := scene.Get[scene.Name](s, child)
				found[name.Text] = s.WorldMatrix(child).MulPoint(math32.Vector3{}).Y
			}
		}
		return found
	}
	before := heights()
	for range 6 * 60 {
		require.NoError(t, e.Frame())
	}
	after := heights()
	assert.Less(t, after["Crate 10"], before["Crate 10"]-1)
	assert.Less(t, after["Domino 9"], before["Domino 9"]-0.2)
	assert.InDelta(t, before["Wrecking ball"], after["Wrecking ball"], 0.02, "the hinge holds")
}
