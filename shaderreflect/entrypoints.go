package shaderreflect

import "slices"

// function is a range of parser.refs, the variables that the function refers to,
// and one of parser.calls, the ids of the functions it calls.
type function struct {
	start, end         int32
	firstCall, endCall int32
	callers            int32
	reachedBy          int32 // the last entry point that reached it, from 1
	mode               int32 // index of its workgroup size in parser.modes, from 1
}

// readUses notes the operands of an instruction that can be a module-scope variable.
func (p *parser) readUses(op uint32, args operands) {
	switch op {
	case opLoad, opAccessChain, opInBoundsAccessChain, opPtrAccessChain, opInBoundsPtrAccessChain,
		opArrayLength, opImageTexelPointer, opCopyObject, opAtomicFMin, opAtomicFMax, opAtomicFAdd,
		opBitcast, opRawAccessChain, opCoopMatrixLoad, opCoopMatrixLoadTensor, opCoopVectorLoad:
		p.use(args.at(2))
	case opAtomicStore, opReturnValue, opUntypedPrefetch,
		opCoopMatrixStore, opCoopMatrixStoreTensor, opCoopVectorStore, opCoopVectorOuterProduct, opCoopVectorReduceSum:
		p.use(args.at(0))
	case opStore, opCopyMemory, opCopyMemorySized:
		p.use(args.at(0))
		p.use(args.at(1))
	case opFunctionCall:
		p.calls = append(p.calls, args.at(2))
		p.useFrom(args, 3)
	case opSelect, opPhi, opPtrEqual, opPtrNotEqual, opPtrDiff:
		p.useFrom(args, 2)
	case opExtInst:
		if !p.find(args.at(2)).debugInfo {
			p.useFrom(args, 4)
		}
	case opUntypedAccessChain, opUntypedInBoundsAccessChain, opUntypedPtrAccessChain, opUntypedInBoundsPtrAccessChain,
		opUntypedArrayLength, opUntypedImageTexelPointer, opVariable:
		p.use(args.at(3))
	case opCoopVectorMatrixMul:
		p.use(args.at(4))
	case opCoopVectorMatrixMulAdd:
		p.use(args.at(4))
		p.use(args.at(7))
	case opFunction:
		p.fail("a function starts inside another; the module is damaged")
	default:
		if op >= opAtomicLoad && op <= opAtomicXor {
			p.use(args.at(2))
		}
	}
}

func (p *parser) useFrom(args operands, first int) {
	for i := first; i < args.len(); i++ {
		p.use(args.at(i))
	}
}

func (p *parser) use(id uint32) {
	i := p.find(id).variable
	if current := int32(len(p.functions)); i != 0 && p.variables[i-1].notedBy != current {
		p.variables[i-1].notedBy = current
		p.refs = append(p.refs, uint32(i))
	}
}

// checkCalls refuses a call of a missing function, which is all that shows of a
// module cut short between two functions, and a cycle of calls. It takes away
// functions that have no callers left; any that remain are in or below a cycle.
func (p *parser) checkCalls() {
	if p.err != nil {
		return
	}
	for _, id := range p.calls {
		f := p.find(id).function
		if f == 0 {
			p.fail("function %d is called but missing; the module is cut short or damaged", id)
			return
		}
		p.functions[f-1].callers++
	}
	free := p.stack[:0]
	for i := range p.functions {
		if p.functions[i].callers == 0 {
			free = append(free, int32(i+1))
		}
	}
	for i := 0; i < len(free); i++ {
		caller := p.functions[free[i]-1]
		for _, id := range p.calls[caller.firstCall:caller.endCall] {
			f := p.find(id).function
			if p.functions[f-1].callers--; p.functions[f-1].callers == 0 {
				free = append(free, f)
			}
		}
	}
	if p.stack = free; len(free) < len(p.functions) {
		p.fail("functions call one another in a cycle, which SPIR-V forbids")
	}
}

func (p *parser) buildEntryPoints() {
	if p.err != nil {
		return
	}
	for i, mode := range p.modes {
		if f := p.find(mode.at(0)).function; f != 0 {
			p.functions[f-1].mode = int32(i + 1)
		}
	}
	if len(p.resources) > 0 {
		p.module.Resources = slices.Clone(p.resources)
	}
	p.module.EntryPoints = make([]EntryPoint, len(p.entries))
	for i, args := range p.entries {
		name, next := args.text(2)
		e := &p.module.EntryPoints[i]
		e.Name, e.Stage = p.keep(name), stageOf(args.at(0))
		f := p.find(args.at(1)).function
		if f == 0 {
			p.fail("entry point %q has no function; the module is cut short or damaged", e.Name)
		}
		if p.err != nil {
			return
		}
		stamp := int32(i + 1)
		p.collectResources(e, p.reach(f, stamp))
		listed := args[min(next*4, len(args)):]
		e.Interface = make([]uint32, listed.len())
		for i := range e.Interface {
			e.Interface[i] = listed.at(i)
		}
		e.Inputs, e.Outputs = p.interfaceOf(listed, classInput, stamp), p.interfaceOf(listed, classOutput, stamp)
		e.markArrayed()
		p.setWorkgroup(e, p.functions[f-1].mode)
	}
}

// reach stamps everything that a function can get to, and returns the variables
// among that in the module's order.
func (p *parser) reach(root, stamp int32) []int32 {
	p.functions[root-1].reachedBy = stamp
	// The queue holds functions as they are and variables negated.
	p.stack = append(p.stack[:0], root)
	queue := p.stack
	for i := 0; i < len(queue); i++ {
		if queue[i] < 0 {
			continue
		}
		f := p.functions[queue[i]-1]
		if !p.spend(int(f.end - f.start + f.endCall - f.firstCall)) {
			return nil
		}
		for _, n := range p.refs[f.start:f.end] {
			if v := &p.variables[n-1]; v.reachedBy != stamp {
				v.reachedBy = stamp
				queue = append(queue, -int32(n))
			}
		}
		for _, id := range p.calls[f.firstCall:f.endCall] {
			if n := p.find(id).function; p.functions[n-1].reachedBy != stamp {
				p.functions[n-1].reachedBy = stamp
				queue = append(queue, n)
			}
		}
	}
	p.stack = queue
	reached := queue[:0]
	for _, n := range queue {
		if n < 0 {
			reached = append(reached, -n)
		}
	}
	slices.Sort(reached)
	return reached
}

func (p *parser) collectResources(e *EntryPoint, reached []int32) {
	for i, n := range reached {
		switch v := &p.variables[n-1]; v.class {
		case classInput, classOutput:
		case classPushConstant:
			e.PushConstants = &p.module.PushConstants[v.resource]
		default:
			if e.Resources == nil {
				e.Resources = make([]*Resource, 0, len(reached)-i)
			}
			e.Resources = append(e.Resources, &p.module.Resources[v.resource])
		}
	}
}

// interfaceOf returns the variables of one storage class among those an entry point lists.
func (p *parser) interfaceOf(listed operands, class uint32, stamp int32) []Variable {
	found := p.stack[:0]
	for i := range listed.len() {
		if n := p.find(listed.at(i)).variable; n != 0 && p.variables[n-1].class == class {
			found = append(found, n)
		}
	}
	if len(p.entries) == 1 && p.module.Minor < 4 {
		found = found[:0]
		for i := range p.variables {
			if p.variables[i].class == class {
				found = append(found, int32(i+1))
			}
		}
	}
	if p.stack = found; len(found) == 0 {
		return nil
	}
	slices.Sort(found)
	found = slices.Compact(found) // before SPIR-V 1.4 an id may be listed twice
	list := make([]Variable, len(found))
	for i, n := range found {
		list[i] = p.variables[n-1].io
		list[i].Used = p.variables[n-1].reachedBy == stamp
	}
	return list
}

// setWorkgroup prefers the WorkgroupSize built-in to the execution mode, as the specification does.
func (p *parser) setWorkgroup(e *EntryPoint, mode int32) {
	if e.Stage&(Compute|Task|Mesh) == 0 {
		return
	}
	for axis := range e.Workgroup {
		switch {
		case p.workgroup.parts != nil:
			e.Workgroup[axis] = p.extent(p.workgroup.part(uint32(axis)))
		case mode == 0:
		case p.modes[mode-1].at(1) == modeLocalSizeID:
			e.Workgroup[axis] = p.extent(p.modes[mode-1].at(2 + axis))
		default:
			e.Workgroup[axis].Value = p.size(uint64(p.modes[mode-1].at(2 + axis)))
		}
	}
}
