package render_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/internal/gpu"
)

// adding returns a compute shader that leaves an expression of n, which is 3, in n.
func adding(extension, expression string) string {
	if extension != "" {
		extension = "#extension " + extension + " : require\n"
	}
	return extension + computeStage + `
		layout(local_size_x = 1) in;
		buffer Number { uint n; };
		void main() { n = uint(` + expression + `); }`
}

func TestAShaderRunsOnlyOnADeviceThatHasWhatItUses(t *testing.T) {
	const types = "GL_EXT_shader_explicit_arithmetic_types"
	for what, c := range map[string]struct {
		source  string
		feature func(*gpu.Features) *uint32
	}{
		"doubles":         {adding("", "double(n) + 4.0lf"), func(f *gpu.Features) *uint32 { return &f.ShaderFloat64 }},
		"16-bit floats":   {adding(types, "float16_t(n) + 4.0hf"), func(f *gpu.Features) *uint32 { return &f.V12.ShaderFloat16 }},
		"16-bit integers": {adding(types, "int16_t(n) + 4s"), func(f *gpu.Features) *uint32 { return &f.ShaderInt16 }},
		"subgroup operations": {
			adding("GL_KHR_shader_subgroup_arithmetic", "subgroupAdd(n) + 4"), func(f *gpu.Features) *uint32 { return &f.SubgroupOperations },
		},
	} {
		t.Run(what, func(t *testing.T) {
			g := newRig(t)
			has := c.feature(&g.Device().Features)
			if *has != 0 || strings.Contains(g.DeviceName(), "llvmpipe") {
				values, number := compile(t, c.source), newBuffer(g, []uint32{3})
				require.NoError(t, values.SetBuffer("Number", number))
				require.NoError(t, g.compute(values).Dispatch(1, 1, 1))
				assert.Equal(t, []uint32{7}, readAll(t, number))
			}
			*has = 0
			_, err := g.NewCompute(compile(t, c.source), render.ComputeOptions{})
			oneLine(t, err, "test.glsl: the compute stage uses "+what+", which "+g.DeviceName()+" lacks")
		})
	}
}

func TestAShaderWithACapabilityThatIsNeverOnIsRefused(t *testing.T) {
	_, err := newRig(t).NewCompute(compile(t, adding("GL_EXT_shader_realtime_clock", "clockRealtime2x32EXT().x")), render.ComputeOptions{})
	oneLine(t, err, "test.glsl: the compute stage needs SPIR-V capability 5055") // ShaderClockKHR
}

func TestSharedVariablesAreHeldToTheDevicesLimit(t *testing.T) {
	g := newRig(t)
	g.Device().Limits.MaxComputeSharedMemorySize = 16384 // the least that Vulkan allows
	try := func(floats int) error {
		// A cell has 64 + 16 bytes, so 200 leave room for 96 floats.
		_, err := g.NewCompute(compile(t, computeStage+fmt.Sprintf(`
			layout(local_size_x = 1) in;
			struct Cell { mat4 m; uvec4 v; };
			shared Cell cells[100][2];
			shared float rest[%d];
			buffer Number { uint n; };
			void main() { n = cells[n][1].v.x + uint(rest[n]); }`, floats)), render.ComputeOptions{})
		return err
	}
	require.NoError(t, try(96))
	oneLine(t, try(97), "16388 bytes of shared variables", "16384")
}

func TestAMaterialIsHeldToALesserDevice(t *testing.T) {
	const source = `#pragma stage fragment
		#include "ingot/fragment.glsl"
		%s buffer Paint { vec3 paint; };
		uniform sampler2D maps[8];
		void main() { ingotOutput(paint * texture(maps[7], vec2(0)).rgb); }`
	g := newRig(t)
	try := func(access string) error {
		_, err := g.NewMaterial(compile(t, fmt.Sprintf(source, access)), render.MaterialOptions{})
		return err
	}
	g.Device().Features.FragmentStoresAndAtomics = 0
	oneLine(t, try(""), `cannot write to buffers in the fragment stage; declare "Paint" readonly`)
	require.NoError(t, try("readonly"))

	g.Device().Limits.MaxPerStageResources = 9
	oneLine(t, try("readonly"), "the fragment stage has", "blocks and textures", "limit of 8")
}

// The validation layer judges those that are let through, as the limits are the device's own.
func TestVaryingsAreHeldToTheDevicesLimits(t *testing.T) {
	g := newRig(t)
	try := func(declaration string) error {
		m, err := g.NewMaterial(compile(t, fmt.Sprintf(`#pragma stage vertex
			in vec3 position;
			%s
			void main() { v[0] = gl_Position = vec4(position, 1); }
			#pragma stage fragment
			%s
			out vec4 color;
			void main() { color = v[0] + gl_FragCoord; }`, declaration, strings.Replace(declaration, "out ", "in ", 1))),
			render.MaterialOptions{})
		if err == nil {
			g.fill(m)
			g.draw()
		}
		return err
	}
	l := &g.Device().Limits
	room := int(min(l.MaxVertexOutputComponents, l.MaxFragmentInputComponents))/4 - 2 // gl_PerVertex has seven components
	require.NoError(t, try(fmt.Sprintf("out vec4 v[%d];", room)))

	l.MaxVertexOutputComponents, l.MaxFragmentInputComponents = 64, 64
	require.NoError(t, try("out vec4 v[14];"))
	for _, declaration := range []string{
		"out vec4 v[15];", "layout(location = 13) out vec4 v[2];", "out B { layout(location = 14) vec4 v[1]; layout(location = 0) float w; };",
	} {
		oneLine(t, try(declaration), "the vertex stage's outputs take 17 locations", "limit of 16")
	}
	l.MaxVertexOutputComponents = 128
	require.NoError(t, try("out vec4 v[15];"))
	oneLine(t, try("out vec4 v[16];"), "the fragment stage's inputs take 17 locations", "limit of 16")
}

func TestAMeshIsHeldToTheLargestIndex(t *testing.T) {
	g := newRig(t)
	g.Device().Limits.MaxDrawIndexedIndexValue = 3
	g.mesh(quad())
	g.Device().Limits.MaxDrawIndexedIndexValue = 2
	_, err := g.NewMesh(quad())
	oneLine(t, err, "4 vertices are over the 3")
}

func TestWhatIsDrawnToIsHeldToTheLargestFramebuffer(t *testing.T) {
	g := newRig(t)
	g.Device().Limits.MaxFramebufferWidth = 600
	_, err := g.NewTarget(render.TargetOptions{Width: 601})
	oneLine(t, err, "sides of 1 to 600")
	_, err = g.NewTexture(&asset.Image{Width: 601, Height: 1, Pix: make([]byte, 4*601)}, render.TextureOptions{})
	require.NoError(t, err)

	g.fill(g.flat)
	g.frame.Environment.Sun = render.Sun{} // whose shadow map would be 6144 wide
	g.draw().shows(0, 0, white)
}

// The limits are the least of Vulkan 1.3, from its table of required limits.
func TestTheBuiltInShadersFitTheLeastDevice(t *testing.T) {
	g := newRig(t)
	d := g.Device()
	d.Features = gpu.Features{}
	l := &d.Limits
	l.MaxUniformBufferRange, l.MaxComputeSharedMemorySize, l.MaxVertexInputAttributes, l.MaxPerStageResources = 16384, 16384, 16, 128
	l.MaxVertexOutputComponents, l.MaxFragmentInputComponents = 64, 64
	l.MaxComputeWorkGroupInvocations, l.MaxComputeWorkGroupSize = 128, [3]uint32{128, 128, 64}
	l.MaxPerStageDescriptorUniformBuffers, l.MaxPerStageDescriptorSamplers, l.MaxPerStageDescriptorSampledImages = 12, 16, 16
	l.MaxDescriptorSetUniformBuffers, l.MaxDescriptorSetSamplers, l.MaxDescriptorSetSampledImages = 24, 32, 32
	l.MaxPerStageDescriptorStorageBuffers, l.MaxDescriptorSetStorageBuffers = gpu.StorageBuffersNeeded, 24
	extended := []string{"pbr_extended.shader", "pbr_extended_mask.shader", "pbr_glass.shader"}
	require.NoError(t, g.CheckBuiltInShaders(extended...))
	l.MaxPerStageDescriptorStorageBuffers--
	require.Error(t, g.CheckBuiltInShaders(extended...), "no device is turned away needlessly")
	l.MaxPerStageDescriptorSampledImages, l.MaxPerStageDescriptorStorageBuffers = 24, 10 // which docs/rendering.md asks for those
	require.NoError(t, g.CheckBuiltInShaders())
}
