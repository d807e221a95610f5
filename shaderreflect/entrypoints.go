package shaderreflect

import "slices"

// function is a range of parser.refs: the ids of the variables that the function
// refers to and of the functions it calls.
type function struct {
	start, end int32
	reachedBy  int32 // the last entry point that reached it, from 1
	mode       int32 // index of its workgroup size in parser.modes, from 1
}

// readUses notes the operands of an instruction that can be a module-scope variable.
func (p *parser) readUses(op uint32, args operands) {
	switch op {
	case opLoad, opAccessChain, opInBoundsAccessChain, opPtrAccessChain, opInBoundsPtrAccessChain,
		opArrayLength, opImageTexelPointer, opCopyObject, opAtomicFMin, opAtomicFMax, opAtomicFAdd:
		p.use(args.at(2))
	case opAtomicStore, opReturnValue:
		p.use(args.at(0))
	case opStore, opCopyMemory, opCopyMemorySized:
		p.use(args.at(0))
		p.use(args.at(1))
	case opFunctionCall:
		p.refs = append(p.refs, args.at(2))
		p.useFrom(args, 3)
	case opSelect, opPhi:
		p.useFrom(args, 2)
	case opExtInst:
		p.useFrom(args, 4)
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
		p.refs = append(p.refs, id)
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
		e.Inputs, e.Outputs = p.interfaceOf(listed, classInput, stamp), p.interfaceOf(listed, classOutput, stamp)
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
		if !p.spend(int(f.end - f.start)) {
			return nil
		}
		for _, id := range p.refs[f.start:f.end] {
			switch r := p.find(id); {
			case r.variable != 0 && p.variables[r.variable-1].reachedBy != stamp:
				p.variables[r.variable-1].reachedBy = stamp
				queue = append(queue, -r.variable)
			case r.function != 0 && p.functions[r.function-1].reachedBy != stamp:
				p.functions[r.function-1].reachedBy = stamp
				queue = append(queue, r.function)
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
		case p.workgroup != nil:
			e.Workgroup[axis] = p.extent(p.workgroup.at(axis))
		case mode == 0:
		case p.modes[mode-1].at(1) == modeLocalSizeID:
			e.Workgroup[axis] = p.extent(p.modes[mode-1].at(2 + axis))
		default:
			e.Workgroup[axis].Value = int(p.modes[mode-1].at(2+axis) & maxTypeBytes)
		}
	}
}
