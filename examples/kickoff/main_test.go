package main

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine/multiplayer"
	"github.com/ingot3d/ingot/internal/need"
)

func TestItRecordsASplitScreenAndShowsTheReplay(t *testing.T) {
	replay := filepath.Join(t.TempDir(), "match.replay")
	draws := func(args ...string) float64 {
		var stdout, stderr bytes.Buffer
		status := multiplayer.Run(program(), append(args, "-headless", "-validate", "-json", "-frames", "3", "-size", "160x90"), &stdout, &stderr)
		if status != 0 && strings.Contains(stderr.String(), "Vulkan") && stdout.Len() == 0 {
			need.Missing(t, "it cannot draw here: %s", &stderr)
		}
		require.Zero(t, status, stderr.String())
		assert.Empty(t, stderr.String())
		var report struct {
			Draws float64 `json:"draw_calls"`
		}
		require.NoError(t, json.Unmarshal(stdout.Bytes(), &report))
		return report.Draws
	}
	two, one := draws("-split", "2", "-record", replay), draws("-watch", replay)
	assert.Positive(t, one)
	assert.Greater(t, two, one)
}
