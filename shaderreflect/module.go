package shaderreflect

// Module is the interface of one SPIR-V module. It shares no memory with the
// bytes it was parsed from. Its types are shared between the things that have
// them, so treat all of it as read-only.
type Module struct {
	Major, Minor int      // SPIR-V version
	Generator    uint32   // the tool's registered number in the high half, its version in the low
	Language     Language // of the source; UnknownLanguage if that was stripped

	EntryPoints   []EntryPoint
	Resources     []Resource // every descriptor, used or not, in the module's order
	PushConstants []Resource
	SpecConstants []SpecConstant
}

// EntryPoint is one shader in a module.
type EntryPoint struct {
	Name  string
	Stage Stage

	// Inputs and Outputs include built-in variables. The only entry point of a
	// module before SPIR-V 1.4 has all that are declared, as early compilers listed none.
	Inputs, Outputs []Variable

	// Resources and PushConstants point at those in the Module that the entry
	// point, or a function it calls, refers to. PushConstants may be nil.
	Resources     []*Resource
	PushConstants *Resource

	// Interface holds the result ids that the module lists for the entry point,
	// used or not: inputs and outputs and, from SPIR-V 1.4, every other global.
	Interface []uint32

	// Workgroup is the size in x, y and z; zero for a stage without workgroups.
	Workgroup [3]Extent
}

// Extent is an array length or a workgroup size.
type Extent struct {
	// Value is the size with every specialization constant at its default.
	// It is 0 if that is undefined, negative or over 2³¹-1, or comes from floats or an unknown extension.
	Value int
	// ConstantID is the result id of the specialization constant, or of the
	// expression over such constants, that gives the size. It is 0 for a fixed size.
	ConstantID uint32
}

// Variable is an input or an output of a stage.
type Variable struct {
	ID   uint32 // SPIR-V result id
	Name string // empty in a stripped module, and for a block without an instance name
	Type *Type

	Location  int     // -1 for a built-in, and for a block whose members carry the locations
	Component int     // first component within the location
	Offset    int     // in a transform feedback buffer; -1 if it is not captured
	Index     int     // dual-source blending input
	BuiltIn   BuiltIn // NotBuiltIn for a block; see its members
	Flags     Flags
	Semantic  string // as written in HLSL, if the compiler kept it
	Used      bool   // whether the entry point's code refers to it

	arrayed bool // its stage gives it an element for each vertex or primitive
}

// IsBuiltIn reports whether v is a built-in or a block of them, such as gl_PerVertex.
func (v *Variable) IsBuiltIn() bool {
	t := v.Type.Base()
	return v.BuiltIn != NotBuiltIn || len(t.Members) > 0 && t.Members[0].BuiltIn != NotBuiltIn
}

// Resource is a descriptor, an array of descriptors, or a push constant block.
type Resource struct {
	ID   uint32 // SPIR-V result id
	Name string // of the variable; a block's own name is Type.Base().Name
	Kind ResourceKind
	Type *Type // as declared, with any array dimensions

	Set, Binding int // 0 if the module gives none
	// Count is the number of descriptors: 1, the product of the array's
	// dimensions, or 0 for a runtime array.
	Count int

	AttachmentIndex int   // for an InputAttachment
	Flags           Flags // the variable's, with access flags that every member of a block has
	// CounterID is the ID of the resource that holds the hidden counter of an
	// HLSL structured buffer, if the compiler recorded it; otherwise 0.
	CounterID uint32

	Location int // of an OpenGL PlainUniform; -1 if the module gives none
	Offset   int // of an OpenGL AtomicCounter in its buffer
}

// Range returns the bytes of a block from its first member to the end of its furthest,
// which is what a VkPushConstantRange needs once it is widened to multiples of 4.
// Type.Size counts from 0, wherever the first member is. What is not a block has none.
func (r *Resource) Range() (offset, size int) {
	t := r.Type.Base()
	if len(t.Members) == 0 {
		return 0, 0
	}
	offset = t.Size
	for i := range t.Members {
		offset = min(offset, t.Members[i].Offset)
	}
	return offset, t.Size - offset
}

// SpecConstant is a scalar that can be set when a pipeline is created.
type SpecConstant struct {
	ID     uint32 // SPIR-V result id
	SpecID uint32 // GLSL's constant_id
	Name   string
	Type   *Type
	// Default holds the value's bits, zero-extended; 0 or 1 for a bool. The methods decode them.
	Default uint64
}
