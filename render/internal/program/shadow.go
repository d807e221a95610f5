package program

import (
	"slices"

	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/shaderreflect"
)

// Influences is a set of things that can change a shadow while its mesh and its parameters stay as they are.
type Influences uint8

// The influences.
const (
	Time Influences = 1 << iota
	Camera
	Look
	Memory // that shaders write
)

// influences is for a shadow's variant. The camera counts only in the vertex stage, as fragments read it for light and fog.
func (v *variant) influences(own int) (all Influences) {
	for _, b := range v.Bindings {
		inVertex := b.Stages&shaderreflect.Vertex != 0
		if b.Set == own || !inVertex && len(v.stages) == 1 {
			continue
		}
		input := host.InputNamed(b.Name)
		if input == host.Looks {
			all |= Look
		}
		if inVertex && (input == host.Frame || input == host.View) {
			all |= Camera
		}
		if input == host.Frame && slices.ContainsFunc(v.stages, func(s gpu.Stage) bool { return s.ReadsMember(uint32(b.Set), uint32(b.Binding), host.TimeMember) }) {
			all |= Time
		}
	}
	return all
}

// ShadowState differs from what it was if a material's shadow may, other than by what it Follows.
type ShadowState struct {
	Follows Influences

	program, bindings, texels int
	changes                   uint64
}

// ShadowState is for a material that is open and up to date.
func (m *Material) ShadowState() ShadowState {
	s := ShadowState{Follows: m.Program.ShadowFollows, program: m.Program.Serial}
	if m.Program.PlainShadow {
		return s
	}
	if s.bindings, s.changes = m.bound, m.changes; len(m.sources.buffers) > 0 {
		s.Follows |= Memory
	}
	for _, t := range m.sources.textures {
		if s.texels += t.texture.Drawn + t.texture.Updates; t.image.IsStorage() {
			s.Follows |= Memory
		}
	}
	return s
}
