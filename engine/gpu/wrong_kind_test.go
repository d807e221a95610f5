package gpu_test

import (
	"errors"
	"image"
	"image/color"
	"log/slog"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/math32"
)

// Each of these draws green.
var (
	surfaceShader = text("#pragma stage fragment\n#include \"ingot/standard_fragment.glsl\"\nvoid main() { ingotOutput(vec3(0, 1, 0)); }")
	passShader    = text("#pragma stage fragment\n#include \"ingot/post_fragment.glsl\"\nvoid main() { ingotOutput(vec3(0, 1, 0)); }")
	spriteShader  = text("#pragma stage fragment\n#include \"ingot/sprite_fragment.glsl\"\nvoid main() { ingotOutput(vec4(0, 1, 0, 1)); }")
)

var panoramaFile = text("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x80\x80\x81")

func hasMagenta(picture *image.RGBA) bool {
	for p := picture.Pix; len(p) > 0; p = p[4:] {
		if p[0] > 200 && p[1] < 60 && p[2] > 200 {
			return true
		}
	}
	return false
}

func TestTheWrongKindOfAssetIsAWarningAndAStandIn(t *testing.T) {
	files := fstest.MapFS{"surface.glsl": surfaceShader, "pass.glsl": passShader, "sprite.glsl": spriteShader, "copy.glsl": text(copyShader), "sky.hdr": panoramaFile}
	g := newGame(t, files)
	loadMaterial(t, g, "surface.glsl")
	const sprite = `"ingot.Sprite": {"Size": [32, 32]}, `
	for _, c := range []struct{ components, want string }{
		{`"ingot.Sprite": {"Texture": "sky.hdr", "Size": [32, 32]}`, "its Sprite's Texture cannot be drawn: sky.hdr is an HDR image"},
		{sprite + `"ingot.SpriteLayer": {"Material": "surface.glsl"}`, "its SpriteLayer's Material cannot be drawn: surface.glsl is a surface shader"},
		{sprite + `"ingot.SpriteLayer": {"Material": "pass.glsl"}`, "pass.glsl is a full-screen pass"},
		{sprite + `"ingot.SpriteLayer": {"Material": "copy.glsl"}`, "copy.glsl is a compute shader"},
		{sprite + `"ingot.SpriteLayer": {"Material": "gone.glsl"}`, "gone.glsl"},
		{`"ingot.Environment": {"Post": "surface.glsl"}`, "its Environment's Post cannot be drawn: surface.glsl is a surface shader"},
		{`"ingot.Environment": {"Post": "sprite.glsl"}`, "sprite.glsl is a sprite shader"},
		{`"ingot.Environment": {"Post": "copy.glsl"}`, "copy.glsl is a compute shader"},
		{`"ingot.Environment": {"Post": "gone.glsl"}`, "gone.glsl"},
		{`"ingot.Model": {"Material": "pass.glsl"}`, "its Model's Material cannot be drawn: pass.glsl is a full-screen pass"},
		{`"ingot.Model": {"Material": "sprite.glsl"}`, "sprite.glsl is a sprite shader"},
		{`"ingot.Model": {"Material": "copy.glsl"}`, "copy.glsl is a compute shader"},
	} {
		files["a.scene"] = text(`{"format": "ingot.scene", "version": 2, "entities": [{"id": "culprit", "components": {"ingot.Name": {"Text": "culprit"}, ` + c.components + `}}]}`)
		e := g.Engine()
		task := e.StartScene(t.Context(), "a.scene")
		s := must(task.Wait())
		if m := scene.Edit[scene.Model](s, s.ByID("culprit")); m != nil {
			m.Asset = library.Box
		}
		e.ReplaceScene(s)
		if !assert.NoError(t, errors.Join(e.Frame(), e.Frame(), e.Frame()), c.components) {
			continue
		}
		assert.True(t, hasMagenta(g.Screenshot()), c.components)
		if warnings := s.Warnings(); assert.Len(t, warnings, 1, c.components) {
			assert.ErrorContains(t, warnings[0], c.want)
			assert.Regexp(t, `"culprit"|^a\.scene:1: `, warnings[0].Error(), "the entity, or its line")
		}
	}
}

func TestAShaderOfTheWrongKindCanBeMended(t *testing.T) {
	for name, c := range map[string]struct {
		right *fstest.MapFile
		spawn func(*scene.Scene, library.Material)
	}{
		"model": {surfaceShader, func(s *scene.Scene, m library.Material) { s.Spawn(scene.Model{Asset: library.Box, Material: m}) }},
		"layer": {spriteShader, func(s *scene.Scene, m library.Material) {
			s.Spawn(scene.Sprite{Size: math32.Vec2(32, 32)}, scene.SpriteLayer{Material: m})
		}},
	} {
		files := fstest.MapFS{"a.glsl": passShader}
		g := newGame(t, files)
		c.spawn(g.Engine().Scene(), loadMaterial(t, g, "a.glsl"))
		assert.True(t, hasMagenta(g.Screenshot()), name)
		files["a.glsl"] = c.right
		g.Run(8)
		assert.Equal(t, color.RGBA{0, 255, 0, 255}, g.Screenshot().RGBAAt(16, 16), name)
		files["a.glsl"] = text(copyShader)
		g.Run(8) // which fails at a frame's error
	}
}

func TestTheWrongKindOfAssetWithNoEntityIsNamedOnce(t *testing.T) {
	var log strings.Builder
	g := enginetest.New(t, engine.Options{
		Width: 32, Height: 32, Samples: 1, Offscreen: true, Validate: true,
		Files: fstest.MapFS{"sky.hdr": panoramaFile, "pass.glsl": passShader}, Logger: slog.New(slog.NewTextHandler(&log, nil)),
	}, nil)
	e, pass := g.Engine(), loadMaterial(t, g, "pass.glsl")
	sky, _ := e.Assets().Texture(must(e.Assets().LoadTexture("sky.hdr")))
	menu := e.UI().Push(ui.NewOverlay(square(sky, ui.Fill)), ui.ScreenOptions{Kind: ui.HUD})
	g.Run(2)
	assert.True(t, hasMagenta(g.Screenshot()))
	assert.Equal(t, 1, strings.Count(log.String(), "sky.hdr is an HDR image"), log.String())
	menu.Close()

	require.NoError(t, e.Use(plugin.Plugin{Name: "game", Extract: func(f *plugin.Frame) {
		f.Models = append(f.Models, plugin.Model{Asset: library.Box, Material: pass, Matrix: math32.Mat4Identity()})
	}}))
	g.Run(2)
	assert.True(t, hasMagenta(g.Screenshot()))
	assert.Equal(t, 1, strings.Count(log.String(), "pass.glsl is a full-screen pass"), log.String())
}
