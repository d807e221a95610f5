// Package simd is a small language of straight-line arithmetic over eight
// lanes. A kernel written in it is emitted as AVX2 assembly, as NEON assembly and as Go,
// with the same operations in the same order, so all give the same bits.
package simd

import (
	"fmt"
	"go/types"
	"math"
)

type op int

const (
	opConst  op = iota
	opParam     // a field of Env, the same in every lane
	opLoad      // a field of the block
	opGather    // a field of a record
	opBeside    // a field of a stream's element

	opAdd
	opSub
	opMul
	opDiv
	opMin
	opMax
	opSqrt
	opAbs
	opNeg
	opCopysign
	opLess
	opExceeds // of an index
	opAnd
	opOr
	opSelect
	opKeepIndex

	// Only lowering makes these.
	opXor
	opZipLow // interleaves the lower two floats of each four, and the next the upper two
	opZipHigh
	opZipLowPairs
	opZipHighPairs
	opPrefetch

	opStore // this and the rest have effects
	opStoreBits
	opScatter
	opSkip
	opLive
)

type node struct {
	op     op
	args   []*node
	path   string   // of the field read or written
	paths  []string // of the fields scattered
	record *Record
	value  float32
	uses   int
}

type nodeKey struct {
	op     op
	args   [3]*node
	path   string
	record *Record
	bits   uint32
}

// Kernel is a function that does the same to every lane of a slice of blocks.
type Kernel struct {
	Name, Doc  string
	block, env string
	layout     *Layout
	nodes      []*node
	prefetches []prefetch
	streams    []string // the arrays of Env that are read in step with the blocks
	known      map[nodeKey]*node
}

// Define records the operations that body makes on blocks of the named type.
func Define(layout *Layout, name, block, doc string, body func(*Kernel)) *Kernel {
	k := &Kernel{Name: name, Doc: doc, block: block, env: "Env", layout: layout, known: map[nodeKey]*node{}}
	body(k)
	k.prune()
	return k
}

// Shares names the type that stands for Env in this kernel. It must be called first.
func (k *Kernel) Shares(env string) { k.env = env }

// add appends n, unless the same value has been computed already.
func (k *Kernel) add(n node) *node {
	key := nodeKey{op: n.op, path: n.path, record: n.record, bits: math.Float32bits(n.value)}
	if n.op < opStore {
		copy(key.args[:], n.args)
		if known, ok := k.known[key]; ok {
			return known
		}
		k.known[key] = &n
	}
	k.nodes = append(k.nodes, &n)
	return &n
}

// prune drops the values that nothing with an effect depends on.
func (k *Kernel) prune() {
	live := len(k.nodes)
	for i := len(k.nodes) - 1; i >= 0; i-- {
		if n := k.nodes[i]; n.op >= opStore || n.uses > 0 {
			for _, arg := range n.args {
				arg.uses++
			}
			live--
			k.nodes[live] = n
		}
	}
	k.nodes = k.nodes[live:]
}

// Const is v in every lane.
func (k *Kernel) Const(v float32) F { return F{k, k.add(node{op: opConst, value: v})} }

// Param reads a field of Env.
func (k *Kernel) Param(path string) F { return F{k, k.add(node{op: opParam, path: path})} }

// Load reads a field of the block.
func (k *Kernel) Load(path string) F { return F{k, k.add(node{op: opLoad, path: path})} }

// Store writes a field of the block.
func (k *Kernel) Store(path string, v F) {
	k.add(node{op: opStore, path: path, args: []*node{v.n}})
	delete(k.known, nodeKey{op: opLoad, path: path})
}

// StoreBits writes m to a Bits field of the block.
func (k *Kernel) StoreBits(path string, m Mask) {
	k.add(node{op: opStoreBits, path: path, args: []*node{m.n}})
}

// SkipUnless ends the kernel for lanes outside m. Assembly skips only whole
// vectors, so what follows must change nothing that matters in those lanes.
func (k *Kernel) SkipUnless(m Mask) { k.add(node{op: opSkip, args: []*node{m.n}}) }

// Live names the index field that is 0 in unused lanes, which Go passes over.
func (k *Kernel) Live(path string) { k.add(node{op: opLive, path: path}) }

// Record is one element of an array of Env for each lane.
type Record struct {
	k       *Kernel
	array   string
	index   string
	element types.Type
	pending node
}

// Record selects from an array of Env by an index field of the block.
func (k *Kernel) Record(array, index string) *Record {
	return &Record{k: k, array: array, index: index, element: k.element(array)}
}

func (k *Kernel) element(array string) types.Type {
	_, slice := k.layout.find(k.layout.named(k.env), array)
	return slice.(*types.Slice).Elem()
}

// Load reads a field. It must come before any Flush that writes the field.
func (r *Record) Load(path string) F {
	return F{r.k, r.k.add(node{op: opGather, path: path, record: r})}
}

// Store queues a write for Flush.
func (r *Record) Store(path string, v F) {
	r.pending.paths = append(r.pending.paths, path)
	r.pending.args = append(r.pending.args, v.n)
}

// Flush makes the queued writes in the lanes whose index is above 0.
func (r *Record) Flush() {
	r.pending.op, r.pending.record = opScatter, r
	r.k.add(r.pending)
	r.pending = node{}
}

func (r *Record) offset(path string) int {
	offset, t := r.k.layout.find(r.element, path)
	if r.k.layout.sizes.Sizeof(t) != 4 {
		panic(fmt.Sprintf("simd: %s of %s is not four bytes", path, r.element))
	}
	return offset
}
