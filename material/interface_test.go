package material_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/material"
)

func fromSPIRV(t *testing.T, code []byte) *material.Shader {
	t.Helper()
	run(t, code, "spirv-val", "--scalar-block-layout", "--target-env", "vulkan1.2", "-")
	s, err := material.NewShader(material.SPIRVOptions{Programs: []material.SPIRVProgram{{Modules: []material.SPIRVModule{{Code: code}}}}})
	require.NoError(t, err)
	return s
}

// A shader's length() is (range - offset) / stride, so any padding would count as elements.
func TestAnEmptyRuntimeArrayHasNoRoomForElements(t *testing.T) {
	v := material.NewValues(declaring(t, "layout(std430) buffer B { uint count; float items[]; };"))
	assert.Len(t, v.Bytes(0, 0), 4)
	require.NoError(t, v.SetLength("items", 2))
	assert.Len(t, v.Bytes(0, 0), 12)
	require.NoError(t, v.SetLength("items", 0))
	assert.Len(t, v.Bytes(0, 0), 4)
}

func TestHLSLBuffersOfOneTypeGoByTheirOwnNames(t *testing.T) {
	s := fromSPIRV(t, run(t, []byte(`
		[[vk::binding(0)]] RWStructuredBuffer<float4> before;
		[[vk::binding(1)]] RWStructuredBuffer<float4> after;
		[numthreads(1, 1, 1)] void main() { after[0] = before[0]; }`), "glslc", "-x", "hlsl", "-fshader-stage=comp", "-o", "-", "-"))
	require.Len(t, s.Bindings(0), 2)
	assert.Equal(t, "before", s.Bindings(0)[0].Name)
	assert.Equal(t, "after", s.Bindings(0)[1].Name)
}

// This is how Direct3D packs uint2 pair[2]; uint after.
func TestAMemberMayLieInThePaddingThatEndsAnArray(t *testing.T) {
	v := material.NewValues(fromSPIRV(t, run(t, []byte(`
		OpCapability Shader
		OpMemoryModel Logical GLSL450
		OpEntryPoint GLCompute %main "main"
		OpExecutionMode %main LocalSize 1 1 1
		OpMemberName %block 0 "pair"
		OpMemberName %block 1 "after"
		OpDecorate %array ArrayStride 16
		OpDecorate %block Block
		OpMemberDecorate %block 0 Offset 0
		OpMemberDecorate %block 1 Offset 24
		OpDecorate %u DescriptorSet 0
		OpDecorate %u Binding 0
		%void = OpTypeVoid
		%function = OpTypeFunction %void
		%uint = OpTypeInt 32 0
		%two = OpConstant %uint 2
		%uvec2 = OpTypeVector %uint 2
		%array = OpTypeArray %uvec2 %two
		%block = OpTypeStruct %array %uint
		%pointer = OpTypePointer Uniform %block
		%u = OpVariable %pointer Uniform
		%main = OpFunction %void None %function
		%start = OpLabel
		OpReturn
		OpFunctionEnd`), "spirv-as", "--target-env", "vulkan1.0", "-o", "-", "-")))
	require.NoError(t, material.Set(v, "after", 3))
	require.NoError(t, material.Set(v, "pair[1]", [2]uint32{1, 2}))
	assert.Equal(t, []byte{1, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0}, v.Bytes(0, 0)[16:28])
}

func TestAPerVertexInputMatchesByItsElement(t *testing.T) {
	s := compile(t, nil, `#pragma stage vertex
		out vec3 corner; out vec2 uv;
		void main() { corner = vec3(1); uv = vec2(1); gl_Position = vec4(1); }
		#pragma stage fragment
		#extension GL_EXT_fragment_shader_barycentric : require
		pervertexEXT in vec3 corner[3]; in vec2 uv;
		out vec4 color;
		void main() { color = vec4(corner[2], uv.x); }`)
	assert.Len(t, s.Programs()[0].Stages, 2)
}

func TestInputsAndOutputsThatShareALocationAreToldApart(t *testing.T) {
	p := compile(t, nil, `#pragma stage vertex
		layout(location = 0) in vec2 low; layout(location = 0, component = 2) in vec2 high;
		void main() { gl_Position = vec4(low, high); }
		#pragma stage fragment
		layout(location = 0) out vec3 color; layout(location = 0, component = 3) out float alpha;
		layout(location = 0, index = 1) out vec4 share;
		void main() { color = vec3(1); alpha = 1; share = vec4(1); }`).Programs()[0]
	require.Len(t, p.Inputs, 2)
	assert.Equal(t, [2]int{0, 2}, [2]int{p.Inputs[0].Component, p.Inputs[1].Component})
	places := map[string][2]int{}
	for _, out := range p.Outputs {
		places[out.Name] = [2]int{out.Component, out.Index}
	}
	assert.Equal(t, map[string][2]int{"color": {0, 0}, "alpha": {3, 0}, "share": {0, 1}}, places)
}
