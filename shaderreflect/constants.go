package shaderreflect

import "math"

// constant is a scalar or composite constant, with specialization constants at their defaults.
type constant struct {
	typ         *Type
	bits        uint64
	parts       operands // of a composite
	specialized bool
	unknown     bool // the result of an operation that is not evaluated
}

func (p *parser) readConstant(op uint32, args operands) {
	id := args.at(1)
	c := constant{typ: p.typeOf(args.at(0)), specialized: op >= opSpecConstantTrue}
	switch op {
	case opConstantTrue, opSpecConstantTrue:
		c.bits = 1
	case opConstant, opSpecConstant:
		if c.typ.Kind == KindFloat && op == opConstant {
			return // sizes nothing
		}
		c.bits = uint64(args.at(2)) | uint64(args.at(3))<<32
	case opConstantComposite, opSpecConstantComposite:
		if c.typ.Scalar().Kind == KindFloat {
			return
		}
		c.parts = args[min(8, len(args)):]
		if p.decorationsOf(id, nil).builtIn == builtInWorkgroupSize {
			p.workgroup = c.parts
		}
	case opSpecConstantOp:
		c.bits, c.parts, c.unknown = p.evaluate(args)
	}
	if c.typ.Size < 8 {
		c.bits &= 1<<(8*c.typ.Size) - 1
	}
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
	case c.typ == nil || c.typ.Kind != KindInt && c.typ.Kind != KindUint:
		p.fail("the size with id %d is not an integer constant", id)
	case c.unknown:
		return Extent{ConstantID: id}
	case c.bits > math.MaxInt32:
		p.fail("the size %d is negative or over the limit of %d", c.bits, math.MaxInt32)
	case c.specialized:
		return Extent{Value: int(c.bits), ConstantID: id}
	default:
		return Extent{Value: int(c.bits)}
	}
	return Extent{}
}

// evaluate computes an OpSpecConstantOp on integer and Boolean scalars.
func (p *parser) evaluate(args operands) (bits uint64, parts operands, unknown bool) {
	op, a := args.at(2), p.constantOf(args.at(3))
	switch op {
	case opCompositeExtract:
		for i := 4; i < args.len(); i++ {
			a = p.constantOf(a.parts.at(int(min(args.at(i), math.MaxUint16))))
		}
		return a.bits, a.parts, a.unknown
	case opSelect:
		chosen := p.constantOf(args.at(5))
		if a.bits != 0 {
			chosen = p.constantOf(args.at(4))
		}
		return chosen.bits, chosen.parts, a.unknown || a.parts != nil || chosen.unknown
	case opUConvert:
		return a.bits, nil, a.unknown
	case opSConvert:
		return uint64(a.signed()), nil, a.unknown
	case opSNegate:
		return -a.bits, nil, a.unknown
	case opNot:
		return ^a.bits, nil, a.unknown
	case opLogicalNot:
		return a.bits ^ 1, nil, a.unknown
	}
	b := p.constantOf(args.at(4))
	bits, known := arithmetic(op, a, b)
	if !known {
		bits, known = comparison(op, a, b)
	}
	return bits, nil, !known || a.unknown || b.unknown
}

func arithmetic(op uint32, a, b constant) (bits uint64, known bool) {
	if op >= opUDiv && op <= opSMod && b.signed() == 0 {
		return 0, false
	}
	switch op {
	case opIAdd:
		return a.bits + b.bits, true
	case opISub:
		return a.bits - b.bits, true
	case opIMul:
		return a.bits * b.bits, true
	case opUDiv:
		return a.bits / b.bits, true
	case opSDiv:
		return uint64(a.signed() / b.signed()), true
	case opUMod:
		return a.bits % b.bits, true
	case opSRem:
		return uint64(a.signed() % b.signed()), true
	case opSMod:
		return uint64((a.signed()%b.signed() + b.signed()) % b.signed()), true
	case opShiftRightLogical:
		return a.bits >> b.bits, true
	case opShiftRightArithmetic:
		return uint64(a.signed() >> b.bits), true
	case opShiftLeftLogical:
		return a.bits << b.bits, true
	case opBitwiseOr, opLogicalOr:
		return a.bits | b.bits, true
	case opBitwiseXor:
		return a.bits ^ b.bits, true
	case opBitwiseAnd, opLogicalAnd:
		return a.bits & b.bits, true
	}
	return 0, false
}

func comparison(op uint32, a, b constant) (bits uint64, known bool) {
	var holds bool
	switch op {
	case opIEqual, opLogicalEqual:
		holds = a.bits == b.bits
	case opINotEqual, opLogicalNotEqual:
		holds = a.bits != b.bits
	case opUGreaterThan:
		holds = a.bits > b.bits
	case opSGreaterThan:
		holds = a.signed() > b.signed()
	case opUGreaterThanEqual:
		holds = a.bits >= b.bits
	case opSGreaterThanEqual:
		holds = a.signed() >= b.signed()
	case opULessThan:
		holds = a.bits < b.bits
	case opSLessThan:
		holds = a.signed() < b.signed()
	case opULessThanEqual:
		holds = a.bits <= b.bits
	case opSLessThanEqual:
		holds = a.signed() <= b.signed()
	default:
		return 0, false
	}
	if holds {
		return 1, true
	}
	return 0, true
}
