//go:build unix

package scripts

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheRaceDetectorGetsEveryPackageThatSharesMemory(t *testing.T) {
	program, err := exec.LookPath("go")
	require.NoError(t, err)
	t.Setenv("REAL_GO", program)
	out, err := withGo(t, `[ "$1" != list ] || GOWORK= exec "$REAL_GO" "$@"; echo "$* "`, "test-races")
	require.NoError(t, err, out)
	whole, filtered, _ := strings.Cut(out, "\n")
	assert.NotContains(t, whole, "-run")
	for _, name := range []string{"physics/internal/pool", "render/internal/crew", "audio/internal/feed", "engine/library", "ecs"} {
		assert.Contains(t, whole, "/ingot/"+name+" ")
	}
	for _, name := range []string{"material", "physics", "render"} {
		assert.Contains(t, filtered, "/ingot/"+name+" ")
	}
	assert.NotContains(t, out, "/editor/internal/shell")
}

func TestARaceInEitherRunFailsTheScript(t *testing.T) {
	for _, failing := range []string{"pool", "material"} {
		out, err := withGo(t, `
			[ "$1" != list ] || exec printf '/ingot/%s [sync] [] [] | []\n' pool material
			case "$*" in */`+failing+`) exit 1 ;; esac`, "test-races")
		assert.Error(t, err, "%s: %s", failing, out)
	}
}
