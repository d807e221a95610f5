package render

import (
	"cmp"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/passes/bloom"
	"github.com/ingot3d/ingot/render/internal/passes/fog"
	"github.com/ingot3d/ingot/render/internal/passes/lamps"
	"github.com/ingot3d/ingot/render/internal/passes/layers"
	"github.com/ingot3d/ingot/render/internal/passes/normals"
	"github.com/ingot3d/ingot/render/internal/passes/occlusion"
	"github.com/ingot3d/ingot/render/internal/passes/post"
	"github.com/ingot3d/ingot/render/internal/passes/prepass"
	"github.com/ingot3d/ingot/render/internal/passes/resolve"
	"github.com/ingot3d/ingot/render/internal/passes/shadow"
	"github.com/ingot3d/ingot/render/internal/passes/sky"
	"github.com/ingot3d/ingot/render/internal/passes/surfaces"
	"github.com/ingot3d/ingot/render/internal/passes/tonemap"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/texture"
)

// Warm starts building, on other goroutines, the pipelines that a material needs to draw a mesh, and
// uploads the material's textures, so that their first frame does not stall. The mesh is nil for a
// layer's material, a full-screen pass, or a [Draw] that has none. A nil material is the built-in
// one: for the mesh, or with none, for layers.
//
// It passes over what is closed or another renderer's, and leaves errors for the frame to report.
func (r *Renderer) Warm(mesh *Mesh, m *Material) {
	if mesh == nil && m == nil && r.composer.layers.start(r) == nil {
		m = r.composer.layers.plain
	}
	if m = cmp.Or(m, r.plain); r.owns(m, "material") != nil || mesh != nil && r.owns(mesh, "mesh") != nil {
		return
	}
	r.graph.BeginUploads()
	if m.gpu.Refresh() != nil || r.dev.SubmitIfFull() != nil {
		return
	}
	p, state := m.gpu.Program, m.gpu.State
	switch p.Kind {
	case host.Sprites:
		p.Warm(layers.Key(texture.PictureFormat, m.gpu, 0))
		return
	case host.Post:
		p.Warm(post.Key)
		r.composer.drawsNormals = r.composer.drawsNormals || p.Reads.Has(host.SceneNormals)
	default:
		if mesh == nil && len(p.Attributes(program.ColorPass)) > 0 {
			return
		}
		p.Warm(mesh.inner().Key(surfaces.Target(&r.common, r.composer.features), state))
		if !m.gpu.Sorted() {
			p.Warm(mesh.inner().Key(shadow.Target, state))
			if r.composer.features&host.WithLampShadows != 0 {
				p.Warm(mesh.inner().Key(lamps.Target(&r.common), state))
			}
		}
		if key := mesh.inner().Key(prepass.Target(&r.common), state); r.composer.features&host.WithOcclusion != 0 && p.InDepthPass(key) {
			p.Warm(key)
			occlusion.Warm(r.programs)
		}
		if r.composer.drawsNormals && state.Blend == material.BlendOff {
			p.Warm(mesh.inner().Key(normals.Target(&r.common), state))
		}
	}
	if mesh != nil {
		r.meshes.Warm(mesh.gpu)
	}
	sky.Warm(r.programs, surfaces.Target(&r.common, r.composer.features))
	if r.composer.features&host.WithAir != 0 {
		fog.Warm(r.programs, surfaces.Target(&r.common, 0))
	}
	resolve.Warm(r.programs, &r.common)
	bloom.Warm(r.programs)
	tonemap.Warm(r.programs)
}

// Warming returns how many of those pipelines are still being built. A frame that needs one waits for it.
func (r *Renderer) Warming() int { return r.programs.Warming() }
