package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/internal/need"
)

const (
	corpus = "../../../../shared/corpus"
	tint   = "../../testdata/tint.frag.spv"
)

func tool(t *testing.T, program string, args ...string) []byte {
	t.Helper()
	_, err := exec.LookPath(program)
	need.NoError(t, err)
	var stderr bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	require.NoError(t, err, "%s%s", out, &stderr)
	return out
}

func spvreflect(stdin []byte, args ...string) (status int, stdout, stderr string) {
	var out, errs bytes.Buffer
	status = run(args, bytes.NewReader(stdin), &out, &errs)
	return status, out.String(), errs.String()
}

func TestJSONAgreesWithSPIRVCross(t *testing.T) {
	_, err := os.Stat(corpus)
	need.NoError(t, err)
	_, err = exec.LookPath("spirv-cross")
	need.NoError(t, err)
	dir := t.TempDir()
	for _, name := range []string{"layouts.frag", "captured.vert", "count.comp", "structured.frag.hlsl"} {
		_, stage, _ := strings.Cut(strings.TrimSuffix(name, ".hlsl"), ".")
		flags := []string{"-O", "--target-env=vulkan1.0", "--target-env=vulkan1.3"} // -O strips names
		if strings.HasSuffix(name, ".hlsl") {
			flags = flags[:2] // glslc cannot make a counter buffer for later versions
		}
		for _, flag := range flags {
			out := filepath.Join(dir, name+flag+".spv")
			tool(t, "glslc", flag, "-fshader-stage="+stage, "-fauto-bind-uniforms", "-o", out, "testdata/"+name)
		}
	}
	command := filepath.Join(dir, "spvreflect.exe")
	tool(t, "go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", command, ".")
	assert.Contains(t, string(tool(t, "python3", corpus+"/spirv_compare.py", command, corpus+"/spirv", dir)), "109 of 109 agree")
}

func TestText(t *testing.T) {
	status, out, _ := spvreflect(nil, tint)
	assert.Zero(t, status)
	assert.Equal(t, `SPIR-V 1.0 from GLSL

Entry point main (fragment)
  in   location 0  vec2  uv
  out  location 0  vec4  color
  uses albedo, params

Resources
  set 0, binding 0  uniform buffer          Params     params
  set 0, binding 1  combined image sampler  sampler2D  albedo

Struct Params, 112 bytes
  offset 0   vec3     tint        12 bytes
  offset 12  float    gain        4 bytes
  offset 16  mat3[2]  transforms  96 bytes, stride 48, column stride 16
`, out)
}

func TestTextOfCyclesAndSpecialization(t *testing.T) {
	_, out, _ := spvreflect(tool(t, "glslc", "-o", "-", "testdata/layouts.frag"), "-")
	assert.Equal(t, 1, strings.Count(out, "Struct Node"))
	for _, want := range []string{"Node*[2]", "[count=3][2]", "bias = -0.1", "gain = -1.5", "shift = -2", "lit = true", "row stride 16"} {
		assert.Contains(t, out, want)
	}
}

func TestJSONSaysWhatIsUsed(t *testing.T) {
	_, out, _ := spvreflect(tool(t, "glslc", "-o", "-", "testdata/count.comp"), "-", "--json", "-entry", "main")
	var d document
	require.NoError(t, json.Unmarshal([]byte(out), &d))
	assert.Len(t, d.UBOs, 1)
	assert.Equal(t, []uint32{d.SSBOs[0].VariableID}, d.EntryPoints[0].Uses)
}

func TestNamesCannotControlTheTerminal(t *testing.T) {
	code, err := os.ReadFile(tint)
	require.NoError(t, err)
	_, out, _ := spvreflect(bytes.ReplaceAll(code, []byte("albedo"), []byte("\x1b[2Jdo")), "-")
	assert.Contains(t, out, "\ufffd[2Jdo")
	assert.NotContains(t, out, "\x1b")
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		args   []string
		status int
		want   string
	}{
		{nil, 2, "no file given"},
		{[]string{tint, tint}, 2, "more than one file"},
		{[]string{"-yaml", tint}, 2, "-yaml"},
		{[]string{"absent.spv"}, 1, "spvreflect: absent.spv: "},
		{[]string{"-json", "testdata/count.comp"}, 1, "count.comp: not SPIR-V"},
		{[]string{"-entry", "vs", tint}, 1, `no entry point "vs"; the module has ["main"]`},
	} {
		status, out, message := spvreflect(nil, c.args...)
		assert.Equal(t, c.status, status, c.args)
		assert.Empty(t, out)
		assert.Contains(t, message, c.want)
	}
}
