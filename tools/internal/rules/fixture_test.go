package rules

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/tools/internal/workspace"
)

// files maps paths to contents, in which "@" stands for workspace.Prefix.
type files map[string]string

// fixture writes a workspace. Unless they are given, it adds a go.mod to each
// top folder and a go.work that lists them.
func fixture(t *testing.T, given files) *workspace.Workspace {
	t.Helper()
	root := t.TempDir()
	write := func(name, content string) {
		name = filepath.Join(root, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o700))
		require.NoError(t, os.WriteFile(name, []byte(strings.ReplaceAll(content, "@", workspace.Prefix)), 0o600))
	}
	work := "go 1.26.0\n"
	for name := range given {
		module, _, nested := strings.Cut(name, "/")
		if use := "use ./" + module + "\n"; nested && !strings.Contains(work, use) {
			work += use
			write(module+"/go.mod", goMod(module))
		}
	}
	write("go.work", work)
	for name, content := range given {
		write(name, content)
	}
	w, err := workspace.Load(root)
	require.NoError(t, err)
	return w
}

func goMod(module string, lines ...string) string {
	return "module @" + module + "\ngo 1.26.0\n" + strings.Join(lines, "\n") + "\n"
}

// assertBreach wants no breach if want is "", and otherwise one that contains it.
func assertBreach(t *testing.T, want string, breaches []string) {
	t.Helper()
	if want == "" {
		assert.Empty(t, breaches)
	} else if assert.Len(t, breaches, 1) {
		assert.Contains(t, breaches[0], strings.ReplaceAll(want, "@", workspace.Prefix))
	}
}
