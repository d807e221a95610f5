package simd

import (
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// allocator assigns vector registers, which avo cannot do once they run out. It
// evicts the value that is needed last, as in Belady's algorithm.
type allocator struct {
	held     [len(vectors)]*value
	pinned   []*value
	slots    []*value
	resident []*value // the values whose home is a field of the block
	now      int
}

// allocate emits steps and returns how many stack slots they need.
func allocate(steps []step) int {
	var a allocator
	steps = liveSteps(steps)
	for i, s := range steps {
		for _, arg := range s.args {
			arg.uses = append(arg.uses, i)
			if m, ok := arg.home.(operand.Mem); ok && m.Base == blockRegister && len(arg.uses) == 1 {
				a.resident = append(a.resident, arg)
			}
		}
	}
	for i, s := range steps {
		a.now = i
		a.emit(s)
	}
	return len(a.slots)
}

// liveSteps drops the shuffles of fields that were gathered but not wanted.
func liveSteps(steps []step) []step {
	wanted := map[*value]bool{}
	var live []step
	for _, s := range slices.Backward(steps) {
		if s.result == nil || wanted[s.result] {
			live = append(live, s)
			for _, arg := range s.args {
				wanted[arg] = true
			}
		}
	}
	slices.Reverse(live)
	return live
}

func (a *allocator) emit(s step) {
	if s.commutes && s.args[0].register == 0 && (s.args[1].register != 0 || s.args[1].broadcast) {
		s.args = []*value{s.args[1], s.args[0]}
	}
	a.pinned = s.args
	operands := make([]operand.Op, len(s.args))
	for i, arg := range s.args {
		if s.folds && i == len(s.args)-1 && arg.register == 0 && !arg.broadcast {
			operands[i] = arg.home
		} else {
			operands[i] = a.fetch(arg)
		}
	}
	if s.overwrites != nil {
		a.rescue(s.overwrites, s.number)
	}
	for _, arg := range s.args {
		if arg.uses = arg.uses[1:]; len(arg.uses) == 0 && arg.register != 0 {
			a.held[arg.register-1], arg.register = nil, 0
		}
	}
	var result operand.Op
	if s.result != nil {
		result = a.claim(s.result)
	}
	s.emit(result, operands)
	for _, arg := range s.args {
		if len(arg.uses) == 0 && arg.spill != 0 {
			a.slots[arg.spill-1], arg.spill = nil, 0
		}
	}
	if v := s.args; s.overwrites != nil && v[0].home == nil {
		v[0].home, v[0].since = s.overwrites, s.number
		a.resident = append(a.resident, v[0])
	}
}

// rescue moves the values that live in a field out of the way of a store.
func (a *allocator) rescue(field operand.Op, number int) {
	for _, v := range a.resident {
		if v.home == field && v.since <= number && len(v.uses) > 0 {
			a.fetch(v)
			v.home = nil
		}
	}
}

func (a *allocator) fetch(v *value) operand.Op {
	switch {
	case v.register != 0:
	case v.broadcast:
		build.VBROADCASTSS(v.home, a.claim(v))
	default:
		build.VMOVUPS(v.home, a.claim(v))
	}
	return vectors[v.register-1]
}

func (a *allocator) claim(v *value) operand.Op {
	i := slices.Index(a.held[:], nil)
	if i < 0 {
		i = a.evict()
	}
	a.held[i], v.register = v, i+1
	return vectors[i]
}

func (a *allocator) evict() int {
	best, bestCost := -1, -1
	for i, v := range a.held {
		if slices.Contains(a.pinned, v) {
			continue
		}
		distance := v.uses[0] - a.now
		if v.home != nil {
			distance *= 4 // it leaves without a store
		}
		if distance > bestCost {
			best, bestCost = i, distance
		}
	}
	v := a.held[best]
	if v.home == nil {
		slot := slices.Index(a.slots, nil)
		if slot < 0 {
			slot, a.slots = len(a.slots), append(a.slots, nil)
		}
		a.slots[slot], v.spill = v, slot+1
		v.home = operand.Mem{Base: stackRegister, Disp: sinkSize + 32*slot}
		build.VMOVUPS(vectors[best], v.home)
	}
	v.register = 0
	return best
}
