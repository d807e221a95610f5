package render_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
)

var blockSeeds = flag.Int("block-seeds", 12, "how many shaders of random blocks to try")

// glslType is a type of a random block. It knows nothing of offsets: those are for the code under test.
type glslType struct {
	name          string
	scalar        string // float, int, uint or bool; empty for a struct
	columns, rows int
	members       []glslMember
}

type glslMember struct {
	*glslType
	field   string
	lengths []int
}

// leaf is a scalar, vector or matrix within a block, and the bits of its components, column by column.
type leaf struct {
	*glslType
	path string
	bits []uint32
}

type blockMaker struct {
	*rand.Rand
	structs []*glslType
	text    strings.Builder
}

func (m *blockMaker) anyType(depth int) *glslType {
	switch n := m.IntN(10); {
	case n < 3 && depth > 0:
		if len(m.structs) > 0 && m.IntN(4) == 0 {
			return m.structs[m.IntN(len(m.structs))] // so that one struct meets several layouts
		}
		t := &glslType{members: m.members(1+m.IntN(3), depth-1)}
		t.name = fmt.Sprint("S", len(m.structs))
		m.structs = append(m.structs, t)
		fmt.Fprintf(&m.text, "struct %s {%s };\n", t.name, declare(t.members, nil))
		return t
	case n < 5:
		columns, rows := 2+m.IntN(3), 2+m.IntN(3)
		return &glslType{name: fmt.Sprintf("mat%dx%d", columns, rows), scalar: "float", columns: columns, rows: rows}
	}
	t := &glslType{scalar: []string{"float", "int", "uint", "bool"}[m.IntN(4)], columns: 1, rows: 1 + m.IntN(4)}
	if t.name = t.scalar; t.rows > 1 {
		t.name = fmt.Sprintf("%svec%d", strings.TrimPrefix(t.scalar[:1], "f"), t.rows)
	}
	return t
}

func (m *blockMaker) members(count, depth int) []glslMember {
	members := make([]glslMember, count)
	for i := range members {
		members[i] = glslMember{glslType: m.anyType(depth), field: fmt.Sprint("m", i)}
		for len(members[i].lengths) < 2 && m.IntN(4) == 0 {
			members[i].lengths = append(members[i].lengths, 1+m.IntN(3))
		}
	}
	return members
}

func declare(members []glslMember, qualifier func() string) string {
	var text strings.Builder
	for _, m := range members {
		if qualifier != nil {
			text.WriteString(qualifier())
		}
		fmt.Fprintf(&text, " %s %s", m.name, m.field)
		for _, n := range m.lengths {
			fmt.Fprintf(&text, "[%d]", n)
		}
		text.WriteString(";")
	}
	return text.String()
}

func (m *blockMaker) majorness() string {
	return []string{"", " layout(row_major)", " layout(column_major)"}[m.IntN(3)]
}

// leaves gives random values to all that is under path.
func (m *blockMaker) leaves(t *glslType, path string, lengths []int) (all []leaf) {
	switch {
	case len(lengths) > 0:
		for i := range lengths[0] {
			all = append(all, m.leaves(t, fmt.Sprintf("%s[%d]", path, i), lengths[1:])...)
		}
	case t.scalar == "":
		for _, member := range t.members {
			all = append(all, m.leaves(member.glslType, path+"."+member.field, member.lengths)...)
		}
	default:
		l := leaf{t, path, make([]uint32, t.columns*t.rows)}
		for i := range l.bits {
			switch l.bits[i] = m.Uint32(); t.scalar {
			case "float":
				l.bits[i] = math.Float32bits(float32(1000 * m.NormFloat64()))
			case "bool":
				l.bits[i] &= 1
			}
		}
		all = append(all, l)
	}
	return all
}

// randomShader has a block of each kind. It writes each component that it sees in them to Seen, and
// copies each block to a twin with a layout of its own, which is named like it with "Copy" in front.
func randomShader(seed int) (source string, all []leaf) {
	const mostLeaves = 40 // in a block; compiling takes most of the time
	m := &blockMaker{Rand: rand.New(rand.NewPCG(uint64(seed), 0))}
	for i, kind := range []string{"layout(std140) uniform", "layout(std140) readonly buffer", "layout(std430) readonly buffer"} {
		var block *glslType
		var leaves []leaf
		for leaves == nil || len(leaves) > mostLeaves {
			block = &glslType{members: m.members(2+m.IntN(6), 3)}
			leaves = m.leaves(block, fmt.Sprint("b", i), nil)
		}
		all = append(all, leaves...)
		fmt.Fprintf(&m.text, "%s Block%d {%s } b%[2]d;\n", kind, i, declare(block.members, m.majorness))
		fmt.Fprintf(&m.text, "layout(%s) buffer Twin%d {%s } Copyb%[2]d;\n", []string{"std140", "std430"}[m.IntN(2)], i, declare(block.members, m.majorness))
	}
	m.text.WriteString("layout(std430) buffer Seen { uint seen[]; };\n#pragma stage compute\nvoid main() {\n")
	next := 0
	for _, l := range all {
		fmt.Fprintf(&m.text, "Copy%s = %[1]s;\n", l.path)
		for i := range l.bits {
			component, convert := l.path, "uint"
			if l.columns > 1 {
				component += fmt.Sprintf("[%d]", i/l.rows)
			}
			if l.rows > 1 {
				component += fmt.Sprintf("[%d]", i%l.rows)
			}
			if l.scalar == "float" {
				convert = "floatBitsToUint"
			}
			fmt.Fprintf(&m.text, "seen[%d] = %s(%s);\n", next, convert, component)
			next++
		}
	}
	return m.text.String() + "}\n", all
}

// accessor moves components through the Go type that a user would give for them.
type accessor struct {
	set func(v *material.Values, path string, bits []uint32) error
	get func(v *material.Values, path string) ([]uint32, error)
}

func numbers[T material.Value]() accessor {
	words := func(x *T) []uint32 { return unsafe.Slice((*uint32)(unsafe.Pointer(x)), unsafe.Sizeof(*x)/4) }
	return accessor{
		func(v *material.Values, path string, bits []uint32) error {
			x := new(T)
			copy(words(x), bits)
			return material.Set(v, path, *x)
		},
		func(v *material.Values, path string) ([]uint32, error) {
			x, err := material.Get[T](v, path)
			return words(&x), err
		},
	}
}

func bools[T material.Value]() accessor {
	flags := func(x *T) []byte { return unsafe.Slice((*byte)(unsafe.Pointer(x)), unsafe.Sizeof(*x)) }
	return accessor{
		func(v *material.Values, path string, bits []uint32) error {
			x := new(T)
			for i, b := range bits {
				flags(x)[i] = byte(b)
			}
			return material.Set(v, path, *x)
		},
		func(v *material.Values, path string) (bits []uint32, err error) {
			x, err := material.Get[T](v, path)
			for _, b := range flags(&x) {
				bits = append(bits, uint32(b))
			}
			return bits, err
		},
	}
}

var accessors = map[string]accessor{
	"float": numbers[float32](), "vec2": numbers[math32.Vector2](), "vec3": numbers[math32.Vector3](), "vec4": numbers[math32.Vector4](),
	"int": numbers[int32](), "ivec2": numbers[[2]int32](), "ivec3": numbers[[3]int32](), "ivec4": numbers[[4]int32](),
	"uint": numbers[uint32](), "uvec2": numbers[[2]uint32](), "uvec3": numbers[[3]uint32](), "uvec4": numbers[[4]uint32](),
	"bool": bools[bool](), "bvec2": bools[[2]bool](), "bvec3": bools[[3]bool](), "bvec4": bools[[4]bool](),
	"mat2x2": numbers[[4]float32](), "mat2x3": numbers[[6]float32](), "mat2x4": numbers[[8]float32](),
	"mat3x2": numbers[[6]float32](), "mat3x3": numbers[math32.Matrix3](), "mat3x4": numbers[[12]float32](),
	"mat4x2": numbers[[8]float32](), "mat4x3": numbers[[12]float32](), "mat4x4": numbers[math32.Matrix4](),
}

func TestTheGPUSeesRandomBlocksAsTheyWereSet(t *testing.T) {
	g := newRig(t)
	components := 0
	for seed := range *blockSeeds {
		source, leaves := randomShader(seed)
		values, count := compile(t, source), 0
		for _, l := range leaves {
			require.NoError(t, accessors[l.name].set(values, l.path, l.bits), "seed %d", seed)
			count += len(l.bits)
		}
		out := newBuffer(g, make([]uint32, count))
		require.NoError(t, values.SetBuffer("Seen", out))
		c := g.compute(values)
		require.NoError(t, c.Dispatch(1, 1, 1))
		require.NoError(t, c.ReadBack(c.Values()))
		seen := readAll(t, out)
		for _, l := range leaves {
			require.Equal(t, l.bits, seen[:len(l.bits)], "seed %d: what the shader saw in %s of\n%s", seed, l.path, source)
			seen = seen[len(l.bits):]
			copied, err := accessors[l.name].get(values, "Copy"+l.path)
			require.NoError(t, err)
			require.Equal(t, l.bits, copied, "seed %d: what the shader wrote to Copy%s of\n%s", seed, l.path, source)
		}
		c.Close()
		out.Close()
		components += count
	}
	t.Logf("%d components in %d shaders", components, *blockSeeds)
}

func TestTheGPUSeesAWholeStructAsItWasSet(t *testing.T) {
	type lamp struct {
		On    bool
		Color math32.Color
		Gains [2]float32
	}
	type block struct {
		Count int32
		Turn  math32.Matrix3
		Lamps [2]lamp
		Last  float32
	}
	set := block{7, math32.Matrix3{1, 2, 3, 4, 5, 6, 7, 8, 9}, [2]lamp{{false, red, [2]float32{10, 11}}, {true, math32.RGB(12, 13, 14), [2]float32{15, 16}}}, 17}
	g := newRig(t)
	for _, kind := range []string{"layout(std140) uniform", "layout(std430, row_major) readonly buffer"} {
		values := compile(t, `
			struct Lamp { bool on; vec3 color; float gains[2]; };
			`+kind+` Given { int count; mat3 turn; Lamp lamps[2]; float last; };
			layout(std430) buffer Seen { float seen[8]; };
			#pragma stage compute
			void main() {
				seen = float[](count, turn[2][0], float(lamps[0].on), lamps[0].gains[1], float(lamps[1].on), lamps[1].color.b, lamps[1].gains[1], last);
			}`)
		given, err := material.Find[block](values, "Given")
		require.NoError(t, err)
		given.Set(set)
		c := g.compute(values)
		require.NoError(t, c.Dispatch(1, 1, 1))
		require.NoError(t, c.ReadBack(c.Values()))
		assert.Equal(t, [8]float32{7, 7, 0, 11, 1, 14, 16, 17}, must(material.Get[[8]float32](values, "seen")), kind)
	}
}
