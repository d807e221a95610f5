// Package arm64 writes a file of Go assembly. It encodes the vector instructions that Go's assembler lacks.
package arm64

import (
	"bytes"
	"fmt"
	"slices"
)

// File is assembly in the making.
type File struct {
	bytes.Buffer
	constants [][4]uint32
}

// V is a vector register.
type V int

// Floats names the register as four words, Bytes as sixteen bytes, and Whole as one value to load or store.
func (v V) Floats() string { return fmt.Sprintf("V%d.S4", v) }

// Bytes is described at [V.Floats].
func (v V) Bytes() string { return fmt.Sprintf("V%d.B16", v) }

// Whole is described at [V.Floats].
func (v V) Whole() string { return fmt.Sprintf("F%d", v) }

// Op is an instruction on four lanes, with its registers left zero. The encodings are from the Arm Architecture Reference Manual.
type Op struct {
	name string
	word uint32
}

// The instructions. Those from FAbs on take one operand.
var (
	FAdd     = Op{"FADD", 0x4e20d400}
	FSub     = Op{"FSUB", 0x4ea0d400}
	FMul     = Op{"FMUL", 0x6e20dc00}
	FDiv     = Op{"FDIV", 0x6e20fc00}
	FGreater = Op{"FCMGT", 0x6ea0e400}
	FAtLeast = Op{"FCMGE", 0x6e20e400}
	FMin     = Op{"FMINNM", 0x4ea0c400}
	FMax     = Op{"FMAXNM", 0x4e20c400}
	Greater  = Op{"CMGT", 0x4ea03400}

	FAbs       = Op{"FABS", 0x4ea0f800}
	FNeg       = Op{"FNEG", 0x6ea0f800}
	FSqrt      = Op{"FSQRT", 0x6ea1f800}
	FMinAcross = Op{"FMINNMV", 0x6eb0c800}
	FMaxAcross = Op{"FMAXNMV", 0x6e30c800}
)

// Line adds an instruction.
func (f *File) Line(format string, args ...any) { fmt.Fprintf(f, "\t"+format+"\n", args...) }

// Label adds a label.
func (f *File) Label(name string) { fmt.Fprintf(f, "\n%s:\n", name) }

// Text starts a function.
func (f *File) Text(name string, frame, args int) {
	fmt.Fprintf(f, "\nTEXT ·%s(SB), $%d-%d\n", name, frame, args)
}

// Binary adds to = a op b.
func (f *File) Binary(o Op, to, a, b V) {
	f.Line("WORD $%#08x // %s V%d, V%d, V%d", o.word|uint32(b)<<16|uint32(a)<<5|uint32(to), o.name, b, a, to)
}

// Unary adds to = op a.
func (f *File) Unary(o Op, to, a V) {
	f.Line("WORD $%#08x // %s V%d, V%d", o.word|uint32(a)<<5|uint32(to), o.name, a, to)
}

// Select adds to = yes where mask is set, and no elsewhere.
func (f *File) Select(to, mask, yes, no V) {
	switch to {
	case no:
		f.Line("VBIT %s, %s, %s", mask.Bytes(), yes.Bytes(), to.Bytes())
	case yes:
		f.Line("VBIF %s, %s, %s", mask.Bytes(), no.Bytes(), to.Bytes())
	default:
		if to != mask {
			f.Line("VMOV %s, %s", mask.Bytes(), to.Bytes())
		}
		f.Line("VBSL %s, %s, %s", no.Bytes(), yes.Bytes(), to.Bytes())
	}
}

// Load reads sixteen bytes at an offset from a general register.
func (f *File) Load(to V, base string, offset int) {
	f.Line("FMOVQ %d(%s), %s", offset, base, to.Whole())
}

// Store is the reverse of Load.
func (f *File) Store(from V, base string, offset int) {
	f.Line("FMOVQ %s, %d(%s)", from.Whole(), offset, base)
}

// Broadcast reads one float into every lane.
func (f *File) Broadcast(to V, base string, offset int) {
	f.Line("FMOVS %d(%s), %s", offset, base, to.Whole())
	f.Line("VDUP V%d.S[0], %s", to, to.Floats())
}

// ConstantsRegister holds the address of the constants, after PointAtConstants.
const ConstantsRegister = "R15"

// PointAtConstants readies a function for Constant.
func (f *File) PointAtConstants() { f.Line("MOVD $constants<>(SB), " + ConstantsRegister) }

// Constant loads four words.
func (f *File) Constant(to V, words [4]uint32) {
	if !slices.Contains(f.constants, words) {
		f.constants = append(f.constants, words)
	}
	f.Load(to, ConstantsRegister, 16*slices.Index(f.constants, words))
}

// Splat returns a word in every lane.
func Splat(word uint32) [4]uint32 { return [4]uint32{word, word, word, word} }

// Finish returns the whole file, under a header.
func (f *File) Finish(header string) []byte {
	f.WriteString("\n")
	for i, c := range f.constants {
		for half := range 2 {
			fmt.Fprintf(f, "DATA constants<>+%d(SB)/8, $%#016x\n", 16*i+8*half, uint64(c[2*half+1])<<32|uint64(c[2*half]))
		}
	}
	fmt.Fprintf(f, "GLOBL constants<>(SB), RODATA|NOPTR, $%d\n", 16*len(f.constants))
	return append([]byte(header+"#include \"textflag.h\"\n"), f.Bytes()...)
}
