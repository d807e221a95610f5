// Package suit tells whether an asset is of the kind that its place in a scene needs, and warns of one that is not.
package suit

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/render"
)

// ImageAdvice follows the name of an image that fails [Sprites].
const ImageAdvice = "is an HDR image, which is for an Environment's Map or a material; give a PNG, a JPEG or a target"

// Sprites reports whether a sprite or a menu can show an image, which may be nil.
func Sprites(image *asset.Image) bool { return image == nil || image.Format == asset.RGBA8 }

var shaders = [...]struct{ name, place, include string }{
	render.SurfaceShader: {"a surface shader", "a Model", "ingot/standard_fragment.glsl"},
	render.SpriteShader:  {"a sprite shader", "a SpriteLayer", "ingot/sprite_fragment.glsl"},
	render.PostShader:    {"a full-screen pass", "an Environment's Post", "ingot/post_fragment.glsl"},
	render.ComputeShader: {name: "a compute shader", place: "a plugin to dispatch"},
}

// Material reports whether h has a shader of that kind, or is not alive.
func Material(assets *library.Library, h library.Material, want render.ShaderKind) bool {
	kind, alive := assets.ShaderKind(h)
	return !alive || kind == want
}

// Checker warns of each asset once for a setting, however many entities have it, as a scene does of a missing one.
// A setting is such as "its Model's Material", or stands alone if the entity is none.
type Checker struct {
	scene  *scene.Scene
	warned map[misuse]bool
}

type misuse struct {
	setting  string
	material library.Material
	texture  library.Texture
}

// NewChecker returns one that adds to the warnings of s.
func NewChecker(s *scene.Scene) *Checker { return &Checker{s, map[misuse]bool{}} }

// Material is [Material], with a warning.
func (c *Checker) Material(e ecs.Entity, setting string, h library.Material, want render.ShaderKind) bool {
	assets := c.scene.Assets()
	if Material(assets, h, want) {
		return true
	}
	// Whoever made a placeholder has warned of it.
	if !assets.Missing(h) && c.first(misuse{setting: setting, material: h}) {
		kind, _ := assets.ShaderKind(h)
		c.warn(e, setting, fmt.Sprintf("%s is %s, which is for %s; give %s, such as one that includes %s",
			c.name(h, assets.Material(h).Shader().Name()), shaders[kind].name, shaders[kind].place, shaders[want].name, shaders[want].include))
	}
	return false
}

// SpriteTexture is [Sprites] for h's image, with a warning.
func (c *Checker) SpriteTexture(e ecs.Entity, setting string, h library.Texture, image *asset.Image) bool {
	if Sprites(image) {
		return true
	}
	if c.first(misuse{setting: setting, texture: h}) {
		c.warn(e, setting, c.name(h, image.Name)+" "+ImageAdvice)
	}
	return false
}

func (c *Checker) first(m misuse) bool {
	if c.warned[m] {
		return false
	}
	c.warned[m] = true
	return true
}

func (c *Checker) name(h library.Handle, own string) string {
	source, _ := c.scene.Assets().Source(h)
	return cmp.Or(source.Path, own, "it")
}

func (c *Checker) warn(e ecs.Entity, setting, why string) {
	if text := setting + " cannot be drawn: " + why; e == ecs.None {
		c.scene.Tools().AddWarning(errors.New(text))
	} else {
		c.scene.Warn(e, text)
	}
}
