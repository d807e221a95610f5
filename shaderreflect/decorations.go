package shaderreflect

import "math"

// note links a naming or decorating instruction into its target's list.
type note struct {
	at     int32 // byte offset of the instruction
	next   int32
	member int32 // the member that a decoration group was applied to, or -1
}

// decorations is the decoded notes of an id, or of one of its members.
type decorations struct {
	name, semantic               span
	flags                        Flags
	builtIn                      BuiltIn
	location, component, index   int32
	set, binding, attachment     int32
	offset                       int32
	arrayStride, matrixStride    int32
	specID, counter              uint32
	hasSpecID, hasOffset         bool
	rowMajor, block, bufferBlock bool
}

// span is a range of the module's bytes.
type span struct{ start, end int32 }

var undecorated = decorations{builtIn: NotBuiltIn, location: -1}

func (p *parser) addNote(id uint32, n note) {
	r := p.edit(id)
	n.next, r.notes = r.notes, int32(len(p.notes))
	p.notes = append(p.notes, n)
}

// applyGroup gives each target a copy of the group's decorations.
func (p *parser) applyGroup(op uint32, args operands) {
	head := p.find(args.at(0)).notes
	for i := 1; i < args.len(); i++ {
		target, member := args.at(i), int32(-1)
		if op == opGroupMemberDecorate {
			i++
			member = int32(args.at(i) & math.MaxInt32)
		}
		for n := head; n != 0 && p.spend(4); n = p.notes[n].next {
			if op, _ := p.instruction(int(p.notes[n].at)); op != opName {
				p.addNote(target, note{at: p.notes[n].at, member: member})
			}
		}
	}
}

// decorationsOf decodes the notes of an id, and into members those of its members.
func (p *parser) decorationsOf(id uint32, members []decorations) decorations {
	own := undecorated
	for i := p.find(id).notes; i != 0 && p.spend(1); i = p.notes[i].next {
		n := p.notes[i]
		op, args := p.instruction(int(n.at))
		d, first := &own, 1
		if ofMember := op == opMemberName || op == opMemberDecorate || op == opMemberDecorateString; ofMember || n.member >= 0 {
			member := uint32(n.member)
			if ofMember {
				member, first = args.at(1), 2
			}
			if uint64(member) >= uint64(len(members)) {
				continue // optimizers leave the names of removed members behind
			}
			d = &members[member]
		}
		switch {
		case op == opName || op == opMemberName:
			d.name = p.textSpan(n.at, args, first)
		case args.at(first) == decUserSemantic:
			d.semantic = p.textSpan(n.at, args, first+1)
		default:
			p.decorate(d, args.at(first), args.at(first+1))
		}
	}
	return own
}

func (p *parser) textSpan(at int32, args operands, word int) span {
	text, _ := args.text(word)
	if len(text) == 0 || !p.spend(len(text)/16) {
		return span{}
	}
	start := at + 4 + int32(word)*4
	return span{start, start + int32(len(text))}
}

func (p *parser) keepSpan(s span) string { return p.keep(p.code[s.start:s.end]) }

func (p *parser) decorate(d *decorations, decoration, value uint32) {
	var number *int32
	switch decoration {
	case decSpecID:
		d.specID, d.hasSpecID = value, true
	case decBlock:
		d.block = true
	case decBufferBlock:
		d.block, d.bufferBlock = true, true
	case decCounterBuffer:
		d.counter = value
	case decPerPrimitive:
		d.flags |= PerPrimitive
	case decPerVertex:
		d.flags |= PerVertex
	case decRowMajor:
		d.rowMajor = true
	case decArrayStride:
		number = &d.arrayStride
	case decMatrixStride:
		number = &d.matrixStride
	case decBuiltIn:
		number = (*int32)(&d.builtIn)
	case decLocation:
		number = &d.location
	case decComponent:
		number = &d.component
	case decIndex:
		number = &d.index
	case decBinding:
		number = &d.binding
	case decDescriptorSet:
		number = &d.set
	case decOffset:
		number, d.hasOffset = &d.offset, true
	case decInputAttachmentIndex:
		number = &d.attachment
	default:
		if decoration < uint32(len(flagOf)) {
			d.flags |= flagOf[decoration]
		}
	}
	switch {
	case number == nil:
	case value > math.MaxInt32:
		p.fail("decoration %d has the value %d, over the limit of %d", decoration, value, math.MaxInt32)
	default:
		*number = int32(value)
	}
}
