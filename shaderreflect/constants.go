package shaderreflect

import "math"

// constant is a scalar or composite constant, with specialization constants at their defaults.
type constant struct {
	typ   *Type
	bits  uint64
	parts operands // of a declared composite
	// The components of a computed vector are a range of parser.constants, from 1.
	firstLane   int32
	lanes       uint32
	replicated  bool // its one part stands for all
	specialized bool
	unknown     bool // the result of an operation that is not evaluated
}

func (p *parser) readConstant(op uint32, args operands) {
	t, id := p.typeOf(args.at(0)), args.at(1)
	var c constant
	switch op {
	case opConstantTrue, opSpecConstantTrue:
		c.bits = 1
	case opConstant, opSpecConstant:
		if t.Kind == KindFloat && op == opConstant {
			return // sizes nothing
		}
		c.bits = uint64(args.at(2)) | uint64(args.at(3))<<32
	case opConstantComposite, opSpecConstantComposite, opConstantReplicate, opSpecConstantReplicate:
		if t.Scalar().Kind == KindFloat {
			return
		}
		c.parts, c.replicated = args[min(8, len(args)):], op >= opConstantReplicate
		if p.decorationsOf(id, nil).builtIn == builtInWorkgroupSize {
			p.workgroup = c
		}
	case opSpecConstantOp:
		c = p.evaluate(t, args)
	}
	c = c.as(t)
	c.specialized = op >= opSpecConstantTrue && op != opConstantReplicate
	p.constants = append(p.constants, c)
	p.edit(id).constant = int32(len(p.constants))
	if op < opSpecConstantTrue || op > opSpecConstant {
		return
	}
	if d := p.decorationsOf(id, nil); d.hasSpecID {
		p.module.SpecConstants = append(p.module.SpecConstants,
			SpecConstant{ID: id, SpecID: d.specID, Name: p.keepSpan(d.name), Type: c.typ, Default: c.bits})
	}
}

func (p *parser) constantOf(id uint32) constant {
	if i := p.find(id).constant; i != 0 {
		return p.constants[i-1]
	}
	return constant{unknown: true}
}

// part returns the id of a part of a declared composite.
func (c constant) part(i uint32) uint32 {
	if c.replicated {
		i = 0
	}
	return c.parts.at(int(min(i, math.MaxUint16)))
}

// as gives the constant a type, dropping the bits that do not fit.
func (c constant) as(t *Type) constant {
	if c.typ = t; t.Size < 8 {
		c.bits &= 1<<(8*t.Size) - 1
	}
	return c
}

// signed returns the constant's bits with their sign extended.
func (c constant) signed() int64 {
	if c.typ == nil || c.typ.Size >= 8 {
		return int64(c.bits)
	}
	shift := 64 - 8*c.typ.Size
	return int64(c.bits<<shift) >> shift
}

// extent reads a constant that gives a size.
func (p *parser) extent(id uint32) Extent {
	c := p.constantOf(id)
	switch {
	case c.typ == nil && p.find(id).foreign && p.find(id).typ == nil:
		return Extent{ConstantID: id}
	case c.typ == nil || c.typ.Kind != KindInt && c.typ.Kind != KindUint:
		p.fail("the size with id %d is not an integer constant", id)
	case c.unknown, c.specialized && (c.bits > math.MaxInt32 || c.typ.Kind == KindInt && c.signed() < 0):
		return Extent{ConstantID: id}
	case c.typ.Kind == KindInt && c.signed() < 0:
		p.fail("the size %d is negative", c.signed())
	case c.specialized:
		return Extent{Value: p.size(c.bits), ConstantID: id}
	default:
		return Extent{Value: p.size(c.bits)}
	}
	return Extent{}
}

func (p *parser) size(n uint64) int {
	if n > math.MaxInt32 {
		p.fail("the size %d is over the limit of %d", n, math.MaxInt32)
		return 0
	}
	return int(n)
}
