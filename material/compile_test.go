package material_test

import (
	"encoding/binary"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/shaderreflect"
)

func describe(bindings []material.Binding) (list []string) {
	for _, b := range bindings {
		list = append(list, fmt.Sprintf("%d.%d %s x%d %s", b.Set, b.Binding, b.Name, b.Count, b.Stages))
	}
	return list
}

func reflectStage(t *testing.T, stage material.Stage) *shaderreflect.Module {
	m, err := shaderreflect.Parse(bytesOf(t, stage.Code))
	require.NoError(t, err)
	return m
}

func locationsOf(list []shaderreflect.Variable) map[string]int {
	found := map[string]int{}
	for _, v := range list {
		if !v.IsBuiltIn() {
			found[v.Name] = v.Location
		}
	}
	return found
}

func TestBindingsAreNumberedByNameAcrossStagesAndVariants(t *testing.T) {
	s := compile(t, newHost(), `#include <host/frame.glsl>
		#define AT(n) layout(binding = n)
		uniform Shared { float gain; };
		#pragma stage vertex
		uniform sampler2D heights, unused;
		void main() { gl_Position = textureLod(heights, vec2(gain), 0) * frame.time; }
		#pragma stage fragment
		#ifdef SHADOW
		uniform sampler2D mask;
		void main() { if (texture(mask, vec2(0)).a < gain) discard; }
		#else
		layout(set = 1) uniform sampler2DShadow shadowMap;
		AT(1) uniform texture2D layers[3];
		uniform sampler smoothly;
		uniform sampler2D heights;
		out vec4 color;
		void main() { color = texture(sampler2D(layers[2], smoothly), vec2(0)) + texture(heights, vec2(0)); }
		#endif`)

	assert.Equal(t, 3, s.Sets())
	assert.Equal(t, []string{"0.0 Frame x1 vertex|fragment", "0.1 Instances x1 vertex|fragment"}, describe(s.Bindings(0)))
	assert.Equal(t, []string{"1.0 shadowMap x1 fragment"}, describe(s.Bindings(1)))
	assert.Equal(t, []string{
		"2.0 Shared x1 vertex|fragment", "2.1 layers x3 fragment", "2.2 heights x1 vertex|fragment",
		"2.3 unused x1 vertex", "2.4 smoothly x1 fragment", "2.5 mask x1 fragment",
	}, describe(s.Bindings(2)))
	shadow := s.Program("shadow")
	assert.Equal(t, []string{"0.0 Frame x1 vertex", "2.0 Shared x1 vertex|fragment", "2.2 heights x1 vertex", "2.5 mask x1 fragment"},
		describe(shadow.Bindings))
	assert.Empty(t, shadow.Outputs)
	assert.Nil(t, shadow.PushConstants)
	assert.Nil(t, s.Program("other"))

	for _, r := range reflectStage(t, shadow.Stages[1]).Resources {
		if r.Name == "mask" {
			assert.Equal(t, []int{2, 5}, []int{r.Set, r.Binding}, "the code itself has the numbers")
		}
	}
}

func TestLocationsAreNumberedByNameAroundWrittenOnes(t *testing.T) {
	p := compile(t, nil, `#pragma stage vertex
		in mat3 basis; layout(location = 1) in vec3 position; in float weight; in vec2 ignored;
		out mat3 tbn; out vec4 spare[2]; layout(location = 2) out vec2 uv; out Extra { float a; vec2 b; } extra; flat out int id;
		void main() { tbn = basis; spare[1].x = 1; uv = position.xy; extra.a = weight; extra.b = uv; id = 1; gl_Position = spare[1]; }
		#pragma stage fragment
		flat in int id; in Extra { float a; vec2 b; } more; in vec2 uv; in mat3 tbn; in vec3 neverRead;
		out vec4 color; layout(location = 0) out vec4 first;
		void main() { first = color = vec4(tbn[0], id + more.a + uv.x); }`).Program("")

	var inputs []string
	for _, in := range p.Inputs {
		inputs = append(inputs, fmt.Sprint(in.Location, " ", in.Type, " ", in.Name))
	}
	assert.Equal(t, []string{"0 float weight", "1 vec3 position", "2 mat3 basis"}, inputs)
	vertex, fragment := reflectStage(t, p.Stages[0]).EntryPoints[0], reflectStage(t, p.Stages[1]).EntryPoints[0]
	assert.Equal(t, map[string]int{"extra": 0, "uv": 2, "tbn": 3, "id": 6}, locationsOf(vertex.Outputs))
	assert.Equal(t, map[string]int{"more": 0, "uv": 2, "tbn": 3, "id": 6}, locationsOf(fragment.Inputs))
	assert.Equal(t, []string{"first", "color"}, []string{p.Outputs[0].Name, p.Outputs[1].Name})
}

func TestWrittenLocationsMatchWhateverTheNames(t *testing.T) {
	p := compile(t, nil, `#version 450
		#pragma stage vertex
		layout(location = 4) out vec2 outUV;
		out Parts { layout(location = 0) float a; layout(location = 7) float b; };
		void main() { outUV = vec2(0); a = b = 1; }
		#pragma stage fragment
		layout(location = 4) in vec2 inUV;
		in Parts { layout(location = 0) float a; layout(location = 7) float b; };
		out vec4 color;
		void main() { color = vec4(inUV, a, b); }`).Program("")
	assert.Equal(t, 4, locationsOf(reflectStage(t, p.Stages[0]).EntryPoints[0].Outputs)["outUV"])
}

func TestFragmentOnlyShaderTakesTheDefaultVertexStage(t *testing.T) {
	p := compile(t, newHost(), `in vec2 vUV; // shared text is not given to the default stage
		#pragma stage fragment
		#include "host/frame.glsl"
		out vec4 color;
		void main() { color = vec4(vUV, frame.time, first); }`).Program("")
	require.Len(t, p.Stages, 2)
	assert.Equal(t, shaderreflect.Vertex, p.Stages[0].Stage)
	assert.Len(t, p.Inputs, 3)
	assert.Equal(t, map[string]int{"vUV": 0}, locationsOf(reflectStage(t, p.Stages[0]).EntryPoints[0].Outputs))
	assert.Equal(t, []any{4, shaderreflect.Vertex | shaderreflect.Fragment}, []any{p.PushConstants.Size, p.PushConstants.Stages})
}

func TestAnIncludeChoosesTheDefaultVertexStage(t *testing.T) {
	host := newHost()
	host.Includes = append(host.Includes, files("flat.glsl", "in vec2 corner;", "solid.glsl", "", "corners.glsl", "out vec2 corner; void main() { corner = vec2(1); }"))
	host.DefaultVertexFor = map[string]string{"flat.glsl": "corners.glsl", "solid.glsl": host.DefaultVertex}
	const source = "#pragma stage fragment\n#include \"mine.glsl\"\nout vec2 c; void main() { c = corner; }"
	assert.Empty(t, compile(t, host, source, "mine.glsl", `#include "flat.glsl"`).Program("").Inputs)

	_, err := material.Compile(files("a.glsl", source, "mine.glsl", "#include <flat.glsl>\n#include <solid.glsl>"), "a.glsl", material.Options{Host: host})
	assert.ErrorContains(t, err, "a.glsl:1: flat.glsl and solid.glsl go with different vertex stages")
}

func TestOtherToolsPragmasAndCommentsPass(t *testing.T) {
	declaring(t, `#pragma STDGL invariant(all)
		#pragma optimize(off)
		#pragma debug(on)
		#pragma use_storage_buffer
		#pragma region Settings
		#pragma mark - Ann's part
		uniform sampler2D paint; // @brief by ann@example.org
		uniform U { vec3 tint; // not @srgb
		};
		#pragma endregion
		#ifdef ANOTHER_ENGINE
		#pragma zwrite off
		#endif`)
}

func TestIncludes(t *testing.T) {
	s := compile(t, nil, `#if 0
		#include "absent.glsl"
		#endif
		// #include "absent.glsl"
		#include "Lib\One.glsl"
		#include "lib/two.glsl" // again
		#pragma stage compute
		layout(local_size_x = ONE, local_size_y = TWO, local_size_z = STAGE_COMPUTE + TOP) in;
		void main() { two(); }`,
		"lib/one.glsl", "#pragma once\n#include \"two.glsl\"\n#include \"../top.glsl\"\n#define ONE 1",
		"lib/two.glsl", "#include \"one.glsl\"\n#define TWO \\\n 2\nvoid two() {}",
		"top.glsl", "#version 450\n#define TOP 2")
	assert.Equal(t, [3]int{1, 2, 3}, s.Program("").Workgroup)
}

func TestAFileOfferedByTwoRootsCountsOnce(t *testing.T) {
	need.Program(t, "glslc")
	fsys := files("lib/one.glsl", "void one() {}", "lib/vertex.glsl", "#include \"one.glsl\"\nvoid main() { one(); }",
		"a.glsl", "#include \"lib/one.glsl\"\n#include <more.glsl>\n#pragma stage compute\nvoid main() { one(); }")
	hosts := files("lib/one.glsl", "void one() {}", "more.glsl", `#include "lib/one.glsl"`)
	_, err := material.Compile(fsys, "a.glsl", material.Options{Host: &material.Host{Includes: []fs.FS{hosts}}})
	assert.NoError(t, err)
}

func TestStateFollowsPragmasInForce(t *testing.T) {
	const stages = "\n#pragma stage vertex\nvoid main(){}"
	assert.Equal(t, material.State{DepthWrite: true}, compile(t, nil, stages).Program("").State)
	assert.Equal(t, material.State{DepthTest: material.CompareAlways}, compile(t, nil, "#pragma depth off"+stages).Program("").State)

	s := compile(t, newHost(), "#ifdef SHADOW\n#pragma cull(Front)\n#pragma depth lequal write\n#else\n#pragma blend add\n#endif"+stages)
	assert.Equal(t, material.State{Blend: material.BlendAdd}, s.Program("").State)
	assert.Equal(t, material.State{Cull: material.CullFront, DepthTest: material.CompareLessEqual, DepthWrite: true}, s.Program("shadow").State)

	v := material.NewValues(s)
	v.SetStateOverride(material.StateOverride{Blend: opt.Of(material.BlendOff), Cull: opt.Of(material.CullNone)})
	assert.Equal(t, material.State{Cull: material.CullNone, DepthWrite: true}, v.Clone().State(s.Program("")))
	assert.EqualValues(t, 2, v.Changes())
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	need.Program(t, "glslc")
	water, err := os.ReadFile("testdata/water.glsl")
	require.NoError(t, err)
	ripple, err := os.ReadFile("testdata/ripple.glsl")
	require.NoError(t, err)
	build := func(save func(string) string) *material.Shader {
		s, err := material.Compile(files("a.glsl", save(string(water)), "ripple.glsl", save(string(ripple))), "a.glsl", material.Options{})
		require.NoError(t, err)
		return s
	}
	clean := build(func(s string) string { return s })
	for name, save := range map[string]func(string) string{
		"Windows":  func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
		"comments": func(s string) string { return "// größe 水\n/* caf\xe9, \"a\" me@example.com */" + s },
		"pasted":   func(s string) string { return strings.TrimSpace(strings.ReplaceAll(s, " ", "\u00a0")) },
		"UTF-16": func(s string) string {
			data, err := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\ufeff"+s)))
			require.NoError(t, err)
			return string(data)
		},
	} {
		got := build(save)
		assert.Equal(t, clean.Program("").Stages, got.Program("").Stages, name)
		assert.Equal(t, clean.Program("").State, got.Program("").State, name)
		assert.Equal(t, material.NewValues(clean).Bytes(0, 0), material.NewValues(got).Bytes(0, 0), name)
		assert.Equal(t, name != "comments", clean.Digest() == got.Digest(), name)
	}
}

func TestNamesAndDefinesStayText(t *testing.T) {
	need.Program(t, "glslc")
	const name = "-o out; $(x) %s 水.glsl"
	fsys := files(name, "#pragma stage compute\nlayout(local_size_x = N) in;\nvoid main() {}")
	s, err := material.Compile(fsys, name, material.Options{Defines: map[string]string{"N": "(2 * 4)"}})
	require.NoError(t, err)
	assert.Equal(t, 8, s.Program("").Workgroup[0])

	for _, defines := range []map[string]string{{"-O": ""}, {"N": "1\n#define M"}, {"N": "1 /*"}, {"N": `1\`}} {
		_, err = material.Compile(fsys, name, material.Options{Defines: defines})
		assert.ErrorContains(t, err, name+": the define ")
	}
}

func TestMissingCompiler(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	t.Setenv("VULKAN_SDK", "")
	_, err := material.Compile(os.DirFS("testdata"), "water.glsl", material.Options{})
	require.ErrorIs(t, err, material.ErrNoCompiler)
	assert.ErrorContains(t, err, "water.glsl: glslc, the shader compiler, was not found; install it")
}
