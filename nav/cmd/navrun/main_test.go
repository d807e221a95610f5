package main

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const twoFloors = "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\nv 20 0 0\nv 20 0 9\nv 29 0 9\nv 29 0 0\nf 5 6 7 8\n"

func files(t *testing.T, level, trips string) []string {
	paths := []string{filepath.Join(t.TempDir(), "level.obj"), filepath.Join(t.TempDir(), "trips")}
	require.NoError(t, os.WriteFile(paths[0], []byte(level), 0o600))
	require.NoError(t, os.WriteFile(paths[1], []byte(trips), 0o600))
	return paths
}

func TestItPrintsALengthOrNullForEachTrip(t *testing.T) {
	var out bytes.Buffer
	require.NoError(t, run(files(t, twoFloors, "2 0 2 5 1 6\r\n\n2 0 2 25 0 2\n2 9 2 5 0 6\n"), &out))
	var r map[string]json.RawMessage
	require.NoError(t, json.Unmarshal(out.Bytes(), &r))
	assert.JSONEq(t, "[5, null, null]", string(r["lengths"]))
	assert.JSONEq(t, "2", string(r["polygons"]))
	assert.Contains(t, r, "bake_ms")
	assert.Contains(t, r, "path_us")
}

func TestBadInputIsNamed(t *testing.T) {
	for want, args := range map[string][]string{
		"usage":                       nil,
		"missing.obj":                 {filepath.Join(t.TempDir(), "missing.obj"), "trips"},
		"level.obj: it has no faces":  files(t, "", "0 0 0 1 1 1"),
		"trips: it has no trips":      files(t, twoFloors, "\n"),
		"trips: line 1 has 3 words":   files(t, twoFloors, "1 2 3"),
		"trips: line 3 has 2 words":   files(t, twoFloors, "# trips\r0 0 0 1 1 1\r\n1 2"),
		`"inf" is not a finite`:       files(t, twoFloors, "1 2 3 4 5 inf"),
		"level.obj: nav: triangle 0:": files(t, "v 0 0 0\nv 0 0 1e20\nv 1 0 0\nf 1 2 3", "0 0 0 1 1 1"),
	} {
		assert.ErrorContains(t, run(args, io.Discard), want)
	}
}
