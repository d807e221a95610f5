package shaderreflect

import "cmp"

// announced marks a pointer whose OpTypeForwardPointer has been read, but not its OpTypePointer.
const announced = -1

func (p *parser) readType(op uint32, args operands) {
	id := args.at(0)
	t := p.find(id).typ
	switch {
	case t == nil:
		t = &carve(&p.types, 1)[0]
	case op == opTypeForwardPointer:
		return
	case op != opTypePointer || t.depth != announced:
		p.fail("type %d is declared twice, or used before it is declared", id)
		return
	}
	t.ID, t.depth = id, 0
	switch op {
	case opTypeVoid:
		t.Kind = KindVoid
	case opTypeBool:
		t.Kind, t.Size = KindBool, 4
	case opTypeInt, opTypeFloat:
		p.readScalar(t, op, args)
	case opTypeVector, opTypeMatrix:
		p.readVectorOrMatrix(t, op, args)
	case opTypeImage, opTypeSampledImage:
		p.readImage(t, op, args)
	case opTypeSampler:
		t.Kind = KindSampler
	case opTypeAccelerationStructure:
		t.Kind = KindAccelerationStructure
	case opTypeArray, opTypeRuntimeArray:
		p.readArray(t, op, args)
	case opTypeStruct:
		p.readStruct(t, args)
	case opTypeForwardPointer:
		t.Kind, t.Size, t.depth = KindPointer, 8, announced
		p.forward = append(p.forward, t)
	case opTypePointer:
		p.readPointer(t, args.at(2))
	case opTypeUntypedPointer:
		t.Kind, t.Size, t.Elem = KindPointer, 8, &Type{Kind: KindVoid}
	}
	r := p.edit(id)
	if r.typ != nil && r.typ != t {
		p.fail("type %d contains itself", id)
	}
	r.typ = t
}

// readPointer counts nesting only up to a struct, where every walk must stop anyway.
func (p *parser) readPointer(t *Type, target uint32) {
	t.Kind, t.Size, t.Elem = KindPointer, 8, p.typeOf(target)
	if p.find(t.ID).notes != 0 {
		t.Stride = int(p.decorationsOf(t.ID, nil).arrayStride)
	}
	if t.Elem.Base().Kind != KindStruct {
		p.part(t, target)
	}
}

// typeOf returns a declared type, or one of KindUnknown for an extension's. If a
// declaration follows after all, readType refuses it, which is what keeps cycles
// out of the tree.
func (p *parser) typeOf(id uint32) *Type {
	if t := p.find(id).typ; t != nil {
		return t
	}
	if !p.find(id).foreign {
		p.fail("type %d is used before it is declared, or contains itself", id)
	}
	t := &carve(&p.types, 1)[0]
	t.ID = id
	p.edit(id).typ = t
	return t
}

// part returns the type with the given id as a part of t.
func (p *parser) part(t *Type, id uint32) *Type {
	inner := p.typeOf(id)
	if t.depth = max(t.depth, inner.depth+1); t.depth > maxDepth {
		p.fail("type %d is nested more than %d deep", t.ID, maxDepth)
	}
	return inner
}

func (p *parser) setSize(t *Type, size int64) {
	if size > maxTypeBytes {
		p.fail("type %d takes %d bytes, over the limit of %d", t.ID, size, maxTypeBytes)
		return
	}
	t.Size = int(size)
}

func (p *parser) readScalar(t *Type, op uint32, args operands) {
	switch {
	case op == opTypeFloat:
		t.Kind = KindFloat
		if args.len() > 2 {
			t.Name = cmp.Or(floatNames[args.at(2)], "unknown_float_t")
		}
	case args.at(2) != 0:
		t.Kind = KindInt
	default:
		t.Kind = KindUint
	}
	bits := args.at(1)
	if bits == 0 || bits > 64 {
		p.fail("type %d is a number of %d bits", t.ID, bits)
		return
	}
	t.Size = int(bits+7) / 8
}

func (p *parser) readVectorOrMatrix(t *Type, op uint32, args operands) {
	t.Kind, t.Elem = KindVector, p.part(t, args.at(1))
	fits := t.Elem.Kind >= KindBool && t.Elem.Kind <= KindFloat || t.Elem.Kind == KindUnknown
	if op == opTypeMatrix {
		t.Kind, fits = KindMatrix, t.Elem.Kind == KindVector
	}
	n := args.at(2)
	if !fits || n < 2 || n > 16 {
		p.fail("type %d is a vector or matrix of %d of type %d, which cannot be", t.ID, n, t.Elem.ID)
		return
	}
	t.Len = int(n)
	t.Size = t.Len * t.Elem.Size
}

func (p *parser) readImage(t *Type, op uint32, args operands) {
	inner := p.part(t, args.at(1))
	if op == opTypeSampledImage {
		if inner.Kind != KindImage {
			p.fail("type %d samples type %d, which is not an image", t.ID, inner.ID)
		}
		t.Kind, t.Elem, t.Image = KindSampledImage, inner.Elem, inner.Image
		return
	}
	t.Kind, t.Elem = KindImage, inner
	t.Image = ImageInfo{
		Dim: Dim(args.at(2)), Depth: args.at(3) == 1, Arrayed: args.at(4) != 0,
		Multisampled: args.at(5) != 0, Storage: args.at(6) == 2, Format: ImageFormat(args.at(7)),
	}
}

func (p *parser) readArray(t *Type, op uint32, args operands) {
	t.Kind, t.Elem = KindRuntimeArray, p.part(t, args.at(1))
	t.Stride = int(p.decorationsOf(t.ID, nil).arrayStride)
	if op == opTypeRuntimeArray {
		return
	}
	length := p.extent(args.at(2))
	if length.Value == 0 && length.ConstantID == 0 {
		p.fail("array type %d has no elements", t.ID)
	}
	t.Kind, t.Len, t.LenConstantID = KindArray, length.Value, length.ConstantID
	step := t.Stride
	if step == 0 {
		step = t.Elem.Size
	}
	p.setSize(t, int64(t.Len)*int64(step))
}

func (p *parser) readStruct(t *Type, args operands) {
	n := max(args.len()-1, 0)
	p.fields = p.fields[:0]
	for range n {
		p.fields = append(p.fields, undecorated)
	}
	own := p.decorationsOf(t.ID, p.fields)
	t.Kind, t.Name, t.bufferBlock, t.Members = KindStruct, p.keepSpan(own.name), own.bufferBlock, carve(&p.members, n)
	t.Block = own.block
	var size int64
	for i := range t.Members {
		d := &p.fields[i]
		inner := p.part(t, args.at(i+1))
		if d.matrixStride != 0 {
			inner = p.withMatrixLayout(inner, d)
		}
		t.Members[i] = Member{
			Name: p.keepSpan(d.name), Type: inner, Offset: int(d.offset),
			Location: int(d.location), Component: int(d.component), BuiltIn: d.builtIn, Flags: d.flags,
			Semantic: p.keepSpan(d.semantic),
		}
		size = max(size, int64(d.offset)+int64(inner.Size))
	}
	p.setSize(t, size)
}

// withMatrixLayout returns a copy of a matrix, or of an array of them, that has
// the layout which SPIR-V keeps on the member instead of on the type.
func (p *parser) withMatrixLayout(t *Type, d *decorations) *Type {
	if t.Kind != KindMatrix && t.Kind != KindArray && t.Kind != KindRuntimeArray || !p.spend(8) {
		return t
	}
	c := &carve(&p.types, 1)[0]
	*c = *t
	if t.Kind != KindMatrix {
		c.Elem = p.withMatrixLayout(t.Elem, d)
		return c
	}
	c.Stride, c.RowMajor = int(d.matrixStride), d.rowMajor
	lines := c.Len
	if c.RowMajor {
		lines = c.Elem.Len
	}
	p.setSize(c, int64(lines)*int64(c.Stride))
	return c
}

func (p *parser) checkForwardPointers() {
	for _, t := range p.forward {
		if t.Elem == nil {
			p.fail("pointer type %d is announced but never declared", t.ID)
		}
		for inner, depth := t, 0; inner != nil && p.spend(1); inner, depth = inner.Elem, depth+1 {
			if depth > maxDepth {
				p.fail("pointer type %d leads back to itself with no struct between, or is nested more than %d deep", t.ID, maxDepth)
			}
		}
	}
}
