package program

import (
	"slices"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// InDepthPass reports whether a surface is drawn in a depth prepass: it is solid, and drawing it twice changes nothing.
func (p *Program) InDepthPass(k Key) bool {
	s := k.State
	return s.Blend == material.BlendOff && s.DepthWrite && (s.DepthTest == material.CompareLess || s.DepthTest == material.CompareLessEqual) &&
		k.Topology == vk.PRIMITIVE_TOPOLOGY_TRIANGLE_LIST && !p.ReadsScene() && !p.hasEffects
}

// shareDepth makes the pipelines of the prepass and of the colour pass agree on every sample. Both
// have the colour variant's code, as a shadow's may move or cut a surface in another way.
func shareDepth(o *gpu.PipelineOptions, pass Pass) {
	o.Stages = slices.Clone(o.Stages)
	o.Stages[0] = o.Stages[0].Invariant()
	if pass != DepthPass {
		o.DepthWrite, o.DepthCompare = false, reversedCompares[material.CompareLessEqual]
		return
	}
	o.NoColor, o.Constant, o.Value = true, host.NormalsConstant, 1 // which drops the lighting
	if len(o.Stages) == 2 && !o.Stages[1].AffectsDepth() {
		o.Stages = o.Stages[:1]
	}
}
