package baked

import (
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// surfaceOf reads a material as it now is, by the names of the built-in shader's parameters. A shader that has no base colour is grey.
func surfaceOf(assets *library.Library, h library.Material) *asset.Material {
	v, m := assets.Material(h), new(asset.Material)
	if v == nil {
		return m
	}
	m.BaseColorTexture, m.EmissiveTexture = textureOf(assets, v, "baseColorTexture"), textureOf(assets, v, "emissiveTexture")
	if c, err := material.Get[math32.Color4](v, "baseColor"); err == nil {
		m.BaseColor = opt.Of(c)
	} else if c, err := material.Get[math32.Color](v, "baseColor"); err == nil {
		m.BaseColor = opt.Of(c.Alpha(1))
	} else if m.BaseColorTexture.Image == nil {
		m.BaseColor = opt.Of(math32.RGBA(0.5, 0.5, 0.5, 1))
	}
	// What a shader lacks stays zero.
	m.Emissive, _ = material.Get[math32.Color](v, "emissive")
	m.Metallic, _ = material.Get[float32](v, "metallic")
	m.Transmission, _ = material.Get[float32](v, "transmission")
	m.Unlit, _ = material.Get[bool](v, "unlit")

	program := v.Shader().Programs()[0]
	state := v.State(program)
	m.DoubleSided = state.Cull != material.CullBack
	if cutoff, err := material.Get[float32](v, "alphaCutoff"); state.Blend != material.BlendOff {
		m.AlphaMode = asset.AlphaBlend
	} else if err == nil && render.CanDiscard(v.Shader()) {
		m.AlphaMode, m.AlphaCutoff = asset.AlphaMask, opt.Of(cutoff)
	}
	return m
}

func textureOf(assets *library.Library, v *material.Values, name string) (ref asset.TextureRef) {
	stored, _ := v.Texture(name)
	h, ok := stored.(library.Texture)
	if _, isTarget := assets.Target(h); !ok || isTarget {
		return ref
	}
	ref.Image, ref.Sampler = assets.Texture(h)
	set, _ := material.Get[int32](v, name+"UVSet")
	ref.UVSet = int(set)
	if k, err := material.Get[math32.Matrix3](v, name+"Transform"); err == nil {
		across := math32.Vec2(k[0], k[1]).Length()
		ref.Transform = asset.UVTransform{
			Offset: math32.Vec2(k[6], k[7]), Rotation: math32.Atan2(-k[1], k[0]),
			Scale: math32.Vec2(across, (float32(k[0]*k[4])-float32(k[1]*k[3]))/max(across, 1e-20)),
		}
	}
	return ref
}
