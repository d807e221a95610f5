package engine_test

import (
	"log/slog"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/billboard"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/particles"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
)

type gust struct{}

func (*gust) RequiredPlugin() string { return "acme.wind" }

func TestAComponentWithoutItsPluginIsNamedOnce(t *testing.T) {
	for _, used := range []bool{false, true} {
		var log strings.Builder
		g := enginetest.New(t, engine.Options{Logger: slog.New(slog.NewTextHandler(&log, nil))}, nil)
		e := g.Engine()
		g.Run(1)
		for range 2 {
			e.Scene().Spawn(particles.Emitter{}, billboard.Text{}, billboard.Billboard{}, gust{}, struct{ *particles.Emitter }{})
		}
		if used { // late, but before a frame
			for _, p := range []plugin.Plugin{particles.Plugin(), billboard.Plugin(), {Name: "acme.wind"}} {
				require.NoError(t, e.Use(p))
			}
		}
		g.Run(2)
		next, err := e.NewScene(scene.Options{})
		require.NoError(t, err)
		next.Spawn(particles.Emitter{})
		e.ReplaceScene(next)
		g.Run(2)
		if used {
			assert.Empty(t, log.String())
			continue
		}
		assert.Equal(t, 3, strings.Count(log.String(), "level=WARN"), log.String())
		for _, want := range []string{"particles.Emitter", "ingot.particles", "e.Use(particles.Plugin())", "e.Use(billboard.Plugin())", "acme.wind"} {
			assert.Contains(t, log.String(), want)
		}
	}
}

func TestAnUnknownComponentInAFileMayBeAPlugins(t *testing.T) {
	files := fstest.MapFS{"a.scene": {Data: []byte(`{"format": "ingot.scene", "version": 2, "entities": [{"id": "a", "components": {"ingot.Emitter": {}}}]}`)}}
	e := enginetest.New(t, engine.Options{Files: files, Logger: slog.New(slog.DiscardHandler)}, nil).Engine()
	s, err := e.LoadScene("a.scene")
	require.NoError(t, err)
	warnings := s.Warnings()
	require.Len(t, warnings, 1)
	assert.ErrorContains(t, warnings[0], "a plugin may be missing")
}
