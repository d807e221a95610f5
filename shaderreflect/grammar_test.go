package shaderreflect_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/shaderreflect"
)

// computing makes a compute shader, whose function has the id 2, from instructions that include that function.
func computing(t *testing.T, instructions ...[]uint32) *shaderreflect.Module {
	t.Helper()
	m, err := shaderreflect.Parse(assemble(99, append([][]uint32{{15, 5, 2, 'm'}}, instructions...)...))
	require.NoError(t, err)
	return m
}

var begin, end = []uint32{54, 0, 2, 0, 0}, []uint32{56}

// The opcodes and the places of their pointers are from the SPIR-V grammar.
func TestAnyInstructionThatTakesAVariableUsesIt(t *testing.T) {
	const v, x = 5, 9
	used := func(in []uint32) int {
		m := computing(t, []uint32{30, 3}, []uint32{32, 4, 12, 3}, []uint32{59, 4, v, 12}, begin, in, end)
		return len(m.EntryPoints[0].Resources)
	}
	for name, in := range map[string][]uint32{
		"OpBitcast":                                   {124, x, x, v},
		"OpUntypedPrefetchKHR":                        {4426, v, x},
		"OpCooperativeMatrixLoadKHR":                  {4457, x, x, v, x},
		"OpCooperativeMatrixStoreKHR":                 {4458, v, x, x},
		"OpUntypedImageTexelPointerEXT":               {5126, x, x, x, v, x, x},
		"OpCooperativeVectorMatrixMulNV":              {5289, x, x, x, x, v, x, x, x, x, x, x},
		"OpCooperativeVectorOuterProductAccumulateNV": {5290, v, x, x, x, x, x},
		"OpCooperativeVectorReduceSumAccumulateNV":    {5291, v, x, x},
		"OpCooperativeVectorMatrixMulAddNV's matrix":  {5292, x, x, x, x, v, x, x, x, x, x, x, x, x, x},
		"OpCooperativeVectorMatrixMulAddNV's bias":    {5292, x, x, x, x, x, x, x, v, x, x, x, x, x, x},
		"OpCooperativeVectorLoadNV":                   {5302, x, x, v, x},
		"OpCooperativeVectorStoreNV":                  {5303, v, x, x},
		"OpCooperativeMatrixLoadTensorNV":             {5367, x, x, v, x, x, 0, 0},
		"OpCooperativeMatrixStoreTensorNV":            {5368, v, x, x, 0, 0},
		"OpRawAccessChainNV":                          {5398, x, x, v, x, x, x},
	} {
		assert.Equal(t, 1, used(in), name)
	}
	assert.Zero(t, used([]uint32{5302, x, x, x, x, v}), "a literal that equals the id")
}

func TestAReplicatedCompositeHasItsValueInEveryPart(t *testing.T) {
	for _, op := range []uint32{4461, 4462} { // OpConstantCompositeReplicateEXT, and the specialized one
		m := computing(t, []uint32{71, 6, 11, 25}, // WorkgroupSize
			[]uint32{21, 3, 32, 0}, []uint32{23, 4, 3, 3}, []uint32{43, 3, 5, 8}, []uint32{op, 4, 6, 5},
			[]uint32{52, 3, 7, 81, 6, 2}, // its z
			[]uint32{28, 8, 3, 7}, []uint32{32, 9, 0, 8}, []uint32{59, 9, 10, 0}, begin, end)
		assert.Equal(t, [3]shaderreflect.Extent{{Value: 8}, {Value: 8}, {Value: 8}}, m.EntryPoints[0].Workgroup)
		assert.Equal(t, 8, m.Resources[0].Count)
	}
}

func TestSModTakesTheSignOfItsDivisor(t *testing.T) {
	for _, c := range [][3]int64{{7, 4, 3}, {-7, 4, 1}, {7, -4, -1}, {-8, 4, 0}, {5, 1<<63 - 1, 5}} {
		long := func(id uint32, n int64) []uint32 { return []uint32{50, 3, id, uint32(n), uint32(n >> 32)} }
		m := computing(t, []uint32{21, 3, 64, 1}, long(4, c[0]), long(5, c[1]), long(6, 10),
			[]uint32{52, 3, 7, 139, 4, 5}, []uint32{52, 3, 8, 128, 6, 7},
			[]uint32{28, 9, 3, 8}, []uint32{32, 10, 0, 9}, []uint32{59, 10, 11, 0}, begin, end)
		assert.Equal(t, int(10+c[2]), m.Resources[0].Count, c)
	}
}

func TestALengthNeedOnlyMakeSenseOnceSpecialized(t *testing.T) {
	for _, kind := range []string{"int", "uint"} {
		code := compile(t, "comp", "layout(constant_id=0) const "+kind+" N=0; uniform sampler2D maps[N-1]; void main(){}")
		run(t, string(code), "spirv-val", "-")
		m, err := shaderreflect.Parse(code)
		require.NoError(t, err, kind)
		assert.Zero(t, m.Resources[0].Type.Len)
		assert.NotZero(t, m.Resources[0].Type.LenConstantID)
	}
}

func TestBuiltInsOfKhronosExtensionsAreNamed(t *testing.T) {
	for number, name := range map[shaderreflect.BuiltIn]string{
		5264: "FullyCoveredEXT", 5292: "FragSizeEXT", 5293: "FragInvocationCountEXT", 5335: "HitTriangleVertexPositionsKHR", 6021: "CullMaskKHR",
	} {
		assert.Equal(t, name, number.String())
	}
}
