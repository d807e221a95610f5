package rules

import (
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/tools/internal/workspace"
)

var (
	linux   = Target{OS: "linux", Arch: "amd64"}
	windows = Target{OS: "windows", Arch: "amd64"}
	macOS   = Target{OS: "darwin", Arch: "arm64"}

	// The two targets on which Go fuses a*b+c.
	arm64 = Target{OS: "linux", Arch: "arm64"}
	v3    = Target{OS: "linux", Arch: "amd64", AMD64: "v3"}
)

// checkout loads the real workspace. The go command reuses a test's result until
// a file that it opened changes, but watches only paths that start in the test's
// own module; hence the detour through tools.
func checkout(t *testing.T) *workspace.Workspace {
	t.Helper()
	root, err := workspace.FindRoot()
	require.NoError(t, err)
	w, err := workspace.Load(filepath.Join(root, "tools") + string(filepath.Separator) + "..")
	require.NoError(t, err)
	require.NotEmpty(t, w.Module("tools").Files)
	return w
}

func report(t *testing.T, breaches []string) {
	t.Helper()
	for _, breach := range breaches {
		t.Error(breach)
	}
}

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("compiles much of the checkout anew, which is slow the first time")
	}
}

func TestCheckoutKeepsTheImportTable(t *testing.T) { report(t, Imports(checkout(t))) }

func TestCheckoutListsAndReplacesItsModules(t *testing.T) { report(t, Modules(checkout(t))) }

func TestCheckoutRequiresTheListedVersions(t *testing.T) { report(t, Versions(checkout(t))) }

func TestCheckoutModulesStandAlone(t *testing.T) { report(t, StandAlone(checkout(t))) }

func TestCheckoutCountsEveryAllocation(t *testing.T) { report(t, AllocationCounts(checkout(t))) }

func TestCheckoutBuildsWithoutCgo(t *testing.T) {
	skipIfShort(t)
	defer debug.SetGCPercent(debug.SetGCPercent(400)) // collecting syntax trees is a third of the time
	w := checkout(t)
	for _, target := range []Target{linux, arm64, windows, macOS} {
		t.Run(target.String(), func(t *testing.T) { report(t, BuildsWithoutCgo(w, target)) })
	}
}

func TestCheckoutArithmeticIsTheSameEverywhere(t *testing.T) {
	skipIfShort(t)
	w := checkout(t)
	for _, target := range []Target{arm64, v3} {
		t.Run(target.String(), func(t *testing.T) { report(t, Arithmetic(w, target, deterministic...)) })
	}
}

func TestCheckoutGeneratedFilesAreCurrent(t *testing.T) {
	skipIfShort(t)
	need.Program(t, "glslc")
	breaches := Generated(checkout(t))
	if !need.CI() {
		// These bytes vary with the system's glslc and vk.xml. Their own packages have looser tests.
		breaches = slices.DeleteFunc(breaches, func(breach string) bool {
			file, _, _ := strings.Cut(breach, ":")
			return filepath.Ext(file) == ".shader" || under(file, "render/internal/vk")
		})
	}
	report(t, breaches)
}
