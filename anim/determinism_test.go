package anim_test

import (
	"encoding/binary"
	"hash/fnv"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/anim"
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/internal/need"
)

// TestGolden hashes a run that uses every kernel. The figure changes whenever the arithmetic does.
func TestGolden(t *testing.T) {
	random, model := rand.New(rand.NewPCG(9, 10)), fixtureModel()
	for bone := foot; bone < 20; bone++ {
		model.Nodes = append(model.Nodes, asset.Node{Position: v3(0, 0.1, 0)})
		model.Nodes[bone].Children = []int{bone + 1}
	}
	for _, a := range model.Animations {
		for bone := range model.Nodes {
			c := asset.Channel{Node: bone, Property: asset.PropertyRotation, Interpolation: asset.Interpolation(bone % 3), Times: []float32{0, 0.2, 0.5}}
			for range 9 {
				c.Values = append(c.Values, about(v3(random.Float32(), random.Float32(), 0.5), float32(3*random.Float32()))...)
			}
			a.Channels = append(a.Channels, c)
		}
	}
	c, sum := play(t, *must(anim.ParseGraph([]byte(fixture()))), model), fnv.New64a()
	for step := range 200 {
		if step%23 == 0 {
			c.Trigger("attack")
			c.Set("speed", float32(4*random.Float32()))
			c.Set("side", random.Float32())
		}
		moved := must(c.player.Advance(&c.Playhead, dt))
		c.drawn(hips, 0.4)
		c.pose.Reach(anim.TwoBone{Upper: shoulder, Middle: elbow, End: hand, Target: v3(0.1, 1.2, 0.3), Pole: v3(0, -1, 0)}, 0.7)
		c.pose.LookAt(anim.Aim{Bone: head, Target: v3(1, 2, 3)}, 0.5)
		require.NoError(t, binary.Write(sum, binary.LittleEndian, moved.Move.Vector4(moved.Turn)))
		require.NoError(t, binary.Write(sum, binary.LittleEndian, c.pose.Matrices()))
	}
	assert.Equal(t, uint64(0x7dd808861fc7a9ee), sum.Sum64())
}

func TestOtherProcessorsAgree(t *testing.T) {
	if testing.Short() || runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("it builds for arm64, and runs that under QEMU on Linux and amd64")
	}
	run := func(env, program string, args ...string) string {
		cmd := exec.CommandContext(t.Context(), program, args...)
		cmd.Env = append(os.Environ(), "CGO_ENABLED=0", env)
		out, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s", out)
		return string(out)
	}
	assert.Contains(t, run("GODEBUG=cpu.avx2=off", os.Args[0], "-test.v", "-test.run=TestGolden"), "--- PASS")
	need.Program(t, "qemu-aarch64")
	binary := filepath.Join(t.TempDir(), "arm64.test")
	run("GOARCH=arm64", "go", "test", "-c", "-vet=off", "-o", binary)
	assert.Contains(t, run("GODEBUG=", "qemu-aarch64", binary, "-test.v", "-test.run=TestGolden"), "--- PASS")
}
