package shadergen_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/material/shadergen"
)

func TestGenerateAndCheck(t *testing.T) {
	need.Program(t, "glslc")
	t.Chdir(t.TempDir())
	write := func(name, text string) { require.NoError(t, os.WriteFile(name, []byte(text), 0o600)) }
	expect := func(status int, message string, args ...string) {
		t.Helper()
		var stderr strings.Builder
		assert.Equal(t, status, shadergen.Run(&material.Host{Version: 4}, args, &stderr), stderr.String())
		assert.Contains(t, stderr.String(), message)
		assert.Equal(t, min(status, 1), strings.Count(stderr.String(), "\n"))
	}
	require.NoError(t, os.Mkdir("fx", 0o700))
	write("size.glsl", "layout(local_size_x = N) in;")
	write("fx/my blur.glsl", "#pragma stage compute\n#include \"../size.glsl\"\nvoid main() {}")

	expect(2, "no shader named")
	expect(1, "run go generate", "-check", "fx/my blur.glsl")
	expect(0, "", "fx/*.glsl", "-D", "N=8")
	expect(1, "would replace the source", "-o", "fx/my blur.glsl", "fx/my blur.glsl")
	expect(1, "is outside the folder", "-root", "fx", "fx/my blur.glsl")
	expect(1, "size.glsl:1: compute stage: 'N' : undeclared identifier", "fx/my blur.glsl")

	data, err := os.ReadFile("fx/my blur.shader")
	require.NoError(t, err)
	s, err := material.ParseShader(data)
	require.NoError(t, err, "a failed run keeps the previous file")
	assert.Equal(t, []int{4, 8}, []int{s.HostVersion(), s.Program("").Workgroup[0]})

	t.Setenv("PATH", "")
	expect(0, "", "-check", "-D", "N=8", "fx/my blur.glsl")
	expect(1, "have changed", "-check", "-D", "N=9", "fx/my blur.glsl")
	write("size.glsl", "layout(local_size_y = N) in;")
	expect(1, "have changed", "-check", "-D", "N=8", "fx/my blur.glsl")
}
