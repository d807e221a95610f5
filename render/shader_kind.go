package render

import (
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/host"
)

// ShaderKind is what a shader is for, which follows from its stages and the files that it includes.
type ShaderKind uint8

// The kinds of shader.
const (
	SurfaceShader = ShaderKind(host.Surface) // for a mesh, or a [Draw] in 3D
	SpriteShader  = ShaderKind(host.Sprites) // for a [Layer]
	PostShader    = ShaderKind(host.Post)    // a full-screen pass
	ComputeShader = ShaderKind(host.Compute)
)

// KindOfShader returns what s is for. It needs no device.
func KindOfShader(s *material.Shader) ShaderKind { return ShaderKind(host.KindOf(s)) }

// CanDiscard reports whether a surface's shader can cut holes, as a masked material's does. It needs no device.
func CanDiscard(s *material.Shader) bool {
	stages := host.Variant(s, host.Color).Stages
	return len(stages) == 2 && gpu.Stage{Code: stages[1].Code}.AffectsDepth()
}
