package material

import (
	"slices"

	"github.com/ingot3d/ingot/shaderreflect"
)

// Shader is a compiled shader: a program for each variant, and one layout that
// they all share. It never changes, and is safe to use from many goroutines.
// The slices and types that it gives out are its own: do not write to them.
type Shader struct {
	name        string
	digest      string
	hostVersion int
	materialSet int
	programs    []*Program
	bindings    []Binding // by set, then by binding
	hints       map[string]Hint
	sets        map[int]*setLayout
}

// Program is one variant of a shader: what one pipeline is made from.
type Program struct {
	Variant string
	Stages  []Stage // in pipeline order
	State   State

	// Inputs are the vertex attributes, by location. A shader compiled from GLSL
	// lists only those that its code reads.
	Inputs []Input
	// Outputs are the fragment stage's colour attachments, by location.
	Outputs []Output
	// Workgroup is a compute stage's local size.
	Workgroup [3]int

	// Bindings are those of the shader's that this variant's code uses, each with the stages that use it.
	Bindings []Binding
	// PushConstants is nil if the code uses none. Its range starts at 0.
	PushConstants *Binding

	declared StateOverride
}

// Stage is the code of one stage.
type Stage struct {
	Stage shaderreflect.Stage
	Entry string   // the entry point's name
	Code  []uint32 // SPIR-V
}

// Input is a vertex attribute. A matrix takes a location for each column, and an array for each element.
type Input struct {
	Name      string
	Location  int
	Type      *shaderreflect.Type
	Component int // the first that it takes; inputs that share a location share an attribute
}

// Output is a colour that a fragment stage writes.
type Output struct {
	Name      string
	Location  int
	Type      *shaderreflect.Type
	Component int // the first that it takes; outputs that share a location share an attachment
	Index     int // 1 for the second source of dual-source blending
}

const noSet = -1

// Binding is a resource that the stages agree on, with all that a
// VkDescriptorSetLayoutBinding needs.
type Binding struct {
	// Name is a GLSL block's own name, or else the variable's. SPIR-V that was
	// stripped of names gets ones like "set0binding1".
	Name string
	// Instance is a block's instance name, if it has one.
	Instance string

	Set, Binding int // -1 for push constants
	Kind         shaderreflect.ResourceKind
	Count        int                 // descriptors; more than 1 for an array
	Stages       shaderreflect.Stage // that declare it
	Type         *shaderreflect.Type // with any array dimensions
	Size         int                 // bytes of one block, short of any runtime array; 0 for the opaque kinds
	Flags        shaderreflect.Flags // access qualifiers that every declaration has
	Hint         Hint
}

func (b *Binding) isBlock() bool { return b.Type.Base().Kind == shaderreflect.KindStruct }

// Name returns the name of the file that the shader was compiled from.
func (s *Shader) Name() string { return s.name }

// Digest returns what [Digest] gave for the shader's source, or "" if it was made from SPIR-V.
func (s *Shader) Digest() string { return s.digest }

// HostVersion returns the [Host.Version] that the shader was compiled for.
func (s *Shader) HostVersion() int { return s.hostVersion }

// MaterialSet returns the number of the set that holds the shader's own parameters.
func (s *Shader) MaterialSet() int { return s.materialSet }

// Programs returns every variant, in the host's order.
func (s *Shader) Programs() []*Program { return slices.Clip(s.programs) }

// Program returns the named variant, or nil.
func (s *Shader) Program(variant string) *Program {
	for _, p := range s.programs {
		if p.Variant == variant {
			return p
		}
	}
	return nil
}

// Sets returns how many descriptor sets a pipeline layout for the shader needs. Some may be empty.
func (s *Shader) Sets() int {
	if len(s.bindings) == 0 {
		return 0
	}
	return s.bindings[len(s.bindings)-1].Set + 1
}

// Bindings returns the layout of a descriptor set, in order of binding: all that
// any stage of any variant declares, used or not.
func (s *Shader) Bindings(set int) []Binding { return s.set(set).bindings }

// Binding finds a resource of any set, or a push constant block, by name.
func (s *Shader) Binding(name string) (Binding, bool) {
	for _, b := range s.everyBinding() {
		if b.Name == name {
			return b, true
		}
	}
	return Binding{}, false
}

func (s *Shader) everyBinding() []Binding {
	all := slices.Clip(s.bindings)
	for _, p := range s.programs {
		if b := p.PushConstants; b != nil && !slices.ContainsFunc(all, func(o Binding) bool { return o.Name == b.Name }) {
			all = append(all, *b)
		}
	}
	return all
}

func (s *Shader) set(number int) *setLayout {
	if l := s.sets[number]; l != nil {
		return l
	}
	return newSetLayout(s, number, nil)
}
