package simd

// F is a float32 in each lane. It also carries indices, which can be moved,
// selected and tested with Exceeds.
type F struct {
	k *Kernel
	n *node
}

// Mask is a bool in each lane.
type Mask F

func (a F) apply(o op, rest ...F) F {
	args := []*node{a.n}
	for _, f := range rest {
		args = append(args, f.n)
	}
	return F{a.k, a.k.add(node{op: o, args: args})}
}

// Const is v in every lane of the kernel that a belongs to.
func (a F) Const(v float32) F { return a.k.Const(v) }

// Add is a + b.
func (a F) Add(b F) F { return a.apply(opAdd, b) }

// Sub is a - b.
func (a F) Sub(b F) F { return a.apply(opSub, b) }

// Mul is a × b, rounded before anything is added to it.
func (a F) Mul(b F) F { return a.apply(opMul, b) }

// Times is a × c.
func (a F) Times(c float32) F { return a.Mul(a.Const(c)) }

// Div is a / b.
func (a F) Div(b F) F { return a.apply(opDiv, b) }

// Min is a if a < b, and otherwise b.
func (a F) Min(b F) F { return a.apply(opMin, b) }

// Max is a if a > b, and otherwise b.
func (a F) Max(b F) F { return a.apply(opMax, b) }

// Sqrt is the square root of a.
func (a F) Sqrt() F { return a.apply(opSqrt) }

// Abs clears the sign of a.
func (a F) Abs() F { return a.apply(opAbs) }

// Neg flips the sign of a.
func (a F) Neg() F { return a.apply(opNeg) }

// Sign is 1 with the sign bit of a.
func (a F) Sign() F { return a.apply(opCopysign) }

// Inverse is 1/a where a is above 0, and otherwise 0.
func (a F) Inverse() F { return a.Above(0).Keep(a.Const(1).Div(a)) }

// Less is a < b.
func (a F) Less(b F) Mask { return Mask(a.apply(opLess, b)) }

// Above is a > c.
func (a F) Above(c float32) Mask { return a.Const(c).Less(a) }

// Exceeds is a > i for an index a.
func (a F) Exceeds(i int) Mask {
	return Mask{a.k, a.k.add(node{op: opExceeds, args: []*node{a.n}, value: float32(i)})}
}

// And is m && o.
func (m Mask) And(o Mask) Mask { return Mask(F(m).apply(opAnd, F(o))) }

// Or is m || o.
func (m Mask) Or(o Mask) Mask { return Mask(F(m).apply(opOr, F(o))) }

// Select is yes where m holds, and otherwise no.
func (m Mask) Select(yes, no F) F { return F(m).apply(opSelect, yes, no) }

// Keep is a where m holds, and otherwise 0.
func (m Mask) Keep(a F) F { return m.Select(a, a.Const(0)) }

// KeepIndex is the index a where m holds, and otherwise 0.
func (m Mask) KeepIndex(a F) F { return F(m).apply(opKeepIndex, a) }
