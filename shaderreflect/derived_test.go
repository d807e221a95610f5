package shaderreflect_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/shaderreflect"
)

func TestKindsHaveNames(t *testing.T) {
	assert.Equal(t, "unknown float runtime array acceleration structure kind 200", fmt.Sprint(shaderreflect.KindUnknown,
		shaderreflect.KindFloat, shaderreflect.KindRuntimeArray, shaderreflect.KindAccelerationStructure, shaderreflect.Kind(200)))
}

func TestAPushBlocksRangeStartsAtItsFirstMember(t *testing.T) {
	m := reflected(t, "comp", `layout(push_constant) uniform P { layout(offset = 64) vec3 tint; float gain; };
		uniform sampler2D paint;
		void main() { texture(paint, tint.xy); }`)
	assert.Equal(t, "64 16", fmt.Sprint(m.PushConstants[0].Range()))
	assert.Equal(t, "0 0", fmt.Sprint(m.Resources[0].Range()))
}

func TestSpecConstantDefaultsAreDecodedByType(t *testing.T) {
	m := reflected(t, "comp", `#extension GL_EXT_shader_explicit_arithmetic_types : require
		layout(constant_id = 0) const int a = -2;
		layout(constant_id = 1) const int16_t b = -3s;
		layout(constant_id = 2) const uint c = 4294967294u;
		layout(constant_id = 3) const bool d = true;
		layout(constant_id = 4) const float e = -0.25;
		layout(constant_id = 5) const double f = 0.1lf;
		layout(constant_id = 6) const float16_t g = -1.5hf;
		void main() { a; b; c; d; e; f; g; }`)
	got := map[string][]any{}
	for _, c := range m.SpecConstants {
		keep := func(value any, ok bool) {
			if ok {
				got[c.Name] = append(got[c.Name], value)
			}
		}
		keep(c.Bool())
		keep(c.Int())
		keep(c.Uint())
		keep(c.Float())
	}
	assert.Equal(t, map[string][]any{
		"a": {int64(-2)}, "b": {int64(-3)}, "c": {uint64(4294967294)}, "d": {true}, "e": {-0.25}, "f": {0.1}, "g": {-1.5},
	}, got)
}

// The counts are from "Location Assignment" in the Vulkan specification.
func TestVariablesCountTheirLocations(t *testing.T) {
	for stage, c := range map[string]struct {
		source string
		want   map[string]int
	}{
		"vert": {`layout(location = 0) in mat4 a; layout(location = 4) in dvec3 b; layout(location = 6) in float c[3];
			struct S { vec2 x; mat3 y; }; layout(location = 0) out S d[2];
			void main() { d[0].x = vec2(a[0].x + b.x + c[0], gl_VertexIndex); }`,
			map[string]int{"a": 4, "b": 2, "c": 3, "d": 8, "gl_VertexIndex": 0}},
		"tesc": {`layout(vertices = 3) out; layout(location = 0) in mat2 a[];
			layout(location = 0) out vec4 b[]; layout(location = 1) patch out float c[5];
			void main() { b[gl_InvocationID].xy = a[0][0]; c[0] = 1; }`,
			map[string]int{"a": 2, "b": 1, "c": 5, "gl_InvocationID": 0}},
	} {
		e, got := reflected(t, stage, c.source).EntryPoints[0], map[string]int{}
		for _, v := range append(e.Inputs, e.Outputs...) {
			got[v.Name] = v.Locations()
		}
		assert.Equal(t, c.want, got)
	}
}
