package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/internal/need"
)

const shared = "../../../../shared/physics"

func python(t testing.TB, script string, args ...string) []byte {
	t.Helper()
	script = filepath.Join(shared, script)
	_, err := os.Stat(script)
	if err == nil {
		_, err = exec.LookPath("python3")
	}
	need.NoError(t, err)
	out, err := exec.CommandContext(t.Context(), "python3", append([]string{"-B", script}, args...)...).Output()
	require.NoError(t, err)
	return out
}

func write(t testing.TB, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a file")
	require.NoError(t, os.WriteFile(path, data, 0o600))
	return path
}

// limits holds the most that each figure of quality.py may be, by scene.
type limits map[string]map[string]float64

func TestQuality(t *testing.T) {
	if testing.Short() {
		t.Skip("steps whole scenes")
	}
	limits{
		"pyramid":  {"pyramid_max_drift": 0.02, "max_sink": 0.02},
		"pile":     {"mean_overlap": 0.01, "max_sink": 0.02},
		"hulls":    {"max_sink": 0.02},
		"chains":   {"max_joint_stretch": 0.02},
		"sleepers": {"stacks_max_drift": 0.02, "max_sink": 0.02},
		"tower":    {"stack_displaced": 0, "mass_ratio_displaced": 0, "stack_max_drift": 0.1, "mass_ratio_max_drift": 0.05},
	}.check(t, "scenes.py")
	// quality.py cannot judge level, whose mesh is no terrain, and nothing bounds the swarm.
	limits{
		"wreck":     {"max_sink": 0.03},
		"debris":    {"max_sink": 0.03},
		"crates":    {"max_sink": 0.03},
		"boulders":  {"max_sink": 0.03},
		"barrels":   {"max_sink": 0.03},
		"furniture": {"max_sink": 0.03},
		"ragdolls":  {"max_sink": 0.03, "max_joint_stretch": 0.02},
		"jointed":   {"max_sink": 0.03, "max_joint_stretch": 0.02},
		"cubes":     {"max_sink": 0.03, "high5_max_drift": 0.02, "high8_max_drift": 0.02, "high10_max_drift": 0.02, "high12_max_drift": 0.02},
	}.check(t, "moving.py")
}

func (all limits) check(t *testing.T, script string) {
	for name, most := range all {
		most["lost"], most["non_finite"] = 0, 0
		for _, seed := range []string{"1", "2"} {
			t.Run(name+"-"+seed, func(t *testing.T) {
				scene := write(t, python(t, script, name, "--seed", seed))
				var out bytes.Buffer
				require.NoError(t, run([]string{"-threads", seed, scene}, &out))
				var figures map[string]float64
				require.NoError(t, json.Unmarshal(python(t, "quality.py", scene, write(t, out.Bytes())), &figures))
				for figure, limit := range most {
					require.Contains(t, figures, figure)
					assert.LessOrEqual(t, figures[figure], limit, figure)
				}
			})
		}
	}
}
