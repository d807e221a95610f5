package material_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/material"
)

// The rules are those of chapter 3 of the GLSL 4.60 specification.
func TestPreprocessingFollowsGLSL(t *testing.T) {
	const stage = "\n#pragma stage compute\nvoid main() { kept = 1; }"
	const kept = "buffer B { int kept; };"
	for name, source := range map[string]string{
		"a continuation in a comment's end": "/* a *\\\n/ " + kept + " /* b */\n#if __LINE__ != 3\n#error\n#endif",
		"__LINE__":                          "#include \"lines.glsl\"\n#if __LINE__ != 2\n#error\n#endif\n" + kept,
		"every extension disabled":          "#extension all : disable\n#include \"kept.glsl\"",
		"a pragma that is skipped":          "#if 0\n#pragma blnd add\n#endif\n" + kept,
	} {
		t.Run(name, func(t *testing.T) {
			s := compile(t, nil, source+stage, "kept.glsl", kept, "lines.glsl", "#if __LINE__ != 1\n#error\n#endif")
			_, found := s.Binding("B")
			assert.True(t, found)
		})
	}
}

func TestAMisspeltPragmaIsRefusedUnderAnIfThatHolds(t *testing.T) {
	need.Program(t, "glslc")
	_, err := material.Compile(files("a.glsl", "#if 1\n#pragma blnd add\n#endif\n#pragma stage compute\nvoid main() {}"), "a.glsl", material.Options{})
	require.ErrorContains(t, err, `a.glsl:2: unknown pragma "blnd"; did you mean "blend"?`)
}
