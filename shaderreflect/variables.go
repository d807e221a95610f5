package shaderreflect

import "math"

// variable is a module-scope variable that is part of the interface.
type variable struct {
	class    uint32
	resource int32    // index in the module's Resources or PushConstants
	io       Variable // of an input or output
	// The last function that noted a use of it and the last entry point that reached it, from 1.
	notedBy, reachedBy int32
}

func (p *parser) readVariable(op uint32, args operands) {
	id, class := args.at(1), args.at(2)
	switch class {
	case classInput, classOutput, classUniformConstant, classUniform, classStorageBuffer, classPushConstant, classAtomicCounter:
	default:
		return
	}
	pointer := p.typeOf(args.at(0))
	if pointer.Kind == KindUnknown {
		return
	}
	if pointer.Kind != KindPointer || pointer.Elem == nil {
		p.fail("the type of variable %d is not a declared pointer", id)
		return
	}
	if p.find(id).variable != 0 {
		p.fail("variable %d is declared twice", id)
	}
	t := pointer.Elem
	if op == opUntypedVariable && args.len() > 3 {
		t = p.typeOf(args.at(3))
	}
	d := p.decorationsOf(id, nil)
	if d.builtIn != NotBuiltIn && class != classInput && class != classOutput {
		return // such as a descriptor heap, which has no binding
	}
	v := variable{class: class}
	switch class {
	case classInput, classOutput:
		v.io = Variable{
			ID: id, Name: p.keepSpan(d.name), Type: t, Location: int(d.location), Component: int(d.component),
			Index: int(d.index), BuiltIn: d.builtIn, Flags: d.flags, Semantic: p.keepSpan(d.semantic), Offset: -1,
		}
		if d.hasOffset {
			v.io.Offset = int(d.offset)
		}
	case classPushConstant:
		v.resource = int32(len(p.module.PushConstants))
		p.module.PushConstants = append(p.module.PushConstants, p.newResource(id, class, t, &d))
	default:
		v.resource = int32(len(p.resources))
		p.resources = append(p.resources, p.newResource(id, class, t, &d))
	}
	p.variables = append(p.variables, v)
	p.edit(id).variable = int32(len(p.variables))
}

func (p *parser) newResource(id, class uint32, t *Type, d *decorations) Resource {
	r := Resource{
		ID: id, Name: p.keepSpan(d.name), Type: t, Set: int(d.set), Binding: int(d.binding),
		AttachmentIndex: int(d.attachment), Flags: d.flags, CounterID: d.counter, Location: int(d.location), Offset: int(d.offset),
	}
	count := int64(1)
	for ; t.Kind == KindArray || t.Kind == KindRuntimeArray; t = t.Elem {
		if count *= int64(t.Len); count > math.MaxInt32 {
			p.fail("resource %d is an array of more than %d descriptors", id, math.MaxInt32)
			return r
		}
	}
	r.Count, r.Kind = int(count), resourceKind(class, t)
	if len(t.Members) > 0 && p.spend(len(t.Members)) {
		shared := accessFlags
		for i := range t.Members {
			shared &= t.Members[i].Flags
		}
		r.Flags |= shared
	}
	return r
}

func resourceKind(class uint32, t *Type) ResourceKind {
	image := t.Kind == KindImage || t.Kind == KindSampledImage
	switch {
	case class == classPushConstant:
		return PushConstant
	case class == classAtomicCounter:
		return AtomicCounter
	case class == classStorageBuffer || t.bufferBlock:
		return StorageBuffer
	case class == classUniform:
		return UniformBuffer
	case t.Kind == KindSampler:
		return Sampler
	case t.Kind == KindAccelerationStructure:
		return AccelerationStructure
	case !image:
		return PlainUniform
	case t.Image.Dim == DimSubpass:
		return InputAttachment
	case t.Image.Dim == DimBuffer && t.Image.Storage:
		return StorageTexelBuffer
	case t.Image.Dim == DimBuffer:
		return UniformTexelBuffer
	case t.Kind == KindSampledImage:
		return CombinedImageSampler
	case t.Image.Storage:
		return StorageImage
	}
	return SampledImage
}
