package rules

import (
	"debug/pe"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/internal/need"
)

func TestAGameWithItsWindowBuildsForWindows(t *testing.T) {
	const compiler = "x86_64-w64-mingw32-gcc"
	skipIfShort(t)
	need.Program(t, compiler)
	exe := filepath.Join(t.TempDir(), "foundry.exe")
	out, err := runGo(filepath.Join(checkout(t).Root, "examples"),
		[]string{"GOWORK=off", "GOOS=windows", "GOARCH=amd64", "CGO_ENABLED=1", "CC=" + compiler},
		"build", "-buildvcs=false", "-ldflags=-w", "-o", exe, "./foundry")
	require.NoError(t, err, out)

	file, err := pe.Open(exe)
	require.NoError(t, err)
	defer file.Close()
	assert.EqualValues(t, pe.IMAGE_FILE_MACHINE_AMD64, file.Machine)
	for _, name := range []string{"glfwInit", "glfwCreateWindowSurface"} {
		assert.True(t, slices.ContainsFunc(file.Symbols, func(s *pe.Symbol) bool { return s.Name == name && s.SectionNumber > 0 }), "it lacks %s", name)
	}
	imports, err := file.ImportedSymbols()
	require.NoError(t, err)
	all := strings.ToLower(strings.Join(imports, " "))
	assert.Contains(t, all, "createwindowexw:user32.dll")
	assert.NotRegexp(t, `:(lib|glfw)`, all, "a player would need a DLL beside the game")
}
