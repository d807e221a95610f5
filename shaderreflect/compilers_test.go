package shaderreflect_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/shaderreflect"
)

func byName(m *shaderreflect.Module, name string) *shaderreflect.Resource {
	for i := range m.Resources {
		if m.Resources[i].Name == name {
			return &m.Resources[i]
		}
	}
	return nil
}

func TestHLSLSemanticsAndCounters(t *testing.T) {
	m, err := shaderreflect.Parse(run(t, `AppendStructuredBuffer<float4> seen;
		float4 main(float2 uv : TEXCOORD3) : SV_Target { seen.Append(uv.xyxy); return 1; }`,
		"glslc", "-x", "hlsl", "-fshader-stage=frag", "-fhlsl_functionality1", "-fauto-bind-uniforms", "-o", "-", "-"))
	require.NoError(t, err)
	assert.Equal(t, shaderreflect.HLSL, m.Language)
	assert.Equal(t, "TEXCOORD3", m.EntryPoints[0].Inputs[0].Semantic)
	assert.Equal(t, byName(m, "seen@count").ID, byName(m, "seen").CounterID)
}

func TestOpenGLUniforms(t *testing.T) {
	m := reflected(t, "frag", `layout(binding=0, offset=4) uniform atomic_uint hits; layout(location=3) uniform vec4 tint;
		layout(location=0) out vec4 color; void main(){ color = tint*atomicCounterIncrement(hits); }`, "--target-env=opengl")
	hits, tint := byName(m, "hits"), byName(m, "tint")
	assert.Equal(t, []any{shaderreflect.AtomicCounter, 4}, []any{hits.Kind, hits.Offset})
	assert.Equal(t, []any{shaderreflect.PlainUniform, 3}, []any{tint.Kind, tint.Location})
	assert.Len(t, m.EntryPoints[0].Resources, 2)
}

func TestStrippedModuleKeepsItsLayout(t *testing.T) {
	m := reflected(t, "vert", "layout(set=2, binding=3) uniform U{float f; mat3 m;}; void main(){ gl_Position = vec4(m[1], f); }", "-O")
	r := m.EntryPoints[0].Resources[0]
	assert.Equal(t, []any{"", 2, 3, 64, 16}, []any{r.Type.Name, r.Set, r.Binding, r.Type.Size, r.Type.Members[1].Offset})
	assert.Equal(t, "Position", m.EntryPoints[0].Outputs[0].Type.Members[0].BuiltIn.String())
}

func TestEachEntryPointHasItsOwnResources(t *testing.T) {
	const first, second, debug, float, pointer, a, b = 2, 3, 4, 5, 6, 7, 8
	m, err := shaderreflect.Parse(assemble(20,
		[]uint32{11, debug, 0x536e6f4e, 0x6e616d65, 0x2e636974, 'X'}, // NonSemantic.X
		[]uint32{15, 0, first, 'v'}, []uint32{15, 4, second, 'f'},
		[]uint32{22, float, 32}, []uint32{32, pointer, 0, float}, []uint32{59, pointer, a, 0}, []uint32{59, pointer, b, 0},
		[]uint32{54, 0, first, 0, 0}, []uint32{61, float, 10, a}, []uint32{12, 0, 11, debug, 1, b}, []uint32{56},
		[]uint32{54, 0, second, 0, 0}, []uint32{57, 0, 12, first}, []uint32{61, float, 13, b}, []uint32{56},
	))
	require.NoError(t, err)
	assert.Equal(t, []*shaderreflect.Resource{&m.Resources[0]}, m.EntryPoints[0].Resources, "debug information is no use")
	assert.Equal(t, []*shaderreflect.Resource{&m.Resources[0], &m.Resources[1]}, m.EntryPoints[1].Resources)
}

func TestTypesAndConstantsOfExtensions(t *testing.T) {
	const unknown, vector, length, bfloat, array, block, pointer, variable, heap = 2, 3, 4, 5, 6, 7, 8, 9, 10
	m, err := shaderreflect.Parse(assemble(20,
		[]uint32{60000, unknown}, []uint32{23, vector, unknown, 4}, []uint32{60001, unknown, length},
		[]uint32{22, bfloat, 16, 0}, []uint32{28, array, bfloat, length}, []uint32{30, block, vector, array},
		[]uint32{4417, pointer, 12}, []uint32{4418, pointer, variable, 12, block}, // an untyped pointer and variable
		[]uint32{71, heap, 11, 5123}, []uint32{4418, pointer, heap, 0}, // a built-in, and so no descriptor
	))
	require.NoError(t, err)
	require.Len(t, m.Resources, 1)
	members := m.Resources[0].Type.Members
	assert.Equal(t, shaderreflect.StorageBuffer, m.Resources[0].Kind)
	assert.Equal(t, shaderreflect.KindUnknown, members[0].Type.Scalar().Kind)
	assert.Equal(t, []any{"bfloat16_t", uint32(length)}, []any{members[1].Type.Elem.String(), members[1].Type.LenConstantID})
}
