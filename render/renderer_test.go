package render_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/render"
)

// The loader reads its environment once, so each broken machine is a process of its own.
func TestMain(m *testing.M) {
	if os.Getenv("RENDER_TEST_START") != "" {
		_, err := render.New(render.Options{Validate: true})
		fmt.Println(errors.Is(err, render.ErrUnavailable), err)
		return
	}
	m.Run()
}

func TestAMachineThatLacksSomethingIsToldWhatToInstall(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the libraries are hidden in Linux's way")
	}
	newRig(t)
	empty, broken := t.TempDir(), t.TempDir()
	for _, name := range []string{"libvulkan.so.1", "libvulkan.so"} {
		require.NoError(t, os.WriteFile(filepath.Join(broken, name), nil, 0o600))
	}
	none := filepath.Join(empty, "none.json")
	for want, environment := range map[string][]string{
		"true cannot use Vulkan: the loader .* install libvulkan1":         {"LD_LIBRARY_PATH=" + broken},
		"true cannot use Vulkan: no driver .* mesa-vulkan-drivers":         {"VK_ICD_FILENAMES=" + none, "VK_DRIVER_FILES=" + none},
		"false validation needs .* install vulkan-validationlayers":        {"VK_LAYER_PATH=" + empty},
		`false no device is named like "no such card"; choose from \[".+"`: {"INGOT_DEVICE=no such card"},
	} {
		cmd := exec.CommandContext(t.Context(), os.Args[0])
		cmd.Env = append(append(os.Environ(), "RENDER_TEST_START=1"), environment...)
		out, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s", out)
		assert.Regexp(t, `\A`+want+`.*\n\z`, string(out))
	}
}

func TestASurfaceThatCannotBeMade(t *testing.T) {
	newRig(t)
	refusal := errors.New("no display")
	_, err := render.New(render.Options{Surface: render.Surface{Create: func(uintptr) (uint64, error) { return 0, refusal }}})
	assert.ErrorIs(t, err, refusal)
	_, err = render.New(render.Options{Surface: render.Surface{Extensions: []string{"VK_KHR_none"}}})
	assert.ErrorIs(t, err, render.ErrUnavailable)
	oneLine(t, err, "VK_KHR_none")
}

func TestAClosedRendererRefusesWork(t *testing.T) {
	g := newRig(t)
	i := g.patch(red, placed(0, 0, 0, 1))
	g.render()
	g.Close()

	oneLine(t, g.Render(g.frame), "the renderer is closed")
	_, err := g.NewMesh(quad())
	oneLine(t, err, "the renderer is closed")
	_, err = g.NewMaterial(render.PBR(asset.Material{}, render.PBROptions{}), render.MaterialOptions{})
	oneLine(t, err, "the renderer is closed")
	assert.False(t, g.scene.SetTransform(i, render.Transform{}))
	assert.Zero(t, g.NewScene().Add(render.InstanceOptions{}))
	g.quad.Close()
	g.flat.Close()
	g.scene.Close()
	assert.Zero(t, g.Stats().ValidationMessages)
}

func TestRenderersDoNotMix(t *testing.T) {
	g, other := newRig(t), newRig(t)
	oneLine(t, g.Render(other.frame), "another renderer")
	assert.Panics(t, func() { g.scene.Add(render.InstanceOptions{Mesh: other.quad}) })
	assert.Zero(t, g.scene.Len())
}

func TestAPipelineCacheIsTakenBackWholeOrDamaged(t *testing.T) {
	draw := func(cache []byte) []byte {
		g := newRigWith(t, render.Options{Validate: true, PipelineCache: cache})
		g.patch(red, placed(0, 0, 0, 1))
		g.draw().shows(0, 0, red)
		saved, err := g.PipelineCache()
		require.NoError(t, err)
		return saved
	}
	saved := draw(nil)
	require.NotEmpty(t, saved)
	draw(saved)
	draw(saved[:len(saved)-9])
}
