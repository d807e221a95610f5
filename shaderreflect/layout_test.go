package shaderreflect_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/shaderreflect"
)

func block(t *testing.T, declaration string) *shaderreflect.Type {
	t.Helper()
	m := reflected(t, "comp", declaration+"\nvoid main(){}")
	all := slices.Concat(m.Resources, m.PushConstants)
	require.Len(t, all, 1)
	return all[0].Type
}

func TestArrayOfArraysOfStructs(t *testing.T) {
	b := block(t, "struct P{float u,v,w;}; layout(std140) buffer B{P grid[3][2]; P last;};")
	grid := b.Member("grid").Type
	assert.Equal(t, "P[3][2]", grid.String())
	assert.Equal(t, 32, grid.Stride)
	assert.Equal(t, 16, grid.Elem.Stride)
	assert.Equal(t, 96, b.Member("last").Offset)
	assert.Nil(t, b.Member("first"))
}

func TestMembersOutOfOrder(t *testing.T) {
	assert.Equal(t, 48, block(t, "uniform U{layout(offset=32) vec4 tint; layout(offset=0) float gain;};").Size)
}

func TestPushConstantsAreNotPadded(t *testing.T) {
	assert.Equal(t, 12, block(t, "layout(push_constant) uniform K{vec2 at; uint id;};").Size)
}

func TestSpecializedLength(t *testing.T) {
	m := reflected(t, "comp", "layout(constant_id=40) const int N=5; uniform U{vec4 lights[N];}; void main(){}")
	require.Len(t, m.SpecConstants, 1)
	n, b := m.SpecConstants[0], m.Resources[0].Type
	assert.Equal(t, []any{"N", uint32(40), uint64(5)}, []any{n.Name, n.SpecID, n.Default})
	lights := b.Members[0].Type
	assert.Equal(t, []int{5, 16, 80}, []int{lights.Len, lights.Stride, b.Size})
	assert.Equal(t, n.ID, lights.LenConstantID)
}

const computedLengths = `layout(constant_id=0) const int N=5; layout(constant_id=1) const int M=-7;
	layout(constant_id=2) const bool B=true; layout(local_size_x_id=3, local_size_x=8) in;
	const uvec3 twice = gl_WorkGroupSize*uvec3(2,3,4); const ivec2 turned = ivec2(N,M).yx;
	buffer U{float a[N*2+1], b[M/-2], c[B?3:9], d[(N<<2)|1], e[M<N&&!B?1:6], f[uint(N)%3u], g[-(M>>1)], h[gl_WorkGroupSize.x],
		i[twice.x], j[twice.z], k[turned.y], l[(-turned).x];};`

func TestLengthsComputedFromSpecializationConstants(t *testing.T) {
	b := block(t, computedLengths)
	var lengths []int
	for _, m := range b.Members {
		lengths = append(lengths, m.Type.Len)
	}
	assert.Equal(t, []int{11, 3, 3, 21, 6, 2, 4, 8, 16, 4, 5, 7}, lengths)
}

func TestRuntimeArray(t *testing.T) {
	b := block(t, "layout(std430) buffer B{uint count; vec2 pts[];};")
	pts := b.Member("pts")
	assert.Equal(t, shaderreflect.KindRuntimeArray, pts.Type.Kind)
	assert.Equal(t, []int{8, 8, 8}, []int{b.Size, pts.Offset, pts.Type.Stride})
}

func TestStd140Packing(t *testing.T) {
	b := block(t, "uniform M{vec3 p,q,r; float s; float w[3];};")
	var offsets []int
	for _, m := range b.Members {
		offsets = append(offsets, m.Offset)
	}
	assert.Equal(t, []int{0, 16, 32, 44, 48}, offsets)
	assert.Equal(t, 16, b.Member("w").Type.Stride)
}

func TestOneMatrixTypeInTwoLayouts(t *testing.T) {
	b := block(t, "layout(std430) buffer B{mat2x3 columns; layout(row_major) mat2x3 rows; layout(row_major) mat2x3 many[2];};")
	columns, rows, many := b.Members[0].Type, b.Members[1].Type, b.Members[2].Type
	assert.Equal(t, []any{"mat2x3", false, 16, 32}, []any{columns.String(), columns.RowMajor, columns.Stride, columns.Size})
	assert.Equal(t, []any{"mat2x3", true, 8, 24}, []any{rows.String(), rows.RowMajor, rows.Stride, rows.Size})
	assert.Equal(t, []any{true, 24, 48}, []any{many.Elem.RowMajor, many.Stride, many.Size})
}

const linkedList = `#extension GL_EXT_buffer_reference : require
	layout(buffer_reference) buffer Node;
	layout(buffer_reference, std430) buffer Node{float value; Node next;};
	layout(push_constant) uniform K{Node head;};`

func TestCyclicBufferReference(t *testing.T) {
	b := block(t, linkedList)
	head := b.Members[0].Type
	assert.Equal(t, "Node*", head.String())
	assert.Same(t, head.Elem, head.Elem.Member("next").Type.Elem)
	assert.Equal(t, 16, head.Elem.Size)
}
