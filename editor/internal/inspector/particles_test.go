package inspector_test

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/editor/internal/shell"
	"github.com/ingot3d/ingot/editor/internal/shelltest"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/particles"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

func TestAnEmittersShapeRangesAndCurvesCanBeEdited(t *testing.T) {
	level := filepath.Join(t.TempDir(), "camp.scene")
	require.NoError(t, os.WriteFile(level, []byte(`{"format": "ingot.scene", "version": 1, "entities": [{"id": "a", "components": {
		"ingot.Name": {"Text": "Fountain"}, "ingot.Transform": {}, "ingot.Emitter": {"Prewarm": true, "SizeOverLife": [{"At": 0.5, "Value": 2}]}}}]}`), 0o666))
	e := shelltest.New(t, shelltest.Options{
		Engine: engine.Options{Width: 1100, Height: 1500, Samples: 1},
		Shell:  shell.Options{Scene: level},
		Setup:  func(e *engine.Engine) error { return e.Use(particles.Plugin()) },
	})
	e.ClickAt(e.Row("Fountain"))
	e.Click("Cone", "Ring")
	e.Click("Lifetime")
	e.ClickAt(e.Value("Max", 0))
	e.Enter("3")
	e.Click("Size over life")
	e.ClickAt(slices.MinFunc(e.FindAll("0"), func(a, b math32.Vector2) int { return cmp.Compare(a.X, b.X) })) // the key's label
	e.Picture("inspector-emitter")
	e.ClickAt(e.Value("Value", 0))
	e.Enter("4")
	got, _ := scene.Get[particles.Emitter](e.Engine.Scene(), e.Entity("Fountain"))
	assert.Equal(t, particles.Ring, got.Shape)
	assert.Equal(t, particles.Between(1.5, 3), got.Lifetime, "the other end keeps its default")
	assert.Equal(t, []particles.Key{{At: 0.5, Value: 4}}, got.SizeOverLife)
}
