package program

import (
	"slices"

	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/texture"
)

// sources are the textures and buffers that a descriptor set was written from.
type sources struct {
	textures   []textureSource
	buffers    []*Buffer
	unresolved bool // a reference gave no texture, and may give one when it is asked again
}

// textureSource is a texture, and the image that it had.
type textureSource struct {
	texture *texture.Texture
	image   *gpu.Image
}

// outdated reports whether the set must be written again, now that some texture or buffer has changed.
func (p *parameters) outdated() bool {
	return p.sources.unresolved || slices.ContainsFunc(p.shared, (*texture.Shared).Replaced) ||
		slices.ContainsFunc(p.sources.textures, func(s textureSource) bool { return s.texture.Image != s.image }) ||
		slices.ContainsFunc(p.sources.buffers, func(b *Buffer) bool { return b.Memory.Handle == 0 })
}
