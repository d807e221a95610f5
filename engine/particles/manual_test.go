package particles_test

import (
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/particles"
	"github.com/ingot3d/ingot/engine/scene"
)

func TestTheManualQuotesCodeThatCompiles(t *testing.T) {
	read := func(name string) string {
		text, err := os.ReadFile(name)
		require.NoError(t, err)
		return string(text)
	}
	source := read("snippets_test.go") + read("recipes_test.go")
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(read("../../docs/particles.md"), -1)
	require.NotEmpty(t, blocks)
	for _, block := range blocks {
		assert.Contains(t, source, block[1])
	}
}

func TestTheManualsScripts(t *testing.T) {
	s := enginetest.New(t, engine.Options{}, setup).Engine().Scene()
	assert.Equal(t, 1, ecs.NewQuery1(s.World(), ecs.Read[particles.Emitter]()).Len())

	st := newStage(t, engine.Options{})
	require.NoError(t, engine.Register[Puffer](st.Engine(), "Puffer"))
	st.spawn(st.counter(), Puffer{})
	st.Tap(input.KeySpace)
	assert.Equal(t, 30, st.count())

	explode(st.scene(), scene.At(0, 0, 0))
	st.advance(0.3)
	assert.Greater(t, st.look().covered().Size().X, float32(3))
	st.advance(0.8)
	st.shows(0, 0, 1, 1, "only the puff is left")
}

func TestTheRecipes(t *testing.T) {
	st := newStage(t, engine.Options{})
	st.spawn(scene.At(-3, -3, 0), fire())
	st.spawn(scene.At(-1, -3, 0), smoke())
	st.spawn(scene.At(2, -3, 0), sparks())
	st.advance(2)
	picture := st.look()
	assert.Empty(t, st.scene().Warnings())
	for _, glow := range [][]float64{picture.at(-3, -2.8), picture.at(2, -2.8)} {
		assert.Greater(t, glow[0], max(2*glow[2], 0.1), "orange")
	}
	grey := picture.at(-0.9, -2)
	assert.Greater(t, grey[0], 0.1)
	assert.InDelta(t, grey[0], grey[2], nearColor)
}
