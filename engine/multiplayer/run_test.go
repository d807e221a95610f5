package multiplayer_test

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/launch"
	"github.com/ingot3d/ingot/engine/multiplayer"
	"github.com/ingot3d/ingot/netplay/quicnet"
)

func TestRunRefusesInOneLine(t *testing.T) {
	dir := t.TempDir()
	notes := filepath.Join(dir, "notes.txt")
	require.NoError(t, os.WriteFile(notes, []byte("mine"), 0o600))
	other := must(quicnet.Listen("127.0.0.1:0", quicnet.ListenOptions{}))
	defer func() { assert.NoError(t, other.Close()) }()
	invitation := other.Invitation("127.0.0.1")
	taken, _, _ := strings.Cut(invitation, "#")

	program := launch.Program{Name: "maze", Setup: func(e *engine.Engine) error {
		_, err := multiplayer.Use(e, multiplayer.Options{Name: "maze"})
		return err
	}}
	for _, c := range []struct {
		args   []string
		status int
		says   string
	}{
		{[]string{"-split", "0"}, 2, "1 or more"},
		{[]string{"-host", "7777"}, 2, "such as :7777"},
		{[]string{"-join", invitation[:len(invitation)-3]}, 2, "copy all of it"},
		{[]string{"-join", invitation, "-split", "2"}, 2, "-join cannot go with"},
		{[]string{"-watch", notes, "-record", notes}, 2, "-watch cannot go with"},
		{[]string{"-room", "red"}, 2, "-room needs -join"},
		{[]string{"stray"}, 2, `"stray"`},
		{[]string{"-split", "5", "-record", notes}, 1, "a game of 4"},
		{[]string{"-host", taken, "-record", notes}, 1, taken},
		{[]string{"-record", dir}, 1, "cannot write the replay"},
		{[]string{"-watch", filepath.Join(dir, "none")}, 1, "cannot read the replay"},
		{[]string{"-watch", notes}, 1, "replay"},
		{[]string{"-join", taken + "#" + strings.Repeat("A", 32), "-frames", "900"}, 1, "not the server that the invitation is for"},
	} {
		var stderr bytes.Buffer
		assert.Equal(t, c.status, multiplayer.Run(program, c.args, io.Discard, &stderr), c.args)
		assert.Contains(t, stderr.String(), c.says)
		assert.Equal(t, 1, strings.Count(stderr.String(), "\n"), stderr.String())
	}
	assert.Equal(t, "mine", string(must(os.ReadFile(notes))))

	var stderr bytes.Buffer
	assert.Equal(t, 1, multiplayer.Run(launch.Program{}, nil, io.Discard, &stderr))
	assert.Contains(t, stderr.String(), "call multiplayer.Use")
}
