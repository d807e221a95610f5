package shaderreflect_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/shaderreflect"
)

const everyKind = `#extension GL_EXT_ray_query : require
#extension GL_EXT_nonuniform_qualifier : require
layout(set=1, binding=0) uniform sampler plain;
layout(set=1, binding=1) uniform sampler2DArrayShadow combined[3];
layout(set=1, binding=2) uniform itextureCube separate[];
layout(set=1, binding=3, rgba8) writeonly uniform image3D stored;
layout(set=1, binding=4) uniform samplerBuffer texels;
layout(set=1, binding=5, r32ui) uniform uimageBuffer counts;
layout(set=1, binding=6) uniform U{float f;} u;
layout(set=1, binding=7) readonly buffer S{float f;} s;
layout(set=1, binding=8, input_attachment_index=2) uniform subpassInputMS before;
layout(set=1, binding=9) uniform accelerationStructureEXT scene;
layout(push_constant) uniform K{int k;};
layout(location=3) flat in ivec2 cell;
layout(location=4, component=2) in float spare;
layout(location=0) out vec4 color;
float called(){ return s.f; }
float neverCalled(){ return u.f; }
void main(){
	imageAtomicAdd(counts, k, 1u);
	color = called() * gl_FragCoord * texelFetch(texels, cell.x) * texture(isamplerCube(separate[k], plain), vec3(1));
}`

func everyKindModule(t testing.TB) []byte {
	return compile(t, "frag", everyKind, "--target-env=vulkan1.2")
}

func TestEveryKindOfResource(t *testing.T) {
	m, err := shaderreflect.Parse(everyKindModule(t))
	require.NoError(t, err)
	got := make([]string, len(m.Resources))
	for _, r := range m.Resources {
		got[r.Binding] = fmt.Sprintf("%d %s: %s x%d, set %d", r.Kind, r.Kind, r.Type, r.Count, r.Set)
	}
	// The numbers are VkDescriptorType's.
	assert.Equal(t, []string{
		"0 sampler: sampler x1, set 1",
		"1 combined image sampler: sampler2DArrayShadow[3] x3, set 1",
		"2 sampled image: itextureCube[] x0, set 1",
		"3 storage image: image3D x1, set 1",
		"4 uniform texel buffer: samplerBuffer x1, set 1",
		"5 storage texel buffer: uimageBuffer x1, set 1",
		"6 uniform buffer: U x1, set 1",
		"7 storage buffer: S x1, set 1",
		"10 input attachment: subpassInputMS x1, set 1",
		"1000150000 acceleration structure: accelerationStructureEXT x1, set 1",
	}, got)
	assert.Equal(t, []int{1, 5}, []int{m.Major, m.Minor})
}

func TestEntryPointUsesOnlyWhatItReaches(t *testing.T) {
	m, err := shaderreflect.Parse(everyKindModule(t))
	require.NoError(t, err)
	e := m.EntryPoints[0]
	var used []string
	for _, r := range e.Resources {
		used = append(used, r.Name)
	}
	assert.ElementsMatch(t, []string{"s", "counts", "texels", "separate", "plain"}, used)
	assert.Same(t, &m.PushConstants[0], e.PushConstants)

	inputs := map[string]string{}
	for _, v := range e.Inputs {
		inputs[v.Name] = fmt.Sprint(v.Location, v.Component, v.IsBuiltIn(), v.Used, v.Flags == shaderreflect.Flat)
	}
	assert.Equal(t, map[string]string{
		"cell": "3 0 false true true", "spare": "4 2 false false false", "gl_FragCoord": "-1 0 true true false",
	}, inputs)
}

func TestWorkgroup(t *testing.T) {
	for _, env := range []string{"vulkan1.0", "vulkan1.3"} { // the built-in, and LocalSizeId
		m := reflected(t, "comp", "layout(local_size_x=8, local_size_y=4, local_size_y_id=7) in; void main(){}", "--target-env="+env)
		size := m.EntryPoints[0].Workgroup
		assert.Equal(t, shaderreflect.Extent{Value: 8}, size[0], env)
		assert.Equal(t, shaderreflect.Extent{Value: 1}, size[2], env)
		assert.Equal(t, 4, size[1].Value, env)
		assert.True(t, slices.ContainsFunc(m.SpecConstants, func(c shaderreflect.SpecConstant) bool {
			return c.ID == size[1].ConstantID && c.SpecID == 7
		}), env)
	}
}

func TestBigEndianReadsTheSame(t *testing.T) {
	code := everyKindModule(t)
	want, err := shaderreflect.Parse(code)
	require.NoError(t, err)
	for word := range slices.Chunk(code, 4) {
		slices.Reverse(word)
	}
	got, err := shaderreflect.Parse(code)
	require.NoError(t, err)
	clear(code)
	assert.Equal(t, want, got)
}

func TestGroupsSparseIDsAndUnknownInstructions(t *testing.T) {
	const group, float, block, pointer, variable = 3_000_000, 3_000_001, 3_000_002, 3_000_003, 3_000_004
	m, err := shaderreflect.Parse(assemble(4_000_000,
		[]uint32{71, group, 33, 9}, []uint32{71, 2, 35, 16}, // Binding 9; Offset 16
		[]uint32{73, group}, []uint32{73, 2},
		[]uint32{74, group, variable}, []uint32{75, 2, block, 1},
		[]uint32{60000, 1, 2, 3},
		[]uint32{22, float, 32}, []uint32{30, block, float, float}, []uint32{32, pointer, 2, block}, []uint32{59, pointer, variable, 2},
	))
	require.NoError(t, err)
	require.Len(t, m.Resources, 1)
	assert.Equal(t, []int{9, 20}, []int{m.Resources[0].Binding, m.Resources[0].Type.Size})
}
