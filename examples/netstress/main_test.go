package main

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func stress(t *testing.T, args string) (r result) {
	t.Helper()
	var out, logged bytes.Buffer
	require.NoError(t, run(strings.Fields(args+" -json"), &out, &logged), logged.String())
	require.NoError(t, json.Unmarshal(out.Bytes(), &r))
	return r
}

func TestEveryMachineAgreesAndTrafficIgnoresTheWorld(t *testing.T) {
	large, small := stress(t, "-bodies 300 -ticks 90"), stress(t, "-bodies 30 -ticks 90")
	for _, r := range []result{large, small} {
		assert.Equal(t, slices.Repeat(r.Hashes[:1], 9), r.Hashes)
		assert.Zero(t, r.Desyncs)
		assert.Greater(t, r.Rollbacks, 8*60)
		assert.Less(t, r.BytesPerSecond, int64(12000))
		assert.LessOrEqual(t, r.InputDelay, 2)
	}
	assert.NotEqual(t, small.Hashes[0], large.Hashes[0])
	assert.GreaterOrEqual(t, large.Awake, 300)
	assert.InEpsilon(t, small.BytesPerSecond, large.BytesPerSecond, 0.05)
	assert.Greater(t, large.JoinBytes, 2*small.JoinBytes)
}

func TestASeedRepeats(t *testing.T) {
	const args = "-clients 2 -bodies 10 -ticks 60 -latency 0 -loss 30 -seed "
	assert.Equal(t, stress(t, args+"1").Hashes, stress(t, args+"1").Hashes)
	assert.NotEqual(t, stress(t, args+"1").Hashes, stress(t, args+"2").Hashes)
}

func TestBadFlagsAreRefused(t *testing.T) {
	for args, want := range map[string]string{"-clients 0": "-clients", "-loss 100": "-loss", "-latency NaN": "-latency", "x": "only flags", "-fast": "not defined"} {
		assert.ErrorContains(t, run(strings.Fields(args), io.Discard, io.Discard), want)
	}
}
