package shaderreflect

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strings"
	"sync"
)

const (
	maxBytes     = 1 << 28
	maxBound     = 0x3fffff // the specification's universal limit
	maxDepth     = 255      // likewise, for struct nesting
	maxTypeBytes = math.MaxInt32
	maxPooled    = 1 << 20 // words; the tables for larger modules are not kept
	headerBytes  = 20
)

// operands is the part of an instruction after its first word, little-endian.
type operands []byte

func (o operands) len() int { return len(o) / 4 }

// at returns a word, or 0 past the end. No id is 0, so an instruction that is
// too short refers to nothing.
func (o operands) at(i int) uint32 {
	if i*4+4 > len(o) {
		return 0
	}
	return binary.LittleEndian.Uint32(o[i*4:])
}

// text returns the string that starts at word i, and the index of the word after it.
func (o operands) text(i int) ([]byte, int) {
	s := o[min(i*4, len(o)):]
	if n := bytes.IndexByte(s, 0); n >= 0 {
		s = s[:n]
	}
	return s, i + len(s)/4 + 1
}

// record is what is known about one id. Which of its fields are set says what the id is.
type record struct {
	notes    int32 // head of its list in parser.notes
	variable int32 // index in parser.variables, from 1
	function int32 // index in parser.functions, from 1
	constant int32 // index in parser.constants, from 1
	// foreign says that an instruction which was passed over may have declared the id.
	foreign   bool
	debugInfo bool // an imported instruction set that has no effect on the shader
	typ       *Type
}

// parser reads each instruction once. SPIR-V puts names and decorations before
// the things they describe, so those are only linked to their target's record
// when met, and decoded if the target turns out to be part of the interface.
type parser struct {
	code  []byte
	at    int // byte offset of the current instruction
	bound uint32
	err   error
	// budget is the work left for steps that a module can ask for more often than it has words.
	budget int

	module  *Module
	names   strings.Builder
	types   []Type
	members []Member

	scratch
}

// scratch holds the tables that are reused from one module to the next.
type scratch struct {
	// index maps an id to its record. Ids beyond the number of words, which only
	// a sparsely numbered module has, go in sparse, so a false bound costs nothing.
	index     []int32
	sparse    map[uint32]int32
	records   []record
	notes     []note
	variables []variable
	constants []constant
	functions []function
	refs      []uint32
	calls     []uint32
	entries   []operands
	modes     []operands
	forward   []*Type
	fields    []decorations
	stack     []int32
	resources []Resource
	workgroup constant // the WorkgroupSize built-in
}

var parsers = sync.Pool{New: func() any { return new(parser) }}

// Parse reflects a SPIR-V module in either byte order. It passes over the
// instructions it does not know and is not a validator: an error means that
// the interface cannot be read, while success does not prove the code valid.
// It is safe to call from many goroutines.
//
// It refuses a module of more than 256 MiB, an id bound over 4,194,303, types
// nested more than 255 deep and a type of 2 GiB or more. Below those limits
// time and memory are in proportion to len(code). Functions that call themselves
// are refused too, as are types that contain themselves other than by a struct's pointer.
func Parse(code []byte) (*Module, error) {
	code, err := littleEndian(code)
	if err != nil {
		return nil, err
	}
	p := parsers.Get().(*parser)
	defer p.release()
	p.readHeader(code)
	p.readInstructions()
	p.checkForwardPointers()
	p.checkCalls()
	p.buildEntryPoints()
	if p.err != nil {
		return nil, p.err
	}
	return p.module, nil
}

func littleEndian(code []byte) ([]byte, error) {
	switch {
	case len(code) < 4 || binary.LittleEndian.Uint32(code) != magic && binary.BigEndian.Uint32(code) != magic:
		return nil, errors.New("not SPIR-V: it does not start with the magic number; compile shader source first, for example with glslc")
	case len(code) > maxBytes:
		return nil, fmt.Errorf("SPIR-V of %d bytes is over the limit of %d", len(code), maxBytes)
	case len(code) < headerBytes || len(code)%4 != 0:
		return nil, fmt.Errorf("SPIR-V is cut short: %d bytes are not a header followed by whole words", len(code))
	case binary.LittleEndian.Uint32(code) == magic:
		return code, nil
	}
	swapped := make([]byte, len(code))
	for i := 0; i < len(code); i += 4 {
		binary.LittleEndian.PutUint32(swapped[i:], binary.BigEndian.Uint32(code[i:]))
	}
	return swapped, nil
}

func (p *parser) readHeader(code []byte) {
	header := operands(code)
	p.code, p.bound = code, header.at(3)
	p.budget = 1<<16 + 4*len(code)
	p.module = &Module{Major: int(header.at(1) >> 16 & 0xff), Minor: int(header.at(1) >> 8 & 0xff), Generator: header.at(2)}
	if p.module.Major != 1 {
		p.fail("version %d.%d is not a SPIR-V 1.x", p.module.Major, p.module.Minor)
	}
	if p.bound > maxBound {
		p.fail("the id bound %d is over the limit of %d", p.bound, maxBound)
		return
	}
	p.index = append(p.index, make([]int32, min(int(p.bound), len(code)/4))...)
	p.records = append(p.records, record{}) // index 0 stands for every id with no record
	p.notes = append(p.notes, note{})
}

func (p *parser) release() {
	if len(p.code)/4 > maxPooled {
		return
	}
	s := &p.scratch
	*p = parser{scratch: scratch{
		index: s.index[:0], records: emptied(s.records), notes: s.notes[:0], variables: emptied(s.variables),
		constants: emptied(s.constants), functions: s.functions[:0], refs: s.refs[:0], calls: s.calls[:0],
		entries: emptied(s.entries),
		modes:   emptied(s.modes), forward: emptied(s.forward), fields: s.fields[:0], stack: s.stack[:0],
		resources: emptied(s.resources),
	}}
	parsers.Put(p)
}

// emptied keeps the memory of s without keeping what it points at alive.
func emptied[T any](s []T) []T {
	clear(s)
	return s[:0]
}

func (p *parser) fail(format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf("SPIR-V word %d: %s", p.at/4, fmt.Sprintf(format, args...))
	}
}

func (p *parser) spend(work int) bool {
	if p.budget -= work; p.budget < 0 {
		p.fail("the module shares decorations, arrays or functions far more often than its size accounts for")
	}
	return p.err == nil
}

// find returns an id's record for reading.
func (p *parser) find(id uint32) *record {
	if uint64(id) < uint64(len(p.index)) {
		return &p.records[p.index[id]]
	}
	return &p.records[p.sparse[id]]
}

// edit returns an id's record for writing. It is valid until the next edit.
func (p *parser) edit(id uint32) *record {
	if r := p.find(id); r != &p.records[0] {
		return r
	}
	n := int32(len(p.records))
	p.records = append(p.records, record{})
	switch {
	case id == 0 || id >= p.bound:
		p.fail("id %d is outside the module's bound of %d", id, p.bound)
	case int(id) < len(p.index):
		p.index[id] = n
	case p.sparse == nil:
		p.sparse = map[uint32]int32{id: n}
	default:
		p.sparse[id] = n
	}
	return &p.records[n]
}

// keep copies a name into memory that the module's names share.
func (p *parser) keep(name []byte) string {
	if len(name) == 0 || !p.spend(len(name)/4) {
		return ""
	}
	if p.names.Cap()-p.names.Len() < len(name) {
		size := max(len(name), 128, min(2*p.names.Cap(), 1<<16))
		p.names.Reset()
		p.names.Grow(size)
	}
	start := p.names.Len()
	p.names.Write(name)
	return p.names.String()[start:]
}

// carve takes n zeroed elements from a slab, replacing the slab when it is used up.
func carve[T any](slab *[]T, n int) []T {
	s := *slab
	if cap(s)-len(s) < n {
		s = make([]T, 0, max(n, 12, min(cap(s)*3/2, 256)))
	}
	*slab = s[:len(s)+n]
	return s[len(s) : len(s)+n : len(s)+n]
}

// instruction returns the opcode and operands at a byte offset already found to be in range.
func (p *parser) instruction(at int) (uint32, operands) {
	first := binary.LittleEndian.Uint32(p.code[at:])
	return first & 0xffff, p.code[at+4 : at+int(first>>16)*4]
}

func (p *parser) readInstructions() {
	code, inFunction := p.code, false
	for at := headerBytes; at < len(code) && p.err == nil; {
		first := binary.LittleEndian.Uint32(code[at:])
		op, end := first&0xffff, at+int(first>>16)*4
		p.at = at
		if end == at || end > len(code) {
			p.fail("an instruction of %d words does not fit; the module is cut short or damaged", first>>16)
			return
		}
		args := operands(code[at+4 : end])
		switch {
		case op == opFunctionEnd && inFunction:
			p.functions[len(p.functions)-1].end = int32(len(p.refs))
			p.functions[len(p.functions)-1].endCall = int32(len(p.calls))
			inFunction = false
		case inFunction:
			p.readUses(op, args)
		case op == opFunction:
			p.functions = append(p.functions, function{start: int32(len(p.refs)), firstCall: int32(len(p.calls))})
			r := p.edit(args.at(1))
			if r.function != 0 {
				p.fail("function %d is declared twice", args.at(1))
			}
			r.function = int32(len(p.functions))
			inFunction = true
		default:
			p.readDeclaration(op, args)
		}
		at = end
	}
	if inFunction {
		p.fail("the last function has no end; the module is cut short")
	}
	if len(p.entries) == 0 && len(p.functions) == 0 && len(p.variables) == 0 {
		p.fail("the module has no entry point, function or variable; it is cut short")
	}
}

func (p *parser) readDeclaration(op uint32, args operands) {
	switch op {
	case opName, opMemberName, opDecorate, opMemberDecorate, opDecorateID, opDecorateString, opMemberDecorateString:
		p.addNote(args.at(0), note{at: int32(p.at), member: -1})
	case opGroupDecorate, opGroupMemberDecorate:
		p.applyGroup(op, args)
	case opSource:
		p.module.Language = Language(args.at(0))
	case opExtInstImport:
		name, _ := args.text(1)
		p.edit(args.at(0)).debugInfo = bytes.HasPrefix(name, []byte("NonSemantic.")) || bytes.Contains(name, []byte("DebugInfo"))
	case opEntryPoint:
		p.entries = append(p.entries, args)
	case opExecutionMode, opExecutionModeID:
		if mode := args.at(1); mode == modeLocalSize || mode == modeLocalSizeID {
			p.modes = append(p.modes, args)
		}
	case opTypeVoid, opTypeBool, opTypeInt, opTypeFloat, opTypeVector, opTypeMatrix, opTypeImage, opTypeSampler,
		opTypeSampledImage, opTypeArray, opTypeRuntimeArray, opTypeStruct, opTypePointer, opTypeForwardPointer,
		opTypeAccelerationStructure, opTypeUntypedPointer:
		p.readType(op, args)
	case opConstantTrue, opConstantFalse, opConstant, opConstantNull, opConstantComposite,
		opSpecConstantTrue, opSpecConstantFalse, opSpecConstant, opSpecConstantComposite, opSpecConstantOp,
		opConstantReplicate, opSpecConstantReplicate:
		p.readConstant(op, args)
	case opVariable, opUntypedVariable:
		p.readVariable(op, args)
	default:
		if op > opTypeStruct {
			p.passOver(args)
		}
	}
}

// passOver notes the two operands that can be the result of an unknown declaration,
// which tells an extension's type or constant from an id that nothing declares.
func (p *parser) passOver(args operands) {
	for i := range 2 {
		if id := args.at(i); id != 0 && id < p.bound {
			p.edit(id).foreign = true
		}
	}
}
