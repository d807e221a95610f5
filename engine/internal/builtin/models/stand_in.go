package models

import (
	"math"

	"github.com/ingot3d/ingot/engine/internal/suit"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// surface returns h's material, or a stand-in if that is not for meshes. It is nil if h is not alive.
func (c *cache) surface(h library.Material) *render.Material {
	if suit.Material(c.assets, h, render.SurfaceShader) {
		return c.Material(h)
	}
	if c.magenta == nil {
		var err error
		c.magenta, err = c.renderer.NewMaterial(render.PBR(c.assets.Host().StandInSurface(), render.PBROptions{}), render.MaterialOptions{})
		c.Fail(nil, "a placeholder", err)
	}
	return c.magenta
}

const (
	borderWidth = 4               // in pixels
	borderOrder = math.MaxInt - 1 // over all but menus
)

// drawBorder stands in for a full-screen pass. A magenta picture would hide the game.
func (m *extractor) drawBorder(f *plugin.Frame) {
	if m.border == nil {
		m.border = render.NewLayer(render.LayerOptions{Order: borderOrder, Screen: true})
		m.border.Add(render.Sprite{})
	}
	m.border.Set(0, render.Sprite{
		Size: math32.Vec2(float32(f.Width), float32(f.Height)), Pivot: opt.Of(math32.Vector2{}),
		Outline: borderWidth, Tint: m.scene.Assets().Host().StandInSurface().BaseColor,
	})
	f.Layers = append(f.Layers, m.border)
}
