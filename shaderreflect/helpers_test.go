package shaderreflect_test

import (
	"bytes"
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/shaderreflect"
)

func run(t testing.TB, stdin, program string, args ...string) []byte {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		need.Missing(t, "%s is missing", program)
	}
	var stderr bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &stderr
	out, err := cmd.Output()
	require.NoError(t, err, stderr.String())
	return out
}

func compile(t testing.TB, stage, source string, flags ...string) []byte {
	t.Helper()
	args := append([]string{"-fshader-stage=" + stage, "-fauto-bind-uniforms", "-o", "-"}, flags...)
	return run(t, "#version 460\n"+source, "glslc", append(args, "-")...)
}

func reflected(t testing.TB, stage, source string, flags ...string) *shaderreflect.Module {
	t.Helper()
	m, err := shaderreflect.Parse(compile(t, stage, source, flags...))
	require.NoError(t, err)
	return m
}

// corpus returns the modules of the shared corpus by path.
func corpus(t testing.TB) map[string][]byte {
	t.Helper()
	dir, err := os.Getwd()
	require.NoError(t, err)
	for filepath.Dir(dir) != dir {
		if _, err := os.Stat(filepath.Join(dir, "go.work")); err == nil {
			break
		}
		dir = filepath.Dir(dir)
	}
	modules := map[string][]byte{}
	err = filepath.WalkDir(filepath.Join(dir, "..", "shared", "corpus", "spirv"), func(path string, _ os.DirEntry, err error) error {
		if err == nil && filepath.Ext(path) == ".spv" {
			modules[path], err = os.ReadFile(path)
		}
		return err
	})
	if err != nil || len(modules) == 0 {
		need.Missing(t, "%s is missing", "../shared/corpus/spirv")
	}
	return modules
}

// assemble makes a module from instructions, each an opcode and its operands,
// and ends it with an empty function whose id is 1.
func assemble(bound uint32, instructions ...[]uint32) []byte {
	words := []uint32{0x07230203, 0x00010300, 0, bound, 0}
	for _, in := range append(instructions, []uint32{54, 0, 1, 0, 0}, []uint32{56}) {
		words = append(append(words, uint32(len(in))<<16|in[0]), in[1:]...)
	}
	var code []byte
	for _, w := range words {
		code = binary.LittleEndian.AppendUint32(code, w)
	}
	return code
}
