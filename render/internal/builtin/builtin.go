// Package builtin holds the materials that come with the renderer, compiled.
package builtin

import (
	_ "embed"

	"github.com/ingot3d/ingot/render/internal/host"
)

//go:generate -command compile go run ../../cmd/ingot-shader
//go:generate compile pbr.glsl sprite.glsl
//go:generate compile -D MASK=1 -o pbr_mask.shader pbr.glsl
//go:generate compile -D EXTENDED=1 -o pbr_extended.shader pbr.glsl
//go:generate compile -D EXTENDED=1 -D MASK=1 -o pbr_extended_mask.shader pbr.glsl
//go:generate compile -D EXTENDED=1 -D MASK=1 -D GLASS=1 -o pbr_glass.shader pbr.glsl
var (
	//go:embed pbr.shader
	pbr []byte
	//go:embed pbr_mask.shader
	pbrMask []byte
	//go:embed pbr_extended.shader
	pbrExtended []byte
	//go:embed pbr_extended_mask.shader
	pbrExtendedMask []byte
	//go:embed pbr_glass.shader
	pbrGlass []byte
	//go:embed sprite.shader
	sprite []byte
)

// Each returns the same shader every time.
var (
	PBR = host.Embedded(pbr)
	// PBRMask is apart, as a shader that can discard loses early depth writes.
	PBRMask = host.Embedded(pbrMask)
	// PBRExtended adds the index of refraction, specular, clear coat and sheen.
	PBRExtended     = host.Embedded(pbrExtended)
	PBRExtendedMask = host.Embedded(pbrExtendedMask)
	// PBRGlass adds transmission and volume to those. It reads the scene, so it is drawn after it, and it has a cutoff.
	PBRGlass = host.Embedded(pbrGlass)
	Sprite   = host.Embedded(sprite)
)
