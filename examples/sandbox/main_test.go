package main

import (
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/internal/race"
)

// portion returns the share of a picture's pixels that pass a test of their 8-bit channels.
func portion(picture image.Image, passes func(r, g, b int) bool) float64 {
	size, n := picture.Bounds().Size(), 0
	for i := range size.X * size.Y {
		if r, g, b, _ := picture.At(i%size.X, i/size.X).RGBA(); passes(int(r>>8), int(g>>8), int(b>>8)) {
			n++
		}
	}
	return float64(n) / float64(size.X*size.Y)
}

// orange is the Fox's fur, and is redder than the floor's brass or a flash.
func orange(r, g, b int) bool { return r > 90 && 10*g < 7*r && 10*b < 4*r }

// Only the last frame is drawn, as lavapipe takes half a second for one.
func TestAHeapOfFoxes(t *testing.T) {
	s := sandbox{model: sample(t, "Fox.glb"), count: 200}
	game := enginetest.New(t, engine.Options{Validate: true, Width: 160, Height: 90}, s.setup)
	game.Run(240)
	picture := game.Screenshot()
	totals, stats := engine.Resource[Totals](game.Engine()), game.Engine().Scene().Physics().Stats()
	assert.Equal(t, 201, stats.Bodies)
	assert.Greater(t, stats.Touching, 150)
	assert.Equal(t, stats.Touching, totals.Enter-totals.Exit)
	assert.InDelta(t, 15, game.Engine().Stats().DrawCalls, 14)
	assert.Greater(t, portion(picture, orange), 0.01)
}

func TestTheReportOfAFewFoxes(t *testing.T) {
	needVulkan(t)
	p := command(t, "-headless", "-validate", "-json", "-frames", "120", "-count", "8", "-model", sample(t, "Fox.glb"), "-size", "32x18")
	got := p.summary()
	assert.Empty(t, p.stderr.String())
	assert.Equal(t, []int{120, 9, 0}, []int{got.Frames, got.Bodies, got.ValidationMessages})
	assert.Positive(t, got.Exit)
	assert.Positive(t, got.Stay)
	assert.Equal(t, got.Touching, got.Enter-got.Exit)
	assert.Less(t, got.DrawCalls, 30)
	if !race.Enabled {
		assert.Less(t, got.AllocsPerFrame, 0.5)
	}
}

func TestAModelOfManyPartsAndTextures(t *testing.T) {
	needVulkan(t)
	got := command(t, "-headless", "-validate", "-json", "-frames", "2", "-count", "2", "-size", "32x32",
		"-model", sample(t, "FlightHelmet/FlightHelmet.gltf")).summary()
	assert.Equal(t, 3, got.Bodies)
	assert.Greater(t, got.DrawCalls, 6, "one for each of its parts")
	assert.Less(t, got.DrawCalls, 30)
}

func TestTheStateIsTheSameOnAnyNumberOfWorkers(t *testing.T) {
	state := func(workers int) (uint64, Totals) {
		s, o := sandbox{count: 400}, engine.Options{}
		o.Scene.Physics.Workers = workers
		game := enginetest.New(t, o, s.setup)
		game.Run(90)
		return game.Engine().Scene().Physics().Hash(), *engine.Resource[Totals](game.Engine())
	}
	hash, totals := state(1)
	require.Greater(t, totals.Enter-totals.Exit, 100)
	otherHash, otherTotals := state(2)
	assert.Equal(t, hash, otherHash)
	assert.Equal(t, totals, otherTotals)
}

func TestTheStateIsTheSameInEveryBuild(t *testing.T) {
	needVulkan(t)
	sandbox := func(args ...string) *process {
		return command(t, append([]string{"-headless", "-json", "-frames", "45", "-count", "30", "-size", "16x16"}, args...)...)
	}
	state := func(p *process) summary {
		s := p.summary()
		s.AllocsPerFrame = 0
		return s
	}
	want := state(sandbox("-workers", "1"))
	require.Positive(t, want.Touching)
	assert.NotEqual(t, want.StateHash, state(sandbox("-frames", "1")).StateHash)

	pure := sandbox("-workers", "2").with("GODEBUG=cpu.avx2=off")
	pure.Path = filepath.Join(pure.Dir, "sandbox.exe")
	build := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", pure.Path, ".")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	output, err := build.CombinedOutput()
	require.NoError(t, err, "%s", output)
	assert.Equal(t, want, state(pure), "on two workers, without cgo or AVX2")
}

func TestWithNoDisplayItWritesAPicture(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only on Linux can the environment take the display away")
	}
	needVulkan(t)
	p := command(t, "-size", "160x90")
	require.NoError(t, p.Run(), "%s", &p.stderr)
	assert.Regexp(t, `^sandbox: ran headless and wrote .*sandbox\.png \(.*no display.*\)\n$`, p.stderr.String())
	teal := func(r, g, _ int) bool { return g > 2*r && g > 80 }
	assert.Greater(t, portion(p.picture("sandbox.png"), teal), 0.005)
}

const lawn = `#pragma stage vertex
#include "ingot/standard_vertex.glsl"
#pragma stage fragment
#include "ingot/standard_fragment.glsl"
uniform Lawn {
	vec3 grass; // @default(0, 0.5, 0)
};
void main() { ingotOutput(grass); }
`

func TestTheFloorTakesAShaderOfTheUsers(t *testing.T) {
	needVulkan(t)
	_, err := exec.LookPath("glslc")
	need.NoError(t, err)
	p := command(t, "-headless", "-validate", "-json", "-frames", "1", "-count", "0", "-size", "32x32", "-floor", "my lawn.glsl", "-screenshot", "a.png")
	require.NoError(t, os.WriteFile(filepath.Join(p.Dir, "my lawn.glsl"), []byte(lawn), 0o600))
	p.summary()
	assert.Greater(t, portion(p.picture("a.png"), func(r, g, b int) bool { return g > 150 && r+b < 20 }), 0.8)
}

func TestTheEmbeddedFloorIsUpToDate(t *testing.T) {
	output, err := exec.Command("go", "run", "github.com/ingot3d/ingot/render/cmd/ingot-shader", "-check", "floor.glsl").CombinedOutput()
	assert.NoError(t, err, "%s", output)
}

func TestBadInputEndsInOneLine(t *testing.T) {
	files := map[string]string{
		"torn.glb":   "glTF\x02\x00\x00\x00\xff\xff\x00\x00",
		"empty.gltf": `{"asset": {"version": "2.0"}}`,
		"notes.txt":  "a fox",
		"typo.glsl":  lawn + "void mow() { gras; }\n",
	}
	for _, c := range []struct {
		name, flag, value, variable, want string
	}{
		{"a missing model", "-model", "gone.glb", "", `gone\.glb: .*(not exist|no such file)`},
		{"a broken model", "-model", "torn.glb", "", `torn\.glb: `},
		{"a model of nothing", "-model", "empty.gltf", "", `empty\.gltf: it has no triangles`},
		{"another kind of file", "-model", "notes.txt", "", `notes\.txt: not a glTF`},
		{"a folder", "-model", ".", "", `\.: it is a folder`},
		{"a shader that does not compile", "-floor", "typo.glsl", "", `typo\.glsl:9: .*gras|.*glslc`},
		{"no compiler", "-floor", "typo.glsl", "PATH=", `typo\.glsl: .*glslc`},
		{"a negative count", "-count", "-1", "", `.*-count: want a whole number from 0`},
		{"no driver", "-count", "1", "VK_ICD_FILENAMES=gone.json", `.*install `},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := command(t, "-headless", "-frames", "1", c.flag, c.value).with("VK_DRIVER_FILES=gone.json")
			if c.variable != "" {
				p.with(c.variable)
			}
			for name, text := range files {
				require.NoError(t, os.WriteFile(filepath.Join(p.Dir, name), []byte(text), 0o600))
			}
			require.Error(t, p.Run())
			t.Log(&p.stderr)
			assert.Regexp(t, `^sandbox: (`+c.want+`).*\n$`, p.stderr.String())
			assert.Empty(t, p.stdout.String())
			assert.NoFileExists(t, filepath.Join(p.Dir, "sandbox.png"))
		})
	}
}
