package material_test

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/material"
)

func TestGoroutinesThatAskAtOnceShareOneCompilation(t *testing.T) {
	need.Program(t, "glslc")
	cache := &material.Cache{}
	fsys := files("a.glsl", "#pragma stage compute\nlayout(local_size_x = X) in;\nvoid main() {}")
	shaders, errs := make([]*material.Shader, 16), make([]error, 16)
	var group sync.WaitGroup
	for i := range shaders {
		group.Go(func() {
			shaders[i], errs[i] = material.Compile(fsys, "a.glsl", material.Options{Cache: cache, Defines: map[string]string{"X": strconv.Itoa(1 + i%2)}})
		})
	}
	group.Wait()
	require.NoError(t, errors.Join(errs...))
	for i, s := range shaders {
		assert.Same(t, shaders[i%2], s)
		assert.Equal(t, 1+i%2, s.Program("").Workgroup[0])
	}
}

func TestTheCacheGoesByContent(t *testing.T) {
	need.Program(t, "glslc")
	dir := filepath.Join(t.TempDir(), "cache")
	cache := &material.Cache{Dir: dir}
	build := func(include, height string) (*material.Shader, error) {
		fsys := files("a.glsl", "#include \"b.glsl\"\n#pragma stage compute\nlayout(local_size_x = X, local_size_y = Y) in;\nvoid main() {}", "b.glsl", include)
		return material.Compile(fsys, "a.glsl", material.Options{Cache: cache, Defines: map[string]string{"Y": height}})
	}
	size := func(include, height string) [3]int {
		s, err := build(include, height)
		require.NoError(t, err)
		return s.Program("").Workgroup
	}
	first, err := build("#define X 2\n", "1")
	require.NoError(t, err)
	again, err := build("\ufeff#define X 2\r\n", "1")
	require.NoError(t, err)
	assert.Same(t, first, again)
	assert.Equal(t, [3]int{3, 1, 1}, size("#define X 3", "1"))
	assert.Equal(t, [3]int{2, 4, 1}, size("#define X 2", "4"))

	// With no temporary folder nothing can be compiled, so what loads came from the disk.
	cache = &material.Cache{Dir: dir}
	t.Run("a later run", func(t *testing.T) {
		for _, name := range []string{"TMPDIR", "TMP"} {
			t.Setenv(name, filepath.Join(dir, "missing"))
		}
		assert.Equal(t, [3]int{3, 1, 1}, size("#define X 3", "1"))
		_, err := build("#define X 5", "1")
		require.Error(t, err)
	})
	assert.Equal(t, [3]int{5, 1, 1}, size("#define X 5", "1"), "a failure is not kept")

	stored, err := filepath.Glob(filepath.Join(dir, "*"))
	require.NoError(t, err)
	require.Len(t, stored, 4)
	for _, name := range stored {
		require.NoError(t, os.Truncate(name, 100))
	}
	assert.Equal(t, [3]int{2, 4, 1}, size("#define X 2", "4"), "a damaged entry is compiled again")
}
