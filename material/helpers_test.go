package material_test

import (
	"bytes"
	"encoding/binary"
	"io/fs"
	"os/exec"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/shaderreflect"
)

func run(t testing.TB, stdin []byte, program string, args ...string) []byte {
	t.Helper()
	need.Program(t, program)
	var stderr bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(stdin), &stderr
	out, err := cmd.Output()
	require.NoError(t, err, stderr.String())
	return out
}

// files takes names and texts in turn.
func files(pairs ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		fsys[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return fsys
}

func bytesOf(t testing.TB, code []uint32) []byte {
	data, err := binary.Append(nil, binary.LittleEndian, code)
	require.NoError(t, err)
	return data
}

// compile also has spirv-val judge every stage, since the SPIR-V is edited after glslc.
func compile(t testing.TB, host *material.Host, source string, includes ...string) *material.Shader {
	t.Helper()
	need.Program(t, "glslc")
	s, err := material.Compile(files(append(includes, "a.glsl", source)...), "a.glsl", material.Options{Host: host})
	require.NoError(t, err)
	for _, p := range s.Programs() {
		for _, stage := range p.Stages {
			run(t, bytesOf(t, stage.Code), "spirv-val", "--target-env", "vulkan1.2", "-")
		}
	}
	return s
}

func declaring(t testing.TB, declarations string) *material.Shader {
	t.Helper()
	return compile(t, nil, declarations+"\n#pragma stage compute\nvoid main(){}")
}

func newHost() *material.Host {
	return &material.Host{
		Version: 3,
		Sets: []material.SetRole{
			{Name: "frame", Supplies: []material.Supply{{Name: "Frame", Kind: shaderreflect.UniformBuffer}, {Name: "Instances", Kind: shaderreflect.StorageBuffer}}},
			{Name: "pass", Supplies: []material.Supply{{Name: "shadowMap", Kind: shaderreflect.CombinedImageSampler}}},
			{Name: "material", Material: true},
		},
		PushConstants: []material.Supply{{Name: "Draw"}},
		Variants:      []material.Variant{{}, {Name: "shadow", Defines: map[string]string{"SHADOW": "1"}}},
		DefaultVertex: "host/vertex.glsl",
		Includes: []fs.FS{files(
			"host/frame.glsl", `struct Instance { vec4 rows[3]; vec3 tint; uint id; };
				layout(set = 0) readonly buffer Instances { Instance items[]; };
				layout(set = 0) uniform Frame { mat4 camera; vec3 eye; float time; } frame;
				layout(push_constant) uniform Draw { uint first; };`,
			"host/vertex.glsl", `#include "frame.glsl"
				in vec3 position; in vec3 normal; in vec2 uv; in vec4 unread;
				out vec3 vNormal; out vec2 vUV;
				void main() { vNormal.xy = normal.xy; vNormal.z = 1; vUV = uv;
					gl_Position = frame.camera * vec4(position, 1) + items[first].rows[0]; }`,
		)},
	}
}
