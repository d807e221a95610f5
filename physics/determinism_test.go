package physics_test

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/physics"
)

// The golden hashes prove that processors agree, not that the answer is right.
// A change to the solver changes them.
const (
	goldenState  = "2a3057ab04fd10d6"
	goldenEvents = "c5fd4e7dc9e2d929"
	goldenDrive  = "94de497b47abab1b"
)

func TestGoldenHashes(t *testing.T) {
	useProcessors(t, 8)
	counts := []int{1, 2, 3, 8}
	if testing.Short() {
		counts = counts[1:2]
	}
	for _, workers := range counts {
		r, rng, events := newRig(t, physics.Options{Workers: workers}), rand.New(rand.NewPCG(7, 7)), sha256.New()
		jumble(r, 7, 450)
		for range 60 {
			meddle(r, rng)
			r.step(2)
			for _, e := range r.take() {
				fmt.Fprint(events, e.Kind, e.A, e.B, e.Impulse, e.Speed, e.Points())
			}
			hit, _, _ := r.CastShape(physics.Probe{Shape: assortment[4], Position: v3(0, 30, 0)}, down.Add(scatter(rng, 0.1)), 50, anything)
			fmt.Fprint(events, hit)
		}
		events.Write(r.bytes())
		assert.Equal(t, goldenState, fmt.Sprintf("%016x", r.Hash()), "%d workers", workers)
		assert.Equal(t, goldenEvents, fmt.Sprintf("%.8x", events.Sum(nil)), "%d workers", workers)
	}
}

func TestGoldenHashesOnOtherProcessors(t *testing.T) {
	if testing.Short() || runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("the other processors are reached from linux/amd64, and not with -short")
	}
	for name, c := range map[string]struct{ setting, runner string }{
		"no AVX2": {"GODEBUG=cpu.avx2=off", "env"}, "GOAMD64=v3": {"GOAMD64=v3", "env"}, "arm64": {"GOARCH=arm64", "qemu-aarch64"},
	} {
		t.Run(name, func(t *testing.T) {
			need.Program(t, c.runner)
			cmd := exec.CommandContext(t.Context(), "go", "test", "-vet=off", "-count=1", "-short", "-v", "-exec", c.runner, "-run", "^TestGoldenHashes$|^TestGoldenDrive$|BitsOfGo$", ".", "./internal/wide")
			if name == "no AVX2" { // which needs no other build
				cmd = exec.CommandContext(t.Context(), os.Args[0], "-test.short", "-test.v", "-test.run", "^TestGoldenHashes$|^TestGoldenDrive$")
			}
			cmd.Env = append(os.Environ(), "CGO_ENABLED=0", c.setting)
			out, err := cmd.CombinedOutput()
			require.NoError(t, err, "%s", out)
			assert.Contains(t, string(out), "--- PASS: TestGoldenHashes ")
			assert.Contains(t, string(out), "--- PASS: TestGoldenDrive ")
		})
	}
}

func TestHundredsOfWorldsStepAtOnce(t *testing.T) {
	before := runtime.NumGoroutine()
	rigs := make([]*rig, 500)
	for i := range rigs {
		rigs[i] = newRig(t, physics.Options{})
		pyramid(rigs[i], 3)
		rigs[i].add(options{Shape: assortment[5], Position: v3(0, 4, 0)})
	}
	assert.LessOrEqual(t, runtime.NumGoroutine(), before, "a world starts no goroutine unless asked")
	var group sync.WaitGroup
	for _, r := range rigs {
		group.Go(func() { r.step(60) })
	}
	group.Wait()
	for _, r := range rigs {
		require.Equal(t, rigs[0].Hash(), r.Hash())
	}
}

func TestASteadyStepAllocatesNothing(t *testing.T) {
	useProcessors(t, 2)
	for _, workers := range []int{1, 2} {
		r := newRig(t, physics.Options{Workers: workers})
		jumble(r, 2, 300)
		r.step(200)
		// The heap is still settling, so the run that warms up takes the same steps, and grows the buffers for them.
		var start physics.Snapshot
		r.Save(&start)
		assert.Zero(t, testing.AllocsPerRun(2, func() {
			if err := r.Restore(&start); err != nil {
				t.Fatal(err)
			}
			for range 100 {
				if err := r.Step(dt); err != nil {
					t.Fatal(err)
				}
				r.Moves()
			}
		}))
		require.Greater(t, r.Stats().Awake, 200)
	}
}
