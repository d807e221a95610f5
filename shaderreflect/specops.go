package shaderreflect

// evaluate computes an OpSpecConstantOp on integers and Booleans, or vectors of them.
func (p *parser) evaluate(t *Type, args operands) constant {
	op, a := args.at(2), p.constantOf(args.at(3))
	if op == opCompositeExtract {
		for i := 4; i < args.len(); i++ {
			a = p.component(a, args.at(i))
		}
		return a
	}
	b, c := p.constantOf(args.at(4)), p.constantOf(args.at(5))
	if t.Kind != KindVector {
		return scalarOp(op, a, b, c)
	}
	first := int32(len(p.constants)) + 1
	for i := range uint32(t.Len) {
		var lane constant
		switch op {
		case opVectorShuffle:
			lane = p.shuffled(a, b, args.at(5+int(i)))
		case opCompositeInsert:
			if lane = a; i != args.at(5) {
				lane = p.component(b, i)
			}
		default:
			lane = scalarOp(op, p.component(a, i), p.component(b, i), p.component(c, i))
		}
		p.constants = append(p.constants, lane.as(t.Elem))
	}
	return constant{firstLane: first, lanes: uint32(t.Len)}
}

// component returns a part of a composite. A scalar stands for itself in every
// lane, and a null composite for zero.
func (p *parser) component(c constant, i uint32) constant {
	switch {
	case c.parts != nil:
		return p.constantOf(c.part(i))
	case c.lanes == 0:
		return c
	case i < c.lanes:
		return p.constants[c.firstLane-1+int32(i)]
	}
	return constant{unknown: true}
}

func (p *parser) shuffled(a, b constant, i uint32) constant {
	if a.typ != nil && i >= uint32(a.typ.Len) {
		return p.component(b, i-uint32(a.typ.Len))
	}
	return p.component(a, i)
}

func scalarOp(op uint32, a, b, c constant) constant {
	switch op {
	case opSelect:
		if a.bits == 0 {
			b = c
		}
		b.unknown = b.unknown || a.unknown
		return b
	case opUConvert:
		return constant{bits: a.bits, unknown: a.unknown}
	case opSConvert:
		return constant{bits: uint64(a.signed()), unknown: a.unknown}
	case opSNegate:
		return constant{bits: -a.bits, unknown: a.unknown}
	case opNot:
		return constant{bits: ^a.bits, unknown: a.unknown}
	case opLogicalNot:
		return constant{bits: a.bits ^ 1, unknown: a.unknown}
	}
	bits, known := arithmetic(op, a, b)
	if !known {
		bits, known = comparison(op, a, b)
	}
	return constant{bits: bits, unknown: !known || a.unknown || b.unknown}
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
		rest := a.signed() % b.signed()
		if rest != 0 && rest^b.signed() < 0 { // it takes the divisor's sign
			rest += b.signed()
		}
		return uint64(rest), true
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
