package material_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/material"
)

// In the sources below, | ends a line.
func TestErrorsNameThePlaceAndBothSides(t *testing.T) {
	need.Program(t, "glslc")
	const compute, vertex, fragment = "|#pragma stage compute|void main(){}", "#pragma stage vertex|", "|#pragma stage fragment|"
	for _, c := range []struct{ name, source, want string }{
		{"empty", "", "a.glsl: no stage; write #pragma stage"},
		{"binary", "\x03\x02\x23\x07", "a.glsl:1: byte 0x03 is not text"},
		{"stage typo", "|#pragma stage fragmnet", `a.glsl:2: unknown stage "fragmnet"; did you mean "fragment"?`},
		{"stage twice", vertex + vertex, "a.glsl:2: the vertex stage already started on line 1"},
		{"stage in #if", "#if 1|" + vertex + "#endif", "a.glsl:2: a stage cannot start inside the #if of line 1"},
		{"mixed stages", vertex + compute, "a.glsl:3: a compute stage cannot share"},
		{"open comment", vertex + "|/* a|b", "a.glsl:3: this comment has no end"},
		{"open #if", vertex + "#ifdef A", "a.glsl:2: this #if has no #endif"},
		{"no main", "|" + vertex, "a.glsl:2: vertex stage: *write void main()"},
		{"syntax", "/*|*/|" + vertex + "void main(){}" + fragment + "void main(){|x = 1;}", "a.glsl:7: fragment stage: 'x' : undeclared identifier"},
		{"half written", vertex + "void main(){|", "a.glsl:*syntax error"},
		{"cut short", vertex + "void main(){|float a = 1;||", "a.glsl:3: vertex stage: syntax error at its end"},
		{"in an include", `#include "lib/bad.glsl"` + compute, "lib/bad.glsl:2: compute stage: 'nope' : undeclared identifier"},
		{"after an include", `#include "lib/good.glsl"|#line 70|oops;` + compute, "a.glsl:3: "},
		{"in one variant", "#ifdef SHADOW|oops;|#endif" + compute, `a.glsl:2: compute stage of variant "shadow": `},
		{"#error", "|#error too many lights" + compute, "a.glsl:2: '#error' : too many lights"},
		{"loose uniform", "uniform float gain;" + compute, "a.glsl:1: *put it in a block"},
		{"include typo", `|#include "lib/godo.glsl"` + compute, `a.glsl:2: cannot include "lib/godo.glsl": no such file; did you mean "lib/good.glsl"?`},
		{"include outside", `#/**/include "../b.glsl"` + compute, `a.glsl:1: cannot include "../b.glsl": it is outside`},
		{"include by macro", "#include NAME" + compute, "a.glsl:1: #include needs a name in quotes"},
		{"pragma typo", "#pragma blnd add" + compute, `a.glsl:1: unknown pragma "blnd"; did you mean "blend"?`},
		{"unknown pragma", "|#pragma zwrite off" + compute, `a.glsl:2: unknown pragma "zwrite"; remove it, or use one of stage, blend, cull, depth`},
		{"srgb", "uniform sampler2D s; // @sRGB" + compute, "a.glsl:1: s: unknown annotation @srgb; a texture marked @color"},
		{"supplied kind", "layout(set=0) uniform sampler2D Frame;" + compute,
			`a.glsl:1: the shader has "Frame" in set 0 as a combined image sampler, but the renderer supplies one uniform buffer`},
		{"mode typo", "#pragma blend alhpa" + compute, `a.glsl:1: #pragma blend has no mode "alhpa"; did you mean "alpha"?`},
		{"two modes", "#pragma cull none|#pragma cull back" + compute, "a.glsl:2: #pragma cull back contradicts the one at a.glsl:1"},
		{"unsupplied", "|layout(set=0) uniform Frme{float t;};" + compute,
			`a.glsl:2: the renderer does not supply "Frme" in set 0, the frame set (did you mean "Frame"?)`},
		{"no such set", "layout(set=3) uniform sampler2D s;" + compute, `a.glsl:1: "s" is in set 3, but the renderer has only sets 0 to 2`},
		{"push constants", "layout(push_constant) uniform K{float k;};|" + vertex + "void main(){gl_Position.x=k;}",
			`a.glsl:1: the renderer does not fill the push constant block "K"`},
		{"member types", vertex + "uniform U{vec3 a;};|void main(){}" + fragment + "uniform U{vec4 a;};|void main(){}",
			"a.glsl:5: the fragment stage has U.a as vec4, but the vertex stage has U.a as vec3 (a.glsl:2)"},
		{"variants differ", "uniform U{float a;|#ifdef SHADOW|float b;|#endif|};" + compute,
			`a.glsl:1: the compute stage of variant "shadow" has U with 2 members, but the compute stage has U with 1`},
		{"one binding", vertex + "layout(binding=1) uniform sampler2D a;|void main(){}" + fragment + "layout(binding=1) uniform sampler2D b;|void main(){}",
			`a.glsl:5: the fragment stage has "b" at set 2, binding 1, where the vertex stage has "a" (a.glsl:2)`},
		{"two bindings", vertex + "layout(binding=1) uniform sampler2D a;|void main(){}" + fragment + "layout(binding=2) uniform sampler2D a;|void main(){}",
			`a.glsl:5: the fragment stage has "a" at set 2, binding 2, but the vertex stage has it at set 2, binding 1 (a.glsl:2)`},
		{"varying name", fragment + "in vec2 vUv;|out vec2 c; void main(){c=vUv;}",
			`a.glsl:3: the fragment stage reads "vUv", but the vertex stage (host/vertex.glsl) has no output of that name; did you mean "vUV"?`},
		{"varying type", fragment + "in vec3 vUV;|out vec3 c; void main(){c=vUV;}",
			"a.glsl:3: the fragment stage reads vUV as vec3, but the vertex stage writes vUV as vec2 (host/vertex.glsl:3)"},
		{"varying unwritten", vertex + "out vec2 v;|void main(){}" + fragment + "in vec2 v;|out vec2 c; void main(){c=v;}",
			`a.glsl:5: the fragment stage reads "v", but the vertex stage never writes "v" (a.glsl:2)`},
		{"varying location", vertex + "layout(location=0) out vec2 v;|void main(){v=vec2(0);}" + fragment + "layout(location=1) in vec2 v;|out vec2 c; void main(){c=v;}",
			`a.glsl:5: the fragment stage reads "v" at location 1, but the vertex stage writes it at location 0 (a.glsl:2)`},
		{"huge block", "buffer B{vec4 a[100000000];};" + compute, `a.glsl:1: with "B" the shader has more than`},
		{"default count", "uniform U{|vec3 a; // @default(1, 2)|};" + compute, "a.glsl:2: a is vec3: @default has 2 numbers; give 1 or 3"},
		{"default range", "uniform U{uint a; // @default(-1)|};" + compute, "a.glsl:1: a is uint: it cannot hold the @default -1"},
		{"default macro", "uniform U{float a; // @default(2*PI)|};" + compute, `a.glsl:1: a: "2*PI" is not a number`},
		{"default brackets", "uniform U{float a; // @default 2|};" + compute, "a.glsl:1: a: @default needs its values in brackets"},
		{"default typo", "uniform U{float a; // @defaullt(1)|};" + compute, "a.glsl:1: a: unknown annotation @defaullt; did you mean @default?"},
		{"default astray", "const float a = 1; // @default(2)" + compute, "a.glsl:1: @default is beside no parameter"},
		{"default texture", "uniform sampler2D s; // @default(1)" + compute, "a.glsl:1: s is a sampler2D, whose @default is white"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			fsys := files("a.glsl", strings.ReplaceAll(c.source, "|", "\n"), "lib/bad.glsl", "\nint i = nope;", "lib/good.glsl", "\n\n\n\n")
			_, err := material.Compile(fsys, "a.glsl", material.Options{Host: newHost()})
			var placed *material.Error
			require.ErrorAs(t, err, &placed)
			start, within, _ := strings.Cut(c.want, "*")
			assert.True(t, strings.HasPrefix(err.Error(), start), "%v", err)
			assert.ErrorContains(t, err, within)
			assert.NotContains(t, err.Error(), "\n")
		})
	}
}

func TestUnreadableSource(t *testing.T) {
	for want, fsys := range map[string][]string{
		"a.glsl: cannot read the shader: file does not exist": {},
		"at most 16 MiB":                  {"a.glsl", strings.Repeat(" ", 16<<20+1)},
		"a fragment stage needs a vertex": {"a.glsl", "#pragma stage fragment"},
	} {
		_, err := material.Compile(files(fsys...), "a.glsl", material.Options{})
		assert.ErrorContains(t, err, want)
	}
}
