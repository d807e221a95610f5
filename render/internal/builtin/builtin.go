// Package builtin holds the materials that come with the renderer, compiled.
package builtin

import (
	_ "embed"

	"github.com/ingot3d/ingot/render/internal/host"
)

//go:generate -command compile go run ../../cmd/ingot-shader
//go:generate compile pbr.glsl sprite.glsl
//go:generate compile -D MASK=1 -o pbr_mask.shader pbr.glsl
var (
	//go:embed pbr.shader
	pbr []byte
	//go:embed pbr_mask.shader
	pbrMask []byte
	//go:embed sprite.shader
	sprite []byte
)

// Each returns the same shader every time.
var (
	PBR = host.Embedded(pbr)
	// PBRMask is apart, as a shader that can discard loses early depth writes.
	PBRMask = host.Embedded(pbrMask)
	Sprite  = host.Embedded(sprite)
)
