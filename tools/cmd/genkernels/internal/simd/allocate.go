package simd

import (
	"fmt"
	"slices"
)

// machine emits the instructions of one kernel for one processor.
type machine interface {
	// folds reports whether the last argument of a step may stay in memory.
	folds(s *step) bool
	// overwrites reports whether a step is shorter if its result takes the register of an argument.
	overwrites(s *step) bool
	load(from place, register int)
	store(register int, to place)
	// emit is given the register of a result, if there is one, and where each argument is.
	emit(s *step, result int, args []location)
}

// location is a place, or if that is none, a register.
type location struct {
	place
	register int
}

// sinkSize is at least that of the largest record. Lanes with index 0 write to a sink on
// the stack: if they all wrote to record 0, workers would fight over its cache line.
const sinkSize = 512

// lanePointers tracks which records a machine's lane registers point at.
type lanePointers struct {
	record  *Record
	writing bool
}

// follow reports whether they must be aimed again for a step.
func (p *lanePointers) follow(s *step) bool {
	switch want := (lanePointers{s.record, s.op == opScatter}); {
	case s.op == opStore && p.record != nil && p.record.index == s.path:
		p.record = nil
	case s.record != nil && *p != want:
		*p = want
		return true
	}
	return false
}

func (r *Record) size() uint64 {
	size := uint64(r.k.layout.sizes.Sizeof(r.element))
	if size > sinkSize {
		panic(fmt.Sprintf("simd: %s is larger than the sink", r.element))
	}
	return size
}

// allocator assigns vector registers. It evicts the value that is needed last, as in Belady's algorithm.
type allocator struct {
	machine
	k        *Kernel
	held     []*value // by register
	pinned   []*value
	slots    []*value
	resident []*value // the values whose home is a field of the block
	now      int
}

// allocate emits steps and returns how many stack slots they need.
func (k *Kernel) allocate(m machine, registers int, steps []step) int {
	a := allocator{machine: m, k: k, held: make([]*value, registers)}
	steps = liveSteps(steps)
	for i, s := range steps {
		for _, arg := range s.args {
			arg.uses = append(arg.uses, i)
			if arg.home.region == inBlock && len(arg.uses) == 1 {
				a.resident = append(a.resident, arg)
			}
		}
	}
	for i := range steps {
		a.now = i
		a.run(&steps[i])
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

func (a *allocator) run(s *step) {
	if s.commutes() && s.args[0].register == 0 && (s.args[1].register != 0 || s.args[1].home.region == inEnv) {
		s.args = []*value{s.args[1], s.args[0]}
	}
	a.pinned = s.args
	args := make([]location, len(s.args))
	for i, arg := range s.args {
		if a.folds(s) && i == len(s.args)-1 && arg.register == 0 && arg.home.region != inEnv {
			args[i].place = arg.home
		} else {
			args[i].register = a.fetch(arg)
		}
	}
	if s.op == opStore {
		a.rescue(a.k.field(s.path), s.number)
	}
	freed := -1
	for _, arg := range s.args {
		if arg.uses = arg.uses[1:]; len(arg.uses) == 0 && arg.register != 0 {
			freed = arg.register - 1
			a.held[freed], arg.register = nil, 0
		}
	}
	result := freed
	if s.result != nil && freed >= 0 && a.overwrites(s) {
		a.held[freed], s.result.register = s.result, freed+1
	} else if s.result != nil {
		result = a.claim(s.result)
	}
	a.emit(s, result, args)
	for _, arg := range s.args {
		if len(arg.uses) == 0 && arg.spill != 0 {
			a.slots[arg.spill-1], arg.spill = nil, 0
		}
	}
	if v := s.args; s.op == opStore && v[0].home == (place{}) {
		v[0].home, v[0].since = a.k.field(s.path), s.number
		a.resident = append(a.resident, v[0])
	}
}

// rescue moves the values that live in a field out of the way of a store.
func (a *allocator) rescue(field place, number int) {
	for _, v := range a.resident {
		if v.home == field && v.since <= number && len(v.uses) > 0 {
			a.fetch(v)
			v.home = place{}
		}
	}
}

func (a *allocator) fetch(v *value) (register int) {
	if v.register == 0 {
		a.load(v.home, a.claim(v))
	}
	return v.register - 1
}

func (a *allocator) claim(v *value) (register int) {
	i := slices.Index(a.held, nil)
	if i < 0 {
		i = a.evict()
	}
	a.held[i], v.register = v, i+1
	return i
}

func (a *allocator) evict() int {
	best, bestCost := -1, -1
	for i, v := range a.held {
		if slices.Contains(a.pinned, v) {
			continue
		}
		distance := v.uses[0] - a.now
		if v.home != (place{}) {
			distance *= 4 // it leaves without a store
		}
		if distance > bestCost {
			best, bestCost = i, distance
		}
	}
	v := a.held[best]
	if v.home == (place{}) {
		slot := slices.Index(a.slots, nil)
		if slot < 0 {
			slot, a.slots = len(a.slots), append(a.slots, nil)
		}
		a.slots[slot], v.spill = v, slot+1
		v.home = place{onStack, slot}
		a.store(best, v.home)
	}
	v.register = 0
	return best
}
