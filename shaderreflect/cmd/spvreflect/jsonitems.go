package main

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/shaderreflect"
)

// item is an input, an output, a resource, a member or an entry of the type table.
type item struct {
	Name         string `json:"name"`
	InstanceName string `json:"instance_name,omitempty"`
	VariableID   uint32 `json:"variable_id,omitempty"`
	Semantic     string `json:"semantic,omitempty"`

	Type      string   `json:"type,omitempty"`
	Array     []uint32 `json:"array,omitempty"`
	IsLiteral []bool   `json:"array_size_is_literal,omitempty"`
	Pointer   bool     `json:"physical_pointer,omitempty"`
	Format    string   `json:"format,omitempty"`

	Set          *int `json:"set,omitempty"`
	Binding      *int `json:"binding,omitempty"`
	Attachment   *int `json:"input_attachment_index,omitempty"`
	Location     *int `json:"location,omitempty"`
	Component    int  `json:"component,omitempty"`
	Index        *int `json:"index,omitempty"`
	PushConstant bool `json:"push_constant,omitempty"`

	BlockSize    *int `json:"block_size,omitempty"`
	Offset       *int `json:"offset,omitempty"`
	ArrayStride  *int `json:"array_stride,omitempty"`
	MatrixStride int  `json:"matrix_stride,omitempty"`
	RowMajor     bool `json:"row_major,omitempty"`

	ReadOnly  bool `json:"readonly,omitempty"`
	WriteOnly bool `json:"writeonly,omitempty"`
	Restrict  bool `json:"restrict,omitempty"`
	Coherent  bool `json:"coherent,omitempty"`
	Volatile  bool `json:"volatile,omitempty"`

	Members []item `json:"members,omitempty"`
}

// given returns nil for the -1 of a number that the module does not give.
func given(n int) *int {
	if n < 0 {
		return nil
	}
	return &n
}

func (d *document) variables(list []shaderreflect.Variable) (items []item) {
	for _, v := range list {
		if v.IsBuiltIn() {
			continue
		}
		it := d.Types.use(v.Type)
		it.setNames(v.ID, v.Name, v.Type.Base(), v.Type.Base().Block)
		it.Semantic, it.Location, it.Component = v.Semantic, given(v.Location), v.Component
		it.Index, it.Offset = new(v.Index), given(v.Offset)
		items = append(items, it)
	}
	return items
}

func (it *item) setNames(id uint32, name string, t *shaderreflect.Type, afterBlock bool) {
	it.VariableID, it.Name = id, cmp.Or(name, idName(id))
	if afterBlock && t.Name != "" {
		it.Name, it.InstanceName = t.Name, name
	}
}

// addResources leaves out, as spirv-cross does, what the first entry point of a
// module from SPIR-V 1.4 on does not list.
func (d *document) addResources(m *shaderreflect.Module) {
	all := slices.Concat(m.Resources, m.PushConstants)
	if m.Minor >= 4 && len(m.EntryPoints) > 0 {
		listed := map[uint32]bool{}
		for _, id := range m.EntryPoints[0].Interface {
			listed[id] = true
		}
		all = slices.DeleteFunc(all, func(r shaderreflect.Resource) bool { return !listed[r.ID] })
	}
	byBlock := storageGoesByBlockName(m)
	for _, r := range all {
		it := d.resource(r)
		it.setNames(r.ID, r.Name, r.Type.Base(), r.Kind == shaderreflect.UniformBuffer || r.Kind == shaderreflect.StorageBuffer && byBlock)
		list := d.listFor(r)
		*list = append(*list, it)
	}
}

// storageGoesByBlockName is true of GLSL, where each buffer has a block of its own.
// In HLSL many share one, so only the variables' names tell them apart.
func storageGoesByBlockName(m *shaderreflect.Module) bool {
	switch m.Language {
	case shaderreflect.GLSL, shaderreflect.ESSL:
		return true
	case shaderreflect.HLSL:
		return false
	}
	seen := map[uint32]bool{}
	for _, r := range m.Resources {
		if id := r.Type.Base().ID; r.Kind == shaderreflect.StorageBuffer {
			if seen[id] {
				return false
			}
			seen[id] = true
		}
	}
	return true
}

func (d *document) resource(r shaderreflect.Resource) item {
	it, base := d.Types.use(r.Type), r.Type.Base()
	it.Location = given(r.Location)
	if it.PushConstant = r.Kind == shaderreflect.PushConstant; !it.PushConstant {
		it.Set, it.Binding = new(r.Set), new(r.Binding)
	}
	switch {
	case base.Kind == shaderreflect.KindStruct:
		it.BlockSize = new(base.Size)
	case r.Kind == shaderreflect.InputAttachment:
		it.Attachment = new(r.AttachmentIndex)
	case r.Kind == shaderreflect.AtomicCounter:
		it.Type, it.Offset = "atomic_uint", new(r.Offset)
	case base.Image.Format != 0:
		it.Format = base.Image.Format.String()
	}
	it.ReadOnly, it.WriteOnly = r.Flags&shaderreflect.ReadOnly != 0, r.Flags&shaderreflect.WriteOnly != 0
	it.Restrict, it.Coherent = r.Flags&shaderreflect.Restrict != 0, r.Flags&shaderreflect.Coherent != 0
	it.Volatile = r.Flags&shaderreflect.Volatile != 0
	return it
}

func (d *document) listFor(r shaderreflect.Resource) *[]item {
	switch r.Kind {
	case shaderreflect.UniformBuffer:
		return &d.UBOs
	case shaderreflect.StorageBuffer:
		return &d.SSBOs
	case shaderreflect.PushConstant:
		return &d.PushConstants
	case shaderreflect.Sampler:
		return &d.SeparateSamplers
	case shaderreflect.CombinedImageSampler, shaderreflect.SampledImage, shaderreflect.UniformTexelBuffer:
		if r.Type.Base().Kind == shaderreflect.KindSampledImage {
			return &d.Textures
		}
		return &d.SeparateImages
	case shaderreflect.StorageImage, shaderreflect.StorageTexelBuffer:
		return &d.Images
	case shaderreflect.InputAttachment:
		return &d.SubpassInputs
	case shaderreflect.AccelerationStructure:
		return &d.AccelerationStructures
	case shaderreflect.AtomicCounter:
		return &d.Counters
	}
	return &d.PlainUniforms
}
