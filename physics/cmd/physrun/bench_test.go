package main

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

// BenchmarkScenes reports the mean step of a whole run, on one thread. PHYSRUN_PEERS lists
// other engines' runners, as PATH lists folders, to be run in turn with it.
func BenchmarkScenes(b *testing.B) {
	for _, set := range []struct{ script, names string }{
		{"scenes.py", "pyramid pile hulls chains sleepers"},
		{"moving.py", "crates barrels level debris furniture ragdolls jointed boulders wreck swarm cubes"},
	} {
		for name := range strings.FieldsSeq(set.names) {
			b.Run(name, func(b *testing.B) { takeTurns(b, write(b, python(b, set.script, name))) })
		}
	}
}

func takeTurns(b *testing.B, scene string) {
	best := map[string]float64{}
	note := func(engine string, out []byte) {
		var r result
		require.NoError(b, json.Unmarshal(out, &r))
		if last, ok := best[engine]; !ok || r.MsPerStep < last {
			best[engine] = r.MsPerStep
		}
	}
	for b.Loop() {
		var out bytes.Buffer
		require.NoError(b, run([]string{scene}, &out))
		note("ingot", out.Bytes())
		for _, peer := range filepath.SplitList(os.Getenv("PHYSRUN_PEERS")) {
			out, err := exec.CommandContext(b.Context(), peer, scene).Output()
			require.NoError(b, err)
			note(filepath.Base(peer), out)
		}
	}
	for engine, ms := range best {
		b.ReportMetric(ms, engine+"-ms/step")
	}
	b.ReportMetric(0, "ns/op")
}

// BenchmarkMeshBuild makes a mesh of rolling ground with a million triangles.
func BenchmarkMeshBuild(b *testing.B) {
	const cells = 708
	var vertices []math32.Vector3
	var indices []uint32
	for v := range uint32((cells + 1) * (cells + 1)) {
		i, j := float64(v/(cells+1)), float64(v%(cells+1))
		vertices = append(vertices, math32.Vec3(float32(i), float32(3*math.Sin(0.11*i)*math.Cos(0.13*j)), float32(j)))
		if i < cells && j < cells {
			indices = append(indices, v, v+1, v+cells+1, v+1, v+cells+2, v+cells+1)
		}
	}
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / 1e6
	}
	before := heap()
	var mesh *physics.Shape
	for b.Loop() {
		var err error
		mesh, err = physics.NewMesh(vertices, indices)
		require.NoError(b, err)
	}
	b.ReportMetric(heap()-before, "MB-kept")
	runtime.KeepAlive(mesh)
	runtime.KeepAlive(vertices)
	runtime.KeepAlive(indices)
}

// BenchmarkRollback times a Save and a Restore at the end of a scene, and a step there.
func BenchmarkRollback(b *testing.B) {
	for _, name := range []string{"pyramid", "pile"} {
		scene, err := load(write(b, python(b, "scenes.py", name)), 1)
		require.NoError(b, err)
		_, err = measure(scene)
		require.NoError(b, err)
		var snapshot physics.Snapshot
		b.Run(name+"/save+restore", func(b *testing.B) {
			for b.Loop() {
				scene.World.Save(&snapshot)
				_ = scene.World.Restore(&snapshot)
			}
		})
		b.Run(name+"/step", func(b *testing.B) {
			for b.Loop() {
				_ = scene.World.Step(scene.Step)
			}
		})
	}
}
